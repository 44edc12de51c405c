/* One function describes each payload for writer and reader, and checks what the command's own call did. */
#include "physics/transfer/mail.h"

#include <float.h>
#include <string.h>
#include <tactus/limits.h>

#include "core/transfer.h"
#include "physics/bodies/collider.h"
#include "physics/characters/walker.h"
#include "physics/joints/commands.h"
#include "physics/joints/definition.h"
#include "physics/transfer/geometries.h"
#include "physics/transfer/record.h"
#include "support/error.h"

typedef union payload {
    bool flag;
    uint32_t word;
    float numbers[2];
    tac_vec3 vector;
    tac_filter_order filter;
    tac_pose_order pose;
    tac_shape shape;
    tac_shell_order shell;
    tac_push_order push;
    tac_joint_def joint;
    tac_joint_order joint_order;
    tac_character_def character;
} payload;

static void code_number(tac_codec *codec, float *number) {
    tac_code_float(codec, number, FLT_MAX, "mail");
}

static void code_ticks(tac_codec *codec, uint32_t *ticks) {
    tac_code_u32(codec, ticks);
    TAC_CODEC_CHECK(codec, tac_check_range(*ticks, 0, TAC_MAX_DELAY, "ticks"));
}

static void code_push(tac_codec *codec, tac_push_order *order) {
    tac_code_vec3(codec, &order->linear, TAC_MAX_IMPULSE, "push");
    tac_code_vec3(codec, &order->angular, TAC_MAX_IMPULSE, "torque");
    tac_code_position(codec, &order->point, TAC_MAX_COORDINATE, "point");
    tac_code_bool(codec, &order->at_point);
}

static void code_shape(tac_physics *physics, tac_codec *codec, tac_shape *shape) {
    tac_geometry_list known = {0};
    tac_code_shape(physics, codec, &known, shape);
    tac_geometry_list_release(&known, physics->allocator);
}

static void code_shell(tac_codec *codec, tac_shell_order *order) {
    tac_code_u32(codec, &order->shell.type);
    code_number(codec, &order->shell.scale);
    code_ticks(codec, &order->settle);
    TAC_CODEC_CHECK(codec, tac_check_shell(order->shell, vec3_splat(0)));
}

/* What a joint ignores may be anything, even not a number, so these are only checked afterwards. */
static void code_unchecked(tac_codec *codec, float *const *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, numbers[i], sizeof bits);
        tac_code_u32(codec, &bits);
        memcpy(numbers[i], &bits, sizeof bits);
    }
}

static void code_joint_def(tac_codec *codec, tac_joint_def *def) {
    def->size = sizeof *def;
    tac_code_id(codec, &def->id);
    tac_code_id(codec, &def->a);
    tac_code_id(codec, &def->b);
    tac_code_u32(codec, &def->type);
    tac_code_position(codec, &def->anchor, DBL_MAX, "anchor");
    tac_code_position(codec, &def->anchor_b, DBL_MAX, "anchor_b");
    float *numbers[] = {&def->axis.x,          &def->axis.y,           &def->axis.z,
                        &def->limits.low,      &def->limits.high,      &def->motor.speed,
                        &def->motor.max_force, &def->spring.frequency, &def->spring.damping_ratio,
                        &def->length,          &def->swing_limit,      &def->break_force,
                        &def->break_torque};
    code_unchecked(codec, numbers, TAC_COUNT_OF(numbers));
    tac_code_bool(codec, &def->limited);
    tac_codec_require(codec, !tac_id_is_nil(def->id), "joint.id: must not be nil");
    TAC_CODEC_CHECK(codec, tac_joint_def_check(def) == TAC_OK);
}

/* Its limits are checked against the joint's type, when it is carried out. */
static void code_joint_order(tac_codec *codec, tac_joint_order *order) {
    tac_code_id(codec, &order->joint);
    float *numbers[] = {&order->motor.speed, &order->motor.max_force, &order->limits.low,
                        &order->limits.high};
    code_unchecked(codec, numbers, TAC_COUNT_OF(numbers));
    tac_code_bool(codec, &order->limited);
    TAC_CODEC_CHECK(codec, tac_check_joint_motor(order->motor));
}

