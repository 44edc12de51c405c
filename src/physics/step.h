/* The stages of physics, in order. Each function returns false if it runs out of memory. */
#pragma once

#include <tactus/physics.h>

/* Brings pairs and events up to date with the tick's commands. Every tick does this, steps or not. */
bool tac_step_after_commands(tac_physics *physics);

/* The same for what physics has done by itself, as when a joint breaks or a body is wrapped around. */
bool tac_step_after_own_commands(tac_physics *physics);

bool tac_step(tac_physics *physics);

/* What a query needs: every entity seen, and where it is in the trees. It changes no result. */
bool tac_step_before_query(tac_physics *physics);

/* That, and all else of the next tick's work that needs no pairs. */
bool tac_step_flush(tac_physics *physics);
