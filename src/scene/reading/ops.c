/* Reads an action, and refuses all that can be wrong with it alone. */
#include "scene/reading/ops.h"

#include <float.h>

#include "scene/reading/character_keys.h"
#include "scene/reading/joint_keys.h"
#include "scene/reading/op_keys.h"
#include "scene/shapes/shape_keys.h"

#define MAX_SPREAD 1.5708 /* Radians: a right angle, as people round it. */
#define MIN_DENSITY 0.001 /* TAC_MIN_DENSITY as a file has it: the float is a little more. */

/* Readers */

static bool read_query_name(tac_reading *reading, const json_t *value, const tac_key *key, void *field) {
    (void)key;
    const char *name = tac_name_of(reading, value);
    if (!name) return false;
    uint32_t *offset = field;
    *offset = chars_append_text(&reading->script->texts, name);
    return *offset != TAC_NONE || tac_fault_out_of_memory(reading->fault);
}

static bool read_optional_bits(tac_reading *reading, const json_t *value, const tac_key *key, void *field) {
    tac_optional_bits *optional = field;
    optional->given = true;
    return tac_read_whole(reading, value, key, &optional->bits);
}

static bool read_optional_flag(tac_reading *reading, const json_t *value, const tac_key *key, void *field) {
    tac_optional_flag *optional = field;
    optional->given = true;
    return tac_read_flag(reading, value, key, &optional->flag);
}

static bool read_direction(tac_reading *reading, const json_t *value, const tac_key *key, void *field) {
    const tac_vec3 *direction = field;
    if (!tac_read_extents(reading, value, key, field)) return false;
    return direction->x != 0 || direction->y != 0 || direction->z != 0 ||
           tac_refuse(reading->fault, "must not be zero");
}

static bool read_roles(tac_reading *reading, const json_t *value, const tac_key *key, void *field) {
    if (!json_is_array(value)) return tac_refuse_type(reading->fault, value, "a list of ids");
    tac_indices *roles = &reading->script->roles;
    size_t count = json_array_size(value);
    if (!TAC_RESERVE(TAC_HEAP, *roles, roles->count + count)) return tac_fault_out_of_memory(reading->fault);
    *(tac_excerpt *)field = (tac_excerpt){roles->count, (uint32_t)count};
    for (size_t i = 0; i < count; i++) {
        if (!tac_read_role(reading, json_array_get(value, i), key, TAC_PUSH(*roles))) {
            return tac_fault_in_item(reading->fault, i);
        }
    }
    return true;
}

/* Finishers */

static bool finish_spawn(tac_reading *reading, const json_t *value, tac_full_action *action) {
    (void)value;
    return tac_cast_spawn(reading, action);
}

/* On a static body, which can have any shape. The real one is known only when the action is played. */
static bool check_shape(tac_reading *reading, const json_t *value, tac_full_action *action) {
    (void)value;
    tac_collider_def collider = tac_collider_def_default();
    collider.body = TAC_BODY_STATIC;
    collider.shape = action->values.shape;
    return tac_check_collider(reading->fault, &collider);
}

static bool check_query_shape(tac_reading *reading, const json_t *value, tac_full_action *action) {
    tac_shape_type type = action->values.shape.type;
    if (type != TAC_SHAPE_MESH && type != TAC_SHAPE_HEIGHTFIELD) return check_shape(reading, value, action);
    return tac_refuse_key(reading->fault, "shape", "a query cannot use a mesh or a heightfield");
}

/* On a cuboid that any scale fits. */
static bool check_shell(tac_reading *reading, const json_t *value, tac_full_action *action) {
    (void)value;
    tac_collider_def collider = tac_collider_def_default();
    collider.shape = tac_shape_cuboid(1, 1, 1);
    collider.shell = action->values.shell;
    return tac_check_collider(reading->fault, &collider);
}

/* For an op that sets one or both of two fields of a collider. */
static bool finish_either(tac_reading *reading, const json_t *value, tac_full_action *action,
                          const char *first, const char *second) {
    action->values.has_first = tac_has_key(value, first);
    action->values.has_second = tac_has_key(value, second);
    if (action->values.has_first || action->values.has_second)
        return tac_check_collider(reading->fault, &action->values.entity.collider);
    return tac_refuse(reading->fault, "%s needs \"%s\", \"%s\" or both", tac_ops[action->head.op].name, first,
                      second);
}

static bool finish_filter(tac_reading *reading, const json_t *value, tac_full_action *action) {
    return finish_either(reading, value, action, "group", "mask");
}

static bool finish_material(tac_reading *reading, const json_t *value, tac_full_action *action) {
    return finish_either(reading, value, action, "friction", "restitution");
}

