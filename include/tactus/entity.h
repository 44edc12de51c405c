/** Spawning, reading and commanding entities.
 *
 *  A command takes effect at once. It returns TAC_ERR_UNKNOWN_ENTITY for an id that no living entity has, and
 *  TAC_ERR_WRONG_KIND for scenery, which never changes. */
#ifndef TACTUS_ENTITY_H
#define TACTUS_ENTITY_H

#include <tactus/world.h>

typedef struct tac_entity_def {
    size_t size;
    tac_id id; /**< Nil, the default, lets the world make one. */
    tac_position position;
    tac_quat rotation;         /**< Default: the identity. */
    tac_vec3 velocity;         /**< In m/s. */
    tac_vec3 angular_velocity; /**< In rad/s, about world axes. */
    uint32_t tag;              /**< A number of the game's own, which events carry. */
    bool scenery;              /**< It takes no command, and under physics it must be static. */
    uint8_t reserved[3];
    const char *name; /**< For people, or NULL; copied. Names need not be unique. */
    const void *data; /**< The game's own bytes; copied. */
    size_t data_size;
} tac_entity_def;

TAC_API void tac_entity_def_init(tac_entity_def *def, size_t size);

static inline tac_entity_def tac_entity_def_default(void) {
    tac_entity_def def;
    tac_entity_def_init(&def, sizeof def);
    return def;
}

/** Adds an entity. If the world has physics, it gets its collider at first sight.
 *  @param id  receives the entity's id; may be NULL
 *  @return TAC_OK, TAC_ERR_DUPLICATE_ID, or TAC_ERR_LIMIT past TAC_MAX_ENTITIES. */
TAC_API tac_status tac_entity_spawn(tac_world *world, const tac_entity_def *def, tac_id *id);

/** Removes an entity and its attachments. Its contacts stop, and its id is free at once. */
TAC_API tac_status tac_entity_despawn(tac_world *world, tac_id id);

/** The living entity with this id, or NULL. Takes constant time. */
TAC_API const tac_entity *tac_entity_find(const tac_world *world, tac_id id);

/* Readers. Given NULL they return zeros, and the identity rotation. Poses are in world axes, and units
 * are as in the definition. */
TAC_API tac_id tac_entity_id(const tac_entity *entity);
TAC_API tac_position tac_entity_position(const tac_entity *entity);
TAC_API tac_quat tac_entity_rotation(const tac_entity *entity);
TAC_API tac_vec3 tac_entity_velocity(const tac_entity *entity);
TAC_API tac_vec3 tac_entity_angular_velocity(const tac_entity *entity);
TAC_API uint32_t tac_entity_tag(const tac_entity *entity);
TAC_API bool tac_entity_is_alive(const tac_entity *entity);

/** Whether it stands in for an entity that another region of a cluster owns. A proxy is met and read like any
 *  other entity, a tick or two late, and a command on it goes to its owner. Always false outside a cluster.
 */
TAC_API bool tac_entity_is_proxy(const tac_entity *entity);

/** Tells the lives of one id apart: each spawn in a world gets another number, which is never 0. */
TAC_API uint32_t tac_entity_incarnation(const tac_entity *entity);

/** NULL if it has no name. Valid as long as the view. */
TAC_API const char *tac_entity_name(const tac_entity *entity);

/** The game's bytes, aligned for any type, or NULL if there are none. Valid until they are next set.
 *  @param size  receives their number; may be NULL */
TAC_API const void *tac_entity_data(const tac_entity *entity, size_t *size);

/** Puts an entity somewhere else, keeping its velocity. It touches nothing on the way, and it wakes.
 *  For an attachment the pose is in its parent's axes.
 *  @param rotation  NULL to keep the present one */
TAC_API tac_status tac_entity_teleport(tac_world *world, tac_id id, tac_position position,
                                       const tac_quat *rotation);

/** Sets the velocity for the coming steps, in m/s. One that is not zero wakes the body. Physics slows what is
 *  faster than 400 m/s to that speed.
 *  @return TAC_ERR_WRONG_KIND for a static body or an attachment, unless the velocity is zero. */
TAC_API tac_status tac_entity_set_velocity(tac_world *world, tac_id id, tac_vec3 velocity);

/** The same for turning, in rad/s about world axes. Physics slows all but balls to 45° a step, and a locked
 *  rotation stays still. */
TAC_API tac_status tac_entity_set_angular_velocity(tac_world *world, tac_id id, tac_vec3 angular_velocity);

/** The two commands above for an entity of `world` that is already in hand, with no look-up. */
TAC_API tac_status tac_entity_write_velocity(tac_world *world, const tac_entity *entity, tac_vec3 velocity);
TAC_API tac_status tac_entity_write_angular_velocity(tac_world *world, const tac_entity *entity,
                                                     tac_vec3 angular_velocity);

/** Changes the tag. Events that have been made keep the old one. */
TAC_API tac_status tac_entity_set_tag(tac_world *world, tac_id id, uint32_t tag);

/** Replaces the game's bytes with a copy of these, from 0 to TAC_MAX_DATA_SIZE of them. */
TAC_API tac_status tac_entity_set_data(tac_world *world, tac_id id, const void *data, size_t size);

#endif
