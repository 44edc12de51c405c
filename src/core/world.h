/* The world, as only core sees it. */
#pragma once

#include "core/players.h"
#include "core/sharing.h"
#include "support/error.h"

struct tac_world {
    tac_store store;
    tac_simulation simulation;     /* all NULL without one */
    struct tac_rollback *rollback; /* or NULL */
    const tac_sharing *sharing;    /* or NULL */

    tac_id (*new_id)(void *user);
    void *new_id_user;
    uint64_t ids_made;

    tac_players players;
    uint32_t open_answer; /* during `on_join`, the end of its answer among the notices; otherwise 0 */
    tac_buffer outbox;
    uint64_t tick_count;
    bool staged; /* it is being built from a snapshot */
    bool ticking, sealed, failed, replaying;

    tac_status reported;
    char report[TAC_MESSAGE_SIZE];
};

/* A UUID of version 8, the version left to applications, with the count in its last digits. */
static inline tac_id counted_id(uint64_t count) {
    return (tac_id){UINT64_C(0x7AC7000000008000), UINT64_C(1) << 63 | count};
}

/* Takes a caller's game, or none for NULL. */
bool tac_check_game(const tac_game *given, tac_game *game);

/* The game's bytes, of an entity or an input. */
bool tac_check_data(const void *data, size_t size);

bool tac_check_name(const char *name);
bool tac_check_residence(tac_residence residence);

/* Whether this many more entities stay within the limit. */
tac_status tac_world_check_room(const tac_world *world, uint32_t more);

/* Does a command to an entity here, wherever it belongs. */
tac_status tac_world_carry_out(tac_world *world, tac_entity *entity, const tac_command *command);

tac_status tac_outbox_add(tac_world *world, tac_entity *proxy, const tac_command *command);

/* The simulation's functions of these names, or what they come to without one. */
void tac_world_rehouse(tac_world *world, tac_entity *entity, tac_residence residence);
void tac_world_dismiss(tac_world *world, tac_entity *entity, tac_departure departure);
