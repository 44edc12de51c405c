/* A tree of boxes that is built once and never changes, for the pieces of a geometry. Its shape follows from
 * its items alone. A walk only reads, so any number may run at once.
 *
 *     tac_bvh_walk walk;
 *     bvh_begin_region(&walk, &bvh, region);
 *     for (uint32_t item; (item = bvh_next(&walk, limit)) != TAC_NONE;) …
 */
#pragma once

#include "physics/shapes/bvh_order.h"
#include "physics/shapes/bvh_sweep.h"
#include "support/inline.h"
#include "support/memory.h"

enum {
    TAC_BVH_MAX_DEPTH = 40,
    /* A walk leaves all but one of a node's children waiting on each level. */
    TAC_BVH_STACK = TAC_BVH_MAX_DEPTH * (TAC_BVH_WIDTH - 1) + 1
};

/* Marks a child that is an item, not a node. */
#define TAC_BVH_ITEM UINT32_C(0x80000000)

/* The children fill the first lanes; the others hold an empty box. */
typedef struct tac_bvh_node {
    tac_four_boxes boxes;
    uint32_t children[TAC_BVH_WIDTH];
} tac_bvh_node;

typedef struct tac_bvh {
    TAC_ARRAY(tac_bvh_node) nodes; /* the root is the first */
    tac_box bounds;
} tac_bvh;

typedef struct tac_bvh_entry {
    tac_box box;
    uint32_t item; /* any number below TAC_BVH_ITEM */
} tac_bvh_entry;

/* Reorders the entries, of which there is at least one, and does not keep them. Returns false, holding
 * nothing, if it is out of memory. */
bool tac_bvh_build(tac_bvh *bvh, const tac_allocator *allocator, tac_bvh_entry *entries, uint32_t count);

/* A tree of all zeros is allowed. */
void tac_bvh_release(tac_bvh *bvh, const tac_allocator *allocator);

typedef struct tac_bvh_walk {
    tac_box_sweep sweep;
    const void *tree;
    size_t waiting_count;
    tac_waiting waiting[TAC_BVH_STACK];
} tac_bvh_walk;

/* Leaves the sweep to the caller. */
static inline void bvh_begin_at(tac_bvh_walk *walk, const void *tree, uint32_t root) {
    walk->tree = tree;
    walk->waiting[0] = waiting_of(root, 0);
    walk->waiting_count = 1;
}

static inline void bvh_begin_region(tac_bvh_walk *walk, const tac_bvh *bvh, const tac_region *region) {
    bvh_begin_at(walk, bvh->nodes.items, 0);
    box_sweep_of_region(&walk->sweep, region);
}

static inline void bvh_begin_ray(tac_bvh_walk *walk, const tac_bvh *bvh, const tac_local_ray *ray) {
    bvh_begin_at(walk, bvh->nodes.items, 0);
    box_sweep_of_ray(&walk->sweep, ray, bvh->bounds);
}

/* Gives the node of a child. A tree that does not store its nodes writes this one to `spare`. */
typedef const tac_bvh_node *tac_bvh_opener(const void *tree, uint32_t child, tac_bvh_node *spare);

/* As bvh_next, for any tree. */
TAC_ALWAYS_INLINE uint32_t bvh_next_by(tac_bvh_walk *walk, double limit, tac_bvh_opener *open_child) {
    float end = box_sweep_end(&walk->sweep, limit);
    while (walk->waiting_count > 0) {
        tac_waiting next = walk->waiting[--walk->waiting_count];
        if (waiting_entry(next) > end) continue;
        for (uint32_t child = waiting_child(next);;) {
            if (child & TAC_BVH_ITEM) return child & ~TAC_BVH_ITEM;
            tac_bvh_node spare;
            const tac_bvh_node *node = open_child(walk->tree, child, &spare);
            float entries[TAC_BVH_WIDTH];
            uint32_t lanes = box_sweep_meets(&walk->sweep, &node->boxes, end, entries);
            if (!lanes) break;
            child = take_nearest_child(walk->waiting, &walk->waiting_count, node->children, entries, lanes);
        }
    }
    return TAC_NONE;
}

static inline const tac_bvh_node *bvh_stored_node(const void *nodes, uint32_t child, tac_bvh_node *spare) {
    (void)spare;
    return (const tac_bvh_node *)nodes + child;
}

/* The next item whose box is met within `limit`, or TAC_NONE. Near ones tend to come first, and rounding only
 * ever adds items. `limit` is a share of a region's shift, or a distance along a ray; it may shrink from call
 * to call, and a negative one ends the walk. */
TAC_ALWAYS_INLINE uint32_t bvh_next(tac_bvh_walk *walk, double limit) {
    return bvh_next_by(walk, limit, bvh_stored_node);
}
