/* `tactus replay`: plays a record or a state file again, and checks every tick. */
#pragma once

#include "cli/subcommand.h"

extern const subcommand REPLAY_COMMAND;
