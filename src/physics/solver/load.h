/* Giving the awake bodies to the solver. */
#pragma once

#include <tactus/physics.h>

/* By awake index, and past the last of those for the spare ones. */
void tac_load_bodies(tac_physics *physics, uint32_t first, uint32_t end);

/* Adds the tick's forces to the pulls. */
void tac_load_forces(tac_physics *physics);
