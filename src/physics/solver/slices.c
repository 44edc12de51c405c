#include "physics/solver/slices.h"

#include "physics/joints/graph.h"
#include "physics/physics.h"

/* A weight is about 130 bytes of scratch, and 60 ns. So a slice fits in half a megabyte of cache. */
enum { BODY_WEIGHT = 2, JOINT_WEIGHT = 10, SLICE_WEIGHT = 3500 };

/* Every thread must keep scratch for the largest island that it could be given. */
enum { LARGEST_OWN_ISLAND = 2 * SLICE_WEIGHT };

/* After finding that nearly all is one island, as in a pile. */
enum { STEPS_BETWEEN_LOOKS = 16 };

enum { SHARED = 0 };

void tac_slices_release(tac_slices *slices, const tac_allocator *allocator) {
    TAC_RELEASE(allocator, slices->all);
    TAC_RELEASE(allocator, slices->links);
    TAC_RELEASE(allocator, slices->lists);
    TAC_RELEASE(allocator, slices->own_numbers);
    TAC_RELEASE(allocator, slices->in_order);
}

static tac_slice everything(const tac_physics *physics) {
    return (tac_slice){.counts = {[TAC_SLICE_BODIES] = physics->awake.movers.count - 1,
                                  [TAC_SLICE_MANIFOLDS] = physics->manifolds.listed.count,
                                  [TAC_SLICE_JOINTS] = physics->joints.active.count,
                                  [TAC_SLICE_PULLS] = physics->solver.pulls.count}};
}

static bool leave_uncut(tac_physics *physics) {
    tac_slices *slices = &physics->solver.slices;
    tac_slice whole = everything(physics);
    for (int list = 0; list < TAC_SLICE_LIST_COUNT; list++) {
        if (!TAC_RESERVE(physics->allocator, slices->in_order, whole.counts[list] + 1)) return false;
        for (; slices->in_order.count <= whole.counts[list]; slices->in_order.count++)
            slices->in_order.items[slices->in_order.count] = slices->in_order.count;
    }
    for (int list = 0; list < TAC_SLICE_LIST_COUNT; list++)
        whole.items[list] = slices->in_order.items + (list == TAC_SLICE_BODIES);
    slices->numbers = slices->in_order.items;
    slices->all.count = 0;
    *TAC_PUSH(slices->all) = whole;
    return true;
}

static uint32_t first_of_island(tac_island_link *links, uint32_t body) {
    while (links[body].parent != body) body = links[body].parent = links[links[body].parent].parent;
    return body;
}

/* A kinematic body joins its partners too, since their slice must know how it moves. */
static void join(const tac_physics *physics, tac_island_link *links, const uint32_t slots[2],
                 uint32_t weight) {
    uint32_t a = awake_index(physics, slots[0]), b = awake_index(physics, slots[1]);
    links[a ? a : b].weight += weight;
    if (a == 0 || b == 0) return;
    a = first_of_island(links, a);
    b = first_of_island(links, b);
    links[a > b ? a : b].parent = a > b ? b : a;
}

static uint32_t manifold_weight(tac_contact_kind kind) {
    return kind.turns ? 1U + kind.points : 1;
}

/* Leaves each body's parent the first of its island, which has the weight of it all. Returns their sum. */
static uint64_t find_islands(const tac_physics *physics, tac_island_link *links) {
    uint32_t count = physics->awake.movers.count;
    for (uint32_t body = 0; body < count; body++) links[body] = (tac_island_link){body, BODY_WEIGHT};
    for (uint32_t i = 0; i < physics->manifolds.listed.count; i++) {
        const tac_listed_manifold *listed = &physics->manifolds.listed.items[i];
        join(physics, links, listed->slots, manifold_weight(listed->kind));
    }
    for (uint32_t i = 0; i < physics->joints.active.count; i++)
        join(physics, links, joint_at(physics, physics->joints.active.items[i])->slots, JOINT_WEIGHT);

    uint64_t total = 0;
    for (uint32_t body = 1; body < count; body++) {
        uint32_t first = links[body].parent = links[links[body].parent].parent;
        total += links[body].weight;
        if (first != body) links[first].weight += links[body].weight;
    }
    return total;
}

