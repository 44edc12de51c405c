/* Between the awake bodies and a slice's. The ranges are of its own numbers, and may include spare bodies. */
#pragma once

#include "physics/bodies/bodies.h"
#include "physics/solver/workspace.h"

/* Lists the step's pulls, and adds one: this share of an impulse in each sub-step. False if out of memory. */
bool tac_pulls_gather(tac_physics *physics);
bool tac_pulls_add(tac_physics *physics, uint32_t slot, tac_push impulse, float share);

void tac_load_bodies(const tac_workspace *space, uint32_t first, uint32_t end);
void tac_load_pulls(const tac_workspace *space);
void tac_unload_bodies(const tac_workspace *space, uint32_t first, uint32_t end);
