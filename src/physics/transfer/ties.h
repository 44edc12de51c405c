/* What a region must know of a body to decide who sees it and who owns it. These are the simulation's
 * functions: `self` is the physics. */
#pragma once

#include "physics/physics.h"

void tac_ties_outline(const void *self, tac_entity *entity, tac_outline *outline);
void tac_ties_visit(const void *self, const tac_entity *entity, tac_tie_visitor *visit, void *context);
bool tac_ties_owe_event(const void *self, const tac_entity *entity);
