/* The functions of tactus/joints.h, the records that they submit, and carrying those out. */
#include "physics/joints/commands.h"

#include "physics/bodies/sight.h"
#include "physics/joints/definition.h"
#include "physics/joints/graph.h"
#include "physics/joints/state.h"
#include "support/error.h"
#include "support/float_mode.h"
#include "support/hash.h"
#include "support/sized.h"

static tac_status refuse(tac_id joint, tac_status status, const char *what) {
    return tac_fail(status, "joint %s %s", tac_id_format(joint).text, what);
}

static tac_status resolve(const tac_physics *physics, tac_id id, tac_joint **joint) {
    TAC_TRY(tac_physics_check_open(physics));
    *joint = tac_joints_find(physics, id);
    if (*joint) return TAC_OK;
    refuse(id, TAC_ERR_UNKNOWN_JOINT, "does not exist");
    return TAC_ERR_UNKNOWN_JOINT;
}

static tac_status resolve_side(tac_physics *physics, tac_id id, const tac_entity **entity) {
    uint32_t slot = TAC_NONE;
    TAC_TRY(tac_sight_resolve(physics, id, &slot));
    *entity = entity_at(physics, slot);
    if (!body_at(physics, slot)->attached) return TAC_OK;
    return tac_entity_refuse(*entity, TAC_ERR_WRONG_KIND, "is an attachment, which takes no joint");
}

/* Other regions hold a joint with its proxies, and its entities may have to come together. */
static void mark_for_neighbours(tac_physics *physics, const tac_joint_spec *spec) {
    for (int side = 0; side < 2 && physics->store->shared; side++) {
        tac_entity *entity = tac_store_find(physics->store, spec->entities[side]);
        if (entity_is_local(entity)) store_mark(physics->store, entity, TAC_CHANGE_COLLIDER);
    }
}

static tac_status add(tac_physics *physics, const tac_joint_def *def) {
    if (tac_joints_find(physics, def->id)) return refuse(def->id, TAC_ERR_DUPLICATE_ID, "exists already");
    const tac_entity *a = NULL, *b = NULL;
    TAC_TRY(resolve_side(physics, def->a, &a));
    TAC_TRY(resolve_side(physics, def->b, &b));
    tac_joint_spec spec;
    if (!tac_make_joint_spec(def, a, b, &spec)) return TAC_ERR_ARGUMENT;
    TAC_TRY(tac_joints_reserve(physics, 1));
    tac_joints_add(physics, &spec);
    mark_for_neighbours(physics, &spec);
    return TAC_OK;
}

static void take_change(tac_physics *physics, tac_joint *joint) {
    /* A winch that is switched off holds what it has reeled in. */
    if (joint_is_rod(&joint->spec)) joint->spec.length = tac_joint_measure(physics, joint).position;
    tac_joints_wake(physics, joint);
}

static tac_status set_motor(tac_physics *physics, tac_joint *joint, tac_joint_motor motor) {
    tac_joint_spec *spec = &joint->spec;
    if (!joint_takes_motor(spec->type)) {
        return refuse(spec->id, TAC_ERR_WRONG_KIND, "is fixed or a ball, and takes no motor");
    }
    bool stays_off = motor.max_force == 0 && spec->motor.max_force == 0;
    if (stays_off || (motor.speed == spec->motor.speed && motor.max_force == spec->motor.max_force))
        return TAC_OK;
    spec->motor = motor;
    take_change(physics, joint);
    return TAC_OK;
}

static tac_status set_limits(tac_physics *physics, tac_joint *joint, const tac_joint_order *order) {
    tac_joint_spec *spec = &joint->spec;
    if (spec->type == TAC_JOINT_FIXED) {
        return refuse(spec->id, TAC_ERR_WRONG_KIND, "is fixed, and takes no limits");
    }
    if (!tac_check_joint_limits(order->limits, spec->type)) return TAC_ERR_ARGUMENT;
    bool same_ends = order->limits.low == spec->limits.low && order->limits.high == spec->limits.high;
    if (same_ends && order->limited == spec->limited) return TAC_OK;
    spec->limits = order->limits;
    spec->limited = order->limited;
    joint->impulses.limit = 0;
    take_change(physics, joint);
    return TAC_OK;
}

