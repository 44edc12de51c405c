/** Workers: threads that share the work of a tick. Hooks and events stay on the thread that runs the tick,
 *  and every result is the same, bit for bit, with any workers or none.
 *
 *  One set can serve any number of worlds, ticked from any threads. It helps one at a time; a world that
 *  finds it busy, or that is too small to gain, ticks alone. A world's allocator may be called from a worker,
 *  but never from two threads at once. */
#ifndef TACTUS_WORKERS_H
#define TACTUS_WORKERS_H

#include <tactus/base.h>

typedef struct tac_workers tac_workers;

/** Helps with a tick or a batch of rays for as long as there is work, and then returns. It spins between
 *  stages, for up to a millisecond at a time. Give it 128 KiB of stack. */
typedef void tac_task(void *context);

typedef struct tac_workers_def {
    size_t size;
    tac_allocator allocator;
    /** To use your own job system in place of new threads. It must see to it that `task(context)` is called
     *  once, on another thread. No tick waits for that to happen, so a late task does no harm. */
    void (*submit)(void *user, tac_task *task, void *context);
    void *submit_user;
    /** How many threads work on a tick, counting the one that runs it; at most TAC_MAX_THREADS. 0, the
     *  default, is as many as there are processors for this process. Without `submit`, a larger number is
     *  brought down to that. */
    uint32_t threads;
    uint32_t reserved;
} tac_workers_def;

TAC_API void tac_workers_def_init(tac_workers_def *def, size_t size);

static inline tac_workers_def tac_workers_def_default(void) {
    tac_workers_def def;
    tac_workers_def_init(&def, sizeof def);
    return def;
}

/** The threads sleep while there is no tick to help with, and take no signals.
 *  @param def  NULL for the defaults; not kept
 *  @return TAC_OK, or TAC_ERR_SYSTEM if the system refuses a thread. */
TAC_API tac_status tac_workers_create(const tac_workers_def *def, tac_workers **workers);

/** Call it once no world that uses them will tick or cast a batch of rays again. It waits for every submitted
 *  task to have run. NULL is allowed. */
TAC_API void tac_workers_destroy(tac_workers *workers);

/** How many threads work on a tick, counting the one that runs it. 1 for NULL. */
TAC_API uint32_t tac_workers_thread_count(const tac_workers *workers);

#endif
