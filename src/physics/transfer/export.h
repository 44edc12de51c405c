/* The simulation's functions for an export. `self` is the physics. */
#pragma once

#include "physics/physics.h"

bool tac_export_gather(void *self, tac_entity_list *group, bool with_joined);
void tac_export_write_record(void *self, tac_codec *writer, const tac_entity *entity);
