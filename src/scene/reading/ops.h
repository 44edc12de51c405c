/* The table of ops: for each, its keys, what else must hold of them, and what it does. */
#pragma once

#include "scene/json/keys.h"
#include "scene/playing/play.h"

/* Checks what the keys cannot check one by one. False after a fault.
 * @param value  the action, as the file has it */
typedef bool tac_op_finisher(tac_reading *reading, const json_t *value, tac_full_action *action);

typedef struct tac_op {
    const char *name;
    tac_op_player *play;
    const tac_key *keys;     /* Into a tac_full_action. */
    tac_op_finisher *finish; /* Runs once the keys are read, or is NULL. */
} tac_op;

/* The rows that other files tell from the rest. */
enum { TAC_OP_SPAWN, TAC_OP_DESPAWN };

extern const tac_op tac_ops[];

/* For an op on two entities. */
tac_op_finisher tac_finish_pair;

/* Fills in an action that starts out blank. */
bool tac_read_action(tac_reading *reading, const json_t *value, tac_full_action *action);
