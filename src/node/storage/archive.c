/* A queue of pieces between the tick thread and the writer. A piece is a checkpoint, the entries after it, or
 * both. */
#include "node/storage/archive.h"

#include <string.h>

#include "node/log.h"
#include "node/storage/forked_checkpoint.h"
#include "support/error.h"
#include "support/pace.h"
#include "support/thread.h"

enum { MAX_PIECES = 4, MAX_WAITING_BYTES = 64 << 20 };

typedef struct piece {
    tac_checkpoint *checkpoint;
    tac_forked_checkpoint forked; /* in its place */
    tac_buffer entries;
} piece;

struct tac_archive {
    tac_archive_kind kind;
    const tac_logger *logger;
    tac_metrics *metrics;
    pthread_t thread;
    atomic_bool fork_has_failed;

    /* The writer's. */
    tac_locked_file file;
    uint64_t last_sync;

    pthread_mutex_t mutex; /* for all below */
    pthread_cond_t changed;
    piece pieces[MAX_PIECES];
    uint32_t piece_count;
    uint32_t checkpoints; /* queued or being written */
    bool dropping;        /* entries, since the queue lacks something before them */
    bool has_gap, had_gap, flushing, ending;
    char cause[TAC_MESSAGE_SIZE];
};

static const char *name_of(const tac_archive *archive) {
    return archive->kind == TAC_ARCHIVE_STATE ? "state file" : "record";
}

static bool has_checkpoint(const piece *queued) {
    return queued->checkpoint || queued->forked.child;
}

static void release_piece(piece *done) {
    tac_forked_checkpoint_end(&done->forked);
    tac_checkpoint_destroy(done->checkpoint);
    TAC_RELEASE(TAC_HEAP, done->entries);
}

/* Under the mutex. The cause is the thread's last error. */
static void note_gap(tac_archive *archive) {
    archive->metrics->write_failures++;
    memcpy(archive->cause, tac_last_error(), sizeof archive->cause);
    if (!archive->has_gap) {
        tac_log(archive->logger, TAC_LOG_ERROR, "write_failed", "cannot write the %s %s: %s",
                name_of(archive), archive->file.path, archive->cause);
    }
    archive->has_gap = archive->had_gap = true;
}

static tac_status write_checkpoint(tac_archive *archive, const piece *next) {
    tac_buffer record = {0};
    tac_status status = next->checkpoint
                            ? tac_checkpoint_encode(next->checkpoint, (tac_span){NULL, 0}, &record)
                            : tac_forked_checkpoint_collect(&next->forked, &record);
    if (status != TAC_OK && !next->checkpoint) archive->fork_has_failed = true;
    tac_span bytes = {record.items, record.count};
    if (status == TAC_OK) {
        status = archive->kind == TAC_ARCHIVE_STATE ? tac_locked_file_replace(&archive->file, bytes)
                                                    : tac_locked_file_append(&archive->file, bytes);
    }
    TAC_RELEASE(TAC_HEAP, record);
    return status;
}

static tac_status write_piece(tac_archive *archive, const piece *next) {
    if (has_checkpoint(next)) TAC_TRY(write_checkpoint(archive, next));
    TAC_TRY(tac_locked_file_append(&archive->file, buffer_span(&next->entries)));
    if (tac_clock_now() - archive->last_sync < TAC_NANOSECONDS) return TAC_OK;
    archive->last_sync = tac_clock_now();
    return tac_locked_file_sync(&archive->file);
}

/* Under the mutex, which it lets go of while it writes. `sound` is whether the file ends where the piece
 * begins. */
static void write_next(tac_archive *archive, bool *sound) {
    piece next = archive->pieces[0];
    memmove(archive->pieces, archive->pieces + 1, --archive->piece_count * sizeof next);
    bool is_fresh = has_checkpoint(&next), is_tried = is_fresh || *sound;
    pthread_mutex_unlock(&archive->mutex);
    if (is_tried) *sound = write_piece(archive, &next) == TAC_OK;
    release_piece(&next);
    pthread_mutex_lock(&archive->mutex);

    archive->checkpoints -= is_fresh;
    if (is_tried && !*sound) {
        note_gap(archive);
    } else if (is_fresh && archive->has_gap && !archive->dropping) {
        archive->has_gap = false;
        tac_log(archive->logger, TAC_LOG_INFO, "write_recovered", "the %s is being written again",
                name_of(archive));
    }
}

static void *keep_writing(void *self) {
    tac_archive *archive = self;
    bool sound = false;
    pthread_mutex_lock(&archive->mutex);
    while (archive->piece_count > 0 || !archive->ending) {
        if (archive->piece_count > 0) {
            write_next(archive, &sound);
        } else if (archive->flushing) {
            if (tac_locked_file_sync(&archive->file) != TAC_OK) note_gap(archive);
            archive->flushing = false;
            pthread_cond_broadcast(&archive->changed);
        } else {
            pthread_cond_wait(&archive->changed, &archive->mutex);
        }
    }
    pthread_mutex_unlock(&archive->mutex);
    return NULL;
}

