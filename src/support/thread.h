/* Starts the project's own threads. It is all here, so that core need not link with the threads library. */
#pragma once

#include <pthread.h>
#include <signal.h>
#include <string.h>

#include "support/error.h"

/* The thread takes no signals. They are left to the program's own threads, and a closed pipe or a file at its
 * size limit is a failed write whatever the program has set. A `stack_size` of 0 is the system's. */
static inline tac_status thread_start_with_stack(pthread_t *thread, size_t stack_size,
                                                 void *(*run)(void *user), void *user) {
    pthread_attr_t attributes;
    int error = pthread_attr_init(&attributes);
    if (!error) {
        if (stack_size > 0) pthread_attr_setstacksize(&attributes, stack_size);
#ifndef _WIN32
        sigset_t all, own;
        sigfillset(&all);
        pthread_sigmask(SIG_SETMASK, &all, &own);
#endif
        error = pthread_create(thread, &attributes, run, user);
#ifndef _WIN32
        pthread_sigmask(SIG_SETMASK, &own, NULL);
#endif
        pthread_attr_destroy(&attributes);
    }
    return error ? tac_fail(TAC_ERR_SYSTEM, "cannot start a thread: %s", strerror(error)) : TAC_OK;
}

static inline tac_status thread_start(pthread_t *thread, void *(*run)(void *user), void *user) {
    return thread_start_with_stack(thread, 0, run, user);
}
