/* Gaps in closed form, from a ball or a capsule to either side of a triangle. */
#pragma once

#include "physics/geometry/gap.h"

/* Never buried. */
tac_gap tac_gap_ball_to_triangle(tac_placed ball, tac_placed triangle);

tac_gap tac_gap_capsule_to_triangle(tac_placed capsule, tac_placed triangle);
