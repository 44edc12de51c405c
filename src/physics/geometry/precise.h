/* Vectors in double precision, for the sums in which a huge piece would drown a small one. One at a time they
 * cost about as much as floats. */
#pragma once

#include "physics/math/vector.h"

typedef struct tac_dvec3 {
    double x, y, z;
} tac_dvec3;

static inline double double_clamp(double value, double low, double high) {
    double raised = value > low ? value : low;
    return raised < high ? raised : high;
}

static inline tac_dvec3 dvec3_widen(tac_vec3 v) {
    return (tac_dvec3){(double)v.x, (double)v.y, (double)v.z};
}

static inline tac_vec3 dvec3_narrow(tac_dvec3 v) {
    return vec3((float)v.x, (float)v.y, (float)v.z);
}

static inline tac_dvec3 dvec3_add(tac_dvec3 a, tac_dvec3 b) {
    return (tac_dvec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline tac_dvec3 dvec3_sub(tac_dvec3 a, tac_dvec3 b) {
    return (tac_dvec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline tac_dvec3 dvec3_negate(tac_dvec3 v) {
    return (tac_dvec3){-v.x, -v.y, -v.z};
}

static inline tac_dvec3 dvec3_scale(tac_dvec3 v, double factor) {
    return (tac_dvec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline tac_dvec3 dvec3_add_scaled(tac_dvec3 a, tac_dvec3 b, double factor) {
    return dvec3_add(a, dvec3_scale(b, factor));
}

static inline double dvec3_dot(tac_dvec3 a, tac_dvec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline tac_dvec3 dvec3_cross(tac_dvec3 a, tac_dvec3 b) {
    return (tac_dvec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double dvec3_length_squared(tac_dvec3 v) {
    return dvec3_dot(v, v);
}

static inline double dvec3_length(tac_dvec3 v) {
    return sqrt(dvec3_length_squared(v));
}

/* `v` must not be zero. */
static inline tac_dvec3 dvec3_unit(tac_dvec3 v) {
    return dvec3_scale(v, 1 / dvec3_length(v));
}
