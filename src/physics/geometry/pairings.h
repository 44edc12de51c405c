/* The patch of each pairing of kinds, and what they share. In all of them a's kind is not later than b's. */
#pragma once

#include "physics/geometry/hull.h"
#include "physics/geometry/patch.h"

#define TAC_PATCH_SLOP 0.005F /* metres: a difference in depth that is not worth a change of features */
#define TAC_SLOP_SHARE 0.1F   /* of the thinnest half extent: the slop of tiny or thin pieces */
#define TAC_FACE_BIAS 0.2F    /* in slops: how much better b's face must be than a's */

/* The names of points that no two edges made. */
enum { TAC_NAME_NEAREST, TAC_NAME_LOW_END, TAC_NAME_HIGH_END };

void tac_patch_of_capsules(tac_placed a, tac_placed b, float reach, tac_patch *patch);
void tac_patch_of_capsule_and_cuboid(tac_placed capsule, tac_placed cuboid, float reach, tac_patch *patch);
void tac_patch_of_capsule_and_polytope(tac_placed capsule, tac_placed b, float reach, tac_patch *patch);
void tac_patch_of_cuboids(tac_placed a, tac_placed b, float reach, tac_patch *patch);
void tac_patch_of_polytopes(tac_placed a, tac_placed b, float reach, tac_patch *patch);

/* A triangle is the skin of something thick, and leaves the choice to the other piece. */
static inline float slop_of(const tac_convex *convex) {
    return convex->kind == TAC_CONVEX_TRIANGLE ? TAC_PATCH_SLOP : TAC_SLOP_SHARE * convex_thickness(convex);
}

static inline float slop_between(tac_placed a, tac_placed b) {
    return float_min(TAC_PATCH_SLOP, float_min(slop_of(a.convex), slop_of(b.convex)));
}

static inline void patch_begin(tac_patch *patch, tac_vec3 normal, float separation) {
    patch->normal = normal;
    patch->separation = separation;
    patch->count = 0;
}

/* The one point where the pieces are nearest or deepest, if that is within reach. */
static inline void patch_from_gap(tac_patch *patch, tac_gap gap, float reach) {
    patch_begin(patch, gap.normal, gap.distance);
    if (gap.distance > reach) return;
    patch->points[patch->count++] =
        (tac_patch_point){vec3_midpoint(gap.point_a, gap.point_b), gap.distance, TAC_NAME_NEAREST};
}

/* INFINITY if it has no points. */
static inline float patch_least_separation(const tac_patch *patch) {
    float least = INFINITY;
    for (int i = 0; i < patch->count; i++) least = float_min(least, patch->points[i].separation);
    return least;
}
