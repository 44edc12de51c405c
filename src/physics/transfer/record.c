#include "physics/transfer/record.h"

#include <string.h>
#include <tactus/limits.h>

#include "physics/bodies/collider.h"
#include "physics/joints/definition.h"
#include "physics/transfer/geometries.h"
#include "support/error.h"

/* For a number whose own check follows, or that has no limit of its own. Its square is still a float. */
static const float LARGE = 1e18F;

/* Forces add up, and a far point multiplies them. */
static const float MAX_PUSH = 1e30F;

/* The limit of an anchor is along the world's axes, and it is kept along the body's. */
static const float MAX_ANCHOR = 2 * (float)TAC_MAX_LOCAL_OFFSET;

/* Bytes that the record of a touch or of a joint exceeds. */
enum { LEAST_ITEM_SIZE = 48 };

static void code_floats(tac_codec *codec, float *const *values, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++) tac_code_float(codec, values[i], LARGE, name);
}

static void code_flags(tac_codec *codec, bool *const *flags, size_t count) {
    for (size_t i = 0; i < count; i++) tac_code_bool(codec, flags[i]);
}

static void code_delay(tac_codec *codec, uint32_t *ticks, const char *name) {
    tac_code_u32(codec, ticks);
    TAC_CODEC_CHECK(codec, tac_check_range(*ticks, 0, TAC_MAX_DELAY, name));
}

void tac_code_shell(tac_codec *codec, tac_shell *shell, const tac_shape *shape) {
    tac_code_u32(codec, &shell->type);
    if (shell->type == TAC_SHELL_NONE) return;
    tac_code_float(codec, &shell->scale, TAC_MAX_SHELL_SCALE, "shell.scale");
    tac_codec_require(codec, shape->type == TAC_SHAPE_CUBOID, "shell: only a cuboid can have one");
    TAC_CODEC_CHECK(codec, tac_check_shell(*shell, shape->half_extents));
}

static void code_collider(tac_physics *physics, tac_codec *codec, tac_collider_def *def) {
    def->size = sizeof *def;
    tac_code_shape(physics, codec, &physics->transfer.geometries, &def->shape);
    tac_code_shell(codec, &def->shell, &def->shape);
    uint32_t *words[] = {&def->body, &def->group, &def->mask, &def->arm_after, &def->source_ticks};
    for (size_t i = 0; i < TAC_COUNT_OF(words); i++) tac_code_u32(codec, words[i]);
    tac_code_id(codec, &def->source);
    tac_code_id(codec, &def->parent);
    float *numbers[] = {&def->shell_threshold, &def->density,        &def->friction,
                        &def->restitution,     &def->linear_damping, &def->angular_damping,
                        &def->gravity_scale,   &def->impact_speed};
    code_floats(codec, numbers, TAC_COUNT_OF(numbers), "collider");
    bool *flags[] = {&def->bullet, &def->sensor,   &def->lock_rotation, &def->enabled,
                     &def->events, &def->cullable, &def->focus};
    code_flags(codec, flags, TAC_COUNT_OF(flags));
    if (codec_reads(codec)) TAC_CODEC_CHECK(codec, tac_collider_def_check(def) == TAC_OK);
}

static void code_attachment(tac_codec *codec, tac_body_record *record) {
    tac_codec_require(codec, record->collider.body == TAC_BODY_KINEMATIC && record->collider.sensor,
                      "parent: an attachment must be a kinematic sensor");
    tac_code_vec3(codec, &record->local_position, TAC_MAX_LOCAL_OFFSET, "local_position");
    tac_code_rotation(codec, &record->local_rotation, "local_rotation");
}

static void code_move(tac_codec *codec, tac_body_record *record) {
    tac_codec_require(codec, record->collider.body == TAC_BODY_KINEMATIC,
                      "move: only a kinematic body has one");
    double limit = tac_id_is_nil(record->collider.parent) ? TAC_MAX_COORDINATE : TAC_MAX_LOCAL_OFFSET;
    tac_code_position(codec, &record->target_position, limit, "move.position");
    tac_code_rotation(codec, &record->target_rotation, "move.rotation");
}

