/** Joints. Two joined bodies neither collide nor report, and they sleep and wake together. A despawn ends an
 *  entity's joints, with no event.
 *
 *  A joint has an id of its own, which may equal an entity's. A call on one that was never added, or that has
 *  been removed, has broken or has ended, returns TAC_ERR_UNKNOWN_JOINT. */
#ifndef TACTUS_JOINTS_H
#define TACTUS_JOINTS_H

#include <tactus/physics.h>

/** A joint's *position* is what its limits and its motor measure. Angles and travel are those of `b` against
 *  `a`, about or along the axis, and are 0 in the pose at which the joint was added. */
typedef uint32_t tac_joint_type;
enum {
    TAC_JOINT_FIXED,   /**< Holds the two as one. Its position is always 0. */
    TAC_JOINT_HINGE,   /**< Turns about the axis. Its position is the angle, counting whole turns. */
    TAC_JOINT_BALL,    /**< Turns freely about the anchor. Its position is the twist, from −π to π. */
    TAC_JOINT_SLIDER,  /**< Moves along the axis without turning. Its position is the travel. */
    TAC_JOINT_DISTANCE /**< Its position is the length between two anchors. It is a rigid rod unless it has
                          limits (a rope is from 0 to its length), a spring or a motor (a winch). */
};

/** The least and the greatest position, in radians or metres. They may be equal. Final. */
typedef struct tac_joint_limits {
    float low, high;
} tac_joint_limits;

/** Drives the position at a speed. With a speed of 0 it is a brake, or friction. Final. */
typedef struct tac_joint_motor {
    float speed;     /**< In rad/s or m/s. */
    float max_force; /**< In newtons; for a hinge, in newton metres. 0 is no motor. */
} tac_joint_motor;

/** Pulls a distance joint towards its `length`, at the same rate whatever the masses. Final. */
typedef struct tac_joint_spring {
    float frequency;     /**< In Hz. 0 is no spring. */
    float damping_ratio; /**< 0 swings on, and 1 just fails to overshoot. */
} tac_joint_spring;

/** Anchors and the axis are in the world, and are fixed in both bodies at the poses that they have when the
 *  joint is added. Unless a default is given, it is zero. */
typedef struct tac_joint_def {
    size_t size;
    tac_id id;   /**< Nil lets physics make one. */
    tac_id a, b; /**< Two living entities, neither an attachment. One of them must be dynamic for the joint to
                    act, but neither need be so yet. */
    tac_position anchor;
    tac_position anchor_b; /**< Of a distance joint: its end on `b`. `anchor` is its end on `a`. */
    tac_vec3 axis; /**< Of a hinge, a slider or a ball's twist; of any length but 0. Default (0, 1, 0). */
    tac_joint_type type; /**< Default: fixed. */

    tac_joint_limits limits; /**< Used if `limited`. Not for a fixed joint. */
    tac_joint_motor motor;   /**< For a hinge, a slider or a distance joint. */
    tac_joint_spring spring; /**< For a distance joint. */
    /** Of a distance joint's rod, or of its spring at rest. 0 is the present distance between the anchors. */
    float length;
    /** How far a ball lets the axis in `b` swing from the axis in `a`, up to π radians. 0 is no limit. */
    float swing_limit;

    /** It breaks, with a TAC_EVENT_JOINT_BROKEN, at the end of a step over which its mean force or torque was
     *  greater than this, in newtons or newton metres. 0 is never. */
    float break_force, break_torque;

    bool limited;
    uint8_t reserved[7];
} tac_joint_def;

TAC_API void tac_joint_def_init(tac_joint_def *def, size_t size);

static inline tac_joint_def tac_joint_def_default(void) {
    tac_joint_def def;
    tac_joint_def_init(&def, sizeof def);
    return def;
}

/** Checks all of a definition that does not depend on a world, so that content can be refused when it loads.
 *  @return TAC_OK, or TAC_ERR_ARGUMENT with the field's path at the start of tac_last_error(). */
TAC_API tac_status tac_joint_def_check(const tac_joint_def *def);

/** Joins two entities and wakes them. If they were in contact, that stops as `filtered`.
 *  @param id  receives the joint's id; may be NULL
 *  @return TAC_ERR_UNKNOWN_ENTITY, TAC_ERR_WRONG_KIND for an attachment or if both are scenery,
 *          TAC_ERR_DUPLICATE_ID, TAC_ERR_LIMIT past TAC_MAX_JOINTS, or TAC_ERR_ARGUMENT, also for an anchor
 *          that is farther from its body than TAC_MAX_LOCAL_OFFSET. */
TAC_API tac_status tac_physics_add_joint(tac_physics *physics, const tac_joint_def *def, tac_id *id);

/** Removes a joint, with no event, and wakes its bodies. They may then collide again. */
TAC_API tac_status tac_physics_remove_joint(tac_physics *physics, tac_id joint);

/** Changes a joint's motor. A change wakes its bodies, and they stay awake while it has a speed and a force.
 *  @return TAC_ERR_WRONG_KIND for a fixed joint or a ball. */
TAC_API tac_status tac_physics_set_joint_motor(tac_physics *physics, tac_id joint, tac_joint_motor motor);

/** Changes a joint's limits. A change wakes its bodies.
 *  @param limits  NULL for none; not kept
 *  @return TAC_ERR_WRONG_KIND for a fixed joint. */
TAC_API tac_status tac_physics_set_joint_limits(tac_physics *physics, tac_id joint,
                                                const tac_joint_limits *limits);

typedef struct tac_joint_state {
    tac_id a, b;
    tac_position anchor_a, anchor_b; /**< Where each body now has its anchor. */
    /** What it applied to `b`, at its anchor, over the last step that it acted in: the mean, along world
     *  axes, with that of its limits, motor and spring. A sleeping joint gives the load that it carries. */
    tac_vec3 force, torque;
    float position;
    float speed; /**< Of the position. */
    float swing; /**< Of a ball, in radians. */
    tac_joint_type type;
} tac_joint_state;

/** Measures a joint, in the units of its definition.
 *  @param state_size  sizeof(tac_joint_state) */
TAC_API tac_status tac_physics_read_joint(tac_physics *physics, tac_id joint, tac_joint_state *state,
                                          size_t state_size);

#endif
