/* Spawning: checking a definition, and finding the entity an id. */
#include <string.h>
#include <tactus/limits.h>

#include "core/world.h"
#include "support/sized.h"

void tac_entity_def_init(tac_entity_def *def, size_t size) {
    tac_def_give(def, size, &(tac_entity_def){.rotation.w = 1}, sizeof *def);
}

bool tac_check_name(const char *name) {
    if (!name || strnlen(name, TAC_MAX_NAME_SIZE + 1) <= TAC_MAX_NAME_SIZE) return true;
    tac_fail(TAC_ERR_ARGUMENT, "name: must be at most %d bytes", TAC_MAX_NAME_SIZE);
    return false;
}

bool tac_check_entity_def(const tac_entity_def *given, tac_entity_def *def) {
    *def = tac_entity_def_default();
    return TAC_DEF_TAKE(def, given, "entity") &&
           tac_check_position(def->position, TAC_MAX_COORDINATE, "position") &&
           tac_check_rotation(&def->rotation, "rotation") &&
           tac_check_vec3(def->velocity, TAC_MAX_SPEED, "velocity") &&
           tac_check_vec3(def->angular_velocity, TAC_MAX_SPEED, "angular_velocity") &&
           tac_check_name(def->name) && tac_check_data(def->data, def->data_size);
}

tac_status tac_world_check_room(const tac_world *world, uint32_t more) {
    if (more <= TAC_MAX_ENTITIES - world->store.alive_count) return TAC_OK;
    return tac_fail(TAC_ERR_LIMIT, "a world holds at most %d entities", TAC_MAX_ENTITIES);
}

tac_status tac_world_spawn(tac_world *world, const tac_entity_def *def, tac_entity **entity) {
    tac_store *store = &world->store;
    TAC_TRY(tac_world_check_room(world, 1));

    tac_entity_def identified = *def;
    uint64_t ids_made = world->ids_made;
    if (tac_id_is_nil(def->id) && world->new_id) {
        identified.id = world->new_id(world->new_id_user);
        if (tac_id_is_nil(identified.id)) return tac_fail(TAC_ERR_ARGUMENT, "new_id: returned the nil id");
    } else if (tac_id_is_nil(def->id)) {
        do {
            identified.id = counted_id(++ids_made);
        } while (tac_store_find(store, identified.id));
    }
    const tac_entity *twin = tac_store_find(store, identified.id);
    if (twin) return tac_entity_refuse(twin, TAC_ERR_DUPLICATE_ID, "is alive already");

    const tac_simulation *simulation = &world->simulation;
    if (simulation->self && !simulation->reserve(simulation->self, 1)) return TAC_ERR_MEMORY;
    *entity = tac_store_add(store, &identified);
    if (!*entity) return TAC_ERR_MEMORY;
    world->ids_made = ids_made;
    if (simulation->self) simulation->spawned(simulation->self, *entity);
    return TAC_OK;
}

tac_status tac_entity_spawn(tac_world *world, const tac_entity_def *def, tac_id *id) {
    TAC_TRY(tac_world_check_open(world));
    tac_entity_def taken;
    if (!tac_check_entity_def(def, &taken)) return TAC_ERR_ARGUMENT;
    tac_entity *entity = NULL;
    TAC_TRY(tac_world_spawn(world, &taken, &entity));
    if (id) *id = tac_entity_id(entity);
    return TAC_OK;
}
