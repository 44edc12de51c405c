/* Describing a touch, from whatever found it. Each function that starts one returns false if out of memory.
 */
#pragma once

#include "physics/contacts/judge.h"
#include "physics/shells/touching.h"

/* Found where the bodies stand. */
bool tac_start_at_gap(const tac_hearing *hearing, tac_pair *pair, const tac_encounter *encounter,
                      const tac_touch *touch);

/* Found on their paths. */
bool tac_start_on_path(const tac_hearing *hearing, tac_pair *pair, const tac_encounter *encounter,
                       const tac_swept_touch *swept);

/* Found in a manifold: one that pushed in this step, or else one just made. */
bool tac_start_at_manifold(const tac_hearing *hearing, tac_pair *pair, const tac_manifold *manifold);

/* `pushed` says that the manifold is from before the step, and pushed in it. */
tac_first_touch tac_describe_manifold(tac_desk *desk, const tac_pair *pair, const tac_manifold *manifold,
                                      bool pushed);
