/* The functions of commands.h: each checks its arguments and submits a record. */
#include <tactus/commands.h>
#include <tactus/limits.h>

#include "physics/apply.h"
#include "physics/collider.h"
#include "physics/physics.h"
#include "support/error.h"

static tac_status submit(tac_physics *physics, tac_id id, uint32_t kind, const void *payload, size_t size) {
    if (!tac_check_given(physics, "physics")) return TAC_ERR_ARGUMENT;
    return tac_world_submit_to(physics->world, id, &(tac_command){kind, payload, size});
}

tac_status tac_physics_set_enabled(tac_physics *physics, tac_id id, bool enabled) {
    return submit(physics, id, TAC_COMMAND_SET_ENABLED, &enabled, sizeof enabled);
}

tac_status tac_physics_set_filter(tac_physics *physics, tac_id id, uint32_t group, uint32_t mask) {
    tac_filter_order order = {group, mask};
    return submit(physics, id, TAC_COMMAND_SET_FILTER, &order, sizeof order);
}

tac_status tac_physics_wake(tac_physics *physics, tac_id id) {
    return submit(physics, id, TAC_COMMAND_WAKE, NULL, 0);
}

tac_status tac_physics_move_to(tac_physics *physics, tac_id id, tac_position position,
                               const tac_quat *rotation) {
    tac_pose_order order;
    if (!tac_check_pose_order(position, rotation, &order)) return TAC_ERR_ARGUMENT;
    return submit(physics, id, TAC_COMMAND_MOVE_TO, &order, sizeof order);
}

tac_status tac_physics_set_shape(tac_physics *physics, tac_id id, const tac_shape *shape) {
    if (!tac_check_shape(shape)) return TAC_ERR_ARGUMENT;
    return submit(physics, id, TAC_COMMAND_SET_SHAPE, shape, sizeof *shape);
}

tac_status tac_physics_raise_shell(tac_physics *physics, tac_id id, tac_shell shell, uint32_t settle) {
    if (!tac_check_shell(shell, vec3_splat(0)) || !tac_check_range(settle, 0, TAC_MAX_DELAY, "settle")) {
        return TAC_ERR_ARGUMENT;
    }
    tac_shell_order order = {shell, settle};
    return submit(physics, id, TAC_COMMAND_RAISE_SHELL, &order, sizeof order);
}

tac_status tac_physics_drop_shell(tac_physics *physics, tac_id id, uint32_t grace) {
    if (!tac_check_range(grace, 0, TAC_MAX_DELAY, "grace")) return TAC_ERR_ARGUMENT;
    return submit(physics, id, TAC_COMMAND_DROP_SHELL, &grace, sizeof grace);
}
