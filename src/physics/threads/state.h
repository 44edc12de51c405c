/* What a set of workers is made of, for the files of this folder. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "physics/threads/workers.h"
#include "support/memory.h"

typedef struct tac_seat {
    /* The blocks of its share that are left: the first in the low half, and the end in the high. */
    _Alignas(TAC_CACHE_LINE) _Atomic uint64_t share;
    /* These are the stage's. Read them only while holding one of its blocks. */
    tac_block_work *work;
    void *context;

    _Alignas(TAC_CACHE_LINE) atomic_bool called; /* a helper is here, or on its way */
    uint32_t number;
    tac_workers *workers;
    pthread_t thread;
} tac_seat;

struct tac_workers {
    tac_workers_def def;
    TAC_ARRAY(tac_seat) seats;
    atomic_bool led;

    /* The lock is for the sleep of own threads, and for counting submitted tasks. */
    pthread_mutex_t lock;
    pthread_cond_t change;
    uint32_t threads_started, tasks_out;
    bool ending;

    char apart[TAC_CACHE_LINE];
    _Atomic uint32_t blocks_done; /* by helpers, in this stage */
};

/* Gets a helper for a seat that has none. */
void tac_seat_call(tac_seat *seat);

/* Works from a seat until there is nothing to wait for, and gives it up. */
void tac_seat_help(tac_seat *seat);