static void code_push(tac_codec *codec, tac_push *push) {
    tac_code_vec3(codec, &push->linear, MAX_PUSH, "force");
    tac_code_vec3(codec, &push->angular, MAX_PUSH, "torque");
}

static void code_normal(tac_codec *codec, tac_vec3 *normal, bool may_be_zero) {
    tac_code_vec3(codec, normal, LARGE, "character");
    tac_codec_require(codec,
                      fabsf(vec3_length(*normal) - 1) < 0.01F || (may_be_zero && vec3_is_zero(*normal)),
                      "character: a normal must be of unit length");
}

static void code_ground(tac_codec *codec, tac_ground *ground) {
    tac_code_id(codec, &ground->id);
    tac_code_u32(codec, &ground->feature);
    code_normal(codec, &ground->normal, false);
    code_normal(codec, &ground->slope, false);
    tac_code_vec3(codec, &ground->point, TAC_MAX_SIZE, "character.ground");
}

void tac_code_character_def(tac_codec *codec, tac_character_def *def) {
    def->size = sizeof *def;
    float *settings[] = {
        &def->step_height,      &def->max_slope,      &def->snap_distance, &def->acceleration,
        &def->air_acceleration, &def->max_fall_speed, &def->jump_grace,    &def->mass,
        &def->push_force};
    code_floats(codec, settings, TAC_COUNT_OF(settings), "character");
    tac_code_bool(codec, &def->turns_with_ground);
    TAC_CODEC_CHECK(codec, tac_character_def_check(def) == TAC_OK);
}

static void code_character(tac_codec *codec, tac_character *character, const tac_collider_def *collider) {
    tac_codec_require(codec,
                      collider->body == TAC_BODY_KINEMATIC && !collider->sensor &&
                          collider->shape.type == TAC_SHAPE_CAPSULE,
                      "character: must be a solid kinematic capsule");
    tac_code_character_def(codec, &character->def);
    code_flags(codec, (bool *[]){&character->grounded, &character->thrown}, 2);
    if (character->grounded) code_ground(codec, &character->ground);
    tac_code_vec3(codec, &character->walk, TAC_MAX_SPEED, "character.walk");
    tac_code_vec3(codec, &character->carried, TAC_MAX_IMPULSE, "character.carried");
    code_normal(codec, &character->steep_normal, true);
    tac_code_float(codec, &character->jump_speed, TAC_MAX_SPEED, "character.jump_speed");
    tac_code_float(codec, &character->grace_left, TAC_MAX_JUMP_GRACE, "character.grace_left");
}

static void code_touch(tac_codec *codec, tac_id id, tac_touch_record *touch) {
    touch->entity = id;
    tac_code_id(codec, &touch->other);
    tac_code_id(codec, &touch->other_parent);
    tac_code_u32(codec, &touch->other_tag);
    tac_code_u32(codec, &touch->other_incarnation);
    code_delay(codec, &touch->grace, "contact.grace");
    tac_code_u32(codec, &touch->cause);
    bool *flags[] = {&touch->touching,     &touch->open,     &touch->sensor,
                     &touch->reached_body, &touch->on_shell, &touch->on_other_shell};
    code_flags(codec, flags, TAC_COUNT_OF(flags));
    tac_codec_require(codec, !tac_id_is_nil(touch->other) && !tac_id_equal(touch->other, id),
                      "contact: must be with another entity");
    tac_codec_require(codec, touch->cause <= TAC_REASON_RESHAPED, "contact.cause: is not a reason");
    tac_codec_require(codec, touch->touching || !touch->open, "contact: is open, but does not touch");
}

