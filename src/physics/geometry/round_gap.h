/* Gaps in closed form, from a ball or a capsule to a simple piece. */
#pragma once

#include "physics/geometry/gap.h"

/* Each is a ball or a capsule. Never buried. */
tac_gap tac_gap_round_to_round(tac_placed a, tac_placed b);

/* Never buried. */
tac_gap tac_gap_ball_to_cuboid(tac_placed ball, tac_placed cuboid);

/* Never buried. */
tac_gap tac_gap_ball_to_octahedron(tac_placed ball, tac_placed octahedron);

tac_gap tac_gap_capsule_to_cuboid(tac_placed capsule, tac_placed cuboid);
