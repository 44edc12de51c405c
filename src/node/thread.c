#include "node/thread.h"

#include <signal.h>
#include <string.h>

#include "support/error.h"

tac_status tac_thread_start(pthread_t *thread, void *(*run)(void *user), void *user) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int error = pthread_create(thread, NULL, run, user);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return error ? tac_fail(TAC_ERR_SYSTEM, "cannot start a thread: %s", strerror(error)) : TAC_OK;
}
