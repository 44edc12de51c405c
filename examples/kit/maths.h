/* Vectors, angles and chance for the example games. A match must replay alike on any machine, so these use
 * only + − × ÷ and the square root: the C library's sine differs from one system to the next. */
#pragma once

#include <math.h>
#include <tactus/base.h>

#define KIT_PI 3.14159265F

static inline float clamp(float value, float low, float high) {
    return fminf(fmaxf(value, low), high);
}

/* The same angle, within ±π. */
static inline float wrapped(float angle) {
    return angle - 2 * KIT_PI * floorf(angle / (2 * KIT_PI) + 0.5F);
}

static inline float sine(float angle) {
    double x = wrapped(angle), term = x, sum = x;
    for (int power = 3; power <= 19; power += 2) {
        term *= -x * x / (power * (power - 1));
        sum += term;
    }
    return (float)sum;
}

static inline float cosine(float angle) {
    return 1 - 2 * sine(angle / 2) * sine(angle / 2);
}

static inline float dot(tac_vec3 a, tac_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline float magnitude(tac_vec3 v) {
    return sqrtf(dot(v, v));
}

/* `a`, and so many times `b`. */
static inline tac_vec3 plus(tac_vec3 a, float times, tac_vec3 b) {
    return (tac_vec3){a.x + times * b.x, a.y + times * b.y, a.z + times * b.z};
}

/* The same direction with another length. No direction stays none. */
static inline tac_vec3 with_length(tac_vec3 v, float length) {
    float old = magnitude(v);
    return old > 0 ? (tac_vec3){v.x / old * length, v.y / old * length, v.z / old * length}
                   : (tac_vec3){0, 0, 0};
}

static inline tac_vec3 way_between(tac_position from, tac_position to) {
    return (tac_vec3){(float)(to.x - from.x), (float)(to.y - from.y), (float)(to.z - from.z)};
}

static inline tac_position moved(tac_position from, float times, tac_vec3 way) {
    return (tac_position){from.x + times * way.x, from.y + times * way.y, from.z + times * way.z};
}

/* Unit vectors, for the yaw and pitch of tactus/controls.h. */
static inline tac_vec3 ahead_of(float yaw, float pitch) {
    return (tac_vec3){-sine(yaw) * cosine(pitch), sine(pitch), -cosine(yaw) * cosine(pitch)};
}

static inline tac_vec3 right_of(float yaw) {
    return (tac_vec3){cosine(yaw), 0, -sine(yaw)};
}

/* Turns −z to point that way. */
static inline tac_quat rotation_of(float yaw, float pitch) {
    float sy = sine(yaw / 2), cy = cosine(yaw / 2), sp = sine(pitch / 2), cp = cosine(pitch / 2);
    return (tac_quat){cy * sp, sy * cp, -sy * sp, cy * cp};
}

/* From −1 to 1. The seed is part of the game's state, and is saved with it. */
static inline float chance(uint32_t *seed) {
    *seed = *seed * 1664525U + 1013904223U;
    return (float)(*seed >> 8) / (1 << 23) - 1;
}
