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
    TAC_CONVEX_TETRAHEDRON
} tac_convex_kind;

typedef struct tac_convex {
    tac_convex_kind kind;
    tac_vec3 half; /* the core lies within this box about the local origin */
    float radius;
} tac_convex;

/* A piece where it stands. Two that are tested together share an outer origin, which should be the centre of
 * the smaller one: results are then as precise on a huge floor as on a small one. */
typedef struct tac_placed {
    const tac_convex *convex;
    const tac_frame *frame;
} tac_placed;
