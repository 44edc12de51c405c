/* A file that one node alone writes: it is appended to, or replaced whole, and never left half written.
 * Errors are TAC_ERR_SYSTEM or TAC_ERR_ARGUMENT, with a message that leaves the file's name to the caller. */
#pragma once

#include "support/bytes.h"

typedef struct tac_locked_file {
    char *path; /* with its links resolved; NULL unless it is open */
    int descriptor;
    uint64_t size;
} tac_locked_file;

/* Makes the file if it is missing, for its owner alone to read. */
tac_status tac_locked_file_open(tac_locked_file *file, const char *path);
void tac_locked_file_close(tac_locked_file *file);

tac_status tac_locked_file_cut(tac_locked_file *file, uint64_t size);
tac_status tac_locked_file_append(tac_locked_file *file, tac_span bytes);
tac_status tac_locked_file_sync(const tac_locked_file *file);

/* Writes PATH.new, syncs it and renames it, so that a crash leaves the old bytes or the new. */
tac_status tac_locked_file_replace(tac_locked_file *file, tac_span bytes);

/* Gives the present bytes a second name, PATH.kept, under which they outlast the next replacement. */
tac_status tac_locked_file_keep(const tac_locked_file *file);
