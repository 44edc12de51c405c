/* Checking what callers say about colliders, and turning shapes into convex pieces and back. */
#pragma once

#include <tactus/collider.h>

#include "physics/geometry/convex.h"

bool tac_check_half_extents(tac_vec3 half_extents, const char *name);

/* A shape of its own: not the default. */
bool tac_check_shape(const tac_shape *shape);

/* A shell that is to be up, around a cuboid of this size. */
bool tac_check_shell(tac_shell shell, tac_vec3 half_extents);

/* Takes a caller's definition, or the defaults for NULL: the copy is whole and valid. */
bool tac_check_collider_def(const tac_collider_def *given, tac_collider_def *def);

tac_convex tac_convex_of_shape(const tac_shape *shape);
tac_shape tac_shape_of_convex(const tac_convex *convex);
