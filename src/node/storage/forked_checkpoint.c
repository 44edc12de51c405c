#define _DEFAULT_SOURCE /* for closefrom */
#include "node/storage/forked_checkpoint.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "node/storage/journal.h"
#include "support/error.h"

/* A `save` hook that wants a lock which another thread held at the fork would wait for ever. */
enum { PATIENCE_SECONDS = 60, CHUNK_SIZE = 1 << 16, OUTPUT = STDERR_FILENO + 1 };

/* The copy must not keep the node's port, connections or file locks alive. */
static void close_all_after(int descriptor) {
#if defined(__GLIBC__) && __GLIBC__ * 100 + __GLIBC_MINOR__ >= 234
    closefrom(descriptor + 1);
#else
    for (long most = sysconf(_SC_OPEN_MAX); ++descriptor < most;) close(descriptor);
#endif
}

/* If the node is killed, nobody else is left to end a copy that hangs. */
static void limit_own_life(void) {
    sigset_t alarms;
    sigemptyset(&alarms);
    sigaddset(&alarms, SIGALRM);
    (void)signal(SIGALRM, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &alarms, NULL);
    alarm(PATIENCE_SECONDS);
}

_Noreturn static void be_the_copy(tac_match *match, int output) {
    tac_buffer record = {0};
    limit_own_life();
    if (dup2(output, OUTPUT) < 0) _exit(1);
    close_all_after(OUTPUT);
    if (tac_checkpoint_write(match, (tac_span){NULL, 0}, &record) != TAC_OK) _exit(1);
    for (size_t done = 0; done < record.count;) {
        ssize_t count = write(OUTPUT, record.items + done, record.count - done);
        if (count < 0 && errno != EINTR) _exit(1);
        if (count > 0) done += (size_t)count;
    }
    _exit(0);
}

bool tac_forked_checkpoint_start(tac_match *match, tac_forked_checkpoint *forked) {
    int ends[2];
    if (pipe(ends) != 0) return false;
    for (int i = 0; i < 2; i++) (void)fcntl(ends[i], F_SETFD, FD_CLOEXEC);
    pid_t child = fork();
    if (child == 0) be_the_copy(match, ends[1]);
    close(ends[1]);
    if (child < 0) {
        close(ends[0]);
        return false;
    }
    *forked = (tac_forked_checkpoint){child, ends[0]};
    return true;
}

tac_status tac_forked_checkpoint_collect(const tac_forked_checkpoint *forked, tac_buffer *record) {
    while (poll(&(struct pollfd){forked->output, POLLIN, 0}, 1, 1000 * PATIENCE_SECONDS) > 0) {
        if (!TAC_RESERVE(TAC_HEAP, *record, (size_t)record->count + CHUNK_SIZE)) return TAC_ERR_MEMORY;
        ssize_t count = read(forked->output, record->items + record->count, CHUNK_SIZE);
        if (count <= 0) break;
        record->count += (uint32_t)count;
    }
    tac_span bytes = {record->items, record->count}, body;
    if (tac_record_open(&bytes, TAC_RECORD_CHECKPOINT, &body) == TAC_OK) return TAC_OK;
    return tac_fail(TAC_ERR_SYSTEM, "the process that was to take a checkpoint gave none");
}

void tac_forked_checkpoint_end(tac_forked_checkpoint *forked) {
    if (!forked->child) return;
    close(forked->output);
    /* A program that reaps all its children may have reaped this one, and the number is then another's. */
    if (waitpid(forked->child, NULL, WNOHANG) == 0 && kill(forked->child, SIGKILL) == 0) {
        while (waitpid(forked->child, NULL, 0) < 0 && errno == EINTR) {
        }
    }
    forked->child = 0;
}
