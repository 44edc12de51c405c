#include "physics/bodies/bodies.h"

#include "physics/bodies/collider.h"

bool tac_bodies_reserve(tac_bodies *bodies, const tac_allocator *allocator, size_t slots) {
    return TAC_RESERVE(allocator, bodies->records, slots) && TAC_RESERVE(allocator, bodies->extras, slots) &&
           TAC_RESERVE(allocator, bodies->unseen, slots) && TAC_RESERVE(allocator, bodies->forced, slots) &&
           TAC_RESERVE(allocator, bodies->disturbed, slots);
}

void tac_bodies_release(tac_bodies *bodies, const tac_allocator *allocator) {
    for (uint32_t slot = 0; slot < bodies->records.count; slot++)
        tac_geometry_release(bodies->records.items[slot].geometry);
    TAC_RELEASE(allocator, bodies->forced);
    TAC_RELEASE(allocator, bodies->records);
    TAC_RELEASE(allocator, bodies->extras);
    TAC_RELEASE(allocator, bodies->unseen);
    TAC_RELEASE(allocator, bodies->disturbed);
}

void tac_body_take_shape(tac_body *body, const tac_shape *shape) {
    const tac_geometry *old = body->geometry;
    body->shape = tac_convex_of_shape(shape);
    body->geometry = shape_geometry(shape);
    tac_geometry_retain(body->geometry);
    tac_geometry_release(old);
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
