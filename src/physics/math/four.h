/* Four floats at once, such as one for each child of a node. Every target gets the same bits. */
#pragma once

#include <string.h>

#include "physics/math/vector.h"

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

typedef float tac_four __attribute__((vector_size(4 * sizeof(float))));
typedef uint32_t tac_four_words __attribute__((vector_size(sizeof(tac_four))));

static inline tac_four four_splat(float value) {
    return (tac_four){value, value, value, value};
}

static inline tac_four four_load(const void *place) {
    tac_four values;
    memcpy(&values, place, sizeof values);
    return values;
}

#if defined(__SSE2__)
static inline tac_four four_min(tac_four a, tac_four b) {
    return _mm_min_ps(a, b);
}

static inline tac_four four_max(tac_four a, tac_four b) {
    return _mm_max_ps(a, b);
}

static inline tac_four four_sqrt(tac_four a) {
    return _mm_sqrt_ps(a);
}

/* A bit for each lane in which a ≤ b. */
static inline uint32_t four_at_most(tac_four a, tac_four b) {
    return (uint32_t)_mm_movemask_ps(_mm_cmple_ps(a, b));
}
#else
static inline tac_four four_min(tac_four a, tac_four b) {
    for (int lane = 0; lane < 4; lane++) a[lane] = float_min(a[lane], b[lane]);
    return a;
}

static inline tac_four four_max(tac_four a, tac_four b) {
    for (int lane = 0; lane < 4; lane++) a[lane] = float_max(a[lane], b[lane]);
    return a;
}

static inline tac_four four_sqrt(tac_four a) {
    return (tac_four){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
}

static inline uint32_t four_at_most(tac_four a, tac_four b) {
    uint32_t bits = 0;
    for (int lane = 0; lane < 4; lane++) bits |= (uint32_t)(a[lane] <= b[lane]) << lane;
    return bits;
}
#endif

static inline float four_smallest(tac_four a) {
    a = four_min(a, __builtin_shufflevector(a, a, 2, 3, 0, 1));
    return four_min(a, __builtin_shufflevector(a, a, 1, 0, 3, 2))[0];
}

static inline float four_largest(tac_four a) {
    a = four_max(a, __builtin_shufflevector(a, a, 2, 3, 0, 1));
    return four_max(a, __builtin_shufflevector(a, a, 1, 0, 3, 2))[0];
}
