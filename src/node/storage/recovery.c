#include "node/storage/recovery.h"

#include <inttypes.h>
#include <string.h>

#include "node/log.h"
#include "node/storage/journal_file.h"
#include "support/error.h"

static tac_status restore_checkpoint(tac_journal_file *journal, tac_match *match) {
    tac_record_kind kind;
    tac_span record;
    journal->offset = 0;
    TAC_TRY(tac_journal_file_next(journal, &kind, &record));
    if (record.size == 0) return tac_fail(TAC_ERR_ARGUMENT, "its checkpoint is cut short");
    return tac_checkpoint_restore(match, &record, NULL);
}

/* `strayed` tells a tick that came out differently, which spoils the match, from a record that cannot be
 * read. */
static tac_status replay_entries(tac_journal_file *journal, tac_match *match, tac_arrival_list *room,
                                 bool *strayed) {
    for (;;) {
        tac_record_kind kind;
        tac_span record;
        tac_entry entry;
        TAC_TRY(tac_journal_file_next(journal, &kind, &record));
        if (record.size == 0) return TAC_OK;
        TAC_TRY(tac_entry_read(&record, room, &entry));
        tac_status status = tac_match_replay(match, &entry);
        *strayed = status != TAC_OK;
        TAC_TRY(status);
    }
}

static tac_status resume(tac_journal_file *journal, const tac_locked_file *file, const tac_logger *logger,
                         tac_match *match) {
    TAC_TRY(restore_checkpoint(journal, match));
    tac_arrival_list room = {0};
    bool strayed = false;
    tac_status status = replay_entries(journal, match, &room, &strayed);
    TAC_RELEASE(TAC_HEAP, room);
    if (status == TAC_ERR_ARGUMENT) {
        tac_log(logger, TAC_LOG_WARNING, "ticks_lost",
                "%s: %s; going on from %s, and keeping the file as %s.kept", file->path, tac_last_error(),
                strayed ? "its checkpoint" : "the tick before", file->path);
        status = strayed ? restore_checkpoint(journal, match) : TAC_OK;
        if (status == TAC_OK) status = tac_locked_file_keep(file);
    }
    TAC_TRY(status);
    tac_log(logger, TAC_LOG_INFO, "resumed", "resumed %s at tick %" PRIu64, file->path,
            tac_world_tick_count(tac_match_world(match)));
    return TAC_OK;
}

static tac_status naming(const char *path, tac_status status) {
    return status == TAC_OK ? TAC_OK : tac_fail(status, "%s: %s", path, tac_last_error());
}

tac_status tac_recover_state(const char *path, const tac_logger *logger, tac_match *match,
                             tac_locked_file *file) {
    TAC_TRY(naming(path, tac_locked_file_open(file, path)));
    if (file->size == 0) return TAC_OK;
    tac_journal_file journal = {.descriptor = file->descriptor};
    tac_status status = resume(&journal, file, logger, match);
    tac_journal_file_release(&journal);
    return naming(path, status);
}

tac_status tac_recover_record(const char *path, const tac_logger *logger, tac_locked_file *file) {
    TAC_TRY(naming(path, tac_locked_file_open(file, path)));
    tac_journal_file journal = {.descriptor = file->descriptor};
    tac_record_kind kind;
    tac_span record;
    tac_status status = TAC_OK;
    do {
        status = tac_journal_file_next(&journal, &kind, &record);
    } while (status == TAC_OK && record.size > 0);
    tac_journal_file_release(&journal);
    if (status == TAC_OK && journal.torn) {
        tac_log(logger, TAC_LOG_WARNING, "torn_tail",
                "%s: cutting off an unfinished record of %" PRIu64 " bytes", path,
                file->size - journal.offset);
        status = tac_locked_file_cut(file, journal.offset);
    }
    return naming(path, status);
}
