/* Reads a character's settings, and checks them against the rest of its entity. */
#include "scene/reading/character_keys.h"

#define SETTING(field) TAC_KEY(#field, tac_character_spec, def.field, tac_read_checked)

static const tac_key CHARACTER_KEYS[] = {
    SETTING(step_height),
    SETTING(max_slope),
    SETTING(snap_distance),
    SETTING(acceleration),
    SETTING(air_acceleration),
    SETTING(max_fall_speed),
    SETTING(jump_grace),
    SETTING(mass),
    SETTING(push_force),
    TAC_KEY("turns_with_ground", tac_character_spec, def.turns_with_ground, tac_read_flag),
    TAC_KEY("walk", tac_character_spec, walk, tac_read_vec3, TAC_WITHIN(TAC_MAX_SPEED)),
    TAC_NO_MORE_KEYS,
};

bool tac_read_character(tac_reading *reading, const json_t *value, const tac_key *key, void *field) {
    (void)key;
    tac_character_spec *character = field;
    character->is_on = !json_is_false(value);
    if (json_is_boolean(value)) return true;
    if (!json_is_object(value)) return tac_refuse_type(reading->fault, value, "true, false or an object");
    character->has_walk = tac_has_key(value, "walk");
    return tac_read_object(reading, value, CHARACTER_KEYS, character) &&
           tac_check_status(reading->fault, tac_character_def_check(&character->def));
}

bool tac_finish_character(tac_fault *fault, const json_t *value, tac_entity_spec *entity) {
    tac_collider_def *collider = &entity->collider;
    if (!entity->character.is_on) return true;
    if (!tac_has_key(value, "body")) collider->body = TAC_BODY_KINEMATIC;
    if (collider->body != TAC_BODY_KINEMATIC) {
        return tac_refuse_key(fault, "body", "must be kinematic for a character, or be left out");
    }
    if (collider->shape.type != TAC_SHAPE_CAPSULE) {
        return tac_refuse_key(fault, "shape", "must be a capsule for a character");
    }
    if (collider->sensor) return tac_refuse_key(fault, "sensor", "a character cannot be a sensor");
    return entity->parent == TAC_NONE ||
           tac_refuse_key(fault, "parent", "a character cannot be an attachment");
}
