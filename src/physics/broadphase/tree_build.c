/* Building a tree in bulk, from the top down. Each node shares its items equally among as few children as
 * will hold them, cutting across the axis along which their centres spread the most. */
#include "physics/broadphase/tree_nodes.h"
#include "support/sort.h"

static tac_vec3 twice_centre(const void *item) {
    const tac_box *box = &((const tac_tree_entry *)item)->box;
    return vec3_add(box->min, box->max);
}

static bool less_in_x(const void *a, const void *b) {
    return twice_centre(a).x < twice_centre(b).x;
}

static bool less_in_y(const void *a, const void *b) {
    return twice_centre(a).y < twice_centre(b).y;
}

static bool less_in_z(const void *a, const void *b) {
    return twice_centre(a).z < twice_centre(b).z;
}

static void cut(tac_tree_entry *items, uint32_t count, uint32_t first_count) {
    tac_box centres = box_empty();
    for (uint32_t i = 0; i < count; i++) {
        tac_vec3 centre = twice_centre(&items[i]);
        centres = box_union(centres, (tac_box){centre, centre});
    }
    tac_vec3 spread = vec3_sub(centres.max, centres.min);
    if (spread.x >= spread.y && spread.x >= spread.z) {
        select_least((tac_sorting){items, sizeof *items, less_in_x}, count, first_count);
    } else if (spread.y >= spread.z) {
        select_least((tac_sorting){items, sizeof *items, less_in_y}, count, first_count);
    } else {
        select_least((tac_sorting){items, sizeof *items, less_in_z}, count, first_count);
    }
}

/* How many items fit under a node of this height. */
static uint64_t capacity_at(uint32_t height) {
    uint64_t capacity = TAC_TREE_WIDTH;
    while (height-- > 0) capacity *= TAC_TREE_WIDTH;
    return capacity;
}

static uint32_t root_height(uint32_t count) {
    uint32_t height = 0;
    while (capacity_at(height) < count) height++;
    return height;
}

/* Of a node above the leaves. */
static uint32_t child_count(uint32_t count, uint32_t height) {
    return (uint32_t)((count - 1) / capacity_at(height - 1) + 1);
}

static uint32_t nodes_needed(uint32_t count, uint32_t height) {
    if (height == 0) return 1;
    uint32_t children = child_count(count, height), share = count / children, larger = count % children;
    uint32_t nodes = 1 + (children - larger) * nodes_needed(share, height - 1);
    return larger ? nodes + larger * nodes_needed(share + 1, height - 1) : nodes;
}

static uint32_t build_node(tac_tree *tree, tac_tree_entry *items, uint32_t count, uint32_t height);

static void add_children(tac_tree *tree, uint32_t parent, tac_tree_entry *items, uint32_t count,
                         uint32_t children) {
    if (children == 1) {
        uint32_t child = build_node(tree, items, count, tree->links.items[parent].height - 1U);
        tree_append(tree, parent, tree_summary(tree, child));
        return;
    }
    uint32_t first_children = children / 2;
    uint32_t first_count = (uint32_t)((uint64_t)count * first_children / children);
    cut(items, count, first_count);
    add_children(tree, parent, items, first_count, first_children);
    add_children(tree, parent, items + first_count, count - first_count, children - first_children);
}

static uint32_t build_node(tac_tree *tree, tac_tree_entry *items, uint32_t count, uint32_t height) {
    uint32_t index = tree_new_node(tree, height);
    if (height == 0) {
        for (uint32_t i = 0; i < count; i++) tree_append(tree, index, items[i]);
    } else {
        add_children(tree, index, items, count, child_count(count, height));
    }
    return index;
}

/* Every node but the root is at least half full: 1/4 + 1/16 + … of the items. */
static size_t most_nodes(uint32_t count) {
    return count / 3 + 2;
}

_Static_assert(sizeof(tac_node) == TAC_TREE_WIDTH * sizeof(tac_tree_entry),
               "a node has the size of its entries");

/* A build uses up its items from the first to the last, while its nodes advance on them from behind. The
 * items end a node past the last, so even the leaf being filled does not reach its own. */
tac_tree_entry *tac_tree_lend_room(tac_tree *tree, const tac_allocator *allocator, uint32_t count) {
    size_t length = count / TAC_TREE_WIDTH + 1, first = nodes_needed(count, root_height(count)) + 2 - length;
    if (first < tree->nodes.count) first = tree->nodes.count;
    if (!TAC_RESERVE(allocator, tree->nodes, most_nodes(count)) ||
        !TAC_RESERVE(allocator, tree->nodes, first + length))
        return NULL;
    marks_set_all(&tree->node_marks, 1);
    return (tac_tree_entry *)(void *)&tree->nodes.items[first];
}

bool tac_tree_build(tac_tree *tree, const tac_allocator *allocator, tac_tree_entry *items, uint32_t count) {
    size_t item_limit = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t item = items[i].child & ~TAC_TREE_ITEM;
        if (item >= item_limit) item_limit = (size_t)item + 1;
    }
    if (!tree_reserve(tree, allocator, most_nodes(count), item_limit)) return false;

    tac_tree_clear(tree);
    tree->item_count = count;
    if (count > 0) tree->root = build_node(tree, items, count, root_height(count));
    return true;
}
