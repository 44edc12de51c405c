/* The keys of an entity, and the readers that actions share with it. */
#pragma once

#include "scene/json/keys.h"
#include "scene/script.h"

/* Readers, and the type of their field. */
tac_value_reader
    tac_read_entity; /* tac_entity_spec, whose name then points into the JSON value or the reading */
tac_value_reader tac_read_role;  /* uint32_t */
tac_value_reader tac_read_drive; /* tac_drive */

/* The keys of a tac_shell and of a tac_repeat. */
extern const tac_key tac_shell_keys[], tac_repeat_keys[];

extern const tac_keyword tac_body_kinds[];

/* Reads an id, and gives it a role in this cast. */
bool tac_read_role_in(struct tac_cast *cast, tac_reading *reading, const json_t *value, uint32_t *role);

/* Checks that a grid has at most `most` places, of `things`, and that none is past `reach` on an axis. */
bool tac_check_repeat(tac_fault *fault, const tac_repeat *repeat, tac_position first, double reach, int most,
                      const char *things);

/* Text of at most TAC_MAX_NAME_SIZE bytes, or NULL after a fault. */
const char *tac_name_of(tac_reading *reading, const json_t *value);

bool tac_check_collider(tac_fault *fault, const tac_collider_def *collider);

/* Gives the entity that was just read a role, and leaves its id and name there, so that the spawn can be kept
 * in a script. */
bool tac_cast_spawn(tac_reading *reading, tac_full_action *spawn);
