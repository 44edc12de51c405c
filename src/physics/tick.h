/* The tick: the game that physics holds, the game that it is, and how time becomes steps. */
#pragma once

#include <tactus/physics.h>

#include "physics/contacts/events.h"

typedef struct tac_games {
    tac_game outer; /* what the loop drives */
    tac_game plain; /* of these two, at most one has hooks */
    tac_physics_game aware;
} tac_games;

typedef struct tac_schedule {
    uint64_t tick;  /* the one that commands now belong to: it moves on before `post_physics` */
    uint32_t order; /* counts that tick's commands */
    float own_time; /* of the changes that physics makes by itself; 0 while it is the game's turn */
    float step_seconds;
    tac_duration leftover; /* the part of a step that is not yet spent, as a fraction of one */
    uint32_t step_count;   /* of the last tick that took any */
    uint32_t steps_done;   /* of those */
    uint64_t dropped_steps;
} tac_schedule;

/* Takes the caller's game, or returns false after setting the last error. */
bool tac_games_init(tac_physics *physics, const tac_physics_def *def);

/* The time within the tick of a time within the present step. */
static inline float schedule_time(const tac_schedule *schedule, float time_in_step) {
    return ((float)schedule->steps_done + time_in_step) / (float)schedule->step_count;
}

/* Of the tick, counting the present step. */
static inline uint32_t schedule_steps_left(const tac_schedule *schedule) {
    return schedule->step_count - schedule->steps_done;
}

/* When the events of the command with this order happen. */
static inline tac_moment schedule_moment(const tac_schedule *schedule, uint32_t order) {
    return (tac_moment){schedule->own_time, schedule->own_time > 0 ? TAC_IN_A_STEP : order};
}
