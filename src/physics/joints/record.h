/* A joint's record: what lasts, and apart from that what the solver keeps. The kernels read and write floats
 * in quads, so the order of those fields matters. Side 0 is `a` and side 1 is `b`. */
#pragma once

#include <tactus/joints.h>

/* A limit that is none, in metres or radians. */
#define TAC_NO_JOINT_LIMIT 1e12F

/* All that makes a joint what it is. It holds no slot and no pointer, so it means the same in any world. */
typedef struct tac_joint_spec {
    tac_quat frames[2]; /* from the joint's axes to each body's; the joint's x is its `axis` */
    tac_joint_spring spring;
    float length, swing_limit;
    tac_joint_motor motor;
    tac_joint_limits limits;
    tac_vec3 anchors[2]; /* from each body's origin, in its own axes */
    float angle;         /* of a hinge, to within half a turn: the poses say the rest */
    tac_joint_type type;
    bool limited;
    float break_force, break_torque;
    tac_id id, entities[2];
} tac_joint_spec;

/* A joint at the start of a step, in the solver's terms. Scratch. */
typedef struct tac_joint_stance {
    tac_quat rotations[2];
    tac_vec3 arm_a; /* from the pivot to the anchor, in the body's own axes */
    float low;
    tac_vec3 arm_b;
    float high;
    tac_vec3 offset;    /* from a's pivot to b's */
    float angle_nearby; /* chooses among the angles that are whole turns apart */
} tac_joint_stance;

/* What it applied to b. Vectors are along world axes. */
typedef struct tac_joint_impulses {
    /* In the last sub-step, for warm starting. */
    tac_vec3 linear_lock;
    float limit;
    tac_vec3 angular_lock;
    float swing;

    /* The vectors are over the whole of the last step. */
    tac_vec3 step_linear;
    float motor;
    tac_vec3 step_angular;
    float spring;
} tac_joint_impulses;

typedef struct tac_joint {
    uint32_t slots[2];
    tac_joint_stance stance;
    tac_joint_impulses impulses;
    tac_joint_spec spec;

    float masses[2];               /* that the impulses were found for; 0 if nothing could push that side */
    uint32_t next[2], previous[2]; /* edges: twice a joint's index, plus the side */
    uint32_t active;               /* its place among those being solved, or TAC_NONE */
    uint32_t next_in_bucket;       /* or the next free record */
} tac_joint;

/* No joint has this record, so it can end a bucket or the free list. Edges end in TAC_NONE. */
enum { TAC_NO_JOINT = 0 };

static inline bool joint_drives(const tac_joint_spec *spec) {
    return spec->motor.speed != 0 && spec->motor.max_force > 0;
}

static inline bool joint_can_break(const tac_joint_spec *spec) {
    return spec->break_force > 0 || spec->break_torque > 0;
}

static inline bool joint_is_rod(const tac_joint_spec *spec) {
    return spec->type == TAC_JOINT_DISTANCE && !spec->limited && spec->motor.max_force == 0 &&
           spec->spring.frequency == 0;
}

/* The positions that it allows. */
static inline tac_joint_limits joint_range(const tac_joint_spec *spec) {
    if (joint_is_rod(spec)) return (tac_joint_limits){spec->length, spec->length};
    tac_joint_limits range =
        spec->limited ? spec->limits : (tac_joint_limits){-TAC_NO_JOINT_LIMIT, TAC_NO_JOINT_LIMIT};
    /* A winch stops at no length, but the ends of a slack rope may pass each other. */
    if (spec->type == TAC_JOINT_DISTANCE && range.low <= 0) {
        range.low = spec->motor.max_force > 0 ? 0 : -TAC_NO_JOINT_LIMIT;
    }
    return range;
}