tac_status tac_joints_apply(tac_physics *physics, tac_entity *entity, const tac_command *command) {
    (void)entity; /* the record names both */
    if (command->kind == TAC_COMMAND_ADD_JOINT) return add(physics, command->payload);
    const tac_joint_order *order = command->payload;
    tac_joint *joint = NULL;
    TAC_TRY(resolve(physics, order->joint, &joint));
    if (command->kind != TAC_COMMAND_SET_JOINT_MOTOR) mark_for_neighbours(physics, &joint->spec);
    if (command->kind == TAC_COMMAND_SET_JOINT_MOTOR) return set_motor(physics, joint, order->motor);
    if (command->kind == TAC_COMMAND_SET_JOINT_LIMITS) return set_limits(physics, joint, order);
    tac_joints_remove(physics, joint);
    return TAC_OK;
}

/* A command goes to `b`, unless that is scenery, which takes none. */
static tac_status submit(tac_physics *physics, tac_id a, tac_id b, const tac_command *command) {
    tac_entity *entity = NULL;
    TAC_TRY(tac_world_resolve(physics->world, b, &entity));
    if (entity->residence == TAC_RESIDENCE_SCENERY) return tac_world_submit_to(physics->world, a, command);
    return tac_world_submit(physics->world, entity, command);
}

static tac_status submit_order(tac_physics *physics, uint32_t kind, const tac_joint_order *order) {
    tac_joint *joint = NULL;
    TAC_TRY(resolve(physics, order->joint, &joint));
    const tac_id *entities = joint->spec.entities;
    return submit(physics, entities[0], entities[1], &(tac_command){kind, order, sizeof *order});
}

/* A UUID of version 8. Its first half comes from the entities, so that two worlds make different ones. */
static tac_id unused_id(const tac_physics *physics, const tac_joint_def *def) {
    uint64_t mixed = hash_id(hash_id(TAC_HASH_SEED, def->a), def->b);
    tac_id id = {(mixed & ~UINT64_C(0xF000)) | 0x8000, UINT64_C(1) << 63 | physics->joints.ever_added};
    while (tac_joints_find(physics, id)) id.low++;
    return id;
}

tac_status tac_physics_add_joint(tac_physics *physics, const tac_joint_def *def, tac_id *id) {
    TAC_TRY(tac_physics_check_open(physics));
    tac_joint_def taken;
    if (!tac_check_joint_def(def, &taken)) return TAC_ERR_ARGUMENT;
    if (tac_id_is_nil(taken.id)) taken.id = unused_id(physics, &taken);
    TAC_TRY(submit(physics, taken.a, taken.b, &(tac_command){TAC_COMMAND_ADD_JOINT, &taken, sizeof taken}));
    if (id) *id = taken.id;
    return TAC_OK;
}

tac_status tac_physics_remove_joint(tac_physics *physics, tac_id joint) {
    return submit_order(physics, TAC_COMMAND_REMOVE_JOINT, &(tac_joint_order){.joint = joint});
}

tac_status tac_physics_set_joint_motor(tac_physics *physics, tac_id joint, tac_joint_motor motor) {
    if (!tac_check_joint_motor(motor)) return TAC_ERR_ARGUMENT;
    return submit_order(physics, TAC_COMMAND_SET_JOINT_MOTOR,
                        &(tac_joint_order){.joint = joint, .motor = motor});
}

tac_status tac_physics_set_joint_limits(tac_physics *physics, tac_id joint, const tac_joint_limits *limits) {
    tac_joint_order order = {.joint = joint, .limited = limits != NULL};
    if (limits) order.limits = *limits;
    return submit_order(physics, TAC_COMMAND_SET_JOINT_LIMITS, &order);
}

tac_status tac_physics_read_joint(tac_physics *physics, tac_id joint, tac_joint_state *state,
                                  size_t state_size) {
    if (!tac_check_given(state, "state")) return TAC_ERR_ARGUMENT;
    tac_joint *found = NULL;
    TAC_TRY(resolve(physics, joint, &found));
    tac_float_mode mode = tac_float_mode_enter();
    tac_joint_state measured = tac_joint_measure(physics, found);
    tac_float_mode_leave(mode);
    tac_sized_give(state, state_size, &measured, sizeof measured);
    return TAC_OK;
}
