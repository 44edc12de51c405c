/* A world's life and state, and walking what it holds. */
#include "core/world.h"

#include <inttypes.h>

#include "core/rollback/rollback.h"
#include "support/hash.h"
#include "support/sized.h"

const char *tac_version(void) {
    return TAC_VERSION;
}

tac_status tac_version_check(uint32_t major, uint32_t minor) {
    if (major == TAC_VERSION_MAJOR && minor <= TAC_VERSION_MINOR) return TAC_OK;
    return tac_fail(TAC_ERR_ARGUMENT,
                    "the program was built for Tactus %" PRIu32 ".%" PRIu32 ", and the library is %s", major,
                    minor, TAC_VERSION);
}

void tac_world_def_init(tac_world_def *def, size_t size) {
    tac_def_give(def, size, &(tac_world_def){0}, sizeof *def);
}

tac_status tac_world_create(const tac_world_def *def, tac_world **world) {
    if (!tac_check_given(world, "world")) return TAC_ERR_ARGUMENT;
    *world = NULL;
    tac_world_def taken = tac_world_def_default();
    if (def && !tac_def_take(&taken, sizeof taken, def, "def")) return TAC_ERR_ARGUMENT;

    tac_world *made = tac_allocate(&taken.allocator, sizeof *made);
    if (!made) return TAC_ERR_MEMORY;
    made->store.allocator = taken.allocator;
    made->new_id = taken.new_id;
    made->new_id_user = taken.new_id_user;
    *world = made;
    return TAC_OK;
}

tac_status tac_world_destroy(tac_world *world) {
    if (!world) return TAC_OK;
    if (world->ticking || world->sealed) return tac_fail(TAC_ERR_BUSY, "a hook cannot destroy its world");
    tac_allocator allocator = world->store.allocator;
    tac_rollback_destroy(world->rollback);
    if (world->simulation.self) world->simulation.destroy(world->simulation.self);
    tac_store_release(&world->store);
    tac_players_release(&world->players, &allocator);
    TAC_RELEASE(&allocator, world->outbox);
    tac_release(&allocator, world, sizeof *world);
    return TAC_OK;
}

tac_status tac_world_attach(tac_world *world, const tac_simulation *simulation) {
    if (world->ticking) return tac_fail(TAC_ERR_BUSY, "a hook cannot give its world physics");
    if (world->simulation.self) return tac_fail(TAC_ERR_ARGUMENT, "world: has physics already");
    if (!world->staged && tac_world_next_proxy(world, NULL))
        return tac_fail(TAC_ERR_ARGUMENT, "world: has proxies without physics");
    tac_rollback_forget(world->rollback);
    world->simulation = *simulation;
    return TAC_OK;
}

const tac_simulation *tac_world_simulation(const tac_world *world) {
    return &world->simulation;
}

bool tac_world_is_staged(const tac_world *world) {
    return world->staged;
}

tac_store *tac_world_store(tac_world *world) {
    return &world->store;
}

tac_status tac_world_check_open(const tac_world *world) {
    if (!tac_check_given(world, "world")) return TAC_ERR_ARGUMENT;
    if (world->failed) return tac_fail(TAC_ERR_FAILED, "%s", tac_status_text(TAC_ERR_FAILED));
    if (world->sealed)
        return tac_fail(
            TAC_ERR_BUSY,
            "collider_for, visibility, save and load may read entities, but not command or query");
    return TAC_OK;
}

void tac_world_seal(tac_world *world, bool sealed) {
    world->sealed = sealed;
}

void tac_world_report(tac_world *world, tac_status status) {
    if (world->reported != TAC_OK) return;
    world->reported = status;
    memcpy(world->report, tac_last_error(), sizeof world->report);
}

void tac_world_fail(tac_world *world) {
    world->failed = true;
    world->reported = TAC_OK; /* this outranks an earlier report */
    tac_world_report(world, TAC_ERR_MEMORY);
}

size_t tac_world_entity_count(const tac_world *world) {
    return world ? world->store.alive_count : 0;
}

uint64_t tac_world_tick_count(const tac_world *world) {
    return world ? world->tick_count : 0;
}

static const tac_entity *next_of_kind(const tac_world *world, const tac_entity *entity, bool proxy) {
    if (!world) return NULL;
    do {
        entity = tac_store_next(&world->store, entity);
    } while (entity && entity_is_proxy(entity) != proxy);
    return entity;
}

const tac_entity *tac_world_next_entity(const tac_world *world, const tac_entity *previous) {
    return next_of_kind(world, previous, false);
}

const tac_entity *tac_world_next_proxy(const tac_world *world, const tac_entity *previous) {
    return next_of_kind(world, previous, true);
}

size_t tac_world_change_count(const tac_world *world) {
    return world ? world->store.last_changes.count : 0;
}

const tac_change *tac_world_change(const tac_world *world, size_t index) {
    return index < tac_world_change_count(world) ? &world->store.last_changes.items[index] : NULL;
}

static uint64_t hash_entity(uint64_t hash, const tac_entity *entity) {
    hash = hash_id(hash, entity->id);
    hash = hash_quat(hash_position(hash, entity->position), entity->rotation);
    hash = hash_vec3(hash_vec3(hash, entity->velocity), entity->angular_velocity);
    hash = hash_word(hash_word(hash_word(hash, entity->tag), entity->incarnation), entity->residence);
    return entity->data ? hash_bytes(hash, entity->data->bytes, entity->data->size) : hash;
}

uint64_t tac_world_hash(const tac_world *world) {
    if (!world) return 0;
    uint64_t hash = hash_word(TAC_HASH_SEED, world->tick_count);
    for (const tac_entity *entity = NULL; (entity = tac_store_next(&world->store, entity));) {
        hash = hash_entity(hash, entity);
    }
    return hash;
}
