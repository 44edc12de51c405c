/* Reads a state file or a record: records end to end, of which the first is a checkpoint. */
#pragma once

#include "node/storage/journal.h"

/* Start it as {.descriptor = ...}, of a regular file that stays the caller's. */
typedef struct tac_journal_file {
    int descriptor;
    uint64_t offset; /* the end of the last whole record */
    bool torn;       /* the file ends in a record that was never finished */
    tac_buffer bytes;
} tac_journal_file;

/* Gives the next whole record with its checksums checked, valid until the next call; or one of no bytes at
 * the end. An error says at which byte the file is damaged. */
tac_status tac_journal_file_next(tac_journal_file *file, tac_record_kind *kind, tac_span *record);

void tac_journal_file_release(tac_journal_file *file);
