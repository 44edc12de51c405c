/* Makes a hull of a skin, by joining the triangles that lie in one plane into faces. */
#pragma once

#include "physics/geometry/hull.h"
#include "physics/geometry/skin.h"

/* A hull and all that it points to. It is not copied. */
typedef struct tac_hull_storage {
    tac_hull hull;
    tac_dvec3 corners[TAC_POLYTOPE_CORNERS], normals[TAC_POLYTOPE_FACES];
    double offsets[TAC_POLYTOPE_FACES];
    tac_polytope_face faces[TAC_POLYTOPE_FACES];
    tac_polytope_edge edges[TAC_POLYTOPE_EDGES];
    uint8_t rings[2 * TAC_POLYTOPE_EDGES]; /* the corners of each face in turn */
} tac_hull_storage;

/* The hull has the skin's corners, in their order, with `centre` as its origin. */
void tac_hull_from_skin(tac_hull_storage *storage, const tac_skin *skin, tac_dvec3 centre);
