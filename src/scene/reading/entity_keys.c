/* Reads an entity, and refuses all that can be wrong with it alone. */
#include "scene/reading/entity_keys.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "scene/cast.h"
#include "scene/json/guard.h"
#include "scene/json/piece.h"
#include "scene/limits.h"
#include "scene/playing/drives.h"
#include "scene/reading/character_keys.h"
#include "scene/repeat.h"
#include "scene/shapes/shape_keys.h"

/* Ids */

const char *tac_name_of(tac_reading *reading, const json_t *value) {
    const char *name = tac_text_of(reading, value);
    if (!name || strlen(name) <= TAC_MAX_NAME_SIZE) return name;
    tac_refuse(reading->fault, "has %zu bytes, past the limit of %d", strlen(name), TAC_MAX_NAME_SIZE);
    return NULL;
}

/* A UUID's name is its usual spelling, which goes into `room`. */
static bool read_written_id(tac_reading *reading, const json_t *value, tac_id_text *room, const char **name,
                            tac_id *id) {
    *name = tac_name_of(reading, value);
    if (!*name) return false;
    if (**name == '\0') return tac_refuse(reading->fault, "must not be empty");
    if (tac_spells_id(*name, id)) {
        *room = tac_id_format(*id);
        *name = room->text;
    } else {
        *id = tac_id_of_text(*name);
    }
    return !tac_id_is_nil(*id) || tac_refuse(reading->fault, "is the nil UUID, which no entity can have");
}

static bool read_own_id(tac_reading *reading, const json_t *value, const tac_key *key, void *field) {
    (void)key;
    tac_entity_def *def = field;
    return read_written_id(reading, value, &reading->own_id, &def->name, &def->id);
}

bool tac_read_role_in(tac_cast *cast, tac_reading *reading, const json_t *value, uint32_t *role) {
    tac_id_text room;
    const char *name = NULL;
    tac_id id = {0, 0};
    if (!read_written_id(reading, value, &room, &name, &id)) return false;
    *role = tac_cast_add(cast, id, name);
    return *role != TAC_NONE || tac_fault_out_of_memory(reading->fault);
}

bool tac_read_role(tac_reading *reading, const json_t *value, const tac_key *key, void *field) {
    (void)key;
    return tac_read_role_in(reading->cast, reading, value, field);
}

bool tac_cast_spawn(tac_reading *reading, tac_full_action *spawn) {
    tac_entity_def *def = &spawn->values.entity.def;
    spawn->head.role = tac_cast_add(reading->cast, def->id, def->name);
    if (spawn->head.role == TAC_NONE || !tac_cast_rename(reading->cast, spawn->head.role, def->name)) {
        return tac_fault_out_of_memory(reading->fault);
    }
    def->id = (tac_id){0, 0};
    def->name = NULL;
    return true;
}

/* Shells and colliders */

static const tac_keyword SHELL_TYPES[] = {
    {"octahedron", TAC_SHELL_OCTAHEDRON}, {"stella", TAC_SHELL_STELLA}, {.name = NULL}};

const tac_key tac_shell_keys[] = {
    TAC_KEY("type", tac_shell, type, tac_read_keyword, .keywords = SHELL_TYPES, .required = true),
    TAC_KEY("scale", tac_shell, scale, tac_read_checked),
    TAC_NO_MORE_KEYS,
};

bool tac_check_collider(tac_fault *fault, const tac_collider_def *collider) {
    return tac_check_status(fault, tac_collider_def_check(collider));
}

/* Drives and data */

bool tac_read_drive(tac_reading *reading, const json_t *value, const tac_key *key, void *field) {
    if (!tac_check_list(reading->fault, value, 3)) return false;
    tac_drive *drive = field;
    for (size_t axis = 0; axis < 3; axis++) {
        const json_t *speed = json_array_get(value, axis);
        drive->held[axis] = !json_is_null(speed);
        if (drive->held[axis] && !tac_read_float(reading, speed, key, &drive->speed[axis])) {
            return tac_fault_in_item(reading->fault, axis);
        }
    }
    return true;
}

/* Of compact JSON. */
static int depth_of(const char *text) {
    int depth = 0, deepest = 0;
    for (const char *at = text; *at != '\0'; at++) {
        if (*at == '"') at = tac_closing_quote(at);
        depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
        if (depth > deepest) deepest = depth;
    }
    return deepest;
}

