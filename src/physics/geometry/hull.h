/* A closed convex polytope of any shape, about its centroid. It owns nothing. */
#pragma once

#include "physics/geometry/polytope.h"

struct tac_hull {
    tac_topology topology;
    const tac_dvec3 *corners;
    const tac_dvec3 *normals; /* of the faces: outward unit vectors */
    const double *offsets;    /* of the faces' planes from the origin */
    float thickness;          /* half its least width */
};

/* In its own axes. */
static inline tac_polytope hull_polytope(const tac_hull *hull) {
    bool has_polygons = hull->topology.face_count < 2 * hull->topology.corner_count - 4;
    return (tac_polytope){&hull->topology, hull->corners, hull->normals, has_polygons};
}

/* Half the least width of a hull; of the other solid kinds, their least half extent. */
static inline float convex_thickness(const tac_convex *convex) {
    if (convex->kind == TAC_CONVEX_HULL) return convex->hull->thickness;
    return vec3_smallest(vec3_abs(convex->half)) + convex->radius;
}
