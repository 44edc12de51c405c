/* Mass and inertia. */
#pragma once

#include "physics/geometry/convex.h"

typedef struct tac_mass {
    float mass;
    tac_vec3 inertia; /* about the local axes, which are the principal ones */
} tac_mass;

/* Of a ball, a capsule or a cuboid. */
tac_mass tac_mass_of(const tac_convex *convex, float density);