static bool finish_damping(tac_reading *reading, const json_t *value, tac_full_action *action) {
    return finish_either(reading, value, action, "linear_damping", "angular_damping");
}

static bool finish_push(tac_reading *reading, const json_t *value, tac_full_action *action) {
    (void)reading;
    action->values.has_point = tac_has_key(value, "point");
    return true;
}

static bool check_batch(tac_reading *reading, const json_t *value, tac_full_action *action) {
    (void)value;
    return tac_check_repeat(reading->fault, &action->values.repeat, action->values.position,
                            TAC_MAX_COORDINATE, TAC_MAX_BATCH_RAYS, "rays");
}

bool tac_finish_pair(tac_reading *reading, const json_t *value, tac_full_action *action) {
    (void)value;
    return action->head.role != action->values.other ||
           tac_refuse_key(reading->fault, "b", "must be another entity than \"a\"");
}

/* The table */

static const tac_keyword FINDS[] = {
    {"nearest", TAC_FIND_NEAREST}, {"all", TAC_FIND_ALL}, {"any", TAC_FIND_ANY}, {.name = NULL}};

#define KEYS(...) ((const tac_key[]){OP_KEYS(__VA_ARGS__)})

#define ENTITY REQUIRED("entity", values.entity, tac_read_entity)
#define ID REQUIRED("id", head.role, tac_read_role)
#define NAME REQUIRED("name", values.name, read_query_name)
#define VECTOR(limit) REQUIRED("value", values.vector, tac_read_vec3, TAC_WITHIN(limit))
#define VELOCITY VECTOR(TAC_MAX_SPEED)
/* TAC_MAX_IMPULSE as people write it. The float is a little less, and this rounds to it. */
#define PUSH VECTOR(1e12)
#define POINT OPTIONAL("point", values.position, tac_read_position, TAC_WITHIN(TAC_MAX_COORDINATE))
#define AMOUNT(key, least, most) REQUIRED(key, values.amount, tac_read_float, TAC_BETWEEN(least, most))
#define SETTING(field) OPTIONAL(#field, values.entity.collider.field, tac_read_checked)
#define FILTER(field) \
    OPTIONAL(#field, values.entity.collider.field, tac_read_whole, TAC_BETWEEN(0, UINT32_MAX))
#define BODY REQUIRED("value", values.entity.collider.body, tac_read_keyword, .keywords = tac_body_kinds)
#define CHARACTER REQUIRED("character", values.entity.character, tac_read_character)
#define DRIVE REQUIRED("value", values.drive, tac_read_drive, TAC_WITHIN(TAC_MAX_SPEED), .nullable = true)
#define ENABLED REQUIRED("value", values.enabled, tac_read_flag)
#define TAG REQUIRED("value", values.tag, tac_read_whole, TAC_BETWEEN(0, UINT32_MAX))
#define SHAPE REQUIRED("shape", values.shape, tac_read_shape)
#define SHELL REQUIRED("shell", values.shell, tac_read_nested, .keys = tac_shell_keys)
#define PLACE(key) REQUIRED(key, values.position, tac_read_position, TAC_WITHIN(TAC_MAX_COORDINATE))
#define ROTATION OPTIONAL("rotation", values.rotation, tac_read_rotation)
#define POSE PLACE("position"), ROTATION
#define DELAY(key) OPTIONAL(key, values.delay, tac_read_whole, TAC_BETWEEN(0, TAC_MAX_DELAY))
#define RADIUS OPTIONAL("radius", values.amount, tac_read_float, TAC_BETWEEN(0, TAC_MAX_SIZE / 2))
#define FIND OPTIONAL("find", values.find, tac_read_keyword, .keywords = FINDS)
#define RAY \
    PLACE("origin"), REQUIRED("direction", values.vector, read_direction), AMOUNT("max_distance", 0, FLT_MAX)
#define QUERY                                                                            \
    NAME, OPTIONAL("mask", values.mask, read_optional_bits, TAC_BETWEEN(0, UINT32_MAX)), \
        OPTIONAL("sensors", values.sensors, read_optional_flag),                         \
        OPTIONAL("ignore", values.ignore, read_roles),                                   \
        OPTIONAL("ago", values.ago, tac_read_float, TAC_BETWEEN(0, TAC_MAX_HISTORY))
#define BATCH                                                                          \
    OPTIONAL("repeat", values.repeat, tac_read_nested, .keys = tac_repeat_keys),       \
        OPTIONAL("spread", values.spread, tac_read_float, TAC_BETWEEN(0, MAX_SPREAD)), \
        OPTIONAL("seed", values.seed, tac_read_whole, TAC_BETWEEN(0, UINT32_MAX))

const tac_op tac_ops[] = {
    [TAC_OP_SPAWN] = {"spawn", tac_play_spawn, KEYS(ENTITY), finish_spawn},
    [TAC_OP_DESPAWN] = {"despawn", tac_play_despawn, KEYS(ID), NULL},
    {"wake", tac_play_wake, KEYS(ID), NULL},
    {"set_velocity", tac_play_set_velocity, KEYS(ID, VELOCITY), NULL},
    {"set_angular_velocity", tac_play_set_angular_velocity, KEYS(ID, VELOCITY), NULL},
    {"set_drive", tac_play_set_drive, KEYS(ID, DRIVE), NULL},
    {"set_enabled", tac_play_set_enabled, KEYS(ID, ENABLED), NULL},
    {"set_tag", tac_play_set_tag, KEYS(ID, TAG), NULL},
    {"set_filter", tac_play_set_filter, KEYS(ID, FILTER(group), FILTER(mask)), finish_filter},
    {"set_shape", tac_play_set_shape, KEYS(ID, SHAPE), check_shape},
    {"set_body", tac_play_set_body, KEYS(ID, BODY), NULL},
    {"set_material", tac_play_set_material, KEYS(ID, SETTING(friction), SETTING(restitution)),
     finish_material},
    {"set_damping", tac_play_set_damping, KEYS(ID, SETTING(linear_damping), SETTING(angular_damping)),
     finish_damping},
    {"set_mass", tac_play_set_mass, KEYS(ID, AMOUNT("value", FLT_MIN, FLT_MAX)), NULL},
    {"set_density", tac_play_set_density, KEYS(ID, AMOUNT("value", MIN_DENSITY, TAC_MAX_DENSITY)), NULL},
    {"set_gravity_scale", tac_play_set_gravity_scale,
     KEYS(ID, AMOUNT("value", -TAC_MAX_GRAVITY_SCALE, TAC_MAX_GRAVITY_SCALE)), NULL},
    {"set_gravity", tac_play_set_gravity, KEYS(VECTOR(TAC_MAX_GRAVITY)), NULL},
    {"impulse", tac_play_impulse, KEYS(ID, PUSH, POINT), finish_push},
    {"force", tac_play_force, KEYS(ID, PUSH, POINT), finish_push},
    {"torque_impulse", tac_play_torque_impulse, KEYS(ID, PUSH), NULL},
    {"torque", tac_play_torque, KEYS(ID, PUSH), NULL},
    {"teleport", tac_play_teleport, KEYS(ID, POSE), NULL},
    {"move_to", tac_play_move_to, KEYS(ID, POSE), NULL},
    {"raise_shell", tac_play_raise_shell, KEYS(ID, SHELL, DELAY("settle")), check_shell},
    {"drop_shell", tac_play_drop_shell, KEYS(ID, DELAY("grace")), NULL},
    {"add_joint", tac_play_add_joint, tac_add_joint_keys, tac_finish_add_joint},
    {"remove_joint", tac_play_remove_joint, tac_remove_joint_keys, NULL},
    {"set_motor", tac_play_set_motor, tac_set_motor_keys, tac_finish_joint_change},
    {"set_limits", tac_play_set_limits, tac_set_limits_keys, tac_finish_joint_change},
    {"set_character", tac_play_set_character, KEYS(ID, CHARACTER), NULL},
    {"walk", tac_play_walk, KEYS(ID, VELOCITY), NULL},
    {"jump", tac_play_jump, KEYS(ID, AMOUNT("speed", 0, TAC_MAX_SPEED)), NULL},
    {"raycast", tac_play_cast, KEYS(QUERY, RAY, FIND), NULL},
    {"shapecast", tac_play_cast, KEYS(QUERY, RAY, FIND, SHAPE, ROTATION), check_query_shape},
    {"raycasts", tac_play_raycasts, KEYS(QUERY, RAY, BATCH), check_batch},
    {"overlap", tac_play_overlap, KEYS(QUERY, FIND, SHAPE, POSE), check_query_shape},
    {"margin", tac_play_margin, KEYS(NAME, ID, PLACE("point"), RADIUS), NULL},
    {"distance", tac_play_distance, KEYS(NAME, PAIR), tac_finish_pair},
    {.name = NULL},
};

bool tac_read_action(tac_reading *reading, const json_t *value, tac_full_action *action) {
    const tac_op *op = tac_read_variant(reading, value, "op", TAC_WORDS(tac_ops));
    if (!op) return false;
    action->head.op = (uint32_t)(op - tac_ops);
    return tac_read_object(reading, value, op->keys, action) &&
           (!op->finish || op->finish(reading, value, action));
}
