/* The thread that speaks to Redis while a node holds a region. One commit is in flight, and the ticks that
 * end meanwhile join the next. It releases each tick's bulletin once that tick is committed, and not before.
 * Its first error ends its work for good. Only the tick thread makes these calls. */
#pragma once

#include "cluster/doorman.h"
#include "cluster/inbox.h"

typedef struct tac_courier tac_courier;

typedef struct tac_courier_def {
    tac_redis *redis;
    pthread_mutex_t *redis_lock;
    const tac_candidate *candidate;
    tac_doorman *doorman;
    tac_gateway *gateway;
    bool checkpoint_with_commit; /* a checkpoint is uploaded whole, before its tick's commit */
} tac_courier_def;

/* At first it only renews the lease. */
tac_status tac_courier_start(const tac_courier_def *def, tac_courier **courier);

/* Waits for a call that is under way, and discards all that is not committed. NULL is allowed. */
void tac_courier_stop(tac_courier *courier);

/* The region is loaded: its last tick is committed, and letters are to be fetched from after this position.
 */
void tac_courier_serve(tac_courier *courier, uint64_t tick, uint64_t inbox_fetched, uint32_t entity_count);

typedef struct tac_courier_news {
    tac_redis_result result; /* if it is an error, the last error is set */
    uint64_t committed_tick;
    bool has_checkpoint; /* that it has yet to switch to */
} tac_courier_news;

/* It renews the lease only while this is called, so a node whose game hangs loses its region. */
tac_courier_news tac_courier_poll(tac_courier *courier);

/* Moves the letters that have come to the end of `inbox`, and lends the batch for one tick. NULL if out of
 * memory. */
tac_batch *tac_courier_begin_tick(tac_courier *courier, tac_inbox *inbox);

/* Takes over the bulletin and the checkpoint, either of which may be NULL. After a tick that failed, stop
 * instead. */
void tac_courier_end_tick(tac_courier *courier, uint32_t entity_count, tac_bulletin *bulletin,
                          tac_region_checkpoint *checkpoint);

/* Takes over a checkpoint between ticks. Here too it must have no other. */
void tac_courier_add_checkpoint(tac_courier *courier, tac_region_checkpoint *checkpoint);
