/* Sorting the manifolds that are being solved into batches: one for each colour and kind, in a fixed order.
 * A body meets its contacts in that order whatever the number of lanes. */
#pragma once

#include "physics/solver/workspace.h"

/* Fills the workspace's jobs. */
bool tac_batches_form(tac_workspace *space);
