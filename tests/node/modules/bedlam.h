/* Bedlam is a game that does everything at random, far from the origin. After each tick it writes what is
 * true to the file that its options name, as that tick's place in an array of these. */
#pragma once

#include <tactus/tactus.h>

enum { BEDLAM_THINGS = 96, BEDLAM_PLAYERS = 16, BEDLAM_MOST = BEDLAM_THINGS + BEDLAM_PLAYERS + 1 };

static const tac_position BEDLAM_CENTRE = {1e7, 0, -1e7};
static const float BEDLAM_HALF_WIDTH = 14;

typedef struct true_entity {
    tac_id id;
    tac_position position;
    tac_quat rotation;
    tac_collider_def collider;
    uint32_t tag, data;
    bool asleep, collides;
    bool touches[BEDLAM_MOST];
} true_entity;

typedef struct truth {
    uint64_t tick;
    uint32_t count;
    uint32_t inputs_out_of_order;
    uint64_t hits_hash; /* of the tick's starts and impacts, in order */
    true_entity entities[BEDLAM_MOST];
} truth;

static inline uint64_t bedlam_hash_hit(uint64_t hash, uint32_t kind, tac_id a, tac_id b) {
    return ((hash * 31 + kind + 1) * 31 + a.low) * 31 + b.low;
}

/* A player's own entity has the tag 0, which everyone sees. A player's data is the number of their last
 * input. */
static inline tac_visibility bedlam_visibility(tac_id player, uint32_t tag) {
    uint64_t lot = tag == 0 ? 2 : (tag + player.low) % 6;
    if (lot > 1) return TAC_VISIBLE;
    return lot == 0 ? TAC_HIDDEN : TAC_VISIBLE_WITHOUT_DATA;
}
