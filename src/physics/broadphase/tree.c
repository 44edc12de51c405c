/* Changing a tree one item at a time. A full node splits in two, and one left too empty is dissolved and its
 * children are inserted anew, which keeps the boxes tight as items drift apart. */
#include "physics/broadphase/tree_nodes.h"

enum { LEAST_CHILDREN = 3, OVERFULL = TAC_TREE_WIDTH + 1 };

/* A child is chosen by how much its surface would grow, plus this much of the squared distance between the
 * centres. Without that, the branch that holds a huge item would attract every other. A charge for a child's
 * size would not do: in a large world, small branches then grow over their neighbours. */
static const float DISTANCE_COST = 0.01F;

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
    return box_contains(outer.box, inner.box) & ((inner.groups & ~outer.groups) == 0);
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

/* Makes the entry at this place, and those above it, cover one more. */
static void widen_from(tac_tree *tree, uint32_t place, tac_tree_entry added) {
    for (; place != TAC_NONE; place = tree->links.items[place / TAC_TREE_WIDTH].place) {
        tac_node *node = &tree->nodes.items[place / TAC_TREE_WIDTH];
        tac_tree_entry held = node_entry(node, place % TAC_TREE_WIDTH);
        if (entry_covers(held, added)) return;
        node_write(node, place % TAC_TREE_WIDTH,
                   (tac_tree_entry){box_union(held.box, added.box), held.groups | added.groups, held.child});
        marks_note(&tree->node_marks, place / TAC_TREE_WIDTH);
    }
}

static inline tac_four half_surfaces(const tac_four sizes[3]) {
    return sizes[0] * (sizes[1] + sizes[2]) + sizes[1] * sizes[2];
}

/* What it would cost to put the box under each of four children. An empty lane's sizes are −∞, so its cost is
 * ∞. */
static inline tac_four costs_of_adding(const tac_node *node, uint32_t first_lane, tac_box box) {
    const float *mins[3] = {node->min_x, node->min_y, node->min_z},
                *maxes[3] = {node->max_x, node->max_y, node->max_z};
    tac_four held[3], grown[3], squared_distance = four_splat(0);
    for (int axis = 0; axis < 3; axis++) {
        tac_four min = four_load(mins[axis] + first_lane), max = four_load(maxes[axis] + first_lane);
        tac_four box_min = four_splat(vec3_component(box.min, axis)),
                 box_max = four_splat(vec3_component(box.max, axis));
        tac_four offset = 0.5F * ((min + max) - (box_min + box_max));
        held[axis] = max - min;
        grown[axis] = four_max(max, box_max) - four_min(min, box_min);
        squared_distance += offset * offset;
    }
    tac_four growth = half_surfaces(grown) - half_surfaces(held);
    return four_max(growth, -growth) + DISTANCE_COST * squared_distance;
}

static uint32_t choose_node(const tac_tree *tree, tac_box box, uint32_t height) {
    uint32_t index = tree->root;
    for (uint32_t level = tree->links.items[index].height; level > height; level--) {
        const tac_node *node = &tree->nodes.items[index];
        tac_four low = costs_of_adding(node, 0, box), high = costs_of_adding(node, 4, box);
        tac_four least = four_splat(four_smallest(four_min(low, high)));
        uint32_t cheapest = four_at_most(low, least) | four_at_most(high, least) << 4;
        index = cheapest ? node->children[__builtin_ctz(cheapest)] : TAC_NONE;
        if (index == TAC_NONE) index = node->children[0]; /* the costs were not finite */
    }
    return index;
}

/* The children of an overfull node in their order along one axis, and the best place to part them. */
typedef struct division {
    const tac_tree_entry *order[OVERFULL];
    uint32_t first_count;
    float cost;
} division;

/* Along the axis on which their centres spread the most. Counting ranks needs no branch, unlike a sort. */
static void put_in_order(const tac_tree_entry entries[OVERFULL], const tac_tree_entry *order[OVERFULL]) {
    float centres[3][OVERFULL];
    tac_box bounds = box_empty();
    for (int i = 0; i < OVERFULL; i++) {
        /* The maximum takes out any NaN, which would share its rank. */
        tac_vec3 centre = vec3_max(vec3_add(entries[i].box.min, entries[i].box.max), vec3_splat(-FLT_MAX));
        bounds = box_union(bounds, (tac_box){centre, centre});
        for (int axis = 0; axis < 3; axis++) centres[axis][i] = vec3_component(centre, axis);
    }
    const float *along = centres[vec3_largest_axis(vec3_sub(bounds.max, bounds.min))];
    for (int i = 0; i < OVERFULL; i++) {
        int rank = 0;
        for (int other = 0; other < OVERFULL; other++)
            rank += other < i ? along[other] <= along[i] : along[other] < along[i];
        order[rank] = &entries[i];
    }
}

static division divide(const tac_tree_entry entries[OVERFULL]) {
    division best = {.first_count = OVERFULL / 2, .cost = FLT_MAX};
    put_in_order(entries, best.order);

    float tail_costs[OVERFULL];
    tac_box box = box_empty();
    for (uint32_t i = OVERFULL; i-- > LEAST_CHILDREN;) {
        box = box_union(box, best.order[i]->box);
        tail_costs[i] = box_cost(box);
    }
    box = box_empty();
    for (uint32_t count = 1; count <= OVERFULL - LEAST_CHILDREN; count++) {
        box = box_union(box, best.order[count - 1]->box);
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

    division best = divide(entries);

    uint32_t sibling = tree_new_node(tree, tree->links.items[index].height);
    tree_empty_node(tree, index);
    for (uint32_t i = 0; i < OVERFULL; i++) {
        tree_append(tree, i < best.first_count ? index : sibling, *best.order[i]);
    }
    return sibling;
}

/* Adds an entry to some node of that height. */
static void attach(tac_tree *tree, tac_tree_entry entry, uint32_t height) {
    uint32_t index = choose_node(tree, entry.box, height);
    tac_tree_entry added = entry;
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
    widen_from(tree, tree->links.items[index].place, added);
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

/* Whether some of these lanes start at or before a place on one axis, and some end at or after it. */
static inline bool lanes_span(const float *mins, const float *maxes, uint32_t lanes, float place) {
    tac_four at = four_splat(place);
    uint32_t before = four_at_most(four_load(mins), at) | four_at_most(four_load(mins + 4), at) << 4;
    uint32_t after = four_at_most(at, four_load(maxes)) | four_at_most(at, four_load(maxes + 4)) << 4;
    return ((before & lanes) != 0) & ((after & lanes) != 0);
}

/* An item stays with its siblings while its centre is within their bounds, or it is within their node's. */
static bool may_stay(const tac_tree *tree, uint32_t place, tac_box box) {
    uint32_t index = place / TAC_TREE_WIDTH, above = tree->links.items[index].place;
    if (above == TAC_NONE) return true;
    const tac_node *node = &tree->nodes.items[index];
    uint32_t siblings = ~(1U << place % TAC_TREE_WIDTH);
    tac_vec3 centre = vec3_midpoint(box.min, box.max);
    int spanned = lanes_span(node->min_x, node->max_x, siblings, centre.x) +
                  lanes_span(node->min_y, node->max_y, siblings, centre.y) +
                  lanes_span(node->min_z, node->max_z, siblings, centre.z);
    return spanned == 3 ||
           box_contains(node_box(&tree->nodes.items[above / TAC_TREE_WIDTH], above % TAC_TREE_WIDTH), box);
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
    widen_from(tree, tree->places.items[item], tree_item(item, box, 0));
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
