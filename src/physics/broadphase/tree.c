/* Changing a tree one item at a time. A full node splits in two, and one left too empty is dissolved and its
 * children are inserted anew, which keeps the boxes tight as items drift apart. */
#include "physics/broadphase/tree_nodes.h"
#include "support/sort.h"

enum { LEAST_CHILDREN = 3, OVERFULL = TAC_TREE_WIDTH + 1 };

/* How much of a child's present size is forgiven when choosing it. With all of it forgiven, the branch that
 * holds a floor would attract every item. */
static const float SUNK_COST = 0.9F;

static bool reserve_for_change(tac_tree *tree, const tac_allocator *allocator, uint32_t item) {
    /* Each level may dissolve a node, and each of its children may split a node on every level. */
    size_t levels = 2 + (size_t)(tree->item_count ? tree->links.items[tree->root].height : 0);
    return tree_reserve(tree, allocator, tree->nodes.count + LEAST_CHILDREN * levels * levels,
                        (size_t)item + 1);
}

static void free_node(tac_tree *tree, uint32_t index) {
    tree->links.items[index] = (tac_node_link){.place = tree->first_free};
    marks_note(&tree->node_marks, index);
    tree->first_free = index;
    tree->free_count++;
}

static bool entry_covers(tac_tree_entry outer, tac_tree_entry inner) {
    return box_contains(outer.box, inner.box) && (inner.groups & ~outer.groups) == 0;
}

/* Brings the ancestors of a node up to date, as far as they change. */
static void refit_above(tac_tree *tree, uint32_t index) {
    for (uint32_t place; (place = tree->links.items[index].place) != TAC_NONE;
         index = place / TAC_TREE_WIDTH) {
        tac_node *parent = &tree->nodes.items[place / TAC_TREE_WIDTH];
        tac_tree_entry held = node_entry(parent, place % TAC_TREE_WIDTH), summary = tree_summary(tree, index);
        if (entry_covers(held, summary) && entry_covers(summary, held)) return;
        node_write(parent, place % TAC_TREE_WIDTH, summary);
        marks_note(&tree->node_marks, place / TAC_TREE_WIDTH);
    }
}

static uint32_t choose_node(const tac_tree *tree, tac_box box, uint32_t height) {
    uint32_t index = tree->root;
    while (tree->links.items[index].height > height) {
        const tac_node *node = &tree->nodes.items[index];
        float costs[TAC_TREE_WIDTH];
        for (uint32_t lane = 0; lane < TAC_TREE_WIDTH; lane++) {
            tac_box held = node_box(node, lane);
            costs[lane] = box_cost(box_union(held, box)) - SUNK_COST * box_cost(held);
        }
        uint32_t best = 0;
        for (uint32_t lane = 1; lane < tree->links.items[index].count; lane++) {
            best = costs[lane] < costs[best] ? lane : best;
        }
        index = node->children[best];
    }
    return index;
}

typedef struct ranked_entry {
    float centre;
    const tac_tree_entry *entry;
} ranked_entry;

/* The children of an overfull node in their order along one axis, and the best place to part them. */
typedef struct division {
    ranked_entry order[OVERFULL];
    uint32_t first_count;
    float cost;
} division;

static bool centre_less(const void *a, const void *b) {
    return ((const ranked_entry *)a)->centre < ((const ranked_entry *)b)->centre;
}

static division divide_along(const tac_tree_entry entries[OVERFULL], tac_vec3 axis) {
    division best = {.first_count = OVERFULL / 2, .cost = FLT_MAX};
    for (int i = 0; i < OVERFULL; i++) {
        best.order[i] =
            (ranked_entry){vec3_dot(axis, vec3_add(entries[i].box.min, entries[i].box.max)), &entries[i]};
    }
    sort_by_insertion((tac_sorting){best.order, sizeof(ranked_entry), centre_less}, 0, OVERFULL);

    float tail_costs[OVERFULL];
    tac_box box = box_empty();
    for (uint32_t i = OVERFULL; i-- > LEAST_CHILDREN;) {
        box = box_union(box, best.order[i].entry->box);
        tail_costs[i] = box_cost(box);
    }
    box = box_empty();
    for (uint32_t count = 1; count <= OVERFULL - LEAST_CHILDREN; count++) {
        box = box_union(box, best.order[count - 1].entry->box);
        if (count < LEAST_CHILDREN || box_cost(box) + tail_costs[count] >= best.cost) continue;
        best.cost = box_cost(box) + tail_costs[count];
        best.first_count = count;
    }
    return best;
}

