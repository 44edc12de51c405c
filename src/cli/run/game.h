/* `tactus run --game`: a module's ticks, with no clock and no network. */
#pragma once

#include "cli/run/arguments.h"

exit_status run_game(const arguments *given);
