/* Impact events: hits faster than an entity's `impact_speed`. Functions return false if out of memory. */
#pragma once

#include "physics/contacts/encounter.h"
#include "physics/contacts/touches.h"

/* Reports a hit between two bodies, if either asks for hits that fast and both have events. */
bool tac_impacts_report(tac_physics *physics, const uint32_t slots[2], const tac_first_touch *hit,
                        float impulse, tac_moment moment);

/* The same for a survey, as the rest are. */
bool tac_impacts_note(tac_desk *desk, const tac_pair *pair, const tac_first_touch *hit, float impulse,
                      tac_moment moment);

/* Reports the fastest of the hits that a pair's manifolds stopped in this step. */
bool tac_impacts_from_manifolds(tac_desk *desk, tac_pair *pair, tac_moment moment);

/* The same for an open contact between solids that cannot push each other, and so have no manifolds. */
bool tac_impacts_from_patches(tac_desk *desk, const tac_pair *pair, const tac_encounter *encounter,
                              tac_moment moment);
