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

static uint32_t add_manifold(tac_physics *physics, tac_pair *pair, const int pieces[2]) {
    uint32_t index = take_record(&physics->manifolds, physics->allocator);
    if (index == TAC_NONE) return TAC_NONE;
    tac_body *a = body_at(physics, pair->slots[0]), *b = body_at(physics, pair->slots[1]);
    for (int side = 0; side < 2; side++) {
        bool sleeps = body_is_dynamic(side ? b : a) && !awake_index(physics, pair->slots[side]);
        if (sleeps) tac_islands_wake(physics, pair->slots[side]);
    }

    float restitution = float_max(a->restitution, b->restitution);
    *manifold_at(physics, index) = (tac_manifold){.friction = sqrtf(a->friction * b->friction),
                                                  .restitution = restitution,
                                                  .next = pair->manifold,
                                                  .listed = TAC_NONE,
                                                  .kind = {.turns = body_can_turn(a) || body_can_turn(b),
                                                           .two_bodies = body_is_dynamic(b),
                                                           .bounces = restitution > 0},
                                                  .colour = take_colour(a, b),
                                                  .pieces = {(uint8_t)pieces[0], (uint8_t)pieces[1]}};
    pair->manifold = index;
    return index;
}

/* `link` is what points at the manifold. */
static void remove_manifold(tac_physics *physics, const tac_pair *pair, uint32_t *link) {
    uint32_t index = *link;
    tac_manifold *manifold = manifold_at(physics, index);
    set_listed(physics, pair, index, false);
    if (manifold->colour != TAC_NO_COLOUR) {
        body_at(physics, pair->slots[0])->colours &= ~(1U << manifold->colour);
        body_at(physics, pair->slots[1])->colours &= ~(1U << manifold->colour);
    }
    *link = manifold->next;
    manifold->next = physics->manifolds.first_free;
    physics->manifolds.first_free = index;
}

void tac_manifolds_trim(tac_physics *physics, tac_pair *pair, int pieces_a, int pieces_b) {
    for (uint32_t *link = &pair->manifold; *link != TAC_NONE;) {
        tac_manifold *manifold = manifold_at(physics, *link);
        if (manifold->pieces[0] < pieces_a && manifold->pieces[1] < pieces_b) {
            link = &manifold->next;
        } else {
            remove_manifold(physics, pair, link);
        }
    }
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
                        const tac_vec3 centres[2]) {
    float impulses[TAC_PATCH_POINTS];
    for (int i = 0; i < count; i++) impulses[i] = carried_impulse(manifold, points[i].name, count);
    for (int i = 0; i < count; i++) {
        manifold->points[i] =
            (tac_manifold_point){vec3_sub(points[i].position, centres[0]), points[i].separation,
                                 vec3_sub(points[i].position, centres[1]), impulses[i]};
        manifold->names[i] = points[i].name;
    }
    manifold->kind.points = (uint8_t)count;
}

bool tac_manifolds_set(tac_physics *physics, tac_pair *pair, const int pieces[2], const tac_patch *patch,
                       const tac_vec3 centres[2]) {
    uint32_t *link = &pair->manifold;
    for (; *link != TAC_NONE; link = &manifold_at(physics, *link)->next) {
        const uint8_t *held = manifold_at(physics, *link)->pieces;
        if (held[0] == pieces[0] && held[1] == pieces[1]) break;
    }
    if (patch->count == 0) {
        if (*link != TAC_NONE) remove_manifold(physics, pair, link);
        return true;
    }
    uint32_t index = *link != TAC_NONE ? *link : add_manifold(physics, pair, pieces);
    if (index == TAC_NONE) return false;

    tac_manifold *manifold = manifold_at(physics, index);
    uint8_t old_count = manifold->kind.points;
    manifold->normal = patch->normal;
    if (manifold->kind.turns) {
        take_points(manifold, patch->points, patch->count, centres);
    } else {
        tac_patch_point merged = merged_point(patch);
        take_points(manifold, &merged, 1, centres);
    }
    if (manifold->kind.points != old_count)
        set_listed(physics, pair, index, awake_index(physics, pair->slots[0]) != 0);
    return true;
}
