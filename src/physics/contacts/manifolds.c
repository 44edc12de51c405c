#include <float.h>

#include "physics/physics.h"
#include "physics/solver/islands.h"

/* The cosine of 10°. A patch on a mesh or a compound continues a manifold whose normal is this near its own.
 */
static const float SAME_NORMAL = 0.985F;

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

float tac_manifolds_step_impulse(const tac_physics *physics, const tac_pair *pair) {
    float impulse = 0;
    for (uint32_t index = pair->manifold; index != TAC_NONE; index = manifold_at(physics, index)->next) {
        impulse += manifold_at(physics, index)->step_impulse;
    }
    return impulse;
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

static void take_material(tac_manifold *manifold, const tac_body *a, const tac_body *b) {
    manifold->friction = sqrtf(a->friction * b->friction);
    manifold->restitution = float_max(a->restitution, b->restitution);
    manifold->kind.bounces = manifold->restitution > 0;
}

void tac_manifolds_refresh_material(tac_physics *physics, const tac_pair *pair) {
    for (uint32_t index = pair->manifold; index != TAC_NONE; index = manifold_at(physics, index)->next) {
        take_material(manifold_at(physics, index), body_at(physics, pair->slots[0]),
                      body_at(physics, pair->slots[1]));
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

static uint32_t add_manifold(tac_physics *physics, const tac_pair *pair) {
    uint32_t index = take_record(&physics->manifolds, physics->allocator);
    if (index == TAC_NONE) return TAC_NONE;
    tac_body *a = body_at(physics, pair->slots[0]), *b = body_at(physics, pair->slots[1]);
    tac_manifold *manifold = manifold_at(physics, index);
    *manifold = (tac_manifold){
        .listed = TAC_NONE,
        .kind = {.turns = body_can_turn(a) || body_can_turn(b), .two_bodies = body_is_dynamic(b)},
        .colour = take_colour(a, b)};
    take_material(manifold, a, b);
    return index;
}

static void remove_all(tac_physics *physics, const tac_pair *pair, uint32_t first) {
    for (uint32_t index = first, next; index != TAC_NONE; index = next) {
        tac_manifold *manifold = manifold_at(physics, index);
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
    remove_all(physics, pair, pair->manifold);
    pair->manifold = TAC_NONE;
}

/* Where neither body turns, the deepest point does the work of all. It is put at their centre, for events. */
static tac_patch_point merged_point(const tac_patch *patch) {
    tac_patch_point merged = {patch->points[0].position, patch->points[0].separation, 0};
    for (int i = 1; i < patch->count; i++) {
        merged.position = vec3_add(merged.position, patch->points[i].position);
        merged.separation = float_min(merged.separation, patch->points[i].separation);
    }
    merged.position = vec3_scale(merged.position, 1 / (float)patch->count);
    return merged;
}

static float carried_impulse(const tac_manifold *old, uint32_t name, int new_count) {
    /* A lone point that rolls or slides onto the next feature is still the same point. */
    if (new_count == 1 && old->kind.points == 1) return old->points[0].impulse;
    for (int i = 0; i < old->kind.points; i++) {
        if (old->names[i] == name) return old->points[i].impulse;
    }
    return 0;
}

static void take_points(tac_manifold *manifold, const tac_patch_point *points, int count,
                        const tac_vec3 pivots[2]) {
    float impulses[TAC_PATCH_POINTS];
    for (int i = 0; i < count; i++) impulses[i] = carried_impulse(manifold, points[i].name, count);
    for (int i = 0; i < count; i++) {
        manifold->points[i] =
            (tac_manifold_point){vec3_sub(points[i].position, pivots[0]), points[i].separation,
                                 vec3_sub(points[i].position, pivots[1]), impulses[i]};
        manifold->names[i] = points[i].name;
    }
    manifold->kind.points = (uint8_t)count;
}

void tac_renewal_begin(tac_renewal *renewal, tac_physics *physics, tac_pair *pair) {
    *renewal = (tac_renewal){.physics = physics,
                             .pair = pair,
                             .old = pair->manifold,
                             .last = TAC_NONE,
                             .least_separation = FLT_MAX};
    pair->manifold = TAC_NONE;
}

static bool continues(const tac_manifold *old, const tac_patch *patch, const tac_piece_label labels[2]) {
    if (old->labels[0].key != labels[0].key || old->labels[1].key != labels[1].key) return false;
    return (labels[0].key != TAC_NONE && labels[1].key != TAC_NONE) ||
           vec3_dot(old->normal, patch->normal) > SAME_NORMAL;
}

/* Patches come in much the same order each time, so the search usually ends at once. */
static uint32_t take_over(tac_renewal *renewal, const tac_patch *patch, const tac_piece_label labels[2]) {
    for (uint32_t *link = &renewal->old; *link != TAC_NONE;
         link = &manifold_at(renewal->physics, *link)->next) {
        uint32_t index = *link;
        if (!continues(manifold_at(renewal->physics, index), patch, labels)) continue;
        *link = manifold_at(renewal->physics, index)->next;
        return index;
    }
    return TAC_NONE;
}

/* A pair's first manifold joins two islands, which must then both be awake. */
static void wake_sleepers(tac_physics *physics, const tac_pair *pair) {
    for (int side = 0; side < 2; side++) {
        uint32_t slot = pair->slots[side];
        if (!awake_index(physics, slot) && body_is_dynamic(body_at(physics, slot)))
            tac_islands_wake(physics, slot);
    }
}

bool tac_renewal_add(void *context, const tac_patch *patch, const tac_piece_label labels[2]) {
    tac_renewal *renewal = context;
    tac_physics *physics = renewal->physics;
    tac_pair *pair = renewal->pair;
    if (renewal->old == TAC_NONE && renewal->last == TAC_NONE) wake_sleepers(physics, pair);
    uint32_t index = take_over(renewal, patch, labels);
    if (index == TAC_NONE) index = add_manifold(physics, pair);
    if (index == TAC_NONE) return false;
    *(renewal->last == TAC_NONE ? &pair->manifold : &manifold_at(physics, renewal->last)->next) = index;
    renewal->last = index;

    tac_manifold *manifold = manifold_at(physics, index);
    uint8_t old_count = manifold->kind.points;
    manifold->next = TAC_NONE;
    manifold->normal = patch->normal;
    manifold->labels[0] = labels[0];
    manifold->labels[1] = labels[1];
    tac_patch_point merged = merged_point(patch);
    take_points(manifold, manifold->kind.turns ? patch->points : &merged,
                manifold->kind.turns ? patch->count : 1, renewal->pivots);
    renewal->least_separation = float_min(renewal->least_separation, merged.separation);
    if (manifold->kind.points != old_count)
        set_listed(physics, pair, index, awake_index(physics, pair->slots[0]) != 0);
    return true;
}

void tac_renewal_end(tac_renewal *renewal) {
    remove_all(renewal->physics, renewal->pair, renewal->old);
}
