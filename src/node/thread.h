/* Starts the node's own threads. */
#pragma once

#include <pthread.h>
#include <tactus/base.h>

/* The thread takes no signals. They are left to the program's own threads, and a closed pipe or a file at its
 * size limit is a failed write whatever the program has set. */
tac_status tac_thread_start(pthread_t *thread, void *(*run)(void *user), void *user);
