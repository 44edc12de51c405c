/* What each op does. An op that returns an error has changed nothing, unless memory ran out. */
#pragma once

#include "scene/state.h"

typedef tac_status tac_op_player(tac_scene *scene, const tac_full_action *action);

tac_op_player tac_play_spawn, tac_play_despawn, tac_play_wake;
tac_op_player tac_play_set_velocity, tac_play_set_angular_velocity, tac_play_set_drive;
tac_op_player tac_play_set_enabled, tac_play_set_tag, tac_play_set_filter, tac_play_set_shape;
tac_op_player tac_play_teleport, tac_play_move_to;
tac_op_player tac_play_raise_shell, tac_play_drop_shell;
tac_op_player tac_play_set_body, tac_play_set_material, tac_play_set_damping, tac_play_set_mass;
tac_op_player tac_play_set_density, tac_play_set_gravity_scale, tac_play_set_gravity;
tac_op_player tac_play_impulse, tac_play_force, tac_play_torque_impulse, tac_play_torque;
tac_op_player tac_play_add_joint, tac_play_remove_joint, tac_play_set_motor, tac_play_set_limits;
tac_op_player tac_play_set_character, tac_play_walk, tac_play_jump;
tac_op_player tac_play_cast, tac_play_raycasts, tac_play_overlap, tac_play_margin, tac_play_distance;

/* Spawns an entity or its copies, up to the first error. Its data is in `script`. If the action has no role,
 * id and name are those of the entity's definition. */
tac_status tac_spawn(tac_scene *scene, const tac_script *script, const tac_full_action *spawn);

tac_status tac_make_character(tac_scene *scene, tac_id id, const tac_character_spec *character);

/* The entity that an action is on. */
static inline tac_id target(const tac_scene *scene, const tac_full_action *action) {
    return cast_id(&scene->cast, action->head.role);
}

/* NULL if the action gives none. */
static inline const tac_quat *rotation_of(const tac_full_action *action) {
    const tac_quat *q = &action->values.rotation;
    return q->x != 0 || q->y != 0 || q->z != 0 || q->w != 0 ? q : NULL;
}
