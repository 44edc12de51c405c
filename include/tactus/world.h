/** A world: the entities, and the list of what changed in the last tick. It needs no physics.
 *
 *  Worlds are independent. Use each from one thread at a time. */
#ifndef TACTUS_WORLD_H
#define TACTUS_WORLD_H

#include <tactus/id.h>

typedef struct tac_world tac_world;

/** A view of one entity, read with the functions of entity.h. It stays valid, at the same address, while the
 *  entity lives and for as long as a change or an event names that life of it. */
typedef struct tac_entity tac_entity;

typedef struct tac_world_def {
    size_t size;
    tac_allocator allocator; /**< For the world and all that attaches to it. */
    /** Makes the id of an entity spawned without one. By default they are counted up from a fixed start. */
    tac_id (*new_id)(void *user);
    void *new_id_user;
} tac_world_def;

TAC_API void tac_world_def_init(tac_world_def *def, size_t size);

static inline tac_world_def tac_world_def_default(void) {
    tac_world_def def;
    tac_world_def_init(&def, sizeof def);
    return def;
}

/** Makes an empty world. Free it with tac_world_destroy.
 *  @param def    NULL for the defaults; not kept
 *  @param world  receives it, or NULL after an error */
TAC_API tac_status tac_world_create(const tac_world_def *def, tac_world **world);

/** Frees the world, its entities and its physics. NULL is allowed.
 *  @return TAC_OK, or TAC_ERR_BUSY from one of the world's hooks. */
TAC_API tac_status tac_world_destroy(tac_world *world);

/** How many entities are alive, proxies included. */
TAC_API size_t tac_world_entity_count(const tac_world *world);

/** How many ticks have finished. */
TAC_API uint64_t tac_world_tick_count(const tac_world *world);

/** Walks the living entities: returns the one after `previous`, the first for NULL, and NULL at the end.
 *  The order follows from the calls made so far, and from nothing else. You may despawn and spawn on the way;
 *  a new entity may or may not be met. It leaves out proxies, so in a cluster one region meets each entity.
 */
TAC_API const tac_entity *tac_world_next_entity(const tac_world *world, const tac_entity *previous);

/** The same walk over the proxies alone: see tac_entity_is_proxy. */
TAC_API const tac_entity *tac_world_next_proxy(const tac_world *world, const tac_entity *previous);

/** Whether a place is this world's to look after. A finite one is in exactly one region of a cluster, and
 *  always outside one. Ask before doing what must happen only once, such as a spawn on a timer. */
TAC_API bool tac_world_holds(const tac_world *world, tac_position position);

/** The bits of tac_change.what. */
enum {
    TAC_CHANGE_SPAWNED = 1 << 0,
    TAC_CHANGE_DESPAWNED = 1 << 1,
    TAC_CHANGE_MOTION = 1 << 2, /**< Its pose or velocity was written, by the game or by physics. */
    TAC_CHANGE_TAG = 1 << 3,
    TAC_CHANGE_DATA = 1 << 4,
    TAC_CHANGE_COLLIDER = 1 << 5,  /**< Its shape, shell, filter or any other field of its collider. */
    TAC_CHANGE_TELEPORTED = 1 << 6 /**< With TAC_CHANGE_MOTION: it did not travel to its new pose. */
};

typedef struct tac_change {
    const tac_entity *entity; /**< Readable even if despawned. A respawned id has a change for each life. */
    uint32_t what;
    uint32_t reserved;
} tac_change;

/** How many entities changed in the last finished tick, or between it and the one before. */
TAC_API size_t tac_world_change_count(const tac_world *world);

/** One of those changes, or NULL past the last. Valid until the next tick finishes. */
TAC_API const tac_change *tac_world_change(const tac_world *world, size_t index);

/** A hash of the tick count and of every entity. It walks the whole world. Compare only hashes from one
 *  release. */
TAC_API uint64_t tac_world_hash(const tac_world *world);

#endif
