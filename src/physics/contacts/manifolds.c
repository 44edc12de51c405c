#include "physics/physics.h"
#include "physics/solver/islands.h"

bool tac_manifolds_init(tac_manifolds *manifolds, const tac_allocator *allocator) {
    if (!TAC_RESERVE_ONE(allocator, manifolds->records)) return false;
    *TAC_PUSH(manifolds->records) = (tac_manifold){0};
    manifolds->first_free = TAC_NONE;
    return true;
}

void tac_manifolds_release(tac_manifolds *manifolds, const tac_allocator *allocator) {
    TAC_RELEASE(allocator, manifolds->records);
    TAC_RELEASE(allocator, manifolds->listed);
}

/* Two bodies take the lowest colour that is free on both. A body on fixed ground takes its highest. */
static uint8_t take_colour(tac_body *a, tac_body *b) {
    uint32_t free_colours = ~(a->colours | b->colours);
    if (free_colours == 0) return TAC_NO_COLOUR;
    int colour =
        body_is_dynamic(b) ? __builtin_ctz(free_colours) : TAC_COLOUR_COUNT - 1 - __builtin_clz(free_colours);
    a->colours |= 1U << colour;
    if (body_is_dynamic(b)) b->colours |= 1U << colour;
    return (uint8_t)colour;
}

static void set_listed(tac_physics *physics, const tac_pair *pair, uint32_t index, bool listed) {
    tac_manifolds *manifolds = &physics->manifolds;
    tac_manifold *manifold = manifold_at(physics, index);
    if (listed) {
        if (manifold->listed == TAC_NONE) manifold->listed = manifolds->listed.count++;
        manifolds->listed.items[manifold->listed] =
            (tac_listed_manifold){index, {pair->slots[0], pair->slots[1]}, manifold->kind, manifold->colour};
    } else if (manifold->listed != TAC_NONE) {
        tac_listed_manifold last = manifolds->listed.items[--manifolds->listed.count];
        manifolds->listed.items[manifold->listed] = last;
        manifold_at(physics, last.manifold)->listed = manifold->listed;
        manifold->listed = TAC_NONE;
    }
}

void tac_manifolds_refresh_listing(tac_physics *physics, const tac_pair *pair) {
    for (uint32_t index = pair->manifold; index != TAC_NONE; index = manifold_at(physics, index)->next) {
        set_listed(physics, pair, index, awake_index(physics, pair->slots[0]) != 0);
    }
}

static uint32_t take_record(tac_manifolds *manifolds, const tac_allocator *allocator) {
    uint32_t index = manifolds->first_free;
    if (index != TAC_NONE) {
        manifolds->first_free = manifolds->records.items[index].next;
        return index;
    }
    if (!TAC_RESERVE_ONE(allocator, manifolds->records) ||
        !TAC_RESERVE(allocator, manifolds->listed, manifolds->records.capacity)) {
        return TAC_NONE;
    }
    return manifolds->records.count++;
}

static void take_material(const tac_physics *physics, tac_manifold *manifold, const tac_pair *pair) {
    const tac_traits *a = traits_of(physics, body_at(physics, pair->slots[0]));
    const tac_traits *b = traits_of(physics, body_at(physics, pair->slots[1]));
    manifold->friction = sqrtf(a->friction * b->friction);
    manifold->restitution = float_max(a->restitution, b->restitution);
    manifold->kind.bounces = manifold->restitution > 0;
}

void tac_manifolds_refresh_material(tac_physics *physics, const tac_pair *pair) {
    for (uint32_t index = pair->manifold; index != TAC_NONE; index = manifold_at(physics, index)->next) {
        take_material(physics, manifold_at(physics, index), pair);
    }
    tac_manifolds_refresh_listing(physics, pair);
}

void tac_manifolds_cool(tac_physics *physics, const tac_pair *pair) {
    for (uint32_t index = pair->manifold; index != TAC_NONE; index = manifold_at(physics, index)->next) {
        tac_manifold *manifold = manifold_at(physics, index);
        manifold->friction_impulse = vec3_splat(0);
        manifold->twist_impulse = 0;
        for (int i = 0; i < manifold->kind.points; i++) manifold->points[i].impulse = 0;
    }
}

/* For a manifold that comes or goes, and so changes its bodies' colours. */
static void mark_with_bodies(const tac_physics *physics, const tac_pair *pair, uint32_t index) {
    marks_note(&physics->manifolds.marks, index);
    mark_body(physics, pair->slots[0]);
    mark_body(physics, pair->slots[1]);
}

/* A manifold joins two islands, which must then both be awake. */
static void wake_sleepers(tac_physics *physics, const tac_pair *pair) {
    for (int side = 0; side < 2; side++) {
        uint32_t slot = pair->slots[side];
        if (!awake_index(physics, slot) && body_is_dynamic(body_at(physics, slot)))
            tac_islands_wake(physics, slot);
    }
}

bool tac_manifolds_add(tac_physics *physics, tac_pair *pair, const tac_manifold *draft) {
    wake_sleepers(physics, pair);
    uint32_t index = take_record(&physics->manifolds, physics->allocator);
    if (index == TAC_NONE) return false;
    tac_body *a = body_at(physics, pair->slots[0]), *b = body_at(physics, pair->slots[1]);
    tac_manifold *manifold = manifold_at(physics, index);
    *manifold = *draft;
    mark_with_bodies(physics, pair, index);
    manifold->colour = take_colour(a, b);
    take_material(physics, manifold, pair);
    manifold->next = pair->manifold;
    pair->manifold = index;
    set_listed(physics, pair, index, awake_index(physics, pair->slots[0]) != 0);
    return true;
}

void tac_manifolds_remove(tac_physics *physics, const tac_pair *pair, uint32_t first) {
    pair_note_solid(physics, pair);
    for (uint32_t index = first, next; index != TAC_NONE; index = next) {
        tac_manifold *manifold = manifold_at(physics, index);
        mark_with_bodies(physics, pair, index);
        set_listed(physics, pair, index, false);
        if (manifold->colour != TAC_NO_COLOUR) {
            body_at(physics, pair->slots[0])->colours &= ~(1U << manifold->colour);
            body_at(physics, pair->slots[1])->colours &= ~(1U << manifold->colour);
        }
        next = manifold->next;
        manifold->next = physics->manifolds.first_free;
        physics->manifolds.first_free = index;
    }
}

void tac_manifolds_clear(tac_physics *physics, tac_pair *pair) {
    uint32_t first = pair->manifold;
    pair->manifold = TAC_NONE;
    tac_manifolds_remove(physics, pair, first);
}
