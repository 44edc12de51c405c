/* Reading back by slot, for the rest of physics. */
#pragma once

#include <tactus/physics.h>

/* What tac_physics_read_collider gives for a body that has been seen, less the size. */
tac_collider_def tac_collider_of(const tac_physics *physics, uint32_t slot);
