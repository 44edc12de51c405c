/* The functions of commands.h: each checks its arguments and submits a record. */
#include <tactus/commands.h>
#include <tactus/limits.h>

#include "physics/bodies/collider.h"
#include "physics/commands/apply.h"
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

static tac_status submit_push(tac_physics *physics, tac_id id, uint32_t kind, tac_push_order order,
                              const tac_position *point, const char *name) {
    if (point) order.point = *point;
    order.at_point = point != NULL;
    if (!tac_check_vec3(order.linear, TAC_MAX_IMPULSE, name) ||
        !tac_check_vec3(order.angular, TAC_MAX_IMPULSE, name) ||
        !tac_check_position(order.point, TAC_MAX_COORDINATE, "point")) {
        return TAC_ERR_ARGUMENT;
    }
    return submit(physics, id, kind, &order, sizeof order);
}

tac_status tac_physics_apply_impulse(tac_physics *physics, tac_id id, tac_vec3 impulse,
                                     const tac_position *point) {
    return submit_push(physics, id, TAC_COMMAND_APPLY_IMPULSE, (tac_push_order){.linear = impulse}, point,
                       "impulse");
}

tac_status tac_physics_apply_torque_impulse(tac_physics *physics, tac_id id, tac_vec3 impulse) {
    return submit_push(physics, id, TAC_COMMAND_APPLY_IMPULSE, (tac_push_order){.angular = impulse}, NULL,
                       "impulse");
}

tac_status tac_physics_apply_force(tac_physics *physics, tac_id id, tac_vec3 force,
                                   const tac_position *point) {
    return submit_push(physics, id, TAC_COMMAND_APPLY_FORCE, (tac_push_order){.linear = force}, point,
                       "force");
}

tac_status tac_physics_apply_torque(tac_physics *physics, tac_id id, tac_vec3 torque) {
    return submit_push(physics, id, TAC_COMMAND_APPLY_FORCE, (tac_push_order){.angular = torque}, NULL,
                       "torque");
}

tac_status tac_physics_set_body_kind(tac_physics *physics, tac_id id, tac_body_kind kind) {
    if (!tac_check_kind_for_shape(kind, TAC_SHAPE_DEFAULT)) return TAC_ERR_ARGUMENT;
    return submit(physics, id, TAC_COMMAND_SET_BODY_KIND, &kind, sizeof kind);
}

tac_status tac_physics_set_material(tac_physics *physics, tac_id id, float friction, float restitution) {
    if (!tac_check_material(friction, restitution)) return TAC_ERR_ARGUMENT;
    float values[] = {friction, restitution};
    return submit(physics, id, TAC_COMMAND_SET_MATERIAL, values, sizeof values);
}

tac_status tac_physics_set_damping(tac_physics *physics, tac_id id, float linear_damping,
                                   float angular_damping) {
    if (!tac_check_damping(linear_damping, angular_damping)) return TAC_ERR_ARGUMENT;
    float values[] = {linear_damping, angular_damping};
    return submit(physics, id, TAC_COMMAND_SET_DAMPING, values, sizeof values);
}

tac_status tac_physics_set_gravity_scale(tac_physics *physics, tac_id id, float gravity_scale) {
    if (!tac_check_gravity_scale(gravity_scale)) return TAC_ERR_ARGUMENT;
    return submit(physics, id, TAC_COMMAND_SET_GRAVITY_SCALE, &gravity_scale, sizeof gravity_scale);
}

tac_status tac_physics_set_density(tac_physics *physics, tac_id id, float density) {
    if (!tac_check_density(density)) return TAC_ERR_ARGUMENT;
    return submit(physics, id, TAC_COMMAND_SET_DENSITY, &density, sizeof density);
}

tac_status tac_physics_set_impact_speed(tac_physics *physics, tac_id id, float impact_speed) {
    if (!tac_check_impact_speed(impact_speed)) return TAC_ERR_ARGUMENT;
    return submit(physics, id, TAC_COMMAND_SET_IMPACT_SPEED, &impact_speed, sizeof impact_speed);
}

tac_status tac_physics_set_mass(tac_physics *physics, tac_id id, float mass) {
    return submit(physics, id, TAC_COMMAND_SET_MASS, &mass, sizeof mass); /* its range depends on the shape */
}
