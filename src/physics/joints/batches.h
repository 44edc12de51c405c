/* Giving the active joints to the solver, in one batch for each colour and kind. */
#pragma once

#include "physics/solver/workspace.h"

/* Fills the joints' stances and the solver's joint jobs. False if out of memory. */
bool tac_joint_batches_form(tac_workspace *space);
