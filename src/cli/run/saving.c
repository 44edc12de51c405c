#include "cli/run/saving.h"

#include <inttypes.h>

#include "support/files.h"

exit_status begin_run(const arguments *given, tac_world *world, const tac_game *game, uint32_t last_tick) {
    if (given->save && tac_file_check_replace(given->save) != TAC_OK) {
        complain("%s", tac_last_error());
        return EXIT_FAILED;
    }
    if (!given->resume) return EXIT_DONE;
    tac_status status = tac_world_restore_file(world, game, given->resume);
    if (status != TAC_OK) {
        complain("%s", tac_last_error());
        return status == TAC_ERR_MEMORY ? EXIT_FAILED : EXIT_BAD_INPUT;
    }
    if (tac_world_tick_count(world) <= last_tick) return EXIT_DONE;
    complain("%s: was saved after tick %" PRIu64 ", and this run ends after tick %" PRIu32
             "; give --ticks a later one",
             given->resume, tac_world_tick_count(world), last_tick);
    return EXIT_BAD_INPUT;
}

exit_status take_last_snapshot(const arguments *given, tac_world *world, const tac_game *game,
                               tac_snapshot **snapshot) {
    if (!given->save || tac_world_save(world, game, snapshot) == TAC_OK) return EXIT_DONE;
    complain("%s: %s", given->save, tac_last_error());
    return EXIT_FAILED;
}

exit_status end_run(const arguments *given, tac_snapshot *snapshot, exit_status status) {
    if (status == EXIT_DONE) status = flush_output();
    if (status == EXIT_DONE && snapshot && tac_snapshot_write_file(snapshot, given->save) != TAC_OK) {
        complain("%s", tac_last_error());
        status = EXIT_FAILED;
    }
    tac_snapshot_destroy(snapshot);
    return status;
}
