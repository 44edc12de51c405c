/* What meshes and heightfields share: their bounds, and a triangle as a piece. */
#pragma once

#include "physics/geometry/bounds.h"
#include "physics/shapes/shapes.h"

void tac_triangles_set_bounds(tac_geometry *geometry, tac_box bounds, double reach_squared);

/* Fills in what is the same for every triangle, so that one piece serves a whole search. */
static inline void triangle_piece_begin(tac_piece *piece) {
    piece->convex = (tac_convex){.kind = TAC_CONVEX_TRIANGLE, .triangle = &piece->triangle};
    piece->rotation = (tac_quat){0, 0, 0, 1};
}

/* The corners are relative to the piece's position. */
static inline void triangle_piece_set_corners(tac_piece *piece, tac_vec3 a, tac_vec3 b, tac_vec3 c) {
    piece->triangle.corners[0] = a;
    piece->triangle.corners[1] = b;
    piece->triangle.corners[2] = c;
    piece->convex.half = vec3_max(vec3_max(vec3_abs(a), vec3_abs(b)), vec3_abs(c));
}