tac_status tac_archive_create(tac_archive_kind kind, tac_locked_file *file, const tac_logger *logger,
                              tac_metrics *metrics, tac_archive **archive) {
    tac_archive *made = tac_allocate(TAC_HEAP, sizeof *made);
    if (!made) return TAC_ERR_MEMORY;
    *made = (tac_archive){.kind = kind,
                          .logger = logger,
                          .metrics = metrics,
                          .file = *file,
                          .mutex = PTHREAD_MUTEX_INITIALIZER,
                          .changed = PTHREAD_COND_INITIALIZER};
    tac_status status = thread_start(&made->thread, keep_writing, made);
    if (status != TAC_OK) {
        tac_release(TAC_HEAP, made, sizeof *made);
        return status;
    }
    file->path = NULL;
    *archive = made;
    return TAC_OK;
}

static void wake_and_unlock(tac_archive *archive) {
    pthread_cond_broadcast(&archive->changed);
    pthread_mutex_unlock(&archive->mutex);
}

void tac_archive_destroy(tac_archive *archive) {
    if (!archive) return;
    pthread_mutex_lock(&archive->mutex);
    archive->ending = true;
    wake_and_unlock(archive);
    pthread_join(archive->thread, NULL);
    pthread_cond_destroy(&archive->changed);
    pthread_mutex_destroy(&archive->mutex);
    tac_locked_file_close(&archive->file);
    tac_release(TAC_HEAP, archive, sizeof *archive);
}

static tac_status fall_behind(void) {
    return tac_fail(TAC_ERR_SYSTEM, "the disk does not keep up");
}

uint64_t tac_archive_add_checkpoint(tac_archive *archive, tac_match *match, bool forks) {
    if (!archive) return 0;
    uint64_t start = tac_clock_now();
    piece taken = {0};
    bool is_forked = forks && tac_forked_checkpoint_start(match, &taken.forked);
    tac_status status = is_forked ? TAC_OK : tac_checkpoint_take(match, &taken.checkpoint);
    uint64_t cost = tac_clock_now() - start;

    pthread_mutex_lock(&archive->mutex);
    if (status == TAC_OK && archive->piece_count == MAX_PIECES) status = fall_behind();
    archive->dropping = status != TAC_OK;
    if (archive->dropping) {
        note_gap(archive);
        release_piece(&taken);
    } else {
        archive->pieces[archive->piece_count++] = taken;
        archive->checkpoints++;
    }
    wake_and_unlock(archive);
    return cost;
}

void tac_archive_add_entry(tac_archive *archive, const tac_entry *entry) {
    if (!archive) return;
    pthread_mutex_lock(&archive->mutex);
    if (!archive->dropping) {
        if (archive->piece_count == 0) archive->pieces[archive->piece_count++] = (piece){0};
        tac_buffer *entries = &archive->pieces[archive->piece_count - 1].entries;
        archive->dropping =
            (entries->count < MAX_WAITING_BYTES ? tac_entry_write(entry, entries) : fall_behind()) != TAC_OK;
        if (archive->dropping) note_gap(archive);
    }
    wake_and_unlock(archive);
}

bool tac_archive_has_gap(tac_archive *archive) {
    if (!archive) return false;
    pthread_mutex_lock(&archive->mutex);
    bool has_gap = archive->has_gap;
    pthread_mutex_unlock(&archive->mutex);
    return has_gap;
}

bool tac_archive_can_fork(tac_archive *archive) {
    return !archive->fork_has_failed && !tac_archive_has_gap(archive);
}

bool tac_archive_is_busy(tac_archive *archive) {
    if (!archive) return false;
    pthread_mutex_lock(&archive->mutex);
    bool is_busy = archive->checkpoints > 0;
    pthread_mutex_unlock(&archive->mutex);
    return is_busy;
}

tac_status tac_archive_flush(tac_archive *archive) {
    if (!archive) return TAC_OK;
    pthread_mutex_lock(&archive->mutex);
    archive->flushing = true;
    pthread_cond_broadcast(&archive->changed);
    while (archive->flushing) pthread_cond_wait(&archive->changed, &archive->mutex);
    tac_status status = TAC_OK;
    if (archive->kind == TAC_ARCHIVE_STATE ? archive->has_gap : archive->had_gap) {
        status = tac_fail(TAC_ERR_SYSTEM, "the %s %s could not be written in full: %s", name_of(archive),
                          archive->file.path, archive->cause);
    }
    pthread_mutex_unlock(&archive->mutex);
    return status;
}
