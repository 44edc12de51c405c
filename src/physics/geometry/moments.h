/* Sums of mass at a density of 1, from which the centre of mass and the principal inertia follow. */
#pragma once

#include "physics/geometry/mass.h"
#include "physics/geometry/precise.h"

/* It starts as zeros but for `about`, which should be near the solid, or precision is lost. */
typedef struct tac_moments {
    tac_dvec3 about;
    double volume;
    tac_dvec3 first;     /* the integral of p − about */
    double second[3][3]; /* and of the products of its components */
} tac_moments;

typedef struct tac_principal_mass {
    tac_vec3 centre;
    tac_quat axes; /* takes the axes of `mass.inertia` to those of the sums; the identity if they will do */
    tac_mass mass;
} tac_principal_mass;

/* Adds the tetrahedron between `about` and a triangle that runs anticlockwise, seen from outside. */
void tac_moments_add_triangle(tac_moments *moments, tac_dvec3 a, tac_dvec3 b, tac_dvec3 c);

/* Adds a solid, given its centre of mass and its principal axes. */
void tac_moments_add_solid(tac_moments *moments, tac_mass mass, tac_dvec3 centre, const tac_axes *axes);

/* The volume must be above zero. */
tac_principal_mass tac_moments_resolve(const tac_moments *moments);
