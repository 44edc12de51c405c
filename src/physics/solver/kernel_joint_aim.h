/* Aiming a joint's rows, and measuring their errors, from the poses that its bodies have reached.
 *
 * Unlike a contact's, they are aimed anew in every sub-step. With arms fixed for a step, a pendulum would run
 * down and a wheel would walk off its axle. */
#pragma once

#include "physics/solver/kernel_joint_rows.h"

/* An error closes no faster than this, in m/s or rad/s, so that a teleport of one side flings nothing. */
static const float MAX_MENDING_SPEED = 10;

/* A vector shorter than this, in metres or as a sine, has no direction to speak of. */
static const float LEAST_LENGTH = 1e-6F;

/* A twist is undefined when the swing is half a turn. Near there, the cosine of half the swing counts as
 * this. */
static const float LEAST_SWING_COSINE = 0.1F;

typedef struct joint_pose {
    lanes4 frames[2];
    lanes33 axes; /* of a's frame */
    lanes3 gap;   /* from a's anchor to b's */
    lanes3 turn;  /* of b, less a's, so far in this step */
} joint_pose;

/* A rotation as a twist about x and then a swing. These are sines and cosines of half the angles. */
typedef struct swing_twist {
    lanes twist_sine, twist_cosine;
    lanes3 swing; /* its axis times its sine; x is zero */
    lanes swing_cosine;
    lanes3 halfway; /* where half the swing takes x */
} swing_twist;

/* `first`, and then `second`. */
JOINT_INLINE lanes4 composed(lanes4 second, lanes4 first) {
    lanes3 xyz = lanes3_add_scaled(lanes3_cross(second.xyz, first.xyz), second.xyz, first.w);
    return (lanes4){lanes3_add_scaled(xyz, first.xyz, second.w),
                    second.w * first.w - lanes3_dot(second.xyz, first.xyz)};
}

JOINT_INLINE lanes lanes_sign(lanes value) {
    return lanes_select(value < 0, lanes_splat(-1), lanes_splat(1));
}

/* b's frame in a's, by the shorter way round. */
JOINT_INLINE lanes4 relative_rotation(const joint_pose *pose) {
    lanes4 q = composed((lanes4){pose->frames[0].xyz, -pose->frames[0].w}, pose->frames[1]);
    lanes sign = lanes_sign(q.w);
    return (lanes4){lanes3_scale(q.xyz, sign), q.w * sign};
}

/* The angle of a rotation, from the sine and the cosine, not negative, of its half. Two halvings bring the
 * tangent below 0.42, where seven terms of the arctangent's series are good to 1e-7. */
JOINT_INLINE lanes angle_from_half(lanes sine, lanes cosine) {
    lanes beside = 1 + cosine;
    lanes tangent = sine / (beside + lanes_sqrt(2 * beside)), square = tangent * tangent;
    lanes tail = 1.0F / 7 - square * (1.0F / 9 - square * (1.0F / 11 - square * (1.0F / 13)));
    return 8 * tangent * (1 - square * (1.0F / 3 - square * (1.0F / 5 - square * tail)));
}

JOINT_INLINE swing_twist split_rotation(lanes4 q) {
    lanes length = lanes_sqrt(q.xyz.x * q.xyz.x + q.w * q.w);
    lane_mask defined = length > LEAST_LENGTH;
    lanes to_unit = 1 / lanes_max(length, lanes_splat(LEAST_LENGTH));
    lanes sine = lanes_select(defined, q.xyz.x * to_unit, lanes_splat(0));
    lanes cosine = lanes_select(defined, q.w * to_unit, lanes_splat(1));
    lanes3 swing = {lanes_splat(0), q.xyz.y * cosine - q.xyz.z * sine, q.xyz.z * cosine + q.xyz.y * sine};
    return (swing_twist){sine, cosine, swing, length, {length, swing.z, -swing.y}};
}

/* Of the twists that are whole turns apart, the nearest to an estimate. */
JOINT_INLINE lanes twist_near(const swing_twist *parts, lanes estimate) {
    lanes twist = angle_from_half(parts->twist_sine, parts->twist_cosine);
    return twist + TAC_ROUND((estimate - twist) * (0.5F / TAC_PI)) * (2 * TAC_PI);
}

/* Sets the biases of `count` locked rows, from their errors. */
JOINT_INLINE void mend(const tac_solve *solve, const joint_cursor *at, int first, int count, lanes3 errors) {
    lanes allowed = MAX_MENDING_SPEED / lanes_max(lanes3_length(errors), lanes_splat(LEAST_LENGTH));
    lanes rate = lanes_min(lanes_splat(solve->in_joints.rate), allowed);
    FOR_ROWS(row, 0, count) at->block->biases[first + row] = rate * *lanes3_part(&errors, row);
}

JOINT_INLINE void lock_all_turning(const tac_solve *solve, const joint_cursor *at, const joint_pose *pose) {
    lanes3 error = lanes3_scale(relative_rotation(pose).xyz, lanes_splat(2));
    mend(solve, at, at->layout.linear_locks, 3, lanes33_times(&pose->axes, error));
}

