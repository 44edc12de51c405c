#include "physics/contacts/encounter.h"

#include "physics/families.h"

void tac_encounter_begin(tac_encounter *encounter, const tac_physics *physics, const uint32_t slots[2]) {
    const tac_body *bodies[2] = {body_at(physics, slots[0]), body_at(physics, slots[1])};
    const tac_entity *entities[2] = {entity_at(physics, slots[0]), entity_at(physics, slots[1])};
    encounter->smaller = convex_size(&bodies[1]->shape) < convex_size(&bodies[0]->shape);
    encounter->origin = entities[encounter->smaller]->position;
    for (int side = 0; side < 2; side++) {
        const tac_body *body = bodies[side];
        encounter->slots[side] = slots[side];
        encounter->meeting.frames[side] = frame_of(entities[side], body, encounter->origin);
        tac_surface_make(&encounter->meeting.surfaces[side], &body->shape, body->shell,
                         bodies[1 - side]->shell_threshold);
    }
}

tac_path tac_encounter_path(const tac_physics *physics, uint32_t slot, tac_position origin) {
    uint32_t head = family_head(physics, slot), index = awake_index(physics, head);
    const tac_entity *carrier = entity_at(physics, head);
    const tac_travel *travel = &physics->awake.travels.items[index];
    tac_path path = {.carrier = {position_offset(carrier->position, origin), carrier->rotation, travel->shift,
                                 travel->turn},
                     .arrival = physics->awake.movers.items[index].arrival,
                     .carried = head != slot};
    if (path.carried) {
        const tac_extras *extras = extras_at(physics, slot);
        path.local = (tac_leg){extras->local_position, extras->local_rotation, extras->local_shift,
                               extras->local_turn};
    }
    return path;
}

void tac_encounter_trace(tac_encounter *encounter, const tac_physics *physics) {
    for (int side = 0; side < 2; side++) {
        encounter->paths[side] = tac_encounter_path(physics, encounter->slots[side], encounter->origin);
    }
}

static tac_vec3 velocity_at(const tac_encounter *encounter, const tac_physics *physics, int side,
                            tac_vec3 point) {
    const tac_entity *carrier = entity_at(physics, family_head(physics, encounter->slots[side]));
    tac_vec3 arm = vec3_sub(point, position_offset(carrier->position, encounter->origin));
    return vec3_add(carrier->velocity, vec3_cross(carrier->angular_velocity, arm));
}

float tac_encounter_closing_speed(const tac_encounter *encounter, const tac_physics *physics, tac_vec3 point,
                                  tac_vec3 normal) {
    return vec3_dot(normal, vec3_sub(velocity_at(encounter, physics, 0, point),
                                     velocity_at(encounter, physics, 1, point)));
}
