/* Writes a match to a file from a thread of its own, so that the tick never waits for a disk.
 *
 * When a write fails, or the disk falls too far behind, the archive has a gap: the file stays valid, and
 * entries are dropped until a checkpoint has been written again. All calls are the tick thread's. */
#pragma once

#include <tactus/node.h>

#include "node/metrics.h"
#include "node/storage/journal.h"
#include "node/storage/locked_file.h"

typedef struct tac_archive tac_archive;

typedef enum tac_archive_kind {
    TAC_ARCHIVE_STATE, /* a checkpoint replaces the file */
    TAC_ARCHIVE_RECORD /* everything is appended */
} tac_archive_kind;

/* Takes the file over, unless it fails. The logger and the metrics must outlive it. */
tac_status tac_archive_create(tac_archive_kind kind, tac_locked_file *file, const tac_logger *logger,
                              tac_metrics *metrics, tac_archive **archive);

/* These allow NULL, and do nothing for it. */
void tac_archive_destroy(tac_archive *archive);
void tac_archive_add_entry(tac_archive *archive, const tac_entry *entry);
bool tac_archive_has_gap(tac_archive *archive);

/* Returns the nanoseconds that taking it cost this thread. `forks` has a copy of the process take it. */
uint64_t tac_archive_add_checkpoint(tac_archive *archive, tac_match *match, bool forks);

/* Not during a gap, and never again once a copy has failed: a game that cannot save in one would lose every
 * other checkpoint, and the ticks after it. */
bool tac_archive_can_fork(tac_archive *archive);

/* Whether a checkpoint has yet to reach the disk. */
bool tac_archive_is_busy(tac_archive *archive);

/* Waits until all is on the disk. Returns the cause of the gap if there is one now, or if a record ever had
 * one. */
tac_status tac_archive_flush(tac_archive *archive);
