#include "physics/commands/apply.h"

#include <tactus/limits.h>

#include "physics/bodies/families.h"
#include "physics/bodies/sight.h"
#include "physics/commands/disturb.h"
#include "physics/commands/moves.h"
#include "physics/commands/properties.h"
#include "physics/commands/pushes.h"
#include "physics/shells/reshape.h"
#include "physics/solver/islands.h"
#include "support/error.h"
#include "support/float_mode.h"

void tac_apply_despawn(tac_physics *physics, uint32_t slot) {
    tac_body *body = body_at(physics, slot);
    for (uint32_t child; (child = first_attachment(physics, slot)) != TAC_NONE;)
        tac_apply_despawn(physics, child);

    tac_store_remove(physics->store, entity_at(physics, slot));
    body->present = body->has_force = false;
    if (body->character) tac_characters_remove(physics, slot);
    if (body->extras != TAC_NONE) tac_joints_end_all(physics, slot);
    tac_pairs_end_ruled_out(physics, slot, TAC_REASON_DESPAWNED);
    if (awake_index(physics, slot)) tac_awake_remove(physics, slot);
    tac_broadphase_misplace(physics, slot);
    tac_culling_remove(physics, slot);
    tac_geometry_release(body->geometry);
    body->geometry = NULL;
    tac_bodies_free_traits(&physics->bodies, slot);
    if (body->attached) tac_families_detach(physics, slot);
    if (body->extras != TAC_NONE) {
        tac_extras *extras = extras_at(physics, slot);
        extras->arm_tick = extras->settle_tick = extras->source_end_tick = 0;
        tac_timers_update(physics, slot);
        tac_bodies_free_extras(&physics->bodies, slot);
    }
}

static tac_status teleport(tac_physics *physics, tac_entity *entity, const tac_command *command) {
    uint32_t slot = entity->slot;
    tac_body *body = body_at(physics, slot);
    const tac_pose_order *order = command->payload;
    if (body->attached && !tac_check_position(order->position, TAC_MAX_LOCAL_OFFSET, "position"))
        return TAC_ERR_ARGUMENT;
    /* A body that the bounds hold back as it slides along them has not jumped. */
    bool clamped = physics->schedule.own_time > 0 && physics->settings.bounds_policy == TAC_BOUNDS_CLAMP;
    if (!clamped || !awake_index(physics, slot)) tac_history_note_jump(physics, slot);
    if (body->attached) {
        tac_extras *extras = extras_at(physics, slot);
        extras->local_position = position_offset(order->position, (tac_position){0, 0, 0});
        if (order->turns) extras->local_rotation = order->rotation;
        tac_families_carry(physics, slot);
        store_mark(physics->store, entity, TAC_CHANGE_TELEPORTED);
    } else {
        TAC_TRY(tac_world_apply(physics->world, entity, command));
    }
    body->has_move = false;
    if (body->character) tac_characters_note_teleport(physics, slot);
    tac_disturb_geometry(physics, slot, TAC_REASON_SEPARATED);
    for (uint32_t child = first_attachment(physics, slot); child != TAC_NONE;
         child = next_attachment(physics, child)) {
        tac_families_carry(physics, child);
        store_mark(physics->store, entity_at(physics, child), TAC_CHANGE_TELEPORTED);
        tac_disturb_geometry(physics, child, TAC_REASON_SEPARATED);
    }
    return TAC_OK;
}

static tac_status set_velocity(tac_physics *physics, tac_entity *entity, const tac_command *command) {
    tac_body *body = body_at(physics, entity->slot);
    bool moves = !vec3_is_zero(*(const tac_vec3 *)command->payload);
    if (body_is_static(body) || body->attached) {
        if (!moves) return TAC_OK;
        return tac_entity_refuse(entity, TAC_ERR_WRONG_KIND,
                                 body->attached ? "is an attachment, which moves with its parent"
                                                : "is static, and takes no velocity");
    }
    if (command->kind == TAC_COMMAND_SET_ANGULAR_VELOCITY && !body_can_turn(body)) return TAC_OK;

    if (body->character && command->kind == TAC_COMMAND_SET_VELOCITY)
        tac_characters_note_velocity(physics, entity->slot, *(const tac_vec3 *)command->payload);
    bool stood = vec3_is_zero(entity->velocity) && vec3_is_zero(entity->angular_velocity);
    TAC_TRY(tac_world_apply(physics->world, entity, command));
    body->has_move = false;
    tac_broadphase_note_velocity(physics, entity->slot);
    if (!moves) return TAC_OK;
    if (body_is_dynamic(body)) {
        if (!awake_index(physics, entity->slot)) tac_islands_nudge(physics, entity->slot);
    } else if (stood) {
        tac_islands_wake_with_neighbours(physics, entity->slot);
    }
    return TAC_OK;
}

