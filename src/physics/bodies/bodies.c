#include "physics/bodies/bodies.h"

#include "physics/bodies/collider.h"

bool tac_bodies_reserve(tac_bodies *bodies, const tac_allocator *allocator, size_t slots) {
    return TAC_RESERVE(allocator, bodies->records, slots) && TAC_RESERVE(allocator, bodies->extras, slots) &&
           TAC_RESERVE(allocator, bodies->unseen, slots) && TAC_RESERVE(allocator, bodies->forced, slots) &&
           TAC_RESERVE(allocator, bodies->disturbed, slots) &&
           TAC_RESERVE(allocator, bodies->traits, slots + 1);
}

static tac_traits traits_in(const tac_collider_def *def) {
    return (tac_traits){.density = def->density,
                        .friction = def->friction,
                        .restitution = def->restitution,
                        .linear_damping = def->linear_damping,
                        .angular_damping = def->angular_damping,
                        .gravity_scale = def->gravity_scale,
                        .shell_threshold = def->shell_threshold};
}

void tac_bodies_init(tac_bodies *bodies) {
    tac_collider_def defaults = tac_collider_def_default();
    *TAC_PUSH(bodies->traits) = traits_in(&defaults);
    bodies->first_free_extras = TAC_NONE;
}

void tac_bodies_release(tac_bodies *bodies, const tac_allocator *allocator) {
    for (uint32_t slot = 0; slot < bodies->records.count; slot++)
        tac_geometry_release(bodies->records.items[slot].geometry);
    TAC_RELEASE(allocator, bodies->forced);
    TAC_RELEASE(allocator, bodies->records);
    TAC_RELEASE(allocator, bodies->extras);
    TAC_RELEASE(allocator, bodies->traits);
    TAC_RELEASE(allocator, bodies->unseen);
    TAC_RELEASE(allocator, bodies->disturbed);
}

void tac_body_take_shape(tac_body *body, const tac_shape *shape) {
    const tac_geometry *old = body->geometry;
    tac_convex convex = tac_convex_of_shape(shape);
    body->shape_kind = (uint8_t)convex.kind;
    body->half = convex.half;
    body->radius = convex.radius;
    body->geometry = shape_geometry(shape);
    tac_geometry_retain(body->geometry);
    tac_geometry_release(old);
}

tac_shape tac_body_shape(const tac_body *body) {
    tac_convex convex = body_convex(body);
    return body->geometry ? tac_shape_of(body->geometry) : tac_shape_of_convex(&convex);
}

void tac_bodies_take_traits(tac_bodies *bodies, uint32_t slot, const tac_collider_def *def) {
    tac_traits traits = traits_in(def);
    /* By their bytes, so that a negative zero is kept. */
    const void *own = &traits, *defaults = &bodies->traits.items[TAC_DEFAULT_TRAITS];
    if (memcmp(own, defaults, sizeof traits) == 0) {
        tac_bodies_free_traits(bodies, slot);
    } else {
        *tac_bodies_own_traits(bodies, slot) = traits;
    }
}

void tac_bodies_take_impact_speed(tac_bodies *bodies, uint32_t slot, float impact_speed) {
    tac_body *body = &bodies->records.items[slot];
    if (impact_speed > 0 || body->wants_impacts)
        tac_bodies_need_extras(bodies, slot)->impact_speed = impact_speed;
    body->wants_impacts = impact_speed > 0;
}

tac_traits *tac_bodies_own_traits(tac_bodies *bodies, uint32_t slot) {
    tac_body *body = &bodies->records.items[slot];
    tac_traits *all = bodies->traits.items;
    if (body->traits == TAC_DEFAULT_TRAITS) {
        body->traits = bodies->first_free_traits;
        if (body->traits == TAC_DEFAULT_TRAITS) {
            body->traits = (uint32_t)(TAC_PUSH(bodies->traits) - all);
        } else {
            bodies->first_free_traits = all[body->traits].next_free;
        }
        all[body->traits] = all[TAC_DEFAULT_TRAITS];
        marks_note(&bodies->marks, slot);
    }
    marks_note(&bodies->traits_marks, body->traits);
    return &all[body->traits];
}

void tac_bodies_free_traits(tac_bodies *bodies, uint32_t slot) {
    tac_body *body = &bodies->records.items[slot];
    if (body->traits == TAC_DEFAULT_TRAITS) return;
    marks_note(&bodies->marks, slot);
    marks_note(&bodies->traits_marks, body->traits);
    bodies->traits.items[body->traits].next_free = bodies->first_free_traits;
    bodies->first_free_traits = body->traits;
    body->traits = TAC_DEFAULT_TRAITS;
}

tac_extras *tac_bodies_need_extras(tac_bodies *bodies, uint32_t slot) {
    tac_body *body = &bodies->records.items[slot];
    marks_note(&bodies->marks, slot);
    marks_note(&bodies->extras_marks, body->extras);
    if (body->extras != TAC_NONE) return &bodies->extras.items[body->extras];

    tac_extras *extras;
    if (bodies->first_free_extras == TAC_NONE) {
        extras = TAC_PUSH(bodies->extras);
    } else {
        extras = &bodies->extras.items[bodies->first_free_extras];
        bodies->first_free_extras = extras->slot;
    }
    body->extras = (uint32_t)(extras - bodies->extras.items);
    marks_note(&bodies->extras_marks, body->extras);
    *extras = (tac_extras){.slot = slot,
                           .parent = TAC_NONE,
                           .first_child = TAC_NONE,
                           .next_sibling = TAC_NONE,
                           .previous_sibling = TAC_NONE,
                           .first_joint = TAC_NONE,
                           .character = TAC_NONE,
                           .timer = TAC_NONE};
    return extras;
}

void tac_bodies_free_extras(tac_bodies *bodies, uint32_t slot) {
    tac_body *body = &bodies->records.items[slot];
    if (body->extras == TAC_NONE) return;
    bodies->extras.items[body->extras].slot = bodies->first_free_extras;
    bodies->first_free_extras = body->extras;
    body->extras = TAC_NONE;
}
