/* The short way to the commonest patch of all: a ball, or a capsule on its end, on a heightfield. */
#pragma once

#include "physics/shapes/patches.h"

/* As tac_patches_on_geometry, for a round piece and a heightfield. Measures no gap past `horizon`. Returns
 * false, with `set` untouched, if the case is not plain enough and takes a survey. */
bool tac_patches_under_foot(tac_placed piece, const tac_geometry *geometry, const tac_frame *frame,
                            float reach, float horizon, tac_patch_set *set);
