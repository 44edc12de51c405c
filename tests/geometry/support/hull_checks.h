/* What must be true of every hull, and clouds of points that make it hard. */
#pragma once

#include <tactus/limits.h>

#include "geometry/support/pieces.h"

typedef enum cloud_family {
    CLOUD_BOX,      /* anywhere in a box */
    CLOUD_SPHERE,   /* on a sphere */
    CLOUD_LATTICE,  /* on a coarse grid, with repeats */
    CLOUD_CYLINDER, /* on rings of a cylinder */
    CLOUD_ROUNDED,  /* a lattice whose points are a little off */
    CLOUD_FAMILIES
} cloud_family;

/* Within ±1 on each axis, and never flat. `count` is at least 4. */
void fill_cloud(random_source *source, cloud_family family, tac_vec3 *points, size_t count);

/* Scales the points along the axes, then turns them, and then shifts them. */
void place_cloud(tac_vec3 *points, size_t count, tac_vec3 scale, tac_quat rotation, tac_vec3 shift);

/* Fails unless the hull is a closed convex polytope, to within some metres, and agrees with its geometry. */
void expect_sound_hull(const tac_geometry *geometry, double within);

/* The most that a point is above the plane of any face: in the hull's own frame, and in its geometry's. */
double height_above_hull(const tac_hull *hull, tac_dvec3 point);
double height_above_faces(const tac_geometry *geometry, tac_vec3 point);
