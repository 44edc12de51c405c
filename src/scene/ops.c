/* Reads an action, and refuses all that can be wrong with it alone. */
#include "scene/ops.h"

#include "scene/entity_keys.h"

static bool read_query_name(tac_reading *reading, const json_t *value, const tac_key *key, void *field) {
    (void)key;
    const char *name = tac_name_of(reading, value);
    if (!name) return false;
    uint32_t *offset = field;
    *offset = bytes_append_text(&reading->script->texts, name);
    return *offset != TAC_NONE || tac_fault_out_of_memory(reading->fault);
}

static bool read_optional_bits(tac_reading *reading, const json_t *value, const tac_key *key, void *field) {
    tac_optional_bits *optional = field;
    optional->given = true;
    return tac_read_whole(reading, value, key, &optional->bits);
}

static bool read_roles(tac_reading *reading, const json_t *value, const tac_key *key, void *field) {
    if (!json_is_array(value)) return tac_refuse_type(reading->fault, value, "a list of ids");
    tac_indices *roles = &reading->script->roles;
    size_t count = json_array_size(value);
    if (!TAC_RESERVE(TAC_HEAP, *roles, roles->count + count)) return tac_fault_out_of_memory(reading->fault);
    *(tac_span *)field = (tac_span){roles->count, (uint32_t)count};
    for (size_t i = 0; i < count; i++) {
        if (!tac_read_role(reading, json_array_get(value, i), key, TAC_PUSH(*roles))) {
            return tac_fault_in_item(reading->fault, i);
        }
    }
    return true;
}

static bool check_shape(tac_reading *reading, tac_full_action *action) {
    tac_collider_def collider = tac_collider_def_default();
    collider.shape = action->values.shape;
    return tac_check_collider(reading->fault, &collider);
}

/* On a cuboid that any scale fits. The real one is known only when the action is played. */
static bool check_shell(tac_reading *reading, tac_full_action *action) {
    tac_collider_def collider = tac_collider_def_default();
    collider.shape = tac_shape_cuboid(1, 1, 1);
    collider.shell = action->values.shell;
    return tac_check_collider(reading->fault, &collider);
}

static bool check_filter(tac_reading *reading, tac_full_action *action) {
    return action->values.group.given || action->values.mask.given ||
           tac_refuse(reading->fault, "set_filter needs \"group\", \"mask\" or both");
}

static bool check_two_entities(tac_reading *reading, tac_full_action *action) {
    return action->head.role != action->values.other ||
           tac_refuse_key(reading->fault, "b", "must be another entity than \"a\"");
}

#define REQUIRED(key, field, ...) TAC_KEY(key, tac_full_action, field, __VA_ARGS__, .required = true)
#define OPTIONAL(key, field, ...) TAC_KEY(key, tac_full_action, field, __VA_ARGS__)

#define TICK REQUIRED("tick", head.tick, tac_read_whole, TAC_BETWEEN(1, TAC_MAX_SCENE_TICKS))
#define KEYS(...) \
    ((const tac_key[]){TICK, {.name = "op", .read = tac_read_nothing}, __VA_ARGS__, TAC_NO_MORE_KEYS})

#define ENTITY REQUIRED("entity", values.entity, tac_read_entity)
#define ID REQUIRED("id", head.role, tac_read_role)
#define PAIR REQUIRED("a", head.role, tac_read_role), REQUIRED("b", values.other, tac_read_role)
#define NAME REQUIRED("name", values.name, read_query_name)
#define VELOCITY REQUIRED("value", values.velocity, tac_read_vec3, TAC_WITHIN(TAC_MAX_SPEED))
#define DRIVE REQUIRED("value", values.drive, tac_read_drive, TAC_WITHIN(TAC_MAX_SPEED), .nullable = true)
#define ENABLED REQUIRED("value", values.enabled, tac_read_flag)
#define TAG REQUIRED("value", values.tag, tac_read_whole, TAC_BETWEEN(0, UINT32_MAX))
#define BITS(field) OPTIONAL(#field, values.field, read_optional_bits, TAC_BETWEEN(0, UINT32_MAX))
#define SHAPE REQUIRED("shape", values.shape, tac_read_shape)
#define SHELL REQUIRED("shell", values.shell, tac_read_nested, .keys = tac_shell_keys)
#define PLACE(key) REQUIRED(key, values.position, tac_read_position, TAC_WITHIN(TAC_MAX_COORDINATE))
#define POSE PLACE("position"), OPTIONAL("rotation", values.rotation, tac_read_rotation)
#define DELAY(key) OPTIONAL(key, values.delay, tac_read_whole, TAC_BETWEEN(0, TAC_MAX_DELAY))
#define RADIUS OPTIONAL("radius", values.radius, tac_read_float, TAC_BETWEEN(0, TAC_MAX_SIZE / 2))
#define SENSORS OPTIONAL("sensors", values.sensors, tac_read_flag)
#define IGNORE OPTIONAL("ignore", values.ignore, read_roles)

const tac_op tac_ops[] = {
    [TAC_OP_SPAWN] = {"spawn", tac_play_spawn, KEYS(ENTITY), tac_cast_spawn},
    [TAC_OP_DESPAWN] = {"despawn", tac_play_despawn, KEYS(ID), NULL},
    {"wake", tac_play_wake, KEYS(ID), NULL},
    {"set_velocity", tac_play_set_velocity, KEYS(ID, VELOCITY), NULL},
    {"set_angular_velocity", tac_play_set_angular_velocity, KEYS(ID, VELOCITY), NULL},
    {"set_drive", tac_play_set_drive, KEYS(ID, DRIVE), NULL},
    {"set_enabled", tac_play_set_enabled, KEYS(ID, ENABLED), NULL},
    {"set_tag", tac_play_set_tag, KEYS(ID, TAG), NULL},
    {"set_filter", tac_play_set_filter, KEYS(ID, BITS(group), BITS(mask)), check_filter},
    {"set_shape", tac_play_set_shape, KEYS(ID, SHAPE), check_shape},
    {"teleport", tac_play_teleport, KEYS(ID, POSE), NULL},
    {"move_to", tac_play_move_to, KEYS(ID, POSE), NULL},
    {"raise_shell", tac_play_raise_shell, KEYS(ID, SHELL, DELAY("settle")), check_shell},
    {"drop_shell", tac_play_drop_shell, KEYS(ID, DELAY("grace")), NULL},
    {"overlap", tac_play_overlap, KEYS(NAME, SHAPE, POSE, BITS(mask), SENSORS, IGNORE), check_shape},
    {"margin", tac_play_margin, KEYS(NAME, ID, PLACE("point"), RADIUS), NULL},
    {"distance", tac_play_distance, KEYS(NAME, PAIR), check_two_entities},
    {.name = NULL},
};

bool tac_read_action(tac_reading *reading, const json_t *value, tac_full_action *action) {
    const tac_op *op = tac_read_variant(reading, value, "op", TAC_WORDS(tac_ops));
    if (!op) return false;
    action->head.op = (uint32_t)(op - tac_ops);
    return tac_read_object(reading, value, op->keys, action) && (!op->finish || op->finish(reading, action));
}
