/* `tactus run`. */
#pragma once

#include "cli/run/arguments.h"

exit_status run_scene(const arguments *given);
