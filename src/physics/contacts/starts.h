/* Describing a first touch, from whatever found it. Each function begins the touch, and returns false if out
 * of memory. */
#pragma once

#include "physics/contacts/judge.h"

/* Found where the bodies stand. */
bool tac_start_at_gap(const tac_hearing *hearing, tac_pair *pair, const tac_encounter *encounter,
                      tac_touch touch);

/* Found on their paths. */
bool tac_start_on_path(const tac_hearing *hearing, tac_pair *pair, const tac_encounter *encounter,
                       const tac_swept_touch *swept);

/* Found in the pair's manifolds: those that pushed in this step, or else those just made. */
bool tac_start_at_manifold(const tac_hearing *hearing, tac_pair *pair, const tac_encounter *encounter);
