/* Bringing a region that has just been acquired back to its last committed tick. */
#pragma once

#include <pthread.h>

#include "cluster/inbox.h"
#include "cluster/region/region.h"

typedef struct tac_takeover {
    tac_redis *redis;
    pthread_mutex_t *redis_lock; /* held for each call, so that another thread can renew the lease; or NULL */
    tac_tenure tenure;
    tac_region_def def;

    /* Called between ticks. False gives up, which is TAC_REDIS_DEPOSED. May be NULL. */
    bool (*goes_on)(void *user);
    void *user;

    /* The caller's afterwards, even after an error. */
    tac_region *region;
    tac_inbox inbox; /* the letters after those that the region has taken */
} tac_takeover;

/* What is stored but cannot be restored or replayed is TAC_REDIS_REFUSED. */
tac_redis_result tac_take_over(tac_takeover *takeover);
