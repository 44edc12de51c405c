/* Changing an entity's shape or shell. Its bounds are resized and its pairs are kept, never swapped. */
#pragma once

#include "physics/bodies/bodies.h"

/* Gives the body this shell, or none, now. */
void tac_reshape_shell(tac_physics *physics, uint32_t slot, tac_shell shell);

tac_status tac_reshape_set_shape(tac_physics *physics, uint32_t slot, const tac_shape *shape);
tac_status tac_reshape_raise_shell(tac_physics *physics, uint32_t slot, tac_shell shell, uint32_t settle);
void tac_reshape_drop_shell(tac_physics *physics, uint32_t slot, uint32_t grace);

/* Sets the timer that raises a shell, which has been checked, `settle` ticks from now. */
void tac_reshape_settle_shell(tac_physics *physics, uint32_t slot, tac_shell shell, uint32_t settle);
