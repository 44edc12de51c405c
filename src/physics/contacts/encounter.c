#include "physics/contacts/encounter.h"

#include "physics/bodies/families.h"

void tac_encounter_begin(tac_encounter *encounter, const tac_physics *physics, const uint32_t slots[2]) {
    const tac_body *bodies[2] = {body_at(physics, slots[0]), body_at(physics, slots[1])};
    const tac_entity *entities[2] = {entity_at(physics, slots[0]), entity_at(physics, slots[1])};
    encounter->smaller = body_size(bodies[1]) < body_size(bodies[0]);
    encounter->origin = entities[encounter->smaller]->position;
    encounter->meeting.by_travel = encounter->traced = false;
    for (int side = 0; side < 2; side++) {
        const tac_body *body = bodies[side];
        encounter->slots[side] = slots[side];
        encounter->meeting.frames[side] = frame_of(entities[side], body, encounter->origin);
        float threshold = body_has_shell(body) ? traits_of(physics, bodies[1 - side])->shell_threshold : 0;
        body_surface(body, threshold, &encounter->meeting.surfaces[side]);
    }
}

void tac_encounter_path(const tac_physics *physics, uint32_t slot, tac_position origin, tac_path *path) {
    uint32_t head = family_head(physics, slot), index = awake_index(physics, head);
    const tac_entity *carrier = entity_at(physics, head);
    const tac_travel *travel = &physics->awake.travels.items[index];
    *path = path_straight(position_offset(carrier->position, origin), carrier->rotation, travel->shift);
    /* A ball's own turning moves none of its surface. */
    if (head != slot || body_at(physics, slot)->shape_kind != TAC_CONVEX_BALL)
        path->carrier.turn = travel->turn;
    path->arrival = physics->awake.movers.items[index].arrival;
    if (path->arrival < 1) {
        path->drift = physics->awake.movers.items[index].drift;
        path->carrier.shift = vec3_sub(travel->shift, path->drift);
    }

    tac_vec3 pivot = body_pivot(body_at(physics, head));
    if (!vec3_is_zero(pivot)) {
        path->carrier.end_position =
            vec3_add(path->carrier.end_position, quat_rotate(carrier->rotation, pivot));
        if (head == slot) tac_path_offset(path, vec3_negate(pivot), (tac_quat){0, 0, 0, 1});
    }
    if (head != slot) {
        const tac_extras *extras = extras_at(physics, slot);
        path->carried = true;
        path->local = (tac_leg){vec3_sub(extras->local_position, pivot), extras->local_rotation,
                                extras->local_shift, extras->local_turn};
    }
}

const tac_path *tac_encounter_trace(tac_encounter *encounter, const tac_physics *physics) {
    for (int side = 0; side < 2 && !encounter->traced; side++) {
        tac_encounter_path(physics, encounter->slots[side], encounter->origin, &encounter->paths[side]);
    }
    encounter->traced = true;
    return encounter->paths;
}

tac_vec3 tac_velocity_at(const tac_physics *physics, uint32_t slot, tac_position point) {
    uint32_t head = family_head(physics, slot);
    const tac_entity *carrier = entity_at(physics, head);
    tac_vec3 arm = position_offset(point, body_pivot_position(body_at(physics, head), carrier));
    return vec3_add(carrier->velocity, vec3_cross(carrier->angular_velocity, arm));
}