/* Compact JSON, which the caller frees; or NULL without memory. Left alone, Jansson writes 0.1 with 17
 * digits. */
static char *compact_text(const json_t *value) {
    for (size_t digits = DBL_DIG;; digits++) {
        char *text = tac_json_dump(value, JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(digits));
        if (!text || digits == DBL_DECIMAL_DIG) return text;
        json_t *read_back = tac_json_load(text, strlen(text), JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
        bool is_read = read_back != NULL, exact = json_equal(value, read_back);
        json_decref(read_back);
        if (exact) return text;
        free(text);
        if (!is_read) return NULL;
    }
}

static bool keep_data(tac_reading *reading, const char *text, tac_excerpt *data) {
    size_t size = strlen(text);
    if (size > TAC_MAX_DATA_SIZE) {
        return tac_refuse(reading->fault, "has %zu bytes as compact JSON, past the limit of %d (64 KiB)",
                          size, TAC_MAX_DATA_SIZE);
    }
    int depth = depth_of(text);
    if (depth > TAC_MAX_DATA_DEPTH) {
        return tac_refuse(reading->fault, "is %d levels deep, past the limit of %d", depth,
                          TAC_MAX_DATA_DEPTH);
    }
    *data = (tac_excerpt){chars_append(&reading->script->texts, text, size), (uint32_t)size};
    return data->start != TAC_NONE || tac_fault_out_of_memory(reading->fault);
}

static bool read_data(tac_reading *reading, const json_t *value, const tac_key *key, void *field) {
    (void)key;
    char *text = compact_text(value);
    bool kept = text ? keep_data(reading, text, field) : tac_fault_out_of_memory(reading->fault);
    free(text);
    return kept;
}

/* The entity */

const tac_keyword tac_body_kinds[] = {{"dynamic", TAC_BODY_DYNAMIC},
                                      {"kinematic", TAC_BODY_KINEMATIC},
                                      {"static", TAC_BODY_STATIC},
                                      {.name = NULL}};

const tac_key tac_repeat_keys[] = {
    TAC_KEY("count", tac_repeat, count, tac_read_counts, TAC_BETWEEN(1, TAC_MAX_ENTITIES), .required = true),
    TAC_KEY("step", tac_repeat, step, tac_read_position, TAC_WITHIN(2 * TAC_MAX_COORDINATE),
            .required = true),
    TAC_NO_MORE_KEYS,
};

#define DEF(field, ...) TAC_KEY(#field, tac_entity_spec, def.field, __VA_ARGS__)
#define COLLIDER(field, ...) TAC_KEY(#field, tac_entity_spec, collider.field, __VA_ARGS__)
#define SPEC(field, ...) TAC_KEY(#field, tac_entity_spec, field, __VA_ARGS__)

static const tac_key ENTITY_KEYS[] = {
    TAC_KEY("id", tac_entity_spec, def, read_own_id, .required = true),
    DEF(position, tac_read_position, TAC_WITHIN(TAC_MAX_COORDINATE)),
    DEF(rotation, tac_read_rotation),
    DEF(velocity, tac_read_vec3, TAC_WITHIN(TAC_MAX_SPEED)),
    DEF(angular_velocity, tac_read_vec3, TAC_WITHIN(TAC_MAX_SPEED)),
    DEF(tag, tac_read_whole, TAC_BETWEEN(0, UINT32_MAX)),
    DEF(scenery, tac_read_flag),
    COLLIDER(body, tac_read_keyword, .keywords = tac_body_kinds),
    COLLIDER(shape, tac_read_shape),
    COLLIDER(sensor, tac_read_flag),
    COLLIDER(density, tac_read_checked),
    COLLIDER(friction, tac_read_checked),
    COLLIDER(restitution, tac_read_checked),
    COLLIDER(linear_damping, tac_read_checked),
    COLLIDER(angular_damping, tac_read_checked),
    COLLIDER(gravity_scale, tac_read_checked),
    COLLIDER(lock_rotation, tac_read_flag),
    COLLIDER(group, tac_read_whole, TAC_BETWEEN(0, UINT32_MAX)),
    COLLIDER(mask, tac_read_whole, TAC_BETWEEN(0, UINT32_MAX)),
    COLLIDER(source_ticks, tac_read_whole, TAC_BETWEEN(0, TAC_MAX_DELAY)),
    COLLIDER(impact_speed, tac_read_nonzero),
    COLLIDER(bullet, tac_read_flag),
    COLLIDER(events, tac_read_flag),
    COLLIDER(enabled, tac_read_flag),
    COLLIDER(arm_after, tac_read_whole, TAC_BETWEEN(0, TAC_MAX_DELAY)),
    COLLIDER(cullable, tac_read_flag),
    COLLIDER(focus, tac_read_flag),
    COLLIDER(shell, tac_read_nested, .keys = tac_shell_keys),
    COLLIDER(shell_threshold, tac_read_checked),
    SPEC(parent, tac_read_role),
    SPEC(source, tac_read_role),
    SPEC(drive, tac_read_drive, TAC_WITHIN(TAC_MAX_SPEED)),
    SPEC(character, tac_read_character),
    SPEC(data, read_data),
    SPEC(repeat, tac_read_nested, .keys = tac_repeat_keys),
    TAC_NO_MORE_KEYS,
};

static bool check_kind(tac_fault *fault, const tac_entity_spec *entity) {
    bool attached = entity->parent != TAC_NONE;
    bool is_static = entity->collider.body == TAC_BODY_STATIC;
    if (entity->def.scenery && attached) {
        return tac_refuse_key(fault, "scenery", "must be static, so it cannot have a parent");
    }
    if (entity->def.scenery && !is_static) {
        return tac_refuse_key(fault, "scenery", "must be static; add \"body\": \"static\"");
    }
    if (drive_is_set(&entity->drive) && (attached || is_static)) {
        return tac_refuse_key(fault, "drive", "cannot move %s", attached ? "an attachment" : "a static body");
    }
    return true;
}

static bool is_within(tac_position position, double limit) {
    return fabs(position.x) <= limit && fabs(position.y) <= limit && fabs(position.z) <= limit;
}

bool tac_check_repeat(tac_fault *fault, const tac_repeat *repeat, tac_position first, double reach, int most,
                      const char *things) {
    double copies = (double)repeat->count[0] * repeat->count[1] * repeat->count[2];
    if (copies > most) {
        return tac_refuse_key(fault, "repeat.count", "makes %.15g copies, past the limit of %d %s", copies,
                              most, things);
    }
    tac_position last = tac_repeat_position(repeat, first, repeat_count(repeat) - 1);
    return is_within(last, reach) ||
           tac_refuse_key(fault, "repeat",
                          "reaches [%.10g, %.10g, %.10g], past the limit of %.10g m on an axis", last.x,
                          last.y, last.z, reach);
}

static bool check_copies(tac_fault *fault, const tac_entity_spec *entity, double reach) {
    if (!tac_check_repeat(fault, &entity->repeat, entity->def.position, reach, TAC_MAX_ENTITIES, "entities"))
        return false;
    tac_copy last;
    tac_repeat_copy(entity, entity->def.name, copy_count(entity) - 1, &last);
    return strlen(last.name) <= TAC_MAX_NAME_SIZE ||
           tac_refuse_key(fault, "id", "with a copy's number, is past the limit of %d bytes",
                          TAC_MAX_NAME_SIZE);
}

bool tac_read_entity(tac_reading *reading, const json_t *value, const tac_key *key, void *field) {
    (void)key;
    tac_entity_spec *entity = field;
    tac_fault *fault = reading->fault;
    if (!tac_read_object(reading, value, ENTITY_KEYS, entity) || !tac_finish_character(fault, value, entity))
        return false;
    if (entity->parent != TAC_NONE)
        entity->collider.body = TAC_BODY_KINEMATIC; /* which decides the shapes it can have */
    if (!tac_check_collider(fault, &entity->collider) || !check_kind(fault, entity)) return false;

    double reach = entity->parent != TAC_NONE ? TAC_MAX_LOCAL_OFFSET : TAC_MAX_COORDINATE;
    if (!is_within(entity->def.position, reach)) {
        return tac_refuse_key(fault, "position", "must be within %.10g m of the parent on each axis", reach);
    }
    return !is_repeated(entity) || check_copies(fault, entity, reach);
}
