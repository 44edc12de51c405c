/* Standard error for threads that must not wait. A line is written at once if the reader has room. Otherwise
 * it waits here, in order, for a thread that has nothing else to do. */
#pragma once

#include <pthread.h>

#include "support/bytes.h"

typedef struct spool {
    pthread_t thread;
    pthread_mutex_t mutex; /* for all below */
    pthread_cond_t changed;
    tac_buffer backlog;
    bool closing;
} spool;

/* It must not move until it is closed. */
tac_status spool_open(spool *self);

/* False, with nothing done, if a megabyte is waiting already. */
bool spool_write(spool *self, tac_span line);

/* Writes what waits, unless the reader takes nothing for a second. */
void spool_close(spool *self);
