/* Many players on one thread. Each decodes and checks all that it gets, and steers at the tick rate. */
#pragma once

#include <poll.h>

#include "node/client/client.h"
#include "node_process.h"
#include "support/random.h"

typedef struct walker {
    node_client client;
    char name[24];
    bool is_knocking;
    float yaw;
    uint64_t next_input, last_bytes;
} walker;

/* Since it was last set to zeros. */
typedef struct swarm_counts {
    uint64_t bytes, inputs, syncs, others_seen, joins, drops;
} swarm_counts;

typedef struct swarm {
    node_process node;
    uint32_t size, knocking;
    walker *walkers;
    struct pollfd *sockets;
    random_source random;
    swarm_counts counts;
    uint64_t last_timed_tick;
    TAC_ARRAY(double) tick_ms; /* as the node reports them: the game, physics and replication */
} swarm;

/* The swarm must not move after this. */
void swarm_init(swarm *all, node_process node, uint32_t size, uint64_t seed);
void swarm_release(swarm *all);

/* One round of a few milliseconds: connects some who are not connected, steers, and reads. Returns how many
 * play. */
uint32_t swarm_step(swarm *all);

/* A random player goes, in one of three ways: it leaves, vanishes, or loses its connection and resumes. */
void swarm_churn(swarm *all);
