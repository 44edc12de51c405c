/* A core as corners, edges and faces in the outer frame, and the search for an axis that parts two such. */
#pragma once

#include "physics/geometry/core.h"

enum {
    TAC_POLYTOPE_CORNERS = 64,                         /* the most that any may have */
    TAC_POLYTOPE_EDGES = 3 * TAC_POLYTOPE_CORNERS - 6, /* these follow by Euler's formula */
    TAC_POLYTOPE_FACES = 2 * TAC_POLYTOPE_CORNERS - 4
};

typedef struct tac_polytope_edge {
    uint8_t corners[2];
    uint8_t faces[2]; /* on either side of it; a capsule's edge has none */
} tac_polytope_edge;

typedef struct tac_polytope_face {
    const uint8_t *corners; /* anticlockwise, seen from outside */
    int count;
} tac_polytope_face;

typedef struct tac_topology {
    int corner_count, edge_count, face_count;
    const tac_polytope_edge *edges;
    const tac_polytope_face *faces;
} tac_topology;

/* A view, which owns nothing. A ball's core has one corner, and a capsule's has two and an edge. A triangle
 * has two faces: its front, and then its back. */
typedef struct tac_polytope {
    const tac_topology *topology;
    const tac_dvec3 *corners;
    const tac_dvec3 *normals; /* of the faces: outward unit vectors */
    bool warped;              /* it has faces that were joined from triangles, and may not be quite flat */
} tac_polytope;

typedef struct tac_polytope_storage {
    tac_dvec3 corners[TAC_POLYTOPE_CORNERS], normals[TAC_POLYTOPE_FACES];
} tac_polytope_storage;

/* A direction from a to b, and how far apart they are along it: −INFINITY if there is no such axis. */
typedef struct tac_axis {
    tac_dvec3 normal;
    double separation;
    int feature_a, feature_b; /* the face or the edges that it is square to */
} tac_axis;

/* The view lasts as long as `storage`. A cuboid's corner has bit 0, 1 or 2 set if its x, y or z is positive.
 */
tac_polytope tac_polytope_of(tac_placed piece, tac_polytope_storage *storage);

/* How far apart they are along a unit vector from a to b. */
double tac_separation_along(const tac_polytope *a, const tac_polytope *b, tac_dvec3 normal);

/* The face of a that b is farthest above. */
tac_axis tac_best_face_axis(const tac_polytope *a, const tac_polytope *b);

/* The best of the axes square to an edge of each, if that beats `rival`; otherwise any of them, or none.
 * a may be a ball's or a capsule's core, but b has faces. Only b may be a triangle. */
tac_axis tac_best_edge_axis(const tac_polytope *a, const tac_polytope *b, const tac_axis *rival);

/* Of the faces around the corner that is farthest along `direction`, the one that looks most that way. */
int tac_polytope_face_towards(const tac_polytope *polytope, tac_dvec3 direction);

static inline bool polytope_is_triangle(const tac_polytope *polytope) {
    return polytope->topology->corner_count == 3;
}

static inline tac_segment polytope_edge(const tac_polytope *polytope, int edge) {
    const uint8_t *ends = polytope->topology->edges[edge].corners;
    return segment_between(polytope->corners[ends[0]], polytope->corners[ends[1]]);
}
