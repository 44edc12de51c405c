/* The counters and stage times of stats.h. */
#pragma once

#include <tactus/stats.h>

#define TAC_STAGE_TABLE(X)                    \
    X(TAC_STAGE_GAME, "game")                 \
    X(TAC_STAGE_COMMANDS, "commands")         \
    X(TAC_STAGE_CULLING, "culling")           \
    X(TAC_STAGE_CHARACTERS, "characters")     \
    X(TAC_STAGE_SOLVER, "solver")             \
    X(TAC_STAGE_WRITE_BACK, "write_back")     \
    X(TAC_STAGE_BROAD_PHASE, "broad_phase")   \
    X(TAC_STAGE_CONTINUOUS, "continuous")     \
    X(TAC_STAGE_NARROW_PHASE, "narrow_phase") \
    X(TAC_STAGE_SLEEP, "sleep")               \
    X(TAC_STAGE_EVENTS, "events")

#define TAC_STAGE_CONSTANT(constant, name) constant,
typedef enum tac_stage { TAC_STAGE_TABLE(TAC_STAGE_CONSTANT) TAC_STAGE_COUNT } tac_stage;

typedef struct tac_profile {
    bool timing;
    uint64_t lap_start;
    uint64_t times[TAC_STAGE_COUNT], last_times[TAC_STAGE_COUNT];
    tac_physics_stats stats;
} tac_profile;

void tac_profile_begin(tac_profile *profile, bool timing);

/* Charges a stage with the time since the last lap. */
void tac_profile_lap(tac_profile *profile, tac_stage stage);

void tac_profile_close_counts(tac_physics *physics, uint32_t steps);
void tac_profile_close_times(tac_profile *profile);