/* Shares a full node's children and one more with a new sibling, which it returns. */
static uint32_t split(tac_tree *tree, uint32_t index, tac_tree_entry extra) {
    tac_tree_entry entries[OVERFULL];
    for (uint32_t lane = 0; lane < TAC_TREE_WIDTH; lane++)
        entries[lane] = node_entry(&tree->nodes.items[index], lane);
    entries[TAC_TREE_WIDTH] = extra;

    division ways[] = {divide_along(entries, vec3(1, 0, 0)), divide_along(entries, vec3(0, 1, 0)),
                       divide_along(entries, vec3(0, 0, 1))};
    const division *best = ways[1].cost < ways[0].cost ? &ways[1] : &ways[0];
    if (ways[2].cost < best->cost) best = &ways[2];

    uint32_t sibling = tree_new_node(tree, tree->links.items[index].height);
    tree_empty_node(tree, index);
    for (uint32_t i = 0; i < OVERFULL; i++) {
        tree_append(tree, i < best->first_count ? index : sibling, *best->order[i].entry);
    }
    return sibling;
}

/* Adds an entry to some node of that height. */
static void attach(tac_tree *tree, tac_tree_entry entry, uint32_t height) {
    uint32_t index = choose_node(tree, entry.box, height);
    while (tree->links.items[index].count == TAC_TREE_WIDTH) {
        entry = tree_summary(tree, split(tree, index, entry));
        uint32_t place = tree->links.items[index].place;
        if (place == TAC_NONE) {
            tree->root = tree_new_node(tree, tree->links.items[index].height + 1U);
            tree->links.items[tree->root].count = 1;
            place = tree->root * TAC_TREE_WIDTH;
        }
        tree_put(tree, place / TAC_TREE_WIDTH, place % TAC_TREE_WIDTH, tree_summary(tree, index));
        index = place / TAC_TREE_WIDTH;
    }
    tree_append(tree, index, entry);
    refit_above(tree, index);
}

static uint32_t take_out(tac_tree *tree, uint32_t place) {
    uint32_t index = place / TAC_TREE_WIDTH, last = --tree->links.items[index].count;
    tac_node *node = &tree->nodes.items[index];
    tree_put(tree, index, place % TAC_TREE_WIDTH, node_entry(node, last));
    node_clear_lane(node, last);
    return index;
}

static void detach(tac_tree *tree, uint32_t place) {
    uint32_t dissolved[TAC_TREE_STACK / TAC_TREE_WIDTH], dissolved_count = 0;
    uint32_t index = take_out(tree, place);
    while (index != tree->root && tree->links.items[index].count < LEAST_CHILDREN) {
        dissolved[dissolved_count++] = index;
        index = take_out(tree, tree->links.items[index].place);
    }
    refit_above(tree, index);

    while (dissolved_count > 0) {
        index = dissolved[--dissolved_count];
        tac_node_link link = tree->links.items[index];
        for (uint32_t lane = 0; lane < link.count; lane++) {
            attach(tree, node_entry(&tree->nodes.items[index], lane), link.height);
        }
        free_node(tree, index);
    }

    tac_node_link root = tree->links.items[tree->root];
    if (root.height > 0 && root.count == 1) {
        uint32_t only_child = tree->nodes.items[tree->root].children[0];
        free_node(tree, tree->root);
        tree->root = only_child;
        tree->links.items[only_child].place = TAC_NONE;
        marks_note(&tree->node_marks, only_child);
    }
}

bool tac_tree_insert(tac_tree *tree, const tac_allocator *allocator, tac_tree_entry item) {
    if (!reserve_for_change(tree, allocator, item.child & ~TAC_TREE_ITEM)) return false;
    if (tree->item_count++ == 0) tree->root = tree_new_node(tree, 0);
    attach(tree, item, 0);
    return true;
}

bool tac_tree_remove(tac_tree *tree, const tac_allocator *allocator, uint32_t item) {
    if (!reserve_for_change(tree, allocator, item)) return false;
    detach(tree, tree->places.items[item]);
    if (--tree->item_count == 0) free_node(tree, tree->root);
    return true;
}

