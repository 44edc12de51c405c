#include "physics/geometry/path.h"

/* Rolls the end of a leg back by this part of it. */
TAC_ALWAYS_INLINE tac_leg rolled_back(const tac_leg *leg, float part) {
    tac_leg earlier = *leg;
    if (part > 0) {
        earlier.end_position = vec3_add_scaled(leg->end_position, leg->shift, -part);
        earlier.end_rotation = quat_turned(leg->end_rotation, vec3_scale(leg->turn, -part));
    }
    return earlier;
}

TAC_ALWAYS_INLINE tac_leg carrier_at(const tac_path *path, float time) {
    tac_leg carrier = rolled_back(&path->carrier, 1 - time / path->arrival);
    if (!vec3_is_zero(path->drift)) {
        carrier.end_position = vec3_add_scaled(carrier.end_position, path->drift,
                                               -float_min((1 - time) / (1 - path->arrival), 1));
    }
    return carrier;
}

/* Per whole step. */
static tac_vec3 drift_velocity(const tac_path *path) {
    return path->arrival < 1 ? vec3_scale(path->drift, 1 / (1 - path->arrival)) : vec3_splat(0);
}

static void compose(tac_vec3 *position, tac_quat *rotation, tac_vec3 inner_position,
                    tac_quat inner_rotation) {
    *position = vec3_add(*position, quat_rotate(*rotation, inner_position));
    *rotation = quat_multiply(*rotation, inner_rotation);
}

tac_frame tac_path_frame(const tac_path *path, float time) {
    if (path_only_slides(path))
        return (tac_frame){path_slid_origin(path, time), axes_from_quat(path->carrier.end_rotation)};
    tac_leg pose = carrier_at(path, time);
    if (path->carried) {
        tac_leg local = rolled_back(&path->local, 1 - time);
        compose(&pose.end_position, &pose.end_rotation, local.end_position, local.end_rotation);
    }
    if (path->offset)
        compose(&pose.end_position, &pose.end_rotation, path->offset_position, path->offset_rotation);
    return (tac_frame){pose.end_position, axes_from_quat(pose.end_rotation)};
}

void tac_path_offset(tac_path *path, tac_vec3 position, tac_quat rotation) {
    if (path->offset) {
        compose(&path->offset_position, &path->offset_rotation, position, rotation);
    } else {
        path->offset = true;
        path->offset_position = position;
        path->offset_rotation = rotation;
    }
}

static tac_vec3 leg_velocity(const tac_leg *leg, tac_vec3 point) {
    return vec3_add(leg->shift, vec3_cross(leg->turn, vec3_sub(point, leg->end_position)));
}

tac_vec3 tac_path_velocity(const tac_path *path, float time, tac_vec3 point) {
    if (path->arrival == 1 && !path->carried)
        return vec3_add(path->carrier.shift,
                        vec3_cross(path->carrier.turn, vec3_sub(point, path_slid_origin(path, time))));
    tac_leg carrier = carrier_at(path, time);
    tac_vec3 velocity = time > path->arrival ? drift_velocity(path)
                                             : vec3_scale(leg_velocity(&carrier, point), 1 / path->arrival);
    if (!path->carried) return velocity;
    tac_leg local = rolled_back(&path->local, 1 - time);
    tac_vec3 local_point =
        quat_rotate(quat_inverse(carrier.end_rotation), vec3_sub(point, carrier.end_position));
    return vec3_add(velocity, quat_rotate(carrier.end_rotation, leg_velocity(&local, local_point)));
}

/* How far a carried body's centre gets from its carrier's. */
static float tether(const tac_path *path) {
    const tac_leg *local = &path->local;
    return float_max(vec3_length(local->end_position),
                     vec3_length(vec3_sub(local->end_position, local->shift)));
}

tac_speed_bounds tac_path_pace(const tac_path *path, float time, float reach) {
    float rate = time < path->arrival ? 1 / path->arrival : 0;
    tac_speed_bounds pace = {.shift = vec3_scale(path->carrier.shift, rate)};
    if (path->offset) reach += vec3_length(path->offset_position);
    if (path->carried) {
        pace.wander = vec3_length(path->local.shift) + vec3_length(path->local.turn) * reach;
        reach += tether(path);
    }
    if (path->arrival < 1) pace.wander += vec3_length(drift_velocity(path));
    pace.sway = vec3_scale(path->carrier.turn, rate * reach);
    return pace;
}

float tac_path_stray(const tac_path *path, float reach) {
    tac_speed_bounds pace = tac_path_pace(path, 0, reach);
    return vec3_length(pace.sway) * path->arrival + pace.wander;
}
