/* Seeded random numbers for property tests. Draw each into a variable of its own: C leaves the order of
 * arguments and initialisers open. */
#pragma once

#include <math.h>
#include <tactus/base.h>

typedef struct random_source {
    uint64_t state;
} random_source;

static inline uint32_t random_bits(random_source *source) {
    source->state = source->state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(source->state >> 32);
}

static inline uint32_t random_below(random_source *source, uint32_t bound) {
    return (uint32_t)(((uint64_t)random_bits(source) * bound) >> 32);
}

static inline float random_between(random_source *source, float low, float high) {
    return low + (high - low) * (float)(random_bits(source) >> 8) / 16777216.0F;
}

static inline tac_vec3 random_vec3(random_source *source, float low, float high) {
    tac_vec3 v;
    v.x = random_between(source, low, high);
    v.y = random_between(source, low, high);
    v.z = random_between(source, low, high);
    return v;
}

static inline tac_quat random_rotation(random_source *source) {
    for (;;) {
        tac_vec3 v = random_vec3(source, -1, 1);
        float w = random_between(source, -1, 1);
        float length = sqrtf(v.x * v.x + v.y * v.y + v.z * v.z + w * w);
        if (length > 0.1F && length < 1)
            return (tac_quat){v.x / length, v.y / length, v.z / length, w / length};
    }
}