/* Makes the ancestors of a node cover it, and tightens those that must change for that. The others are left
 * loose until their own turn comes, which spares most moves most of the work. */
static void grow_above(tac_tree *tree, uint32_t index, tac_tree_entry changed) {
    for (uint32_t place; (place = tree->links.items[index].place) != TAC_NONE;
         index = place / TAC_TREE_WIDTH) {
        tac_node *parent = &tree->nodes.items[place / TAC_TREE_WIDTH];
        if (entry_covers(node_entry(parent, place % TAC_TREE_WIDTH), changed)) return;
        changed = tree_summary(tree, index);
        node_write(parent, place % TAC_TREE_WIDTH, changed);
        marks_note(&tree->node_marks, place / TAC_TREE_WIDTH);
    }
}

/* An item stays with its siblings while its centre is within their bounds, or it is within their node's. */
static bool may_stay(const tac_tree *tree, uint32_t place, tac_box box) {
    uint32_t index = place / TAC_TREE_WIDTH, above = tree->links.items[index].place;
    if (above == TAC_NONE) return true;
    if (box_contains(node_box(&tree->nodes.items[above / TAC_TREE_WIDTH], above % TAC_TREE_WIDTH), box))
        return true;
    tac_box siblings = box_empty();
    for (uint32_t lane = 0; lane < TAC_TREE_WIDTH; lane++) {
        if (lane != place % TAC_TREE_WIDTH)
            siblings = box_union(siblings, node_box(&tree->nodes.items[index], lane));
    }
    tac_vec3 centre = vec3_midpoint(box.min, box.max);
    return box_contains(siblings, (tac_box){centre, centre});
}

bool tac_tree_update(tac_tree *tree, const tac_allocator *allocator, tac_tree_entry item) {
    uint32_t place = tree->places.items[item.child & ~TAC_TREE_ITEM];
    if (may_stay(tree, place, item.box)) {
        uint32_t index = place / TAC_TREE_WIDTH;
        bool shrinks =
            2 * box_cost(item.box) < box_cost(node_box(&tree->nodes.items[index], place % TAC_TREE_WIDTH));
        node_write(&tree->nodes.items[index], place % TAC_TREE_WIDTH, item);
        marks_note(&tree->node_marks, index);
        if (shrinks) {
            refit_above(tree, index);
        } else {
            grow_above(tree, index, item);
        }
        return true;
    }
    if (!reserve_for_change(tree, allocator, 0)) return false;
    detach(tree, place);
    attach(tree, item, 0);
    return true;
}

void tac_tree_grow(tac_tree *tree, uint32_t item, tac_box box) {
    for (uint32_t place = tree->places.items[item]; place != TAC_NONE;
         place = tree->links.items[place / TAC_TREE_WIDTH].place) {
        tac_node *node = &tree->nodes.items[place / TAC_TREE_WIDTH];
        tac_tree_entry entry = node_entry(node, place % TAC_TREE_WIDTH);
        if (box_contains(entry.box, box)) return;
        entry.box = box_union(entry.box, box);
        node_write(node, place % TAC_TREE_WIDTH, entry);
        marks_note(&tree->node_marks, place / TAC_TREE_WIDTH);
    }
}

bool tac_tree_copy(tac_tree *to, const tac_allocator *allocator, const tac_tree *from) {
    to->root = from->root;
    to->item_count = from->item_count;
    to->first_free = from->first_free;
    to->free_count = from->free_count;
    return TAC_COPY(allocator, to->nodes, from->nodes) && TAC_COPY(allocator, to->links, from->links) &&
           TAC_COPY(allocator, to->places, from->places);
}

void tac_tree_clear(tac_tree *tree) {
    tree->nodes.count = tree->links.count = tree->item_count = tree->free_count = 0;
}

void tac_tree_list(const tac_tree *tree, tac_tree_entry *items) {
    for (uint32_t index = 0; index < tree->nodes.count; index++) {
        tac_node_link link = tree->links.items[index];
        for (uint32_t lane = 0; link.height == 0 && lane < link.count; lane++) {
            *items++ = node_entry(&tree->nodes.items[index], lane);
        }
    }
}

void tac_tree_release(tac_tree *tree, const tac_allocator *allocator) {
    TAC_RELEASE(allocator, tree->nodes);
    TAC_RELEASE(allocator, tree->links);
    TAC_RELEASE(allocator, tree->places);
}