static void code_property(tac_codec *codec, uint32_t kind, float numbers[2]) {
    code_number(codec, &numbers[0]);
    if (kind == TAC_COMMAND_SET_MATERIAL || kind == TAC_COMMAND_SET_DAMPING) code_number(codec, &numbers[1]);
    if (kind == TAC_COMMAND_SET_MATERIAL) TAC_CODEC_CHECK(codec, tac_check_material(numbers[0], numbers[1]));
    if (kind == TAC_COMMAND_SET_DAMPING) TAC_CODEC_CHECK(codec, tac_check_damping(numbers[0], numbers[1]));
    if (kind == TAC_COMMAND_SET_GRAVITY_SCALE) TAC_CODEC_CHECK(codec, tac_check_gravity_scale(numbers[0]));
    if (kind == TAC_COMMAND_SET_IMPACT_SPEED) TAC_CODEC_CHECK(codec, tac_check_impact_speed(numbers[0]));
    if (kind == TAC_COMMAND_SET_DENSITY) TAC_CODEC_CHECK(codec, tac_check_density(numbers[0]));
}

static void code_payload(tac_physics *physics, tac_codec *codec, uint32_t kind, payload *value) {
    switch (kind) {
    case TAC_COMMAND_WAKE:
    case TAC_COMMAND_END_CHARACTER: break;
    case TAC_COMMAND_SET_ENABLED: tac_code_bool(codec, &value->flag); break;
    case TAC_COMMAND_SET_FILTER:
        tac_code_u32(codec, &value->filter.group);
        tac_code_u32(codec, &value->filter.mask);
        break;
    case TAC_COMMAND_MOVE_TO: tac_code_pose_order(codec, &value->pose); break;
    case TAC_COMMAND_SET_SHAPE: code_shape(physics, codec, &value->shape); break;
    case TAC_COMMAND_RAISE_SHELL: code_shell(codec, &value->shell); break;
    case TAC_COMMAND_DROP_SHELL: code_ticks(codec, &value->word); break;
    case TAC_COMMAND_APPLY_IMPULSE:
    case TAC_COMMAND_APPLY_FORCE: code_push(codec, &value->push); break;
    case TAC_COMMAND_SET_BODY_KIND:
        tac_code_u32(codec, &value->word);
        TAC_CODEC_CHECK(codec, tac_check_kind_for_shape(value->word, TAC_SHAPE_DEFAULT));
        break;
    case TAC_COMMAND_SET_MATERIAL:
    case TAC_COMMAND_SET_DAMPING:
    case TAC_COMMAND_SET_GRAVITY_SCALE:
    case TAC_COMMAND_SET_DENSITY:
    case TAC_COMMAND_SET_IMPACT_SPEED:
    case TAC_COMMAND_SET_MASS: code_property(codec, kind, value->numbers); break;
    case TAC_COMMAND_ADD_JOINT: code_joint_def(codec, &value->joint); break;
    case TAC_COMMAND_REMOVE_JOINT:
    case TAC_COMMAND_SET_JOINT_MOTOR:
    case TAC_COMMAND_SET_JOINT_LIMITS: code_joint_order(codec, &value->joint_order); break;
    case TAC_COMMAND_SET_CHARACTER: tac_code_character_def(codec, &value->character); break;
    case TAC_COMMAND_WALK: tac_code_vec3(codec, &value->vector, TAC_MAX_SPEED, "velocity"); break;
    case TAC_COMMAND_JUMP:
        code_number(codec, &value->numbers[0]);
        TAC_CODEC_CHECK(codec, tac_check_range(value->numbers[0], 0, TAC_MAX_SPEED, "speed"));
        break;
    default: tac_codec_require(codec, false, "mail: is of an unknown kind");
    }
}

void tac_mail_pack(void *self, tac_codec *writer, const tac_command *command) {
    payload value = {0};
    assert(command->size <= sizeof value);
    if (command->size) memcpy(&value, command->payload, command->size);
    code_payload(self, writer, command->kind, &value);
}

tac_status tac_mail_deliver(void *self, tac_entity *entity, uint32_t kind, tac_codec *reader) {
    payload value;
    memset(&value, 0, sizeof value);
    code_payload(self, reader, kind, &value);
    tac_codec_require(reader, reader->input.size == 0, "mail: has bytes after its command");
    tac_status status = reader->status;
    if (status == TAC_OK) status = tac_apply(self, entity, &(tac_command){kind, &value, sizeof value});
    if (kind == TAC_COMMAND_SET_SHAPE) tac_stock_trim(self);
    return status;
}

/* A shield that the game has popped must not be popped again while the mail is on its way. */
bool tac_mail_can_anticipate(const void *self, const tac_entity *proxy, uint32_t kind) {
    return kind == TAC_COMMAND_DROP_SHELL && body_has_shell(body_at(self, proxy->slot));
}
