/* Where two solid convex pieces press on each other: up to four points that share a normal. */
#pragma once

#include "physics/geometry/convex.h"

enum { TAC_PATCH_POINTS = 4 };

typedef struct tac_patch_point {
    tac_vec3 position; /* midway between the surfaces */
    float separation;  /* along the normal, between a true point of each surface; negative in overlap */
    uint32_t name; /* of the features that made it; it lasts while they do, and carries the impulse over */
} tac_patch_point;

typedef struct tac_patch {
    tac_vec3 normal; /* a unit vector from a to b; set even if there are no points */
    /* How far apart the pieces are along the normal. The true gap is at least this, and at most the least
     * separation of any point. */
    float separation;
    int count;
    tac_patch_point points[TAC_PATCH_POINTS];
} tac_patch;

/* Finds the points whose separation is at most `reach`. Pieces that overlap always get one. */
void tac_patch_between(tac_placed a, tac_placed b, float reach, tac_patch *patch);
