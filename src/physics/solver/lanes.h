/* The lane type: LANES floats that the arithmetic operators work on side by side. A comparison gives a mask,
 * which & and | combine. With one lane it is a plain float.
 *
 * The file that includes this one defines LANES, and LANES_SQRT as its instruction for a square root. */
#pragma once

#include <string.h>

#include "physics/math/vector.h"
#include "support/inline.h"

#if LANES == 1

typedef float lanes;
typedef int32_t lane_mask;

TAC_ALWAYS_INLINE lanes lanes_select(lane_mask mask, lanes if_set, lanes if_clear) {
    return mask ? if_set : if_clear;
}

#else

typedef float lanes __attribute__((vector_size(LANES * sizeof(float))));
typedef int32_t lane_mask __attribute__((vector_size(LANES * sizeof(float))));

TAC_ALWAYS_INLINE lanes lanes_select(lane_mask mask, lanes if_set, lanes if_clear) {
    return (lanes)((mask & (lane_mask)if_set) | (~mask & (lane_mask)if_clear));
}

#endif

TAC_ALWAYS_INLINE lanes lanes_splat(float value) {
    return value - (lanes){0}; /* adding zero would turn −0 into +0 */
}

TAC_ALWAYS_INLINE lanes lanes_min(lanes a, lanes b) {
    return lanes_select(a < b, a, b);
}

TAC_ALWAYS_INLINE lanes lanes_max(lanes a, lanes b) {
    return lanes_select(a > b, a, b);
}

TAC_ALWAYS_INLINE lanes lanes_sqrt(lanes value) {
    return LANES_SQRT(value);
}

/* Zero where the value is not above zero. */
TAC_ALWAYS_INLINE lanes lanes_inverse(lanes value) {
    return lanes_select(value > 0, 1 / value, lanes_splat(0));
}

TAC_ALWAYS_INLINE bool lanes_any(lane_mask mask) {
    int32_t each[LANES], any = 0;
    memcpy(each, &mask, sizeof mask);
    for (int lane = 0; lane < LANES; lane++) any |= each[lane];
    return any != 0;
}

TAC_ALWAYS_INLINE float lanes_pick(const lanes *value, int lane) {
    float picked;
    memcpy(&picked, (const char *)value + (size_t)lane * sizeof picked, sizeof picked);
    return picked;
}

/* Consecutive floats. */
TAC_ALWAYS_INLINE lanes lanes_load(const void *floats, size_t first) {
    lanes value;
    memcpy(&value, (const char *)floats + first * sizeof(float), sizeof value);
    return value;
}

TAC_ALWAYS_INLINE void lanes_store(void *floats, size_t first, lanes value) {
    memcpy((char *)floats + first * sizeof(float), &value, sizeof value);
}

typedef struct lanes3 {
    lanes x, y, z;
} lanes3;

/* A quad from each lane's record. */
typedef struct lanes4 {
    lanes3 xyz;
    lanes w;
} lanes4;

TAC_ALWAYS_INLINE lanes3 lanes3_splat(tac_vec3 v) {
    return (lanes3){lanes_splat(v.x), lanes_splat(v.y), lanes_splat(v.z)};
}

TAC_ALWAYS_INLINE lanes3 lanes3_zero(void) {
    return lanes3_splat(vec3_splat(0));
}

TAC_ALWAYS_INLINE lanes3 lanes3_add(lanes3 a, lanes3 b) {
    return (lanes3){a.x + b.x, a.y + b.y, a.z + b.z};
}

TAC_ALWAYS_INLINE lanes3 lanes3_sub(lanes3 a, lanes3 b) {
    return (lanes3){a.x - b.x, a.y - b.y, a.z - b.z};
}

TAC_ALWAYS_INLINE lanes3 lanes3_scale(lanes3 v, lanes factor) {
    return (lanes3){v.x * factor, v.y * factor, v.z * factor};
}

TAC_ALWAYS_INLINE lanes3 lanes3_add_scaled(lanes3 a, lanes3 b, lanes factor) {
    return lanes3_add(a, lanes3_scale(b, factor));
}

TAC_ALWAYS_INLINE lanes3 lanes3_sub_scaled(lanes3 a, lanes3 b, lanes factor) {
    return lanes3_sub(a, lanes3_scale(b, factor));
}

TAC_ALWAYS_INLINE lanes3 lanes3_multiply(lanes3 a, lanes3 b) {
    return (lanes3){a.x * b.x, a.y * b.y, a.z * b.z};
}

TAC_ALWAYS_INLINE lanes lanes3_dot(lanes3 a, lanes3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

TAC_ALWAYS_INLINE lanes3 lanes3_cross(lanes3 a, lanes3 b) {
    return (lanes3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

TAC_ALWAYS_INLINE lanes lanes3_length(lanes3 v) {
    return lanes_sqrt(lanes3_dot(v, v));
}

TAC_ALWAYS_INLINE lanes3 lanes3_select(lane_mask mask, lanes3 if_set, lanes3 if_clear) {
    return (lanes3){lanes_select(mask, if_set.x, if_clear.x), lanes_select(mask, if_set.y, if_clear.y),
                    lanes_select(mask, if_set.z, if_clear.z)};
}

/* A matrix, by its rows. */
typedef struct lanes33 {
    lanes3 x, y, z;
} lanes33;

TAC_ALWAYS_INLINE lanes3 lanes33_times(const lanes33 *matrix, lanes3 v) {
    return (lanes3){lanes3_dot(matrix->x, v), lanes3_dot(matrix->y, v), lanes3_dot(matrix->z, v)};
}

TAC_ALWAYS_INLINE lanes3 lanes33_transposed_times(const lanes33 *matrix, lanes3 v) {
    return lanes3_add_scaled(lanes3_add_scaled(lanes3_scale(matrix->x, v.x), matrix->y, v.y), matrix->z, v.z);
}
