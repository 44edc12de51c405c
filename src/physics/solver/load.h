/* Giving the awake bodies to the solver. */
#pragma once

#include <tactus/physics.h>

void tac_load_bodies(tac_physics *physics);

/* Adds the tick's forces to the pulls. */
void tac_load_forces(tac_physics *physics);
