/* Reads the ops on joints into a joint's definition, which the library then checks. */
#include "scene/reading/joint_keys.h"

#include "scene/cast.h"
#include "scene/reading/entity_keys.h"
#include "scene/reading/op_keys.h"

static bool read_joint_name(tac_reading *reading, const json_t *value, const tac_key *key, void *field) {
    (void)key;
    return tac_read_role_in(reading->joints, reading, value, field);
}

static bool read_limits(tac_reading *reading, const json_t *value, const tac_key *key, void *field) {
    tac_joint_def *joint = field;
    float ends[2];
    if (!tac_read_pair(reading, value, key, ends)) return false;
    joint->limits = (tac_joint_limits){ends[0], ends[1]};
    joint->limited = true;
    return true;
}

static const tac_keyword JOINT_TYPES[] = {{"fixed", TAC_JOINT_FIXED},       {"hinge", TAC_JOINT_HINGE},
                                          {"ball", TAC_JOINT_BALL},         {"slider", TAC_JOINT_SLIDER},
                                          {"distance", TAC_JOINT_DISTANCE}, {.name = NULL}};

static const tac_key MOTOR_KEYS[] = {
    TAC_KEY("speed", tac_joint_motor, speed, tac_read_checked, .required = true),
    TAC_KEY("max_force", tac_joint_motor, max_force, tac_read_checked, .required = true),
    TAC_NO_MORE_KEYS,
};

static const tac_key SPRING_KEYS[] = {
    TAC_KEY("frequency", tac_joint_spring, frequency, tac_read_checked, .required = true),
    TAC_KEY("damping_ratio", tac_joint_spring, damping_ratio, tac_read_checked),
    TAC_NO_MORE_KEYS,
};

#define JOINT_NAME REQUIRED("name", values.joint_role, read_joint_name)
#define SETTING(field, ...) OPTIONAL(#field, values.joint.field, __VA_ARGS__)

const tac_key tac_add_joint_keys[] = {OP_KEYS(
    JOINT_NAME, PAIR, REQUIRED("type", values.joint.type, tac_read_keyword, .keywords = JOINT_TYPES),
    REQUIRED("anchor", values.joint.anchor, tac_read_position, TAC_WITHIN(TAC_MAX_COORDINATE)),
    SETTING(anchor_b, tac_read_position, TAC_WITHIN(TAC_MAX_COORDINATE)), SETTING(axis, tac_read_extents),
    OPTIONAL("limits", values.joint, read_limits), SETTING(motor, tac_read_nested, .keys = MOTOR_KEYS),
    SETTING(spring, tac_read_nested, .keys = SPRING_KEYS), SETTING(length, tac_read_nonzero),
    SETTING(swing_limit, tac_read_nonzero), SETTING(break_force, tac_read_nonzero),
    SETTING(break_torque, tac_read_nonzero))};

const tac_key tac_remove_joint_keys[] = {OP_KEYS(JOINT_NAME)};

const tac_key tac_set_motor_keys[] = {
    OP_KEYS(JOINT_NAME,
            REQUIRED("motor", values.joint.motor, tac_read_nested, .keys = MOTOR_KEYS, .nullable = true))};

const tac_key tac_set_limits_keys[] = {
    OP_KEYS(JOINT_NAME, REQUIRED("limits", values.joint, read_limits, .nullable = true))};

/* The ids of its entities are filled in when it is played. */
static bool check_joint(tac_fault *fault, tac_joint_def joint) {
    joint.a = (tac_id){0, 1};
    joint.b = (tac_id){0, 2};
    return tac_check_status(fault, tac_joint_def_check(&joint));
}

bool tac_finish_add_joint(tac_reading *reading, const json_t *value, tac_full_action *action) {
    bool has_two_ends = action->values.joint.type == TAC_JOINT_DISTANCE;
    if (has_two_ends != tac_has_key(value, "anchor_b")) {
        return tac_refuse_key(reading->fault, "anchor_b",
                              has_two_ends ? "is missing" : "is only for a distance joint");
    }
    reading->joints->roles.items[action->values.joint_role].exists = true;
    return tac_finish_pair(reading, value, action) && check_joint(reading->fault, action->values.joint);
}

/* On a slider, which takes the widest limits. The real type is known only when the action is played. */
bool tac_finish_joint_change(tac_reading *reading, const json_t *value, tac_full_action *action) {
    (void)value;
    tac_joint_def joint = action->values.joint;
    joint.type = TAC_JOINT_SLIDER;
    return check_joint(reading->fault, joint);
}
