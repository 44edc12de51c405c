/* Chooses the four points that best stand for a larger polygon of contact. */
#pragma once

#include "physics/geometry/patch.h"

/* Sets the points of a patch whose normal is set. */
void tac_reduce_points(const tac_patch_point *points, int count, float slop, tac_patch *patch);
