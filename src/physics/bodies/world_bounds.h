/* The edge of the world. */
#pragma once

#include <tactus/physics.h>

enum { TAC_WALL_COUNT = 6 };

bool tac_check_world_bounds(const tac_physics_def *def);

/* If the policy wants them. There must be room for their slots. */
void tac_world_bounds_build_walls(tac_physics *physics);

/* Makes a wall of a fixture that has yet to be seen. */
void tac_world_bounds_adopt_wall(tac_physics *physics, uint32_t slot, tac_vec3 half);

/* After a tick's steps: despawns, clamps or wraps what has left. False if out of memory. */
bool tac_world_bounds_enforce(tac_physics *physics);
