/* A step collides last, not first. Its events then describe the poses that the game sees, and the next step
 * finds its manifolds ready, except where a command has disturbed them. */
#include "physics/step.h"

#include "physics/bodies/families.h"
#include "physics/bodies/sight.h"
#include "physics/commands/moves.h"
#include "physics/contacts/narrow.h"
#include "physics/physics.h"
#include "physics/solver/continuous.h"
#include "physics/solver/islands.h"
#include "physics/solver/tidy.h"
#include "physics/solver/write_back.h"

/* Roughly, in nanoseconds for a step. */
enum { AWAKE_BODY_COST = 200, ACTIVE_PAIR_COST = 100, DISTURBED_BODY_COST = 500 };

/* Early in the tick, so that sleeping helpers have come by the time that they are needed. */
static void muster_crew(tac_physics *physics) {
    tac_crew_muster(&physics->crew, (uint64_t)physics->awake.movers.count * AWAKE_BODY_COST +
                                        (uint64_t)physics->pairs.active.count * ACTIVE_PAIR_COST +
                                        (uint64_t)physics->bodies.disturbed.count * DISTURBED_BODY_COST);
}

bool tac_step_before_query(tac_physics *physics) {
    tac_sight_all(physics);
    return tac_broadphase_place(physics);
}

bool tac_step_flush(tac_physics *physics) {
    if (!tac_step_before_query(physics) || !tac_culling_update(physics)) return false;
    tac_broadphase_excuse_lone_statics(physics);
    return true;
}

bool tac_step_after_commands(tac_physics *physics) {
    tac_profile *profile = &physics->profile;
    muster_crew(physics);
    if (!tac_step_before_query(physics)) return false;
    tac_profile_lap(profile, TAC_STAGE_COMMANDS);

    if (!tac_culling_update(physics)) return false;
    tac_profile_lap(profile, TAC_STAGE_CULLING);

    if (!tac_step_after_own_commands(physics)) return false;
    tac_profile_lap(profile, TAC_STAGE_COMMANDS);
    return true;
}

bool tac_step_after_own_commands(tac_physics *physics) {
    return tac_broadphase_place(physics) && tac_broadphase_pair_disturbed(physics) &&
           tac_narrow_judge_disturbed(physics);
}

bool tac_step(tac_physics *physics) {
    tac_profile *profile = &physics->profile;
    physics->schedule.own_time = schedule_time(&physics->schedule, 1);
    if (!tac_characters_steer(physics)) return false;
    tac_profile_lap(profile, TAC_STAGE_CHARACTERS);

    if (!tac_tidy_if_due(physics) || !tac_solver_step(physics)) return false;
    tac_profile_lap(profile, TAC_STAGE_SOLVER);

    if (!tac_write_back(physics)) return false;
    tac_profile_lap(profile, TAC_STAGE_WRITE_BACK);

    if (!tac_broadphase_pair_escaped(physics)) return false;
    tac_profile_lap(profile, TAC_STAGE_BROAD_PHASE);

    if (!tac_continuous_stop_fast_bodies(physics)) return false;
    tac_profile_lap(profile, TAC_STAGE_CONTINUOUS);

    if (!tac_characters_move(physics)) return false;
    tac_profile_lap(profile, TAC_STAGE_CHARACTERS);

    /* Attachments can follow only now that their parents' paths are final. */
    tac_families_follow(physics);
    if (!tac_broadphase_pair_escaped(physics)) return false;
    tac_profile_lap(profile, TAC_STAGE_BROAD_PHASE);

    if (!tac_narrow_judge_active(physics)) return false;
    tac_profile_lap(profile, TAC_STAGE_NARROW_PHASE);

    if (!tac_characters_finish(physics)) return false;
    tac_profile_lap(profile, TAC_STAGE_CHARACTERS);

    /* What a broken joint has set free may touch at once, which the next step must know. */
    if (!tac_joints_break(physics) || !tac_step_after_own_commands(physics)) return false;
    tac_profile_lap(profile, TAC_STAGE_SOLVER);

    tac_moves_finish(physics);
    tac_islands_sleep(physics);
    tac_profile_lap(profile, TAC_STAGE_SLEEP);
    return true;
}
