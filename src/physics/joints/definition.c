#include "physics/joints/definition.h"

#include <tactus/limits.h>

#include "physics/math/rotation.h"
#include "physics/math/trigonometry.h"
#include "support/error.h"
#include "support/sized.h"

/* Beyond any use, and small enough that no product with a mass overflows. */
static const float MAX_DAMPING_RATIO = 1000;

void tac_joint_def_init(tac_joint_def *def, size_t size) {
    static const tac_joint_def defaults = {.axis = {0, 1, 0}};
    tac_def_give(def, size, &defaults, sizeof defaults);
}

static bool require(bool holds, const char *message) {
    if (!holds) tac_fail(TAC_ERR_ARGUMENT, "%s", message);
    return holds;
}

bool tac_check_joint_motor(tac_joint_motor motor) {
    return tac_check_range(motor.speed, -TAC_MAX_SPEED, TAC_MAX_SPEED, "motor.speed") &&
           tac_check_range(motor.max_force, 0, TAC_MAX_IMPULSE, "motor.max_force");
}

bool tac_check_joint_limits(tac_joint_limits limits, tac_joint_type type) {
    float most = type == TAC_JOINT_BALL ? TAC_PI : TAC_NO_JOINT_LIMIT;
    float least = type == TAC_JOINT_DISTANCE ? 0 : -most;
    if (!tac_check_range(limits.low, least, most, "limits") ||
        !tac_check_range(limits.high, least, most, "limits")) {
        return false;
    }
    if (limits.low <= limits.high) return true;
    tac_fail(TAC_ERR_ARGUMENT, "limits: the low one, %g, is above the high one, %g", (double)limits.low,
             (double)limits.high);
    return false;
}

static bool check_place(const tac_joint_def *def) {
    bool has_axis = def->type != TAC_JOINT_FIXED && def->type != TAC_JOINT_DISTANCE;
    return require(tac_id_is_nil(def->a) || !tac_id_equal(def->a, def->b),
                   "b: is the same entity as a, and a joint cannot join an entity to itself") &&
           tac_check_position(def->anchor, TAC_MAX_COORDINATE, "anchor") &&
           tac_check_position(def->anchor_b, TAC_MAX_COORDINATE, "anchor_b") &&
           require(isfinite(def->axis.x) && isfinite(def->axis.y) && isfinite(def->axis.z),
                   "axis: must be finite numbers") &&
           require(!has_axis || !vec3_is_zero(def->axis), "axis: must not be zero");
}

static bool check_numbers(const tac_joint_def *def) {
    return (!def->limited || tac_check_joint_limits(def->limits, def->type)) &&
           tac_check_joint_motor(def->motor) &&
           tac_check_range(def->spring.frequency, 0, TAC_MAX_RATE, "spring.frequency") &&
           tac_check_range(def->spring.damping_ratio, 0, MAX_DAMPING_RATIO, "spring.damping_ratio") &&
           tac_check_range(def->length, 0, TAC_MAX_COORDINATE, "length") &&
           tac_check_range(def->swing_limit, 0, TAC_PI, "swing_limit") &&
           tac_check_range(def->break_force, 0, TAC_MAX_IMPULSE, "break_force") &&
           tac_check_range(def->break_torque, 0, TAC_MAX_IMPULSE, "break_torque");
}

static bool check_parts_fit_type(const tac_joint_def *def) {
    bool is_distance = def->type == TAC_JOINT_DISTANCE;
    return require(!def->limited || def->type != TAC_JOINT_FIXED, "limits: a fixed joint has none") &&
           require(def->motor.max_force == 0 || joint_takes_motor(def->type),
                   "motor: only a hinge, a slider or a distance joint can have one") &&
           require(def->spring.frequency == 0 || is_distance, "spring: only a distance joint can have one") &&
           require(def->length == 0 || is_distance, "length: only a distance joint can have one") &&
           require(def->swing_limit == 0 || def->type == TAC_JOINT_BALL,
                   "swing_limit: only a ball joint can have one");
}

bool tac_check_joint_def(const tac_joint_def *given, tac_joint_def *def) {
    *def = tac_joint_def_default();
    return tac_check_given(given, "joint") && TAC_DEF_TAKE(def, given, "joint") &&
           require(def->type <= TAC_JOINT_DISTANCE, "type: must be fixed, hinge, ball, slider or distance") &&
           check_place(def) && check_numbers(def) && check_parts_fit_type(def);
}

tac_status tac_joint_def_check(const tac_joint_def *def) {
    tac_joint_def taken;
    return tac_check_joint_def(def, &taken) ? TAC_OK : TAC_ERR_ARGUMENT;
}

/* A rotation that takes x to the axis. */
static tac_quat frame_along(tac_vec3 axis) {
    /* Divided first, so that no square overflows or vanishes. */
    float largest = vec3_largest(vec3_abs(axis));
    if (largest == 0) return (tac_quat){0, 0, 0, 1};
    axis = vec3(axis.x / largest, axis.y / largest, axis.z / largest);
    float length = vec3_length(axis);
    if (axis.x >= 0) return quat_normalise((tac_quat){0, -axis.z, axis.y, length + axis.x});
    /* The shortest turn is ill defined near −x, so half a turn about z comes first. */
    return quat_normalise((tac_quat){axis.z, 0, length - axis.x, axis.y});
}

static bool fix_side(tac_joint_spec *spec, int side, const tac_entity *entity, tac_position anchor,
                     tac_quat frame) {
    tac_vec3 offset = position_offset(anchor, entity->position);
    tac_quat to_local = quat_inverse(entity->rotation);
    spec->entities[side] = entity->id;
    spec->anchors[side] = quat_rotate(to_local, offset);
    spec->frames[side] = quat_normalise(quat_multiply(to_local, frame));
    double farthest = vec3_largest(vec3_abs(offset));
    if (farthest <= TAC_MAX_LOCAL_OFFSET) return true;
    tac_fail(TAC_ERR_ARGUMENT, "%s: is %g m from %s, and the limit is %g m",
             side && spec->type == TAC_JOINT_DISTANCE ? "anchor_b" : "anchor", farthest, side ? "b" : "a",
             TAC_MAX_LOCAL_OFFSET);
    return false;
}

bool tac_make_joint_spec(const tac_joint_def *def, const tac_entity *a, const tac_entity *b,
                         tac_joint_spec *spec) {
    tac_position anchor_b = def->type == TAC_JOINT_DISTANCE ? def->anchor_b : def->anchor;
    *spec = (tac_joint_spec){.spring = def->spring,
                             .length = def->length > 0 ? def->length
                                                       : vec3_length(position_offset(anchor_b, def->anchor)),
                             .swing_limit = def->swing_limit > 0 ? def->swing_limit : TAC_NO_JOINT_LIMIT,
                             .motor = def->motor,
                             .limits = def->limited ? def->limits : (tac_joint_limits){0, 0},
                             .type = def->type,
                             .limited = def->limited,
                             .break_force = def->break_force,
                             .break_torque = def->break_torque,
                             .id = def->id};
    tac_quat frame = frame_along(def->axis);
    return fix_side(spec, 0, a, def->anchor, frame) && fix_side(spec, 1, b, anchor_b, frame);
}
