/* The table of ops: for each, its keys, what else must hold of them, and what it does. */
#pragma once

#include "scene/json/keys.h"
#include "scene/play.h"

typedef struct tac_op {
    const char *name;
    tac_op_player *play;
    const tac_key *keys; /* Into a tac_full_action. */
    /* Runs once the keys are read, or is NULL. False after a fault. */
    bool (*finish)(tac_reading *reading, tac_full_action *action);
} tac_op;

/* The rows that other files tell from the rest. */
enum { TAC_OP_SPAWN, TAC_OP_DESPAWN };

extern const tac_op tac_ops[];

/* Fills in an action that starts out blank. */
bool tac_read_action(tac_reading *reading, const json_t *value, tac_full_action *action);