/* By the checks of the definition that it could have come from. */
static bool check_joint(const tac_joint_spec *spec) {
    tac_joint_def def = tac_joint_def_default();
    def.a = spec->entities[0];
    def.b = spec->entities[1];
    def.type = spec->type;
    def.limits = spec->limits;
    def.limited = spec->limited;
    def.motor = spec->motor;
    def.spring = spec->spring;
    def.length = spec->length;
    def.swing_limit = spec->swing_limit == TAC_NO_JOINT_LIMIT ? 0 : spec->swing_limit;
    def.break_force = spec->break_force;
    def.break_torque = spec->break_torque;
    return tac_joint_def_check(&def) == TAC_OK;
}

void tac_code_joint(tac_codec *codec, tac_joint_spec *spec) {
    tac_code_id(codec, &spec->id);
    tac_code_u32(codec, &spec->type);
    for (int side = 0; side < 2; side++) {
        tac_code_id(codec, &spec->entities[side]);
        tac_code_vec3(codec, &spec->anchors[side], MAX_ANCHOR, "joint.anchor");
        tac_code_rotation(codec, &spec->frames[side], "joint.frame");
    }
    float *numbers[] = {&spec->spring.frequency, &spec->spring.damping_ratio, &spec->length,
                        &spec->swing_limit,      &spec->motor.speed,          &spec->motor.max_force,
                        &spec->break_force,      &spec->break_torque};
    code_floats(codec, numbers, TAC_COUNT_OF(numbers), "joint");
    tac_code_float(codec, &spec->angle, TAC_NO_JOINT_LIMIT, "joint.angle");
    tac_code_bool(codec, &spec->limited);
    if (spec->limited)
        code_floats(codec, (float *[]){&spec->limits.low, &spec->limits.high}, 2, "joint.limits");
    tac_codec_require(codec, !tac_id_is_nil(spec->id), "joint.id: must not be nil");
    TAC_CODEC_CHECK(codec, check_joint(spec));
}

static void code_joint(tac_codec *codec, tac_id id, tac_joint_spec *spec) {
    tac_code_joint(codec, spec);
    tac_codec_require(codec, tac_id_equal(spec->entities[0], id) || tac_id_equal(spec->entities[1], id),
                      "joint: is between other entities");
}

/* A writer codes the whole array. A reader adds zeroed items to it, and codes those. */
#define CODE_ITEMS(codec, id, array, code_item)                                                     \
    do {                                                                                            \
        uint32_t first = codec_reads(codec) ? (array).count : 0, count = (array).count - first;     \
        tac_code_count(codec, &count, LEAST_ITEM_SIZE);                                             \
        tac_codec_got_memory(codec, TAC_RESERVE((codec)->allocator, array, (size_t)first + count)); \
        for (uint32_t i = first; i < first + count && codec_is_sound(codec); i++) {                 \
            if (codec_reads(codec)) memset(TAC_PUSH(array), 0, sizeof *(array).items);              \
            code_item(codec, id, &(array).items[i]);                                                \
        }                                                                                           \
    } while (0)

void tac_code_body_alone(tac_physics *physics, tac_codec *codec, tac_body_record *record) {
    code_collider(physics, codec, &record->collider);
    tac_code_u32(codec, &record->rest_steps);
    if (!tac_id_is_nil(record->collider.parent)) code_attachment(codec, record);
    tac_code_shell(codec, &record->settling_shell, &record->collider.shape);
    if (record->settling_shell.type != TAC_SHELL_NONE) code_delay(codec, &record->settle_after, "settle");

    code_flags(codec, (bool *[]){&record->has_move, &record->has_force, &record->is_character}, 3);
    if (record->has_move) code_move(codec, record);
    if (record->has_force) {
        code_push(codec, &record->force);
        code_push(codec, &record->owed);
    }
    if (record->is_character) code_character(codec, &record->character, &record->collider);
}

void tac_code_body(tac_physics *physics, tac_codec *codec, tac_id id, tac_body_record *record) {
    tac_code_body_alone(physics, codec, record);
    CODE_ITEMS(codec, id, physics->transfer.touches, code_touch);
    CODE_ITEMS(codec, id, physics->transfer.joints, code_joint);
}
