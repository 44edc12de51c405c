/* All of a world's records that the audit reads, as they were at one instant. */
#pragma once

#include "cluster/store/connection.h"

typedef struct tac_region_view {
    uint64_t tick, checkpoint_tick;
    uint64_t posted, taken, trimmed; /* positions in the inbox */
    uint64_t journal_length, checkpoint_pieces;
    const redisReply *census, *holdings, *inbox; /* lists */
} tac_region_view;

/* Valid until the connection's next call. */
typedef struct tac_world_view {
    const redisReply *world, *directory; /* fields and values by turns */
    const redisReply *contacts, *breaches;
    tac_region_view regions[TAC_MAX_REGIONS];
    uint32_t region_count, unheld_regions;
} tac_world_view;

tac_redis_result tac_redis_view(tac_redis *redis, tac_world_view *view);
