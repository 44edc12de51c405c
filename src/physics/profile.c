#include <string.h>
#include <tactus/loop.h>

#include "physics/physics.h"

void tac_profile_begin(tac_profile *profile, bool timing) {
    profile->timing = timing;
    if (timing) profile->lap_start = tac_clock_now();
}

void tac_profile_lap(tac_profile *profile, tac_stage stage) {
    if (!profile->timing) return;
    uint64_t now = tac_clock_now();
    profile->times[stage] += now - profile->lap_start;
    profile->lap_start = now;
}

void tac_profile_close_counts(tac_physics *physics, uint32_t steps) {
    tac_physics_stats *stats = &physics->profile.stats;
    tac_gate *gate = &physics->gate;
    stats->steps = steps;
    stats->margin_rejections = gate->margin_rejections;
    stats->exact_tests = gate->exact_tests;
    stats->sweeps = gate->sweeps;
    stats->events = tac_physics_event_count(physics);
    *gate = (tac_gate){.margin_decides = gate->margin_decides};
}

void tac_profile_close_times(tac_profile *profile) {
    memcpy(profile->last_times, profile->times, sizeof profile->times);
    memset(profile->times, 0, sizeof profile->times);
}

const tac_physics_stats *tac_physics_read_stats(tac_physics *physics) {
    if (!physics) return NULL;
    tac_physics_stats *stats = &physics->profile.stats;
    stats->awake = physics->awake.movers.count - 1;
    stats->culled = physics->culling.culled_count;
    stats->pairs = physics->pairs.count;
    stats->parked_pairs = physics->pairs.parked_count;
    stats->open_contacts = physics->events.open_count;
    stats->dropped_steps = physics->schedule.dropped_steps;
    return stats;
}

const char *tac_physics_stage_name(size_t stage) {
#define STAGE_NAME(constant, name) name,
    static const char *const names[] = {TAC_STAGE_TABLE(STAGE_NAME)};
    return stage < TAC_STAGE_COUNT ? names[stage] : NULL;
}

uint64_t tac_physics_stage_time(const tac_physics *physics, size_t stage) {
    return physics && stage < TAC_STAGE_COUNT ? physics->profile.last_times[stage] : 0;
}
