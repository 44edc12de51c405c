/* A quick bound on the gap between a cuboid and a cuboid, an octahedron or a tetrahedron: the best of their
 * separating axes, in floats. */
#pragma once

#include "physics/geometry/gap.h"

static inline bool convex_has_plane_gap(const tac_convex *convex) {
    return convex->kind >= TAC_CONVEX_CUBOID && convex->kind <= TAC_CONVEX_TETRAHEDRON;
}

/* True if the pieces are surely more than `enough` apart, with a plane that separates them by that much; or
 * if they surely overlap, and are `buried`. The gap has no points. */
bool tac_plane_gap(tac_placed cuboid, tac_placed other, float enough, tac_gap *gap);
