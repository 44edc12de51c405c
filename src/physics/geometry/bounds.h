/* Boxes along the world's axes. They are floats rounded outwards: about a metre loose at 10,000 km. */
#pragma once

#include <float.h>

#include "physics/math/vector.h"

typedef struct tac_box {
    tac_vec3 min, max;
} tac_box;

/* What a union starts from. It overlaps nothing. */
static inline tac_box box_empty(void) {
    return (tac_box){vec3_splat(FLT_MAX), vec3_splat(-FLT_MAX)};
}

static inline float round_down(double value) {
    return (float)(value - fabs(value) * FLT_EPSILON);
}

static inline float round_up(double value) {
    return (float)(value + fabs(value) * FLT_EPSILON);
}

/* Places a box that was given relative to `origin`. */
static inline tac_box box_at(tac_position origin, tac_box relative) {
    tac_position min = position_add(origin, relative.min), max = position_add(origin, relative.max);
    return (tac_box){{round_down(min.x), round_down(min.y), round_down(min.z)},
                     {round_up(max.x), round_up(max.y), round_up(max.z)}};
}

static inline tac_box box_of_extents(tac_vec3 half) {
    return (tac_box){vec3_negate(half), half};
}

/* All that the box covers on its way along `shift`. */
static inline tac_box box_swept(tac_box box, tac_vec3 shift) {
    return (tac_box){vec3_add(box.min, vec3_min(shift, vec3_splat(0))),
                     vec3_add(box.max, vec3_max(shift, vec3_splat(0)))};
}

static inline tac_box box_grown(tac_box box, float margin) {
    return (tac_box){vec3_sub(box.min, vec3_splat(margin)), vec3_add(box.max, vec3_splat(margin))};
}

static inline tac_box box_union(tac_box a, tac_box b) {
    return (tac_box){vec3_min(a.min, b.min), vec3_max(a.max, b.max)};
}

static inline tac_box box_intersection(tac_box a, tac_box b) {
    return (tac_box){vec3_max(a.min, b.min), vec3_min(a.max, b.max)};
}

/* One branch for the caller, because which side fails cannot be predicted. */
static inline bool box_contains(tac_box outer, tac_box inner) {
    return vec3_smallest(vec3_min(vec3_sub(inner.min, outer.min), vec3_sub(outer.max, inner.max))) >= 0;
}

static inline float box_longest_side(tac_box box) {
    return vec3_largest(vec3_sub(box.max, box.min));
}

/* Half the surface area: in proportion to the chance that a query meets the box. */
static inline float box_cost(tac_box box) {
    tac_vec3 size = vec3_sub(box.max, box.min);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}
