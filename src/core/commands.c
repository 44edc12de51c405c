/* The one way in for commands, and core's own. */
#include <tactus/limits.h>

#include "core/world.h"

tac_status tac_entity_refuse(const tac_entity *entity, tac_status status, const char *what) {
    return tac_fail(status, "entity %s %s", tac_id_format(entity->id).text, what);
}

void tac_codec_blame(tac_codec *codec, tac_id id) {
    if (codec->status == TAC_ERR_ARGUMENT)
        tac_fail(TAC_ERR_ARGUMENT, "entity %s: %s", tac_id_format(id).text, tac_last_error());
}

tac_status tac_world_resolve(const tac_world *world, tac_id id, tac_entity **entity) {
    TAC_TRY(tac_world_check_open(world));
    *entity = tac_store_find(&world->store, id);
    if (*entity) return TAC_OK;
    tac_fail(TAC_ERR_UNKNOWN_ENTITY, "no living entity has the id %s", tac_id_format(id).text);
    return TAC_ERR_UNKNOWN_ENTITY;
}

tac_status tac_world_carry_out(tac_world *world, tac_entity *entity, const tac_command *command) {
    const tac_simulation *simulation = &world->simulation;
    return simulation->self ? simulation->apply(simulation->self, entity, command)
                            : tac_world_apply(world, entity, command);
}

tac_status tac_world_submit(tac_world *world, tac_entity *entity, const tac_command *command) {
    if (entity_is_proxy(entity)) return tac_outbox_add(world, entity, command);
    if (entity->residence == TAC_RESIDENCE_SCENERY) {
        return tac_entity_refuse(entity, TAC_ERR_WRONG_KIND, "is scenery, which never changes");
    }
    return tac_world_carry_out(world, entity, command);
}

tac_status tac_world_submit_to(tac_world *world, tac_id id, const tac_command *command) {
    tac_entity *entity = NULL;
    TAC_TRY(tac_world_resolve(world, id, &entity));
    return tac_world_submit(world, entity, command);
}

tac_status tac_world_apply(tac_world *world, tac_entity *entity, const tac_command *command) {
    tac_store *store = &world->store;
    uint32_t change = TAC_CHANGE_MOTION;
    switch (command->kind) {
    case TAC_COMMAND_DESPAWN: tac_store_remove(store, entity); return TAC_OK;
    case TAC_COMMAND_SET_DATA:
        return tac_store_set_data(store, entity, command->payload, command->size) ? TAC_OK : TAC_ERR_MEMORY;
    case TAC_COMMAND_TELEPORT: {
        const tac_pose_order *order = command->payload;
        entity->position = order->position;
        if (order->turns) entity->rotation = order->rotation;
        change |= TAC_CHANGE_TELEPORTED;
        break;
    }
    case TAC_COMMAND_SET_VELOCITY: entity->velocity = *(const tac_vec3 *)command->payload; break;
    case TAC_COMMAND_SET_ANGULAR_VELOCITY:
        entity->angular_velocity = *(const tac_vec3 *)command->payload;
        break;
    case TAC_COMMAND_SET_TAG:
        entity->tag = *(const uint32_t *)command->payload;
        change = TAC_CHANGE_TAG;
        break;
    default: return tac_entity_refuse(entity, TAC_ERR_WRONG_KIND, "has no physics");
    }
    store_mark(store, entity, change);
    return TAC_OK;
}

bool tac_check_pose_order(tac_position position, const tac_quat *rotation, tac_pose_order *order) {
    *order = (tac_pose_order){position, rotation ? *rotation : (tac_quat){0, 0, 0, 1}, rotation != NULL};
    return tac_check_position(position, TAC_MAX_COORDINATE, "position") &&
           tac_check_rotation(&order->rotation, "rotation");
}

bool tac_check_data(const void *data, size_t size) {
    if (size <= TAC_MAX_DATA_SIZE) return size == 0 || tac_check_given(data, "data");
    tac_fail(TAC_ERR_ARGUMENT, "data: must be at most %d bytes, not %zu", TAC_MAX_DATA_SIZE, size);
    return false;
}

tac_status tac_entity_despawn(tac_world *world, tac_id id) {
    return tac_world_submit_to(world, id, &(tac_command){.kind = TAC_COMMAND_DESPAWN});
}

tac_status tac_entity_teleport(tac_world *world, tac_id id, tac_position position, const tac_quat *rotation) {
    tac_pose_order order;
    if (!tac_check_pose_order(position, rotation, &order)) return TAC_ERR_ARGUMENT;
    return tac_world_submit_to(world, id, &(tac_command){TAC_COMMAND_TELEPORT, &order, sizeof order});
}

/* Gets from a caller's view back to the entity itself, if that is alive in this world. */
static tac_status resolve_view(const tac_world *world, const tac_entity *view, tac_entity **entity) {
    TAC_TRY(tac_world_check_open(world));
    if (!tac_check_given(view, "entity")) return TAC_ERR_ARGUMENT;
    if (view->slot >= world->store.slot_count || store_entity(&world->store, view->slot) != view ||
        !entity_is_alive(view)) {
        tac_entity_refuse(view, TAC_ERR_UNKNOWN_ENTITY, "is not alive in this world");
        return TAC_ERR_UNKNOWN_ENTITY;
    }
    *entity = store_entity(&world->store, view->slot);
    return TAC_OK;
}

static tac_status write_velocity(tac_world *world, const tac_entity *view, uint32_t kind, tac_vec3 value) {
    tac_entity *entity = NULL;
    TAC_TRY(resolve_view(world, view, &entity));
    const char *name = kind == TAC_COMMAND_SET_VELOCITY ? "velocity" : "angular_velocity";
    if (!tac_check_vec3(value, TAC_MAX_SPEED, name)) return TAC_ERR_ARGUMENT;
    return tac_world_submit(world, entity, &(tac_command){kind, &value, sizeof value});
}

tac_status tac_entity_write_velocity(tac_world *world, const tac_entity *entity, tac_vec3 velocity) {
    return write_velocity(world, entity, TAC_COMMAND_SET_VELOCITY, velocity);
}

tac_status tac_entity_write_angular_velocity(tac_world *world, const tac_entity *entity,
                                             tac_vec3 angular_velocity) {
    return write_velocity(world, entity, TAC_COMMAND_SET_ANGULAR_VELOCITY, angular_velocity);
}

tac_status tac_entity_set_velocity(tac_world *world, tac_id id, tac_vec3 velocity) {
    tac_entity *entity = NULL;
    TAC_TRY(tac_world_resolve(world, id, &entity));
    return tac_entity_write_velocity(world, entity, velocity);
}

tac_status tac_entity_set_angular_velocity(tac_world *world, tac_id id, tac_vec3 angular_velocity) {
    tac_entity *entity = NULL;
    TAC_TRY(tac_world_resolve(world, id, &entity));
    return tac_entity_write_angular_velocity(world, entity, angular_velocity);
}

tac_status tac_entity_set_tag(tac_world *world, tac_id id, uint32_t tag) {
    return tac_world_submit_to(world, id, &(tac_command){TAC_COMMAND_SET_TAG, &tag, sizeof tag});
}

tac_status tac_entity_set_data(tac_world *world, tac_id id, const void *data, size_t size) {
    if (!tac_check_data(data, size)) return TAC_ERR_ARGUMENT;
    return tac_world_submit_to(world, id, &(tac_command){TAC_COMMAND_SET_DATA, data, size});
}
