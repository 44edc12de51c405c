/* What a match is made of, for the files that run it and store it. */
#pragma once

#include "node/match.h"
#include "support/error.h"

typedef TAC_ARRAY(tac_player) tac_roster;

struct tac_match {
    const tac_module *module;
    void *state; /* the module's */
    tac_world *world;
    tac_game game;
    uint32_t tick_rate;
    uint64_t hash;
    tac_roster roster; /* the world's players, but for those that the game queued itself */
    TAC_ARRAY(tac_outcome) outcomes;
    char mistake[TAC_MESSAGE_SIZE]; /* of the last tick, or empty */
};
