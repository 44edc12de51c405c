/* Reads an entity, and refuses all that can be wrong with it alone. */
#include "scene/entity_keys.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "scene/cast.h"
#include "scene/drives.h"
#include "scene/json/piece.h"
#include "scene/limits.h"
#include "scene/repeat.h"

/* Ids */

const char *tac_name_of(tac_reading *reading, const json_t *value) {
    const char *name = tac_text_of(reading, value);
    if (!name || strlen(name) <= TAC_MAX_NAME_SIZE) return name;
    tac_refuse(reading->fault, "has %zu bytes, past the limit of %d", strlen(name), TAC_MAX_NAME_SIZE);
    return NULL;
}

static bool read_written_id(tac_reading *reading, const json_t *value, const char **name, tac_id *id) {
    *name = tac_name_of(reading, value);
    if (!*name) return false;
    if (**name == '\0') return tac_refuse(reading->fault, "must not be empty");
    *id = tac_id_of_text(*name);
    return !tac_id_is_nil(*id) || tac_refuse(reading->fault, "is the nil UUID, which no entity can have");
}

static bool read_own_id(tac_reading *reading, const json_t *value, const tac_key *key, void *field) {
    (void)key;
    tac_entity_def *def = field;
    return read_written_id(reading, value, &def->name, &def->id);
}

bool tac_read_role(tac_reading *reading, const json_t *value, const tac_key *key, void *field) {
    (void)key;
    const char *name = NULL;
    tac_id id = {0, 0};
    if (!read_written_id(reading, value, &name, &id)) return false;
    uint32_t *role = field;
    *role = tac_cast_add(reading->cast, id, name);
    return *role != TAC_NONE || tac_fault_out_of_memory(reading->fault);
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

/* Shapes and shells */

typedef struct shape_variant {
    const char *name;
    tac_shape_type type;
    const tac_key *keys;
} shape_variant;

#define SHAPE_KEYS(...) \
    ((const tac_key[]){{.name = "type", .read = tac_read_nothing}, __VA_ARGS__, TAC_NO_MORE_KEYS})
#define SIZE(field, reader) TAC_KEY(#field, tac_shape, field, reader, .required = true)

static const shape_variant SHAPES[] = {
    {"ball", TAC_SHAPE_BALL, SHAPE_KEYS(SIZE(radius, tac_read_checked))},
    {"capsule", TAC_SHAPE_CAPSULE,
     SHAPE_KEYS(SIZE(half_height, tac_read_checked), SIZE(radius, tac_read_checked))},
    {"cuboid", TAC_SHAPE_CUBOID, SHAPE_KEYS(SIZE(half_extents, tac_read_extents))},
    {.name = NULL},
};

bool tac_read_shape(tac_reading *reading, const json_t *value, const tac_key *key, void *field) {
    (void)key;
    const shape_variant *variant = tac_read_variant(reading, value, "type", TAC_WORDS(SHAPES));
    if (!variant) return false;
    ((tac_shape *)field)->type = variant->type;
    return tac_read_object(reading, value, variant->keys, field);
}

static const tac_keyword SHELL_TYPES[] = {
    {"octahedron", TAC_SHELL_OCTAHEDRON}, {"stella", TAC_SHELL_STELLA}, {.name = NULL}};

const tac_key tac_shell_keys[] = {
    TAC_KEY("type", tac_shell, type, tac_read_keyword, .keywords = SHELL_TYPES, .required = true),
    TAC_KEY("scale", tac_shell, scale, tac_read_checked),
    TAC_NO_MORE_KEYS,
};

bool tac_check_collider(tac_fault *fault, const tac_collider_def *collider) {
    tac_status status = tac_collider_def_check(collider);
    return status == TAC_OK || tac_refuse_as_library(fault, status);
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
        char *text = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(digits));
        if (!text || digits == DBL_DECIMAL_DIG) return text;
        json_t *read_back = json_loads(text, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
        bool exact = json_equal(value, read_back);
        json_decref(read_back);
        if (exact) return text;
        free(text);
    }
}

static bool keep_data(tac_reading *reading, const char *text, tac_span *data) {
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
    *data = (tac_span){bytes_append(&reading->script->texts, text, size), (uint32_t)size};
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

static const tac_keyword BODY_KINDS[] = {{"dynamic", TAC_BODY_DYNAMIC},
                                         {"kinematic", TAC_BODY_KINEMATIC},
                                         {"static", TAC_BODY_STATIC},
                                         {.name = NULL}};

static const tac_key REPEAT_KEYS[] = {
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
    COLLIDER(body, tac_read_keyword, .keywords = BODY_KINDS),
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
    SPEC(data, read_data),
    SPEC(repeat, tac_read_nested, .keys = REPEAT_KEYS),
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

static bool check_repeat(tac_fault *fault, const tac_entity_spec *entity, double reach) {
    const uint32_t *count = entity->repeat.count;
    double copies = (double)count[0] * count[1] * count[2];
    if (copies > TAC_MAX_ENTITIES) {
        return tac_refuse_key(fault, "repeat.count", "makes %.15g copies, past the limit of %d entities",
                              copies, TAC_MAX_ENTITIES);
    }
    tac_copy last;
    tac_repeat_copy(entity, entity->def.name, (uint32_t)copies - 1, &last);
    if (strlen(last.name) > TAC_MAX_NAME_SIZE) {
        return tac_refuse_key(fault, "id", "with a copy's number, is past the limit of %d bytes",
                              TAC_MAX_NAME_SIZE);
    }
    return is_within(last.position, reach) ||
           tac_refuse_key(fault, "repeat",
                          "reaches [%.10g, %.10g, %.10g], past the limit of %.10g m on an axis",
                          last.position.x, last.position.y, last.position.z, reach);
}

bool tac_read_entity(tac_reading *reading, const json_t *value, const tac_key *key, void *field) {
    (void)key;
    tac_entity_spec *entity = field;
    tac_fault *fault = reading->fault;
    if (!tac_read_object(reading, value, ENTITY_KEYS, entity)) return false;
    if (!tac_check_collider(fault, &entity->collider) || !check_kind(fault, entity)) return false;

    double reach = entity->parent != TAC_NONE ? TAC_MAX_LOCAL_OFFSET : TAC_MAX_COORDINATE;
    if (!is_within(entity->def.position, reach)) {
        return tac_refuse_key(fault, "position", "must be within %.10g m of the parent on each axis", reach);
    }
    return !is_repeated(entity) || check_repeat(fault, entity, reach);
}
