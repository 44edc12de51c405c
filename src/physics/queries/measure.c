/* Distances between entities, and margins against an entity's shell. */
#include <tactus/limits.h>
#include <tactus/queries.h>

#include "physics/bodies/sight.h"
#include "physics/contacts/encounter.h"
#include "physics/shells/touching.h"
#include "support/error.h"
#include "support/float_mode.h"
#include "support/sized.h"

static tac_distance measure(const tac_physics *physics, const uint32_t slots[2]) {
    tac_encounter encounter;
    tac_encounter_begin(&encounter, physics, slots);
    for (int side = 0; side < 2; side++) {
        body_surface(body_at(physics, slots[side]), 0,
                     &encounter.meeting.surfaces[side]); /* with no threshold */
    }
    tac_gap gap = tac_meeting_measure(&encounter.meeting).gap;
    return (tac_distance){position_add(encounter.origin, gap.point_a),
                          position_add(encounter.origin, gap.point_b), gap.normal, gap.distance};
}

tac_status tac_physics_distance(tac_physics *physics, tac_id a, tac_id b, tac_distance *distance,
                                size_t distance_size) {
    if (!tac_check_given(distance, "distance")) return TAC_ERR_ARGUMENT;
    uint32_t slots[2];
    TAC_TRY(tac_sight_resolve(physics, a, &slots[0]));
    TAC_TRY(tac_sight_resolve(physics, b, &slots[1]));
    if (slots[0] == slots[1]) return tac_fail(TAC_ERR_ARGUMENT, "b: must not be the same entity as a");
    if (body_is_triangles(body_at(physics, slots[0])) && body_is_triangles(body_at(physics, slots[1]))) {
        return tac_fail(TAC_ERR_WRONG_KIND, "meshes and heightfields do not meet each other");
    }

    tac_float_mode mode = tac_float_mode_enter();
    tac_distance measured = measure(physics, slots);
    tac_sized_give(distance, distance_size, &measured, sizeof measured);
    tac_float_mode_leave(mode);
    return TAC_OK;
}

tac_status tac_physics_sphere_margin(tac_physics *physics, tac_id id, tac_position centre, float radius,
                                     float *margin) {
    if (!tac_check_position(centre, TAC_MAX_COORDINATE, "point")) return TAC_ERR_ARGUMENT;
    uint32_t slot = 0;
    TAC_TRY(tac_sight_resolve(physics, id, &slot));
    const tac_body *body = body_at(physics, slot);
    const tac_entity *entity = entity_at(physics, slot);
    if (!body_has_shell(body)) return tac_entity_refuse(entity, TAC_ERR_NO_SHELL, "has no shell up");

    tac_float_mode mode = tac_float_mode_enter();
    tac_vec3 local = quat_rotate(quat_inverse(entity->rotation), position_offset(centre, entity->position));
    tac_shell_form form = {body_shell(body), body->half, vec3_splat(1)};
    tac_status status = tac_shell_sphere_margin(&form, local, radius, margin);
    tac_float_mode_leave(mode);
    return status;
}

tac_status tac_physics_point_margin(tac_physics *physics, tac_id id, tac_position point, float *margin) {
    return tac_physics_sphere_margin(physics, id, point, 0, margin);
}

tac_status tac_physics_shell_contains(tac_physics *physics, tac_id id, tac_position point, bool *inside) {
    if (!tac_check_given(inside, "inside")) return TAC_ERR_ARGUMENT;
    float margin = 0;
    TAC_TRY(tac_physics_point_margin(physics, id, point, &margin));
    *inside = margin >= 0;
    return TAC_OK;
}
