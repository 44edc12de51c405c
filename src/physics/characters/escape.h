/* Getting a character out of what it overlaps: what it was spawned in, or what has moved into it. */
#pragma once

#include "physics/characters/surroundings.h"

/* The nearest place that is clear. If it is squeezed, it stays out of static bodies first, then of kinematic
 * ones. From deep inside something it may take several calls. */
tac_vec3 tac_escape(tac_surroundings *around, tac_vec3 place);
