/* The descriptor is polled and not made non-blocking, as that would change it for all who share it. */
#include "cli/serve/spool.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "support/thread.h"

enum { MAX_BACKLOG = 1 << 20, PATIENCE_MS = 1000 };

/* A descriptor that has failed counts as ready, and its write says so. */
static bool is_ready(int milliseconds) {
    return poll(&(struct pollfd){STDERR_FILENO, POLLOUT, 0}, 1, milliseconds) > 0;
}

/* A pipe that is ready takes PIPE_BUF bytes without waiting. Whole lines stay whole among other writers'. */
static void write_what_fits(tac_buffer *backlog) {
    uint32_t done = 0;
    while (done < backlog->count && is_ready(0)) {
        const unsigned char *start = backlog->items + done;
        size_t most = backlog->count - done < PIPE_BUF ? backlog->count - done : PIPE_BUF;
        const unsigned char *end = memchr(start, '\n', most);
        ssize_t count = write(STDERR_FILENO, start, end ? (size_t)(end - start) + 1 : most);
        if (count < 0 && (errno == EAGAIN || errno == EINTR)) break;
        done = count > 0 ? done + (uint32_t)count : backlog->count;
    }
    if (done == 0) return;
    backlog->count -= done;
    memmove(backlog->items, backlog->items + done, backlog->count);
}

static void *keep_writing(void *user) {
    spool *self = user;
    pthread_mutex_lock(&self->mutex);
    while (self->backlog.count > 0 || !self->closing) {
        if (self->backlog.count == 0) {
            pthread_cond_wait(&self->changed, &self->mutex);
            continue;
        }
        pthread_mutex_unlock(&self->mutex);
        bool has_room = is_ready(PATIENCE_MS);
        pthread_mutex_lock(&self->mutex);
        if (!has_room && self->closing) break;
        write_what_fits(&self->backlog);
    }
    pthread_mutex_unlock(&self->mutex);
    return NULL;
}

tac_status spool_open(spool *self) {
    *self = (spool){.mutex = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
    return thread_start(&self->thread, keep_writing, self);
}

bool spool_write(spool *self, tac_span line) {
    pthread_mutex_lock(&self->mutex);
    bool was_empty = self->backlog.count == 0;
    bool is_kept = self->backlog.count < MAX_BACKLOG && tac_buffer_append(TAC_HEAP, &self->backlog, line);
    if (was_empty) write_what_fits(&self->backlog);
    if (self->backlog.count > 0) pthread_cond_signal(&self->changed);
    pthread_mutex_unlock(&self->mutex);
    return is_kept;
}

void spool_close(spool *self) {
    pthread_mutex_lock(&self->mutex);
    self->closing = true;
    pthread_cond_signal(&self->changed);
    pthread_mutex_unlock(&self->mutex);
    pthread_join(self->thread, NULL);
    pthread_cond_destroy(&self->changed);
    pthread_mutex_destroy(&self->mutex);
    TAC_RELEASE(TAC_HEAP, self->backlog);
}
