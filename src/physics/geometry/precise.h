/* Vectors in double precision, for the sums in which a huge piece would drown a small one. One at a time they
 * cost about as much as floats. */
#pragma once

#include "physics/math/rotation.h"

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

static inline tac_dvec3 dvec3_to_outer(const tac_axes *axes, tac_dvec3 local) {
    tac_dvec3 sum = dvec3_scale(dvec3_widen(axes->x), local.x);
    sum = dvec3_add_scaled(sum, dvec3_widen(axes->y), local.y);
    return dvec3_add_scaled(sum, dvec3_widen(axes->z), local.z);
}

static inline tac_dvec3 dvec3_to_local(const tac_axes *axes, tac_dvec3 outer) {
    return (tac_dvec3){dvec3_dot(dvec3_widen(axes->x), outer), dvec3_dot(dvec3_widen(axes->y), outer),
                       dvec3_dot(dvec3_widen(axes->z), outer)};
}

/* The index of the first of the points that are farthest along `direction`. There is at least one. */
static inline int dvec3_farthest(const tac_dvec3 *points, int count, tac_dvec3 direction) {
    int farthest = 0;
    double most = dvec3_dot(points[0], direction);
    for (int i = 1; i < count; i++) {
        double along = dvec3_dot(points[i], direction);
        farthest = along > most ? i : farthest;
        most = along > most ? along : most;
    }
    return farthest;
}
