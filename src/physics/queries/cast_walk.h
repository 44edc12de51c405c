/* Walking a tree of the broad phase along a cast, near boxes first. A walk only reads.
 *
 *     tac_cast_walk walk;
 *     cast_walk_aim(&walk, start, direction, mask);
 *     cast_walk_begin(&walk, tree);
 *     for (uint32_t item; (item = cast_walk_next(&walk, limit)) != TAC_NONE;) …
 */
#pragma once

#include <string.h>

#include "physics/broadphase/tree.h"
#include "physics/math/four.h"
#include "physics/shapes/bvh_order.h"
#include "support/inline.h"

/* Stands for the inverse of zero. Unlike infinity, it gives no NaN when multiplied by zero. */
#define TAC_CAST_NEVER 1e30F

/* Distances along a cast are widened by this factor, for rounding. */
#define TAC_CAST_WIDENING (1 + 8 * FLT_EPSILON)

/* A box that moves, along one axis. */
typedef struct tac_cast_axis {
    tac_four leading, trailing; /* where its two faces start */
    tac_four pace;              /* metres of the cast for each along the axis */
    size_t entered, left;       /* where in a node the sides are that it comes to first, and last */
} tac_cast_axis;

typedef struct tac_cast_walk {
    tac_cast_axis axes[3];
    uint32_t mask;
    const tac_node *nodes;
    size_t waiting_count;
    tac_waiting waiting[TAC_TREE_STACK];
} tac_cast_walk;

static inline tac_cast_axis cast_axis(float min, float max, float direction, size_t mins, size_t maxes) {
    float pace = fabsf(direction) > 1 / TAC_CAST_NEVER ? 1 / direction : TAC_CAST_NEVER;
    /* Indexed, because a batch's directions cannot be predicted. */
    size_t backwards = pace < 0, sides[2] = {mins, maxes};
    float faces[2] = {max, min};
    return (tac_cast_axis){four_splat(faces[backwards]), four_splat(faces[1 - backwards]), four_splat(pace),
                           sides[backwards], sides[1 - backwards]};
}

static inline void cast_walk_aim(tac_cast_walk *walk, tac_box start, tac_vec3 direction, uint32_t mask) {
    tac_vec3 min = start.min, max = start.max;
    walk->axes[0] =
        cast_axis(min.x, max.x, direction.x, offsetof(tac_node, min_x), offsetof(tac_node, max_x));
    walk->axes[1] =
        cast_axis(min.y, max.y, direction.y, offsetof(tac_node, min_y), offsetof(tac_node, max_y));
    walk->axes[2] =
        cast_axis(min.z, max.z, direction.z, offsetof(tac_node, min_z), offsetof(tac_node, max_z));
    walk->mask = mask;
}

static inline void cast_walk_begin(tac_cast_walk *walk, const tac_tree *tree) {
    walk->nodes = tree->nodes.items;
    walk->waiting[0] = waiting_of(tree->root, 0);
    walk->waiting_count = tree->item_count > 0;
}

static inline tac_four node_sides(const tac_node *node, size_t row, size_t first_lane) {
    return four_load((const char *)node + row + first_lane * sizeof(float));
}

/* Gives a bit for each of four lanes that the cast meets within `limit`, and the distances at which it does.
 */
TAC_ALWAYS_INLINE uint32_t cast_walk_meets(const tac_cast_walk *walk, const tac_node *node, size_t first_lane,
                                           float limit, float entries[TAC_TREE_WIDTH]) {
    tac_four entry = four_splat(0), exit = four_splat(limit);
    for (int i = 0; i < 3; i++) {
        const tac_cast_axis *axis = &walk->axes[i];
        entry = four_max((node_sides(node, axis->entered, first_lane) - axis->leading) * axis->pace, entry);
        exit = four_min(exit, (node_sides(node, axis->left, first_lane) - axis->trailing) * axis->pace);
    }
    memcpy(&entries[first_lane], &entry, sizeof entry);
    /* All ones are a NaN, which no entry is at most. */
    tac_four_words groups = (tac_four_words)node_sides(node, offsetof(tac_node, groups), first_lane);
    tac_four_words unwanted = (tac_four_words)((groups & walk->mask) == 0);
    return four_at_most(entry, (tac_four)((tac_four_words)(exit * TAC_CAST_WIDENING) | unwanted))
           << first_lane;
}

/* The next item whose box is met within `limit`, which may shrink from call to call, or TAC_NONE. */
TAC_ALWAYS_INLINE uint32_t cast_walk_next(tac_cast_walk *walk, float limit) {
    while (walk->waiting_count > 0) {
        tac_waiting next = walk->waiting[--walk->waiting_count];
        if (waiting_entry(next) > limit * TAC_CAST_WIDENING) continue;
        for (uint32_t child = waiting_child(next);;) {
            if (child & TAC_TREE_ITEM) return child & ~TAC_TREE_ITEM;
            const tac_node *node = &walk->nodes[child];
            float entries[TAC_TREE_WIDTH];
            uint32_t lanes = cast_walk_meets(walk, node, 0, limit, entries) |
                             cast_walk_meets(walk, node, TAC_TREE_WIDTH / 2, limit, entries);
            if (!lanes) break;
            child = take_nearest_child(walk->waiting, &walk->waiting_count, node->children, entries, lanes);
        }
    }
    return TAC_NONE;
}
