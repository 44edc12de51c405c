/* `tactus serve`: the node, from the command line. */
#pragma once

#include "cli/subcommand.h"

extern const subcommand SERVE_COMMAND;
