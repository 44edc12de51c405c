/* Changing a body's kind, material, mass, damping and gravity while it lives. */
#pragma once

#include "physics/commands/apply.h"

tac_status tac_properties_apply(tac_physics *physics, tac_entity *entity, const tac_command *command);

/* Makes a body that is not an attachment of a kind that its shape can be. Its contacts stay open. */
void tac_properties_change_kind(tac_physics *physics, uint32_t slot, tac_body_kind kind);
