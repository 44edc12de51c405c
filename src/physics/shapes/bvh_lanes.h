/* Four floats at once, one for each child of a node. Every target gets the same bits. */
#pragma once

#include "physics/math/vector.h"

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

enum { TAC_BVH_WIDTH = 4 };

typedef float tac_four __attribute__((vector_size(TAC_BVH_WIDTH * sizeof(float))));

static inline tac_four four_splat(float value) {
    return (tac_four){value, value, value, value};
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
    for (int lane = 0; lane < TAC_BVH_WIDTH; lane++) a[lane] = float_min(a[lane], b[lane]);
    return a;
}

static inline tac_four four_max(tac_four a, tac_four b) {
    for (int lane = 0; lane < TAC_BVH_WIDTH; lane++) a[lane] = float_max(a[lane], b[lane]);
    return a;
}

static inline tac_four four_sqrt(tac_four a) {
    return (tac_four){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
}

static inline uint32_t four_at_most(tac_four a, tac_four b) {
    uint32_t bits = 0;
    for (int lane = 0; lane < TAC_BVH_WIDTH; lane++) bits |= (uint32_t)(a[lane] <= b[lane]) << lane;
    return bits;
}
#endif
