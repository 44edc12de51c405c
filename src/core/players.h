/* A world's players: who they are, what they have sent for the next tick, and what they are to be told. */
#pragma once

#include <tactus/players.h>

#include "support/bytes.h"

/* Each buffer holds notes end to end: a header, then bytes. It has no pointer in it. */
typedef struct tac_players {
    TAC_ARRAY(tac_id) ids; /* in order */
    tac_buffer queued;     /* joins, inputs and leaves */
    tac_buffer delivered;  /* scratch: those of the running tick */
    tac_buffer notices, last_notices;
} tac_players;

/* Gives the game all that was queued before this tick. */
void tac_players_deliver(tac_world *world, const tac_game *game, const tac_tick *tick);

/* Publishes the tick's notices. */
void tac_players_finish_tick(tac_players *players);

/* A reader fills in a struct of zeros, which must be released even after an error. */
void tac_code_players(tac_codec *codec, tac_players *players);

void tac_players_release(tac_players *players, const tac_allocator *allocator);
