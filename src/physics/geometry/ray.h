/* A ray against one convex piece, in the piece's own axes. */
#pragma once

#include "physics/geometry/convex.h"
#include "physics/geometry/precise.h"

/* In doubles, because it may start far from a small piece. */
typedef struct tac_local_ray {
    tac_dvec3 origin;
    tac_dvec3 direction; /* a unit vector */
    double length;
} tac_local_ray;

typedef struct tac_ray_hit {
    double distance;
    tac_vec3 normal; /* outward, of unit length */
} tac_ray_hit;

/* For any kind but a triangle. A ray that starts inside hits at distance 0, with the normal against it. */
bool tac_convex_cast_ray(const tac_convex *convex, const tac_local_ray *ray, tac_ray_hit *hit);
