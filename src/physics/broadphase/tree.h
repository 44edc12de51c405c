/* A tree of boxes with eight children to a node, kept balanced like a B-tree: every leaf is equally deep.
 *
 * Items are small numbers, such as slots. No result may depend on the tree's shape, which follows from its
 * history: callers sort what they find. */
#pragma once

#include "physics/geometry/bounds.h"
#include "support/inline.h"
#include "support/marks.h"

enum {
    TAC_TREE_WIDTH = 8,
    /* A walk leaves at most seven children waiting on each level, and 4 million items need at most 14 levels.
     */
    TAC_TREE_STACK = 16 * TAC_TREE_WIDTH
};

/* Marks a child that is an item, not a node. */
#define TAC_TREE_ITEM UINT32_C(0x80000000)

/* Four cache lines, with each field across the children so that one pass tests them all. The children fill
 * the first lanes; the others hold an empty box and no group. */
typedef struct tac_node {
    float min_x[TAC_TREE_WIDTH], min_y[TAC_TREE_WIDTH], min_z[TAC_TREE_WIDTH];
    float max_x[TAC_TREE_WIDTH], max_y[TAC_TREE_WIDTH], max_z[TAC_TREE_WIDTH];
    uint32_t groups[TAC_TREE_WIDTH]; /* of everything below, so that a mask prunes whole branches */
    uint32_t children[TAC_TREE_WIDTH];
} tac_node;

/* What only changes to the tree need. A place is a node's index times the width, plus a lane. */
typedef struct tac_node_link {
    uint32_t place; /* in its parent; TAC_NONE for the root; the next free node for a free one */
    uint16_t count;
    uint16_t height; /* 0 if its children are items */
} tac_node_link;

typedef struct tac_tree {
    TAC_ARRAY(tac_node) nodes;
    TAC_ARRAY(tac_node_link) links;
    tac_indices places; /* by item; meaningful only for those in the tree */
    uint32_t root;      /* meaningful only if there are items */
    uint32_t item_count;
    uint32_t first_free, free_count;
    tac_marks node_marks, place_marks; /* the first is for links too */
} tac_tree;

/* An item or a node, with what its parent knows of it. */
typedef struct tac_tree_entry {
    tac_box box;
    uint32_t groups;
    uint32_t child;
} tac_tree_entry;

static inline tac_tree_entry tree_item(uint32_t item, tac_box box, uint32_t groups) {
    return (tac_tree_entry){box, groups, item | TAC_TREE_ITEM};
}

static inline tac_box node_box(const tac_node *node, uint32_t lane) {
    return (tac_box){{node->min_x[lane], node->min_y[lane], node->min_z[lane]},
                     {node->max_x[lane], node->max_y[lane], node->max_z[lane]}};
}

TAC_ALWAYS_INLINE void fetch_node(const tac_node *node) {
    for (size_t at = 0; at < sizeof *node; at += TAC_CACHE_LINE) __builtin_prefetch((const char *)node + at);
}

TAC_ALWAYS_INLINE void fetch_node_to_write(const tac_node *node) {
    for (size_t at = 0; at < sizeof *node; at += TAC_CACHE_LINE)
        __builtin_prefetch((const char *)node + at, 1);
}

static inline tac_box tree_item_box(const tac_tree *tree, uint32_t item) {
    uint32_t place = tree->places.items[item];
    return node_box(&tree->nodes.items[place / TAC_TREE_WIDTH], place % TAC_TREE_WIDTH);
}

/* Each of these returns false, having changed nothing, if it is out of memory. */
bool tac_tree_insert(tac_tree *tree, const tac_allocator *allocator, tac_tree_entry item);
bool tac_tree_update(tac_tree *tree, const tac_allocator *allocator, tac_tree_entry item);
bool tac_tree_remove(tac_tree *tree, const tac_allocator *allocator, uint32_t item);

/* Replaces the tree by one of these items, which it reorders. Far quicker and tighter than inserting them. */
bool tac_tree_build(tac_tree *tree, const tac_allocator *allocator, tac_tree_entry *items, uint32_t count);

/* Room in the tree's spare memory for the `count` items of its next build, which then needs none beside the
 * tree. Nothing else may change the tree meanwhile. NULL if out of memory. */
tac_tree_entry *tac_tree_lend_room(tac_tree *tree, const tac_allocator *allocator, uint32_t count);

/* Widens an item's box to cover this one too, and leaves it in its place. */
void tac_tree_grow(tac_tree *tree, uint32_t item, tac_box box);

/* After a failure, `to` must be cleared. */
bool tac_tree_copy(tac_tree *to, const tac_allocator *allocator, const tac_tree *from);

/* Empties it, and keeps the memory. */
void tac_tree_clear(tac_tree *tree);

/* Writes out all `item_count` items. */
void tac_tree_list(const tac_tree *tree, tac_tree_entry *items);

void tac_tree_release(tac_tree *tree, const tac_allocator *allocator);
