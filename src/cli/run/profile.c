/* Holds the table of counters that a profile shows, and adds up each tick's. */
#include "cli/run/profile.h"

#include "support/memory.h"

#define LEVEL(field) \
    { #field, offsetof(tac_physics_stats, field), true }
#define PER_TICK(field) \
    { #field, offsetof(tac_physics_stats, field), false }

static const struct {
    const char *name;
    size_t offset;
    bool is_level;
} COUNTERS[] = {
    LEVEL(awake),
    LEVEL(culled),
    LEVEL(pairs),
    LEVEL(parked_pairs),
    LEVEL(open_contacts),
    PER_TICK(steps),
    PER_TICK(margin_rejections),
    PER_TICK(exact_tests),
    PER_TICK(sweeps),
    PER_TICK(events),
};
static_assert(TAC_COUNT_OF(COUNTERS) <= MAX_PROFILE_ROWS, "a profile must have room for every counter");

void profile_start(run_profile *profile) {
    for (size_t i = 0; tac_physics_stage_name(i); i++) {
        assert(i < MAX_PROFILE_ROWS);
        profile->stages[profile->stage_count++].name = tac_physics_stage_name(i);
    }
    for (size_t i = 0; i < TAC_COUNT_OF(COUNTERS); i++) {
        profile->counters[profile->counter_count++] =
            (tally){.name = COUNTERS[i].name, .is_level = COUNTERS[i].is_level};
    }
}

static void tally_add(tally *figure, uint64_t value) {
    figure->last = value;
    figure->total += value;
    if (value > figure->max) figure->max = value;
}

void profile_add_tick(run_profile *profile, tac_physics *physics) {
    profile->ticks++;
    for (size_t i = 0; i < profile->stage_count; i++) {
        tally_add(&profile->stages[i], tac_physics_stage_time(physics, i));
    }
    const char *stats = (const char *)tac_physics_read_stats(physics);
    for (size_t i = 0; i < profile->counter_count; i++) {
        tally_add(&profile->counters[i], *(const uint64_t *)(const void *)(stats + COUNTERS[i].offset));
    }
}
