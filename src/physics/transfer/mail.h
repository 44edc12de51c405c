/* Physics's commands as durable bytes. These are the simulation's functions: `self` is the physics. */
#pragma once

#include "physics/physics.h"

void tac_mail_pack(void *self, tac_codec *writer, const tac_command *command);
tac_status tac_mail_deliver(void *self, tac_entity *entity, uint32_t kind, tac_codec *reader);
bool tac_mail_can_anticipate(const void *self, const tac_entity *proxy, uint32_t kind);
