/* The life of a set of workers, and where its helpers come from: own threads, or the caller's job system. */
#include <tactus/limits.h>

#include "physics/threads/processors.h"
#include "physics/threads/state.h"
#include "support/error.h"
#include "support/sized.h"
#include "support/thread.h"

/* The deepest stage needs under a tenth of this, and some systems give a thread less. */
enum { STACK_SIZE = 1 << 20 };

void tac_workers_def_init(tac_workers_def *def, size_t size) {
    tac_def_give(def, size, &(tac_workers_def){0}, sizeof *def);
}

static void run_task(void *context) {
    tac_seat *seat = context;
    tac_workers *workers = seat->workers;
    tac_seat_help(seat);
    pthread_mutex_lock(&workers->lock);
    workers->tasks_out--;
    pthread_cond_broadcast(&workers->change);
    pthread_mutex_unlock(&workers->lock);
}

/* False once the workers are ending. */
static bool sleep_until_called(tac_seat *seat) {
    tac_workers *workers = seat->workers;
    pthread_mutex_lock(&workers->lock);
    while (!workers->ending && !atomic_load(&seat->called))
        pthread_cond_wait(&workers->change, &workers->lock);
    bool called = !workers->ending;
    pthread_mutex_unlock(&workers->lock);
    return called;
}

static void *run_thread(void *seat) {
    while (sleep_until_called(seat)) tac_seat_help(seat);
    return NULL;
}

void tac_seat_call(tac_seat *seat) {
    tac_workers *workers = seat->workers;
    pthread_mutex_lock(&workers->lock);
    atomic_store(&seat->called, true);
    if (workers->def.submit) workers->tasks_out++;
    pthread_mutex_unlock(&workers->lock);
    if (workers->def.submit) {
        workers->def.submit(workers->def.submit_user, run_task, seat);
    } else {
        pthread_cond_broadcast(&workers->change);
    }
}

static uint32_t count_threads(const tac_workers_def *def) {
    if (def->submit && def->threads > 0) return def->threads;
    uint32_t wanted = def->threads > 0 ? def->threads : TAC_MAX_THREADS;
    uint32_t available = tac_processors_available();
    return wanted < available ? wanted : available;
}

static tac_status fill_seats(tac_workers *workers) {
    uint32_t count = count_threads(&workers->def);
    if (!TAC_RESERVE(&workers->def.allocator, workers->seats, count)) return TAC_ERR_MEMORY;
    for (uint32_t number = 0; number < count; number++)
        *TAC_PUSH(workers->seats) = (tac_seat){.number = number, .workers = workers};
    for (uint32_t number = 1; number < count && !workers->def.submit; number++) {
        tac_seat *seat = &workers->seats.items[number];
        TAC_TRY(thread_start_with_stack(&seat->thread, STACK_SIZE, run_thread, seat));
        workers->threads_started++;
    }
    return TAC_OK;
}

tac_status tac_workers_create(const tac_workers_def *def, tac_workers **workers) {
    if (!tac_check_given(workers, "workers")) return TAC_ERR_ARGUMENT;
    *workers = NULL;
    tac_workers_def taken = tac_workers_def_default();
    if (def && !TAC_DEF_TAKE(&taken, def, "def")) return TAC_ERR_ARGUMENT;
    if (!tac_check_range(taken.threads, 0, TAC_MAX_THREADS, "threads")) return TAC_ERR_ARGUMENT;

    tac_workers *made = tac_allocate(&taken.allocator, sizeof *made);
    if (!made) return TAC_ERR_MEMORY;
    made->def = taken;
    pthread_mutex_init(&made->lock, NULL);
    pthread_cond_init(&made->change, NULL);
    tac_status status = fill_seats(made);
    if (status == TAC_OK) {
        *workers = made;
    } else {
        tac_workers_destroy(made);
    }
    return status;
}

void tac_workers_destroy(tac_workers *workers) {
    if (!workers) return;
    pthread_mutex_lock(&workers->lock);
    workers->ending = true;
    pthread_cond_broadcast(&workers->change);
    while (workers->tasks_out > 0) pthread_cond_wait(&workers->change, &workers->lock);
    pthread_mutex_unlock(&workers->lock);
    for (uint32_t i = 1; i <= workers->threads_started; i++)
        pthread_join(workers->seats.items[i].thread, NULL);

    pthread_cond_destroy(&workers->change);
    pthread_mutex_destroy(&workers->lock);
    tac_allocator allocator = workers->def.allocator;
    TAC_RELEASE(&allocator, workers->seats);
    tac_release(&allocator, workers, sizeof *workers);
}

uint32_t tac_workers_thread_count(const tac_workers *workers) {
    return workers ? workers->seats.count : 1;
}
