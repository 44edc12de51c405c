/* Times a rollback as a server with late inputs uses one. Every tick is run, taken back, run again and saved.
 * Now and then the world also goes back as far as it can, and catches up. */
#pragma once

#include <inttypes.h>

#include "measure.h"

enum { REWIND_DEPTH = 8, TICKS_BETWEEN_DEEP_REWINDS = 25 };

typedef struct stopwatch {
    double total_ms;
    size_t count;
} stopwatch;

static inline void stopwatch_add(stopwatch *watch, double begin) {
    watch->total_ms += now_ms() - begin;
    watch->count++;
}

static inline double stopwatch_mean(stopwatch watch) {
    return watch.count ? watch.total_ms / (double)watch.count : 0;
}

/* Prints a summary line. `play_tick` runs the tick after the world's last. */
static inline void measure_rewinding(tac_world *world, tac_physics *physics, void (*play_tick)(void *),
                                     void *game, size_t ticks) {
    double *tick_ms = calloc(ticks + 1, sizeof *tick_ms);
    require(tick_ms ? TAC_OK : TAC_ERR_MEMORY);
    tac_rollback *rollback = NULL;
    require(tac_rollback_create(world, tac_physics_as_game(physics), REWIND_DEPTH, &rollback));
    stopwatch first = {0}, saves = {0}, restores = {0}, deep_restores = {0};
    double begin = now_ms();
    require(tac_rollback_save(rollback));
    stopwatch_add(&first, begin);

    for (size_t done = 0; done < ticks; done++) {
        begin = now_ms();
        play_tick(game);
        tick_ms[done] = now_ms() - begin;

        bool deep = (done + 1) % TICKS_BETWEEN_DEEP_REWINDS == 0;
        begin = now_ms();
        require(tac_rollback_restore(rollback, deep ? tac_rollback_tick(rollback, 0) : done));
        stopwatch_add(deep ? &deep_restores : &restores, begin);
        while (tac_world_tick_count(world) <= done) {
            play_tick(game);
            begin = now_ms();
            require(tac_rollback_save(rollback));
            stopwatch_add(&saves, begin);
        }
    }
    printf("{\"type\":\"summary\",\"hash\":\"%016" PRIx64 "\",\"depth\":%d,", tac_physics_hash(physics),
           REWIND_DEPTH);
    printf("\"first_save_ms\":%.4f,\"save_ms\":%.4f,\"restore_ms\":%.4f,\"deep_restore_ms\":%.4f,",
           stopwatch_mean(first), stopwatch_mean(saves), stopwatch_mean(restores),
           stopwatch_mean(deep_restores));
    finish_summary(tick_ms, ticks);
    free(tick_ms);
}
