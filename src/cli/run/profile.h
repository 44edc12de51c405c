/* The engine's stage times and counters, gathered over a run. */
#pragma once

#include <tactus/stats.h>

enum { MAX_PROFILE_ROWS = 32 };

/* One figure that is read after each tick. */
typedef struct tally {
    const char *name;
    uint64_t total, max, last;
    bool is_level; /* It tells how things stand, so its total means nothing. */
} tally;

/* Starts as all zeros. */
typedef struct run_profile {
    uint64_t ticks;
    size_t stage_count, counter_count;
    tally stages[MAX_PROFILE_ROWS]; /* In nanoseconds. */
    tally counters[MAX_PROFILE_ROWS];
} run_profile;

void profile_start(run_profile *profile);
void profile_add_tick(run_profile *profile, tac_physics *physics);

static inline double tally_mean(const tally *figure, uint64_t ticks) {
    return ticks > 0 ? (double)figure->total / (double)ticks : 0;
}
