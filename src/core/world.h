/* The world, as only core sees it. */
#pragma once

#include "core/simulation.h"
#include "support/error.h"

/* Inputs laid end to end, each a header and then its bytes. */
typedef TAC_ARRAY(unsigned char) tac_input_queue;

struct tac_world {
    tac_store store;
    tac_simulation simulation; /* all NULL without one */

    tac_id (*new_id)(void *user);
    void *new_id_user;
    uint64_t ids_made;

    tac_input_queue queued_inputs, delivered_inputs;
    uint64_t tick_count;
    bool ticking, sealed, failed;

    tac_status reported;
    char report[TAC_MESSAGE_SIZE];
};

/* Takes a caller's game, or none for NULL. */
bool tac_check_game(const tac_game *given, tac_game *game);

/* The game's bytes, of an entity or an input. */
bool tac_check_data(const void *data, size_t size);
