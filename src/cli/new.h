/* `tactus new`: writes a small game to start from. */
#pragma once

#include "cli/subcommand.h"

extern const subcommand NEW_COMMAND;
