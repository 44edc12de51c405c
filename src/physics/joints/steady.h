/* Keeping light bodies steady between taut joints.
 *
 * A joint that pulls on an arm turns its body back when it strays, as a spring would. The sub-steps follow
 * that spring explicitly, so where it is too stiff for the body's inertia, as for the beads of a loaded
 * chain, the body is shaken until the chain flies apart. Such a body is lent inertia for the step, after
 * Andrews, Teichmann and Kry, "Geometric Stiffness for Real-time Constrained Multibody Dynamics". */
#pragma once

#include "physics/solver/workspace.h"

/* Call it when the joints' batches are formed and the bodies are loaded. */
void tac_joints_steady_bodies(const tac_workspace *space, uint32_t first, uint32_t end);
