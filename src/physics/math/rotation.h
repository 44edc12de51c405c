/* Rotations as quaternions, as axes and as turns, and frames: a rotation with an origin.
 * A turn is a vector along the axis of rotation, whose length is the angle. */
#pragma once

#include "physics/math/vector.h"
#include "support/inline.h"

/* The images of the three local axes. */
typedef struct tac_axes {
    tac_vec3 x, y, z;
} tac_axes;

/* A pose relative to some nearby point of the world, which the user of the frame chooses. */
typedef struct tac_frame {
    tac_vec3 origin;
    tac_axes axes;
} tac_frame;

tac_quat tac_quat_from_turn(tac_vec3 turn);

/* The shortest turn that takes `from` to `to`. */
tac_vec3 tac_turn_between(tac_quat from, tac_quat to);

/* `first`, and then `second`. */
TAC_ALWAYS_INLINE tac_quat quat_multiply(tac_quat second, tac_quat first) {
    return (tac_quat){second.w * first.x + second.x * first.w + second.y * first.z - second.z * first.y,
                      second.w * first.y + second.y * first.w + second.z * first.x - second.x * first.z,
                      second.w * first.z + second.z * first.w + second.x * first.y - second.y * first.x,
                      second.w * first.w - second.x * first.x - second.y * first.y - second.z * first.z};
}

static inline bool quat_equal(tac_quat a, tac_quat b) {
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

static inline tac_quat quat_inverse(tac_quat q) {
    return (tac_quat){-q.x, -q.y, -q.z, q.w};
}

TAC_ALWAYS_INLINE tac_quat quat_normalise(tac_quat q) {
    float factor = 1 / sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return (tac_quat){q.x * factor, q.y * factor, q.z * factor, q.w * factor};
}

/* Most turns are a step's, and so small that a short series gives their quaternion. */
TAC_ALWAYS_INLINE tac_quat quat_turned(tac_quat q, tac_vec3 turn) {
    if (vec3_is_zero(turn)) return q;
    float square = vec3_dot(turn, turn);
    if (square > 0.09F) return quat_normalise(quat_multiply(tac_quat_from_turn(turn), q));
    tac_vec3 axis = vec3_scale(turn, 0.5F + square * (square * (1.0F / 3840) - 1.0F / 48));
    q = quat_multiply((tac_quat){axis.x, axis.y, axis.z, 1 + square * (square * (1.0F / 384) - 1.0F / 8)}, q);
    float factor =
        1.5F - 0.5F * ((q.x * q.x + q.y * q.y) + (q.z * q.z + q.w * q.w)); /* 1 / √, so near to 1 */
    return (tac_quat){q.x * factor, q.y * factor, q.z * factor, q.w * factor};
}

TAC_ALWAYS_INLINE tac_vec3 quat_rotate(tac_quat q, tac_vec3 v) {
    tac_vec3 axis = vec3(q.x, q.y, q.z);
    tac_vec3 twice_cross = vec3_scale(vec3_cross(axis, v), 2);
    return vec3_add(vec3_add_scaled(v, twice_cross, q.w), vec3_cross(axis, twice_cross));
}

TAC_ALWAYS_INLINE tac_axes axes_from_quat(tac_quat q) {
    float xx = q.x * q.x, yy = q.y * q.y, zz = q.z * q.z;
    float xy = q.x * q.y, xz = q.x * q.z, yz = q.y * q.z;
    float wx = q.w * q.x, wy = q.w * q.y, wz = q.w * q.z;
    return (tac_axes){{1 - 2 * (yy + zz), 2 * (xy + wz), 2 * (xz - wy)},
                      {2 * (xy - wz), 1 - 2 * (xx + zz), 2 * (yz + wx)},
                      {2 * (xz + wy), 2 * (yz - wx), 1 - 2 * (xx + yy)}};
}

TAC_ALWAYS_INLINE tac_vec3 axes_to_outer(const tac_axes *axes, tac_vec3 local) {
    return vec3_add_scaled(vec3_add_scaled(vec3_scale(axes->x, local.x), axes->y, local.y), axes->z, local.z);
}

TAC_ALWAYS_INLINE tac_vec3 axes_to_local(const tac_axes *axes, tac_vec3 outer) {
    return vec3(vec3_dot(axes->x, outer), vec3_dot(axes->y, outer), vec3_dot(axes->z, outer));
}

/* The half extents, along the outer axes, of a box that has these along the local ones. */
static inline tac_vec3 axes_extents(const tac_axes *axes, tac_vec3 half) {
    tac_axes spread = {vec3_abs(axes->x), vec3_abs(axes->y), vec3_abs(axes->z)};
    return axes_to_outer(&spread, half);
}

static inline tac_vec3 frame_to_outer(const tac_frame *frame, tac_vec3 local) {
    return vec3_add(frame->origin, axes_to_outer(&frame->axes, local));
}

static inline tac_vec3 frame_to_local(const tac_frame *frame, tac_vec3 outer) {
    return axes_to_local(&frame->axes, vec3_sub(outer, frame->origin));
}