static tac_status move_to(tac_physics *physics, const tac_entity *entity, const tac_pose_order *order) {
    const tac_body *body = body_at(physics, entity->slot);
    if (body->kind != TAC_BODY_KINEMATIC) {
        return tac_entity_refuse(entity, TAC_ERR_WRONG_KIND, "is not kinematic, so it takes no move_to");
    }
    if (body->attached && !tac_check_position(order->position, TAC_MAX_LOCAL_OFFSET, "position")) {
        return TAC_ERR_ARGUMENT;
    }
    tac_moves_begin(physics, entity->slot, order);
    return TAC_OK;
}

static void set_enabled(tac_physics *physics, tac_entity *entity, bool enabled) {
    body_at(physics, entity->slot)->enabled = enabled;
    store_mark(physics->store, entity, TAC_CHANGE_COLLIDER);
    tac_disturb_switches(physics, entity->slot);
}

static void set_filter(tac_physics *physics, tac_entity *entity, const tac_filter_order *order) {
    tac_body *body = body_at(physics, entity->slot);
    if (body->group == order->group && body->mask == order->mask) return;
    tac_history_note_form(physics, entity->slot);
    body->group = order->group;
    body->mask = order->mask;
    store_mark(physics->store, entity, TAC_CHANGE_COLLIDER);
    tac_disturb_filter(physics, entity->slot);
}

static tac_status apply_to_seen(tac_physics *physics, tac_entity *entity, const tac_command *command) {
    const void *payload = command->payload;
    switch (command->kind) {
    case TAC_COMMAND_DESPAWN: tac_apply_despawn(physics, entity->slot); return TAC_OK;
    case TAC_COMMAND_TELEPORT: return teleport(physics, entity, command);
    case TAC_COMMAND_SET_VELOCITY:
    case TAC_COMMAND_SET_ANGULAR_VELOCITY: return set_velocity(physics, entity, command);
    case TAC_COMMAND_SET_ENABLED: set_enabled(physics, entity, *(const bool *)payload); return TAC_OK;
    case TAC_COMMAND_SET_FILTER: set_filter(physics, entity, payload); return TAC_OK;
    case TAC_COMMAND_WAKE: tac_islands_wake(physics, entity->slot); return TAC_OK;
    case TAC_COMMAND_MOVE_TO: return move_to(physics, entity, payload);
    case TAC_COMMAND_SET_SHAPE: return tac_reshape_set_shape(physics, entity->slot, payload);
    case TAC_COMMAND_RAISE_SHELL: {
        const tac_shell_order *order = payload;
        return tac_reshape_raise_shell(physics, entity->slot, order->shell, order->settle);
    }
    case TAC_COMMAND_DROP_SHELL:
        tac_reshape_drop_shell(physics, entity->slot, *(const uint32_t *)payload);
        return TAC_OK;
    case TAC_COMMAND_APPLY_IMPULSE:
    case TAC_COMMAND_APPLY_FORCE:
        return tac_push_apply(physics, entity->slot, payload, command->kind == TAC_COMMAND_APPLY_FORCE);
    default: break;
    }
    if (command->kind >= TAC_COMMAND_FIRST_OF_CHARACTERS)
        return tac_characters_apply(physics, entity, command);
    if (command->kind >= TAC_COMMAND_FIRST_OF_JOINTS) return tac_joints_apply(physics, entity, command);
    if (command->kind >= TAC_COMMAND_FIRST_OF_SIMULATION)
        return tac_properties_apply(physics, entity, command);
    return tac_world_apply(physics->world, entity, command);
}

/* A game may write every body's velocity in every tick. For most there is nothing more to it, and no
 * arithmetic that would need the IEEE mode. */
static bool just_takes_velocity(const tac_physics *physics, uint32_t slot) {
    const tac_body *body = body_at(physics, slot);
    return body_is_dynamic(body) && !body->character && !body->placed_by_command &&
           awake_index(physics, slot);
}

tac_status tac_apply(void *self, tac_entity *entity, const tac_command *command) {
    tac_physics *physics = self;
    /* Core's commands need no collider, so a game can finish setting an entity up before `collider_for`. */
    if (!body_at(physics, entity->slot)->seen && command->kind < TAC_COMMAND_FIRST_OF_SIMULATION) {
        return tac_world_apply(physics->world, entity, command);
    }
    if (command->kind == TAC_COMMAND_SET_VELOCITY && just_takes_velocity(physics, entity->slot)) {
        physics->schedule.order++;
        return tac_world_apply(physics->world, entity, command);
    }
    tac_float_mode mode = tac_float_mode_enter();
    tac_sight_ensure(physics, entity->slot);
    physics->schedule.order++;
    if (command->kind < TAC_COMMAND_FIRST_OF_SIMULATION) {
        mark_body(physics, entity->slot); /* these leave its pairs alone, or disturb it */
    } else {
        tac_mark_body_and_pairs(physics, entity->slot);
    }
    tac_status status = apply_to_seen(physics, entity, command);
    if (status != TAC_OK) physics->schedule.order--; /* or a snapshot would show the refusal */
    tac_float_mode_leave(mode);
    return status;
}
