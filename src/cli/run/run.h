/* `tactus run`. */
#pragma once

#include "cli/run/arguments.h"

exit_status run_scene(const arguments *given);

/* The same for a scene that a game has been made in. It stays the caller's. */
exit_status run_loaded_scene(const arguments *given, struct tac_scene *scene);
