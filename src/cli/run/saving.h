/* `--resume` and `--save`. Each does nothing if its option is not given, and complains if it fails. */
#pragma once

#include "cli/run/arguments.h"

/* Before the first tick of a run that ends after `last_tick`. It also makes sure that a long run will not end
 * at a folder which cannot take its snapshot. */
exit_status begin_run(const arguments *given, tac_world *world, const tac_game *game, uint32_t last_tick);

/* After the last tick. */
exit_status take_last_snapshot(const arguments *given, tac_world *world, const tac_game *game,
                               tac_snapshot **snapshot);

/* Writes the snapshot, if `status` is good and all output has arrived, and destroys it. So a run that fails
 * leaves the earlier file, and can be run again. */
exit_status end_run(const arguments *given, tac_snapshot *snapshot, exit_status status);