/* The rows are a's axes, carried halfway to b's, so that neither side is favoured. */
JOINT_INLINE void aim_hinge(const tac_solve *solve, const joint_cursor *at, const joint_pose *pose) {
    joint_block *block = at->block;
    swing_twist parts = split_rotation(relative_rotation(pose));
    lanes3 mirror = {1 + parts.halfway.x, parts.halfway.y, parts.halfway.z};
    lanes3 across = lanes3_scale(mirror, -mirror.y / mirror.x);
    across.y += 1;

    lanes3 axis = lanes33_times(&pose->axes, parts.halfway);
    block->directions[3] = lanes33_times(&pose->axes, across);
    block->directions[4] = lanes3_cross(axis, block->directions[3]);
    block->directions[5] = axis;
    mend(solve, at, 3, 2, (lanes3){2 * parts.swing.y, 2 * parts.swing.z, lanes_splat(0)});
    block->free[0].position = twist_near(&parts, block->angle + lanes3_dot(axis, pose->turn));
}

/* The free rows are the twist and the swing. */
JOINT_INLINE void aim_socket(const joint_cursor *at, const joint_pose *pose) {
    joint_block *block = at->block;
    swing_twist parts = split_rotation(relative_rotation(pose));
    lanes gearing = 1 / lanes_max(parts.swing_cosine, lanes_splat(LEAST_SWING_COSINE));
    block->directions[3] = lanes33_times(&pose->axes, lanes3_scale(parts.halfway, gearing));
    block->free[0].position = twist_near(&parts, block->angle);

    lanes sine = lanes3_length(parts.swing);
    lanes to_unit = 1 / lanes_max(sine, lanes_splat(LEAST_LENGTH));
    lanes3 axis =
        lanes3_select(sine > LEAST_LENGTH, lanes3_scale(parts.swing, to_unit), lanes3_splat(vec3(0, 1, 0)));
    block->directions[4] = lanes33_times(&pose->axes, axis);
    block->free[1].position = angle_from_half(sine, parts.swing_cosine);
}

/* The rail is a's, and it is pushed where b's anchor is now. */
JOINT_INLINE void aim_slider(const tac_solve *solve, const joint_cursor *at, const joint_pose *pose) {
    joint_block *block = at->block;
    const lanes33 *axes = &pose->axes;
    block->sides[0].arm = lanes3_add(block->sides[0].arm, pose->gap);
    block->directions[0] = (lanes3){axes->x.y, axes->y.y, axes->z.y};
    block->directions[1] = (lanes3){axes->x.z, axes->y.z, axes->z.z};
    block->directions[5] = (lanes3){axes->x.x, axes->y.x, axes->z.x};

    lanes3 travel = lanes33_transposed_times(axes, pose->gap);
    mend(solve, at, 0, 2, (lanes3){travel.y, travel.z, lanes_splat(0)});
    lock_all_turning(solve, at, pose);
    block->free[0].position = travel.x;
}

JOINT_INLINE void aim_distance(const joint_cursor *at, const joint_pose *pose) {
    lanes length = lanes3_length(pose->gap);
    lanes3 direction = lanes3_scale(pose->gap, 1 / lanes_max(length, lanes_splat(LEAST_LENGTH)));
    at->block->directions[0] = lanes3_select(length > LEAST_LENGTH, direction, lanes3_splat(vec3(0, -1, 0)));
    at->block->free[0].position = length;
}

/* Turns it as its body will be at the end of the step. Only a fast ball makes over half a turn, so the roots
 * and divisions of the general way are seldom needed. */
JOINT_INLINE lanes4 frame_after(lanes4 frame, lanes3 turn) {
    lanes square = 0.25F * lanes3_dot(turn, turn);
    lanes4 after =
        composed((lanes4){lanes3_scale(turn, 0.5F * TAC_SINE_OVER_ANGLE(square)), TAC_COSINE(square)}, frame);
    lane_mask far = square > TAC_PI * TAC_PI / 4;
    if (!lanes_any(far)) return after;
    lanes4 general = turned(frame, (lanes4){turn, lanes3_length(turn)});
    return (lanes4){lanes3_select(far, general.xyz, after.xyz), lanes_select(far, general.w, after.w)};
}

/* Also sets the arms. */
JOINT_INLINE joint_pose reach_pose(const tac_solve *solve, const joint_cursor *at) {
    joint_block *block = at->block;
    joint_pose pose;
    lanes6 moved[2];
    FOR_ROWS(side, 0, 2) {
        lanes6 travel = gather_side((const tac_twist *)solve->bodies.travels, at, side);
        pose.frames[side] = frame_after(block->frames[side], travel.angular);
        lanes33 axes = rotation_matrix(pose.frames[side]);
        if (side == 0) pose.axes = axes;
        block->sides[side].arm = lanes33_times(&axes, block->arms_in_frames[side]);
        moved[side] = (lanes6){lanes3_add(block->sides[side].arm, travel.linear), travel.angular};
    }
    lanes6 relative = lanes6_sub(moved[1], moved[0]);
    pose.gap = lanes3_add(block->offset, relative.linear);
    pose.turn = relative.angular;
    return pose;
}

JOINT_INLINE void aim_rows(const tac_solve *solve, const joint_cursor *at) {
    joint_pose pose = reach_pose(solve, at);
    if (at->layout.linear_locks == 3) mend(solve, at, 0, 3, pose.gap);
    switch (at->kind) {
    case TAC_KIND_WELD: lock_all_turning(solve, at, &pose); break;
    case TAC_KIND_HINGE: aim_hinge(solve, at, &pose); break;
    case TAC_KIND_SOCKET: aim_socket(at, &pose); break;
    case TAC_KIND_SLIDER: aim_slider(solve, at, &pose); break;
    case TAC_KIND_DISTANCE: aim_distance(at, &pose); break;
    default: break;
    }
    factor_rows(at);
}
