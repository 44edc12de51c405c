/* One command or query, with its arguments drawn. Each returns what the library did. */
#pragma once

#include "fuzz/calls/draws.h"
#include "physics/support/rig.h"

tac_status command_a_body(rig sim, draws *from);
tac_status command_a_joint(rig sim, draws *from);
tac_status command_a_character(rig sim, draws *from);
tac_status command_a_player(rig sim, draws *from);

/* An answer must be finite, and agree with the other ways to ask. */
tac_status ask(rig sim, draws *from);
