/* Vectors in single precision, and the step from world positions to them.
 *
 * All of physics uses only + − × ÷ and the square root, which every IEEE target rounds alike. Minimum and
 * maximum are a compare and a select, because the instructions for them disagree about −0. */
#pragma once

#include <math.h>
#include <tactus/base.h>

static inline float float_min(float a, float b) {
    return a < b ? a : b;
}

static inline float float_max(float a, float b) {
    return a > b ? a : b;
}

static inline float float_clamp(float value, float low, float high) {
    return float_min(float_max(value, low), high);
}

static inline float float_sign(float value) {
    return copysignf(1, value + 0.0F); /* no branch; the sum makes −0 into +0 */
}

static inline tac_vec3 vec3(float x, float y, float z) {
    return (tac_vec3){x, y, z};
}

static inline tac_vec3 vec3_splat(float value) {
    return vec3(value, value, value);
}

static inline tac_vec3 vec3_add(tac_vec3 a, tac_vec3 b) {
    return vec3(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline tac_vec3 vec3_sub(tac_vec3 a, tac_vec3 b) {
    return vec3(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline tac_vec3 vec3_negate(tac_vec3 v) {
    return vec3(-v.x, -v.y, -v.z);
}

static inline tac_vec3 vec3_scale(tac_vec3 v, float factor) {
    return vec3(v.x * factor, v.y * factor, v.z * factor);
}

static inline tac_vec3 vec3_add_scaled(tac_vec3 a, tac_vec3 b, float factor) {
    return vec3_add(a, vec3_scale(b, factor));
}

/* Axis by axis. */
static inline tac_vec3 vec3_multiply(tac_vec3 a, tac_vec3 b) {
    return vec3(a.x * b.x, a.y * b.y, a.z * b.z);
}

static inline tac_vec3 vec3_abs(tac_vec3 v) {
    return vec3(fabsf(v.x), fabsf(v.y), fabsf(v.z));
}

static inline tac_vec3 vec3_min(tac_vec3 a, tac_vec3 b) {
    return vec3(float_min(a.x, b.x), float_min(a.y, b.y), float_min(a.z, b.z));
}

static inline tac_vec3 vec3_max(tac_vec3 a, tac_vec3 b) {
    return vec3(float_max(a.x, b.x), float_max(a.y, b.y), float_max(a.z, b.z));
}

static inline float vec3_smallest(tac_vec3 v) {
    return float_min(v.x, float_min(v.y, v.z));
}

static inline float vec3_largest(tac_vec3 v) {
    return float_max(v.x, float_max(v.y, v.z));
}

/* Axes are numbered 0, 1 and 2. A tie goes to the first. */
static inline int vec3_largest_axis(tac_vec3 v) {
    if (v.x >= v.y && v.x >= v.z) return 0;
    return v.y >= v.z ? 1 : 2;
}

static inline float vec3_component(tac_vec3 v, int axis) {
    const float components[3] = {v.x, v.y, v.z};
    return components[axis];
}

static inline float vec3_dot(tac_vec3 a, tac_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline tac_vec3 vec3_cross(tac_vec3 a, tac_vec3 b) {
    return vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline float vec3_length(tac_vec3 v) {
    return sqrtf(vec3_dot(v, v));
}

/* What is left of a vector without its part along a unit vector. */
static inline tac_vec3 vec3_across(tac_vec3 v, tac_vec3 unit) {
    return vec3_add_scaled(v, unit, -vec3_dot(v, unit));
}

static inline tac_vec3 vec3_no_longer_than(tac_vec3 v, float limit) {
    float length = vec3_length(v);
    return length > limit ? vec3_scale(v, limit / length) : v;
}

static inline bool vec3_is_zero(tac_vec3 v) {
    return v.x == 0 && v.y == 0 && v.z == 0;
}

static inline tac_vec3 vec3_midpoint(tac_vec3 a, tac_vec3 b) {
    return vec3_scale(vec3_add(a, b), 0.5F);
}

/* Subtracts in double and only then narrows, so the result is as good far from the origin as near it. */
static inline tac_vec3 position_offset(tac_position position, tac_position origin) {
    return vec3((float)(position.x - origin.x), (float)(position.y - origin.y),
                (float)(position.z - origin.z));
}

static inline tac_position position_add(tac_position position, tac_vec3 offset) {
    return (tac_position){position.x + (double)offset.x, position.y + (double)offset.y,
                          position.z + (double)offset.z};
}
