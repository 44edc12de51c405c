/* `tactus run`. */
#pragma once

#include "cli/arguments.h"

exit_status run_scene(const arguments *given);
