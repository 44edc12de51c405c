/* The node operations that changing a tree and building one share. */
#pragma once

#include "physics/broadphase/tree.h"
#include "physics/math/four.h"

static inline bool tree_reserve(tac_tree *tree, const tac_allocator *allocator, size_t nodes, size_t items) {
    if (!TAC_RESERVE(allocator, tree->nodes, nodes) || !TAC_RESERVE(allocator, tree->links, nodes) ||
        !TAC_RESERVE(allocator, tree->places, items)) {
        return false;
    }
    if (tree->places.count < items) tree->places.count = (uint32_t)items;
    return true;
}

static inline tac_tree_entry node_entry(const tac_node *node, uint32_t lane) {
    return (tac_tree_entry){node_box(node, lane), node->groups[lane], node->children[lane]};
}

static inline void node_write(tac_node *node, uint32_t lane, tac_tree_entry entry) {
    node->min_x[lane] = entry.box.min.x;
    node->min_y[lane] = entry.box.min.y;
    node->min_z[lane] = entry.box.min.z;
    node->max_x[lane] = entry.box.max.x;
    node->max_y[lane] = entry.box.max.y;
    node->max_z[lane] = entry.box.max.z;
    node->groups[lane] = entry.groups;
    node->children[lane] = entry.child;
}

static inline void node_clear_lane(tac_node *node, uint32_t lane) {
    node_write(node, lane, (tac_tree_entry){box_empty(), 0, TAC_NONE});
}

/* Writes an entry, and tells its child where it now is. */
static inline void tree_put(tac_tree *tree, uint32_t index, uint32_t lane, tac_tree_entry entry) {
    node_write(&tree->nodes.items[index], lane, entry);
    marks_note(&tree->node_marks, index);
    uint32_t place = index * TAC_TREE_WIDTH + lane;
    if (entry.child & TAC_TREE_ITEM) {
        marks_note(&tree->place_marks, entry.child & ~TAC_TREE_ITEM);
        tree->places.items[entry.child & ~TAC_TREE_ITEM] = place;
    } else {
        marks_note(&tree->node_marks, entry.child);
        tree->links.items[entry.child].place = place;
    }
}

static inline void tree_append(tac_tree *tree, uint32_t index, tac_tree_entry entry) {
    tree_put(tree, index, tree->links.items[index].count++, entry);
}

static inline void tree_empty_node(tac_tree *tree, uint32_t index) {
    for (uint32_t lane = 0; lane < TAC_TREE_WIDTH; lane++) node_clear_lane(&tree->nodes.items[index], lane);
    tree->links.items[index].count = 0;
    marks_note(&tree->node_marks, index);
}

/* There must be room. */
static inline uint32_t tree_new_node(tac_tree *tree, uint32_t height) {
    uint32_t index = tree->nodes.count;
    if (tree->free_count > 0) {
        index = tree->first_free;
        tree->first_free = tree->links.items[index].place;
        tree->free_count--;
    } else {
        assert(index < tree->nodes.capacity);
        tree->links.count = ++tree->nodes.count;
    }
    tree->links.items[index] = (tac_node_link){.place = TAC_NONE, .height = (uint16_t)height};
    tree_empty_node(tree, index);
    return index;
}

static inline float row_smallest(const float row[TAC_TREE_WIDTH]) {
    return four_smallest(four_min(four_load(row), four_load(row + 4)));
}

static inline float row_largest(const float row[TAC_TREE_WIDTH]) {
    return four_largest(four_max(four_load(row), four_load(row + 4)));
}

/* The entry that a node's parent should hold for it. */
TAC_ALWAYS_INLINE tac_tree_entry tree_summary(const tac_tree *tree, uint32_t index) {
    const tac_node *node = &tree->nodes.items[index];
    tac_tree_entry summary = {
        {{row_smallest(node->min_x), row_smallest(node->min_y), row_smallest(node->min_z)},
         {row_largest(node->max_x), row_largest(node->max_y), row_largest(node->max_z)}},
        0,
        index};
    for (uint32_t lane = 0; lane < TAC_TREE_WIDTH; lane++) summary.groups |= node->groups[lane];
    return summary;
}
