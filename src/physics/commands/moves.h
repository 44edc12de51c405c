/* move_to: a kinematic body or an attachment covers an equal part of the way in each of the tick's steps. */
#pragma once

#include <tactus/physics.h>

#include "core/simulation.h"
#include "physics/solver/kernels.h"

void tac_moves_begin(tac_physics *physics, uint32_t slot, const tac_pose_order *order);

/* Gives a body the velocity for this step's part of its move, and lifts the limits on it. */
void tac_moves_steer(tac_physics *physics, uint32_t slot, tac_body_constants *constants);

/* In the tick's last step, removes the rounding from where the body has got to, and returns true. */
bool tac_moves_land(tac_physics *physics, uint32_t slot);

/* Advances an attachment's local pose, if it has a move. */
void tac_moves_step_attachment(tac_physics *physics, uint32_t slot);

/* After a step's events: makes all that has arrived stand. */
void tac_moves_finish(tac_physics *physics);
