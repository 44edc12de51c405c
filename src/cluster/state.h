/* What a node of a cluster is made of, for driver.c and tenure.c. */
#pragma once

#include "cluster/doorman.h"
#include "cluster/driver.h"
#include "node/reception.h"

struct tac_cluster_node {
    tac_cluster_def def; /* with its defaults filled in */
    tac_region_def region_def;
    tac_candidate candidate;
    tac_redis *redis;
    pthread_mutex_t redis_lock;
    tac_reception reception;
    tac_doorman doorman;
    atomic_bool stopping;
};

/* What /healthz says while nothing can be committed. */
#define TAC_REDIS_TROUBLE "the world is paused: Redis does not answer, or takes no writes"

/* Loads the region and serves it, until the node is stopped or there is an error. By then the region is no
 * longer in memory. TAC_REDIS_REFUSED is also for a region that cannot run. */
tac_redis_result tac_serve_tenure(tac_cluster_node *node, const tac_tenure *acquired);
