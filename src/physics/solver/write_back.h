/* Giving the solver's results to the store, and noting which bodies the later stages must visit. */
#pragma once

#include <tactus/physics.h>

bool tac_write_back(tac_physics *physics);
