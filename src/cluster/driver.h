/* A node of a cluster: it serves one region of a world, or stands by until one is free. */
#pragma once

#include <tactus/node.h>

#include "cluster/store/address.h"

typedef struct tac_cluster_def {
    tac_redis_address address;
    const char *scene_digest; /* tells this scene from others; "" for none */

    uint32_t columns, rows; /* at least 1 each, and at most TAC_MAX_REGIONS in all */
    double region_size;     /* metres */

    /* Where clients reach this node, as "http://host:port/", shorter than TAC_NODE_TEXT_SIZE. The caller has
     * checked it. NULL for the node's own address. */
    const char *advertise;

    /* Zero gives each of these its default. */
    double border;     /* metres beyond its own area in which a region keeps proxies; default 8 */
    uint32_t lease_ms; /* default 1,000 */
    /* The most ticks between checkpoints; default five seconds' worth. With 1, each commit carries its own
     * checkpoint and nothing is ever replayed. */
    uint32_t checkpoint_ticks;
} tac_cluster_def;

typedef struct tac_cluster_node tac_cluster_node;

/* Makes the game, checks that Redis answers, and starts to listen. `node` must have no state file and no
 * record file. Neither definition is kept, but their text must outlive the node. The caller ignores SIGPIPE.
 */
tac_status tac_cluster_node_create(const tac_node_def *node, const tac_cluster_def *cluster,
                                   tac_cluster_node **created);

/* These are as their namesakes in tactus/node.h. A run that is stopped hands its region over at once. A run
 * fails if Redis refuses the node, or if a region's replay does not come out as its journal says. */
const char *tac_cluster_node_url(const tac_cluster_node *node);
tac_status tac_cluster_node_run(tac_cluster_node *node);
void tac_cluster_node_stop(tac_cluster_node *node);
void tac_cluster_node_destroy(tac_cluster_node *node);