/* Fills slices with islands, as they come, and returns the weight of the shared one. There must be room. */
static uint64_t pack_islands(tac_physics *physics, tac_island_link *links, uint64_t total) {
    tac_slices *slices = &physics->solver.slices;
    uint64_t threads = crew_thread_count(&physics->crew);
    uint64_t too_large = total / (2 * threads), wanted = (total / (SLICE_WEIGHT * threads) + 1) * threads;
    if (threads > 1 && too_large > LARGEST_OWN_ISLAND) too_large = LARGEST_OWN_ISLAND;
    uint64_t shared = 0, packed = 0;
    slices->all.count = 0;
    *TAC_PUSH(slices->all) = (tac_slice){0};
    for (uint32_t body = 1; body < physics->awake.movers.count; body++) {
        tac_island_link *link = &links[body];
        if (link->parent != body) {
            link->parent = links[link->parent].parent;
        } else if (link->weight > too_large) {
            shared += link->weight;
            link->parent = SHARED;
        } else {
            bool is_full = (packed + link->weight / 2) * wanted >= (slices->all.count - 1) * total;
            if (is_full && slices->all.count <= wanted) *TAC_PUSH(slices->all) = (tac_slice){0};
            packed += link->weight;
            link->parent = slices->all.count - 1;
        }
    }
    return shared;
}

/* An awake body that the item at this place of the step's own list is about. */
TAC_ALWAYS_INLINE uint32_t body_of(const tac_physics *physics, tac_slice_list list, uint32_t place) {
    if (list == TAC_SLICE_BODIES) return place + 1;
    if (list == TAC_SLICE_MANIFOLDS)
        return awake_index(physics, physics->manifolds.listed.items[place].slots[0]);
    if (list == TAC_SLICE_PULLS) return physics->solver.pulls.items[place].index;
    const uint32_t *slots = joint_at(physics, physics->joints.active.items[place])->slots;
    return awake_index(physics, slots[awake_index(physics, slots[0]) == 0]);
}

/* Shares one list out among the slices, in `memory`, and returns the memory after it. */
TAC_ALWAYS_INLINE uint32_t *deal(tac_physics *physics, tac_slice_list list, uint32_t *memory) {
    tac_slices *slices = &physics->solver.slices;
    const tac_island_link *links = slices->links.items;
    tac_slice *all = slices->all.items;
    uint32_t count = everything(physics).counts[list];
    for (uint32_t place = 0; place < count; place++)
        all[links[body_of(physics, list, place)].parent].counts[list]++;
    for (uint32_t i = 0; i < slices->all.count; i++) {
        all[i].items[list] = memory;
        memory += all[i].counts[list];
        all[i].counts[list] = 0;
    }
    for (uint32_t place = 0; place < count; place++) {
        uint32_t body = body_of(physics, list, place);
        tac_slice *slice = &all[links[body].parent];
        slice->items[list][slice->counts[list]++] = list == TAC_SLICE_BODIES ? body : place;
        if (list == TAC_SLICE_BODIES) slices->own_numbers.items[body] = slice->counts[list];
    }
    return memory;
}

bool tac_slices_cut(tac_physics *physics) {
    tac_slices *slices = &physics->solver.slices;
    const tac_allocator *allocator = physics->allocator;
    tac_slice whole = everything(physics);
    size_t item_count = 0, bodies = physics->awake.movers.count;
    for (int list = 0; list < TAC_SLICE_LIST_COUNT; list++) item_count += whole.counts[list];
    if (!TAC_RESERVE(allocator, slices->all, 1)) return false;
    if (slices->steps_uncut > 0) slices->steps_uncut--;
    bool is_small = 2 * item_count < SLICE_WEIGHT && !physics->crew.leading;
    if (is_small || slices->steps_uncut > 0) return leave_uncut(physics);

    if (!TAC_RESERVE(allocator, slices->links, bodies)) return false;
    uint64_t total = find_islands(physics, slices->links.items);
    if (!TAC_RESERVE(allocator, slices->all, 1 + total / SLICE_WEIGHT + physics->crew.desks.count) ||
        !TAC_RESERVE(allocator, slices->lists, item_count) ||
        !TAC_RESERVE(allocator, slices->own_numbers, bodies)) {
        return false;
    }
    if (4 * pack_islands(physics, slices->links.items, total) >= 3 * total) {
        slices->steps_uncut = STEPS_BETWEEN_LOOKS;
        return leave_uncut(physics);
    }

    slices->numbers = slices->own_numbers.items;
    slices->own_numbers.items[0] = 0;
    uint32_t *memory = deal(physics, TAC_SLICE_BODIES, slices->lists.items);
    memory = deal(physics, TAC_SLICE_MANIFOLDS, memory);
    memory = deal(physics, TAC_SLICE_JOINTS, memory);
    deal(physics, TAC_SLICE_PULLS, memory);
    return true;
}
