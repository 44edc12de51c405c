/* The `character` key of an entity or an action. */
#pragma once

#include "scene/json/keys.h"
#include "scene/script.h"

/* Reads true, false or an object of settings into a tac_character_spec. */
tac_value_reader tac_read_character;

/* Makes the body of a character kinematic, and refuses an entity that cannot be one.
 * @param value  the entity, as the file has it */
bool tac_finish_character(tac_fault *fault, const json_t *value, tac_entity_spec *entity);
