/* What each op does. An op that returns an error has changed nothing, unless memory ran out. */
#pragma once

#include "scene/scene.h"
#include "scene/script.h"

typedef tac_status tac_op_player(tac_scene *scene, const tac_full_action *action);

tac_op_player tac_play_spawn, tac_play_despawn, tac_play_wake;
tac_op_player tac_play_set_velocity, tac_play_set_angular_velocity, tac_play_set_drive;
tac_op_player tac_play_set_enabled, tac_play_set_tag, tac_play_set_filter, tac_play_set_shape;
tac_op_player tac_play_teleport, tac_play_move_to;
tac_op_player tac_play_raise_shell, tac_play_drop_shell;
tac_op_player tac_play_overlap, tac_play_margin, tac_play_distance;

/* Spawns an entity or its copies, up to the first error. Its data is in `script`. If the action has no role,
 * id and name are those of the entity's definition. */
tac_status tac_spawn(tac_scene *scene, const tac_script *script, const tac_full_action *spawn);
