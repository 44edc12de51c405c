/* A world as one region of many, and what a game may ask about that. */
#include "core/newcomers.h"
#include "core/world.h"

/* An id has room for 62 bits of count. Each region counts in a part of its own. */
enum { REGION_COUNT_BITS = 48 };

void tac_world_share(tac_world *world, const tac_sharing *sharing) {
    world->sharing = sharing;
    world->store.shared = true;
}

const tac_sharing *tac_world_sharing(const tac_world *world) {
    return world->sharing;
}

bool tac_world_is_shared(const tac_world *world) {
    return world->sharing != NULL;
}

bool tac_entity_is_scenery(const tac_entity *entity) {
    return entity && entity->residence == TAC_RESIDENCE_SCENERY;
}

uint64_t tac_world_ticks_lived(const tac_world *world, const tac_entity *entity) {
    return world->sharing->ticks_lived(world->sharing->self, entity);
}

const tac_entity *tac_world_next_newcomer(const tac_world *world, uint32_t *cursor) {
    const tac_store *store = &world->store;
    while (*cursor < store->changed.count) {
        const tac_entity *entity = store_entity(store, store->changed.items[(*cursor)++]);
        if (entity_is_alive(entity) && entity->changes & (TAC_CHANGE_SPAWNED | TAC_CHANGE_COLLIDER))
            return entity;
    }
    return NULL;
}

void tac_world_diverge(tac_world *world) {
    world->ids_made = (uint64_t)(world->sharing->region + 1) << REGION_COUNT_BITS;
    world->store.spawn_count += world->sharing->region;
}

uint64_t tac_world_ids_made(const tac_world *world) {
    return world->ids_made;
}

bool tac_world_made_id(const tac_world *world, tac_id id, uint64_t since) {
    return tac_id_less(counted_id(since), id) && !tac_id_less(counted_id(world->ids_made), id);
}

bool tac_world_holds(const tac_world *world, tac_position position) {
    bool is_place = isfinite(position.x) && isfinite(position.y) && isfinite(position.z);
    return world && is_place && (!world->sharing || world->sharing->holds(world->sharing->self, position));
}
