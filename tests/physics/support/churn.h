/* A small game that never ends and never repeats an id: things of every kind come, are commanded and go, on a
 * level that stays. Each move is one call that changes the world, so it can be tried again after an error. */
#pragma once

#include "physics/support/rig.h"
#include "support/random.h"

enum { CHURN_MOST_PLACES = 64, CHURN_JOINTS = 4, CHURN_PLAYERS = 2, CHURN_HISTORY = 3 };

typedef struct churn_def {
    uint32_t places; /* for things, of which each holds one at a time */
    tac_allocator allocator;
    tac_workers *workers;
} churn_def;

/* A copy of this and a snapshot of its world are all of its state. */
typedef struct churn {
    churn_def def;
    rig sim;
    random_source dice;
    uint64_t ids_made;
    uint64_t answers; /* of all queries so far, mixed */
    tac_id things[CHURN_MOST_PLACES], joints[CHURN_JOINTS], players[CHURN_PLAYERS];
} churn;

void churn_start(churn *game, churn_def def);

/* These return TAC_OK also for a command that does not suit its thing, or whose thing has gone. */
tac_status churn_command(churn *game);
tac_status churn_query(churn *game);

tac_status churn_tick(churn *game);
