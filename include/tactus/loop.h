/** The fixed-rate loop, which ticks a game in step with a clock.
 *
 *  Every tick is given the same elapsed time, 1 / `tick_rate`, so a late one simulates the same as a punctual
 *  one. After a stall the loop catches up a few ticks, drops the rest and counts them. */
#ifndef TACTUS_LOOP_H
#define TACTUS_LOOP_H

#include <tactus/game.h>

typedef struct tac_loop tac_loop;

/** A source of time. Leave both functions NULL for the system's monotonic clock. Final. */
typedef struct tac_clock {
    uint64_t (*now)(void *user); /**< In nanoseconds, from any start. It must not go backwards. */
    void (*sleep)(void *user, uint64_t nanoseconds);
    void *user;
} tac_clock;

/** The system's monotonic clock, in nanoseconds. */
TAC_API uint64_t tac_clock_now(void);

typedef struct tac_loop_def {
    size_t size;
    uint32_t tick_rate;    /**< Ticks a second. Default 60. */
    uint32_t max_catch_up; /**< The most ticks that run back to back after a stall, at least 1. Default 5. */
    tac_clock clock;
} tac_loop_def;

TAC_API void tac_loop_def_init(tac_loop_def *def, size_t size);

static inline tac_loop_def tac_loop_def_default(void) {
    tac_loop_def def;
    tac_loop_def_init(&def, sizeof def);
    return def;
}

/** Makes a loop, in memory from the world's allocator. Free it with tac_loop_destroy.
 *  @param world  must outlive the loop's last tick
 *  @param game   copied; NULL for none
 *  @param def    NULL for the defaults; not kept */
TAC_API tac_status tac_loop_create(tac_world *world, const tac_game *game, const tac_loop_def *def,
                                   tac_loop **loop);

/** NULL is allowed.
 *  @return TAC_OK, or TAC_ERR_BUSY while the loop runs. */
TAC_API tac_status tac_loop_destroy(tac_loop *loop);

/** Ticks and sleeps until `ticks` ticks have run, tac_loop_stop is called or a tick returns an error.
 *  The first tick is due at once.
 *  @param ticks  0 for no limit
 *  @return TAC_OK, the error of a tick, or TAC_ERR_BUSY from one of its hooks. */
TAC_API tac_status tac_loop_run(tac_loop *loop, uint64_t ticks);

/** Runs the ticks that are due, without sleeping: for a program that has its own event loop.
 *  @param wait  receives the nanoseconds until the next one is due; may be NULL
 *  @return as tac_loop_run. */
TAC_API tac_status tac_loop_poll(tac_loop *loop, uint64_t *wait);

/** Makes the present or next tac_loop_run return once its tick is over. Safe from a hook, another thread or a
 *  signal handler. */
TAC_API void tac_loop_stop(tac_loop *loop);

/** How many ticks stalls have cost. */
TAC_API uint64_t tac_loop_dropped_ticks(const tac_loop *loop);

#endif
