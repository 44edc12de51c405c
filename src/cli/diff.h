/* `tactus diff`. */
#pragma once

#include "cli/subcommand.h"

extern const subcommand DIFF_COMMAND;
