/* The distance between two convex pieces. */
#pragma once

#include "physics/geometry/convex.h"

typedef struct tac_gap {
    float distance;            /* between the surfaces; they overlap if it is not above zero */
    tac_vec3 normal;           /* a unit vector from a to b */
    tac_vec3 point_a, point_b; /* on each surface: the nearest, or the deepest */
    /* The pieces overlap, and only that is known: the true distance is at most `distance`, and the points
     * are not set. The normal is zero, or the way in which they overlap least. */
    bool buried;
} tac_gap;

static inline tac_gap gap_reversed(tac_gap gap) {
    return (tac_gap){gap.distance, vec3_negate(gap.normal), gap.point_b, gap.point_a, gap.buried};
}

/* Exact, but it may give up once the cores overlap. If the distance is above zero, the plane across the
 * normal separates the pieces by that much.
 * `hint` is a guess at the normal, or zero; a good one saves time. */
tac_gap tac_gap_between(tac_placed a, tac_placed b, tac_vec3 hint);

/* Never gives up: of pieces that overlap it finds the least move along the normal that would part them. */
tac_gap tac_gap_or_depth_between(tac_placed a, tac_placed b);

/* The same for pieces that are known to be buried. */
tac_gap tac_depth_between(tac_placed a, tac_placed b);

/* The same for a `buried` gap that has been measured, which is quicker if that has its normal. */
tac_gap tac_depth_of_gap(tac_placed a, tac_placed b, const tac_gap *buried);
