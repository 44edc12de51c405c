/* The simulation's functions for an import. `self` is the physics. */
#pragma once

#include "physics/physics.h"

void tac_import_read_record(void *self, tac_codec *reader, tac_id id);
tac_status tac_import_prepare(void *self, const tac_arrivals *arrivals);
void tac_import_admit(void *self, tac_arrivals *arrivals);
