/* Marking what the solver has moved as changed, and noting which bodies the later stages must visit. */
#pragma once

#include <tactus/physics.h>

bool tac_write_back(tac_physics *physics);
