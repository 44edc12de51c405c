#include "physics/commands/moves.h"

#include "physics/bodies/families.h"
#include "physics/solver/islands.h"

/* A speed limit that is none, and that survives being multiplied by a step. */
static const float UNLIMITED = 1e30F;

static bool is_last_step(const tac_physics *physics) {
    return schedule_steps_left(&physics->schedule) == 1;
}

void tac_moves_begin(tac_physics *physics, uint32_t slot, const tac_pose_order *order) {
    tac_body *body = body_at(physics, slot);
    tac_extras *extras = tac_bodies_need_extras(&physics->bodies, slot);
    tac_quat present = body->attached ? extras->local_rotation : entity_at(physics, slot)->rotation;
    extras->target_position = order->position;
    extras->target_rotation = order->turns ? order->rotation : present;
    body->has_move = true;
    tac_islands_wake_with_neighbours(physics, slot);
}

void tac_moves_steer(tac_physics *physics, uint32_t slot, tac_body_constants *constants) {
    const tac_extras *extras = extras_at(physics, slot);
    tac_entity *entity = entity_at(physics, slot);
    float rate = (float)physics->settings.step_rate / (float)schedule_steps_left(&physics->schedule);
    entity->velocity = vec3_scale(position_offset(extras->target_position, entity->position), rate);
    entity->angular_velocity = vec3_scale(tac_turn_between(entity->rotation, extras->target_rotation), rate);
    constants->max_speed = constants->max_spin = UNLIMITED;
}

bool tac_moves_land(tac_physics *physics, uint32_t slot) {
    if (!is_last_step(physics)) return false;
    tac_entity *entity = entity_at(physics, slot);
    entity->position = extras_at(physics, slot)->target_position;
    entity->rotation = extras_at(physics, slot)->target_rotation;
    return true;
}

void tac_moves_step_attachment(tac_physics *physics, uint32_t slot) {
    tac_body *body = body_at(physics, slot);
    tac_extras *extras = extras_at(physics, slot);
    if (!body->has_move) return;

    float part = 1 / (float)schedule_steps_left(&physics->schedule);
    tac_vec3 target = position_offset(extras->target_position, (tac_position){0, 0, 0});
    extras->local_shift = vec3_scale(vec3_sub(target, extras->local_position), part);
    extras->local_turn = vec3_scale(tac_turn_between(extras->local_rotation, extras->target_rotation), part);
    body->has_move = !is_last_step(physics);
    extras->local_position = body->has_move ? vec3_add(extras->local_position, extras->local_shift) : target;
    extras->local_rotation =
        body->has_move ? quat_turned(extras->local_rotation, extras->local_turn) : extras->target_rotation;
}

void tac_moves_finish(tac_physics *physics) {
    /* An attachment that now comes to rest must not seem to sweep again in later steps. */
    const tac_indices *attachments = &physics->solver.attachments;
    for (uint32_t i = 0; i < attachments->count; i++) {
        tac_extras *extras = extras_at(physics, attachments->items[i]);
        extras->local_shift = extras->local_turn = vec3_splat(0);
    }

    const tac_indices *arrived = &physics->solver.arrived;
    for (uint32_t i = 0; i < arrived->count; i++) {
        uint32_t slot = arrived->items[i];
        tac_entity *entity = entity_at(physics, slot);
        entity->velocity = entity->angular_velocity = vec3_splat(0);
        body_at(physics, slot)->has_move = false;
        for (uint32_t child = first_attachment(physics, slot); child != TAC_NONE;
             child = next_attachment(physics, child)) {
            tac_families_carry(physics, child);
        }
    }
}
