/* The fixed-rate loop, and the system's clock. */
#include <stdatomic.h>
#include <tactus/limits.h>
#include <tactus/loop.h>
#include <time.h>

#include "core/world.h"
#include "support/pace.h"
#include "support/sized.h"

struct tac_loop {
    tac_allocator allocator;
    tac_world *world;
    tac_game game;
    tac_loop_def def;
    tac_pace pace;
    bool running;
    atomic_bool stopping;
};

uint64_t tac_clock_now(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * TAC_NANOSECONDS + (uint64_t)now.tv_nsec;
}

static uint64_t system_now(void *user) {
    (void)user;
    return tac_clock_now();
}

/* A signal may end the sleep early; the loop then looks at the clock again. */
static void system_sleep(void *user, uint64_t nanoseconds) {
    (void)user;
    tac_sleep(nanoseconds);
}

void tac_loop_def_init(tac_loop_def *def, size_t size) {
    tac_def_give(def, size, &(tac_loop_def){.tick_rate = 60, .max_catch_up = 5}, sizeof *def);
}

static bool check_def(const tac_loop_def *given, tac_loop_def *def) {
    *def = tac_loop_def_default();
    if (given && !tac_def_take(def, sizeof *def, given, "def")) return false;
    if (!def->clock.now && !def->clock.sleep) def->clock = (tac_clock){system_now, system_sleep, NULL};
    if (!def->clock.now || !def->clock.sleep) {
        tac_fail(TAC_ERR_ARGUMENT, "clock: needs both `now` and `sleep`, or neither");
        return false;
    }
    return tac_check_range(def->tick_rate, 1, TAC_MAX_RATE, "tick_rate") &&
           tac_check_range(def->max_catch_up, 1, UINT32_MAX, "max_catch_up");
}

tac_status tac_loop_create(tac_world *world, const tac_game *game, const tac_loop_def *def, tac_loop **loop) {
    if (!tac_check_given(loop, "loop")) return TAC_ERR_ARGUMENT;
    *loop = NULL;
    TAC_TRY(tac_world_check_open(world));
    tac_game taken_game;
    tac_loop_def taken_def;
    if (!tac_check_game(game, &taken_game) || !check_def(def, &taken_def)) return TAC_ERR_ARGUMENT;

    tac_loop *made = tac_allocate(&world->store.allocator, sizeof *made);
    if (!made) return TAC_ERR_MEMORY;
    made->allocator = world->store.allocator;
    made->world = world;
    made->game = taken_game;
    made->def = taken_def;
    made->pace = (tac_pace){.rate = taken_def.tick_rate, .max_catch_up = taken_def.max_catch_up};
    atomic_init(&made->stopping, false);
    *loop = made;
    return TAC_OK;
}

tac_status tac_loop_destroy(tac_loop *loop) {
    if (!loop) return TAC_OK;
    if (loop->running) return tac_fail(TAC_ERR_BUSY, "a hook cannot destroy its loop");
    tac_allocator allocator = loop->allocator;
    tac_release(&allocator, loop, sizeof *loop);
    return TAC_OK;
}

static uint64_t now(const tac_loop *loop) {
    return loop->def.clock.now(loop->def.clock.user);
}

/* Runs what is due, counting `*allowed` down. */
static tac_status run_due_ticks(tac_loop *loop, uint64_t *allowed, bool stoppable) {
    for (uint64_t due = tac_pace_due(&loop->pace, now(loop)); due > 0 && *allowed > 0; due--) {
        if (stoppable && atomic_load(&loop->stopping)) break;
        loop->pace.spent++;
        --*allowed;
        TAC_TRY(tac_world_run_tick(loop->world, &loop->game, (tac_duration){1, loop->def.tick_rate}));
    }
    return TAC_OK;
}

static tac_status begin_running(tac_loop *loop) {
    if (!tac_check_given(loop, "loop")) return TAC_ERR_ARGUMENT;
    if (loop->running) return tac_fail(TAC_ERR_BUSY, "a hook cannot run its own loop");
    loop->running = true;
    return TAC_OK;
}

tac_status tac_loop_poll(tac_loop *loop, uint64_t *wait) {
    TAC_TRY(begin_running(loop));
    uint64_t allowed = UINT64_MAX;
    tac_status status = run_due_ticks(loop, &allowed, false);
    loop->running = false;
    if (wait) *wait = tac_pace_wait(&loop->pace, now(loop));
    return status;
}

tac_status tac_loop_run(tac_loop *loop, uint64_t ticks) {
    TAC_TRY(begin_running(loop));
    loop->pace.spent = 0; /* the time between two runs is no stall */
    uint64_t allowed = ticks ? ticks : UINT64_MAX;
    tac_status status = run_due_ticks(loop, &allowed, true);
    while (status == TAC_OK && allowed > 0 && !atomic_load(&loop->stopping)) {
        uint64_t wait = tac_pace_wait(&loop->pace, now(loop));
        if (wait) loop->def.clock.sleep(loop->def.clock.user, wait);
        status = run_due_ticks(loop, &allowed, true);
    }
    atomic_store(&loop->stopping, false);
    loop->running = false;
    return status;
}

void tac_loop_stop(tac_loop *loop) {
    if (loop) atomic_store(&loop->stopping, true);
}

uint64_t tac_loop_dropped_ticks(const tac_loop *loop) {
    return loop ? loop->pace.dropped : 0;
}
