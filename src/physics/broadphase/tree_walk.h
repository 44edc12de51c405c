/* Walking a tree. A walk only reads, so any number may run at once.
 *
 *     tac_tree_walk walk;
 *     walk_begin(&walk, tree);
 *     for (uint32_t item; (item = walk_next_in_box(&walk, &search)) != TAC_NONE;) …
 */
#pragma once

#include "physics/broadphase/tree.h"
#include "support/inline.h"

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

typedef struct tac_tree_walk {
    const tac_node *nodes;
    uint32_t waiting_count;
    uint32_t waiting[TAC_TREE_STACK];
} tac_tree_walk;

/* Gives a bit for each of a node's lanes that is worth a visit. */
typedef uint32_t tac_node_test(const tac_node *node, const void *search);

static inline void walk_begin(tac_tree_walk *walk, const tac_tree *tree) {
    walk->nodes = tree->nodes.items;
    walk->waiting[0] = tree->root;
    walk->waiting_count = tree->item_count > 0;
}

/* The next item that passes the test, or TAC_NONE. */
TAC_ALWAYS_INLINE uint32_t walk_next(tac_tree_walk *walk, tac_node_test *test, const void *search) {
    while (walk->waiting_count > 0) {
        uint32_t child = walk->waiting[--walk->waiting_count];
        if (child & TAC_TREE_ITEM) return child & ~TAC_TREE_ITEM;
        const tac_node *node = &walk->nodes[child];
        for (uint32_t lanes = test(node, search); lanes; lanes &= lanes - 1) {
            child = node->children[__builtin_ctz(lanes)];
            walk->waiting[walk->waiting_count++] = child;
            if (!(child & TAC_TREE_ITEM)) fetch_node(&walk->nodes[child]);
        }
    }
    return TAC_NONE;
}

/* Packs a row of 0 and −1 into bits. Compilers turn the loops that fill such a row into vector code, but not
 * this step. */
static inline uint32_t lane_bits(const int32_t passed[TAC_TREE_WIDTH]) {
#if defined(__SSE2__)
    __m128 low = _mm_castsi128_ps(_mm_loadu_si128((const void *)passed));
    __m128 high = _mm_castsi128_ps(_mm_loadu_si128((const void *)(passed + 4)));
    return (uint32_t)(_mm_movemask_ps(low) | _mm_movemask_ps(high) << 4);
#else
    uint32_t bits = 0;
    for (uint32_t lane = 0; lane < TAC_TREE_WIDTH; lane++) bits |= (uint32_t)passed[lane] & 1U << lane;
    return bits;
#endif
}

typedef struct tac_box_search {
    tac_box box;
    uint32_t mask;
} tac_box_search;

static inline uint32_t lanes_in_box(const tac_node *node, const void *search) {
    tac_box_search wanted = *(const tac_box_search *)search;
    tac_vec3 min = wanted.box.min, max = wanted.box.max;
    int32_t passed[TAC_TREE_WIDTH];
#pragma GCC unroll 1 /* unrolled first, it would not become vector code */
    for (uint32_t lane = 0; lane < TAC_TREE_WIDTH; lane++) {
        passed[lane] =
            -((node->min_x[lane] <= max.x) & (node->max_x[lane] >= min.x) & (node->min_y[lane] <= max.y) &
              (node->max_y[lane] >= min.y) & (node->min_z[lane] <= max.z) & (node->max_z[lane] >= min.z) &
              ((node->groups[lane] & wanted.mask) != 0));
    }
    return lane_bits(passed);
}

/* The next item whose box overlaps the search's and whose group meets its mask. */
static inline uint32_t walk_next_in_box(tac_tree_walk *walk, const tac_box_search *search) {
    return walk_next(walk, lanes_in_box, search);
}
