/* Convex pieces, which every surface is made of: a core, and a radius around it. */
#pragma once

#include "physics/math/rotation.h"

typedef enum tac_convex_kind {
    TAC_CONVEX_BALL,       /* the core is a point: `half` is zero */
    TAC_CONVEX_CAPSULE,    /* a segment: `half` is (0, half height, 0), and may be zero */
    TAC_CONVEX_CUBOID,     /* from here on the radius is zero */
    TAC_CONVEX_OCTAHEDRON, /* tips at ±half on each axis */
    /* Corners at `half` times (+ + +), (+ − −), (− + −) and (− − +). A stella's second one has `half`
       negated. */
    TAC_CONVEX_TETRAHEDRON,
    TAC_CONVEX_HULL,
    TAC_CONVEX_TRIANGLE
} tac_convex_kind;

typedef struct tac_hull tac_hull;

typedef struct tac_triangle {
    tac_vec3 corners[3]; /* about its centroid; anticlockwise, seen from the front */
    tac_vec3 normal;     /* a unit vector out of the front */
    /* The normal of the triangle across the edge from each corner to the next, or zero where there is none.
     */
    tac_vec3 neighbours[3];
} tac_triangle;

typedef struct tac_convex {
    tac_convex_kind kind;
    tac_vec3 half; /* the core lies within this box about the local origin */
    float radius;
    union {
        const tac_hull *hull;
        const tac_triangle *triangle;
    };
} tac_convex;

/* Roughly how far a piece reaches from its centre, to scale tolerances by or to tell the smaller of two. */
static inline double convex_size(const tac_convex *convex) {
    tac_vec3 half = vec3_abs(convex->half);
    return (double)(half.x + half.y + half.z + convex->radius);
}

/* A piece where it stands. Two that are tested together share an outer origin, which should be the centre of
 * the smaller one: results are then as precise on a huge floor as on a small one. */
typedef struct tac_placed {
    const tac_convex *convex;
    const tac_frame *frame;
} tac_placed;
