/** Questions to physics. Each sees every earlier command, and brings forward any first sight that it needs.
 *  Those that name an entity return TAC_ERR_UNKNOWN_ENTITY if it is not alive.
 *
 *  After a tick or tac_physics_flush, and until the next change, any number of threads may ask at once. */
#ifndef TACTUS_QUERIES_H
#define TACTUS_QUERIES_H

#include <tactus/events.h>

/** Reads back an entity's collider as it is now: its shape, the shell that is up, its filter and the rest.
 *  `arm_after` and `source_ticks` give the ticks that remain. A shell that is still settling is left out.
 *  The shape is not a holder of its geometry.
 *  @param collider  from tac_collider_def_default(), which sets its size */
TAC_API tac_status tac_physics_read_collider(tac_physics *physics, tac_id id, tac_collider_def *collider);

typedef struct tac_body_state {
    float mass;              /**< In kilograms; 0 unless the body is dynamic. */
    tac_vec3 centre_of_mass; /**< In its own axes. A dynamic body's velocity is that of this point. */
    /** An attachment's pose in its parent's axes; otherwise zero and the identity. */
    tac_vec3 local_position;
    tac_quat local_rotation;
    bool asleep; /**< Never true of a static or culled body. */
    bool culled;
    bool collides; /**< It is enabled (with its parent), past its spawn window and not culled. */
    uint8_t reserved[1];
} tac_body_state;

/** Reads what physics knows of an entity beside its collider.
 *  @param state_size  sizeof(tac_body_state) */
TAC_API tac_status tac_physics_read_body(tac_physics *physics, tac_id id, tac_body_state *state,
                                         size_t state_size);

/** Which hits a query wants. */
typedef uint32_t tac_find;
enum {
    TAC_FIND_NEAREST, /**< One hit; of equally near ones, that of the smaller id. In an overlap all are
                         equally near. */
    TAC_FIND_ALL,     /**< One hit for each entity, in order of distance and then of id. */
    TAC_FIND_ANY /**< Only whether there is one, which is the quickest: the count is 0 or 1, and no hit is
                    written. */
};

typedef struct tac_overlap_query {
    size_t size;
    tac_position position;
    tac_quat rotation; /**< Default: the identity. */
    tac_shape shape;   /**< Required. Not a mesh or a heightfield. */
    tac_find find;     /**< Default: all. */
    uint32_t mask;     /**< Finds entities whose group has one of these bits. Default: all. */
    bool sensors;      /**< Whether it finds sensors. Default true. */
    uint8_t reserved[3];
    float ago; /**< Ticks to look back, up to the world's `history`, fractions too. Default 0: now. */
    const tac_id *ignore; /**< Entities to leave out, with their attachments. They need not be alive. */
    size_t ignore_count;
} tac_overlap_query;

TAC_API void tac_overlap_query_init(tac_overlap_query *query, size_t size);

static inline tac_overlap_query tac_overlap_query_default(void) {
    tac_overlap_query query;
    tac_overlap_query_init(&query, sizeof query);
    return query;
}

typedef struct tac_hit {
    tac_id id;
    float distance;     /**< How far the cast went, in metres. 0 in an overlap. */
    tac_vec3 normal;    /**< Of a cast: a unit vector out of what was hit. */
    tac_position point; /**< Of a cast: where they met. */
    tac_id parent;      /**< Nil unless it is an attachment. */
    uint32_t tag;
    tac_part part;    /**< The shell, if that was touched at all. */
    uint32_t feature; /**< The child or triangle, or else TAC_NO_FEATURE. */
    uint32_t reserved;
} tac_hit;

/** Finds the entities that a shape touches. Like the casts below, it meets shells exactly and sees culled
 *  entities, but not those that are disabled or in their spawn window.
 *
 *  With `ago`, it meets the poses, shapes, shells, groups and switches of that time, among the entities that
 *  lived then and still do. 1 is the end of the tick before the last finished one. More than the world's
 *  `history` is TAC_ERR_ARGUMENT.
 *
 *  @param hits      room for `capacity` hits; if there are more, it gets the first ones. With a
 *                   capacity of 0 it may be NULL, and the call only counts.
 *  @param hit_size  sizeof(tac_hit)
 *  @param count     receives how many there are, which may be more than `capacity` */
TAC_API tac_status tac_physics_overlap(tac_physics *physics, const tac_overlap_query *query, tac_hit *hits,
                                       size_t hit_size, size_t capacity, size_t *count);

/** Final. */
typedef struct tac_ray {
    tac_position origin;
    tac_vec3 direction; /**< Of any length but zero. */
    float max_distance; /**< In metres. */
} tac_ray;

typedef struct tac_cast_query {
    size_t size;
    tac_ray ray;
    tac_quat rotation; /**< Of the shape. Default: the identity. */
    tac_shape shape; /**< What is moved along the ray; not a mesh or a heightfield. By default nothing: a ray
                        cast. */
    tac_find find;   /**< Default: the nearest. */
    uint32_t mask;   /**< Finds entities whose group has one of these bits. Default: all. */
    bool sensors;    /**< Whether it finds sensors. Default false. */
    uint8_t reserved[3];
    float ago; /**< Ticks to look back, up to the world's `history`, fractions too. Default 0: now. */
    const tac_id *ignore; /**< Entities to leave out, with their attachments. They need not be alive. */
    size_t ignore_count;
} tac_cast_query;

TAC_API void tac_cast_query_init(tac_cast_query *query, size_t size);

static inline tac_cast_query tac_cast_query_default(void) {
    tac_cast_query query;
    tac_cast_query_init(&query, sizeof query);
    return query;
}

/** Casts a ray or a shape. One that starts inside something hits it at distance 0, at its origin, with the
 *  normal against its direction. Triangles are hit from the front only. The other arguments are as for an
 *  overlap. */
TAC_API tac_status tac_physics_cast(tac_physics *physics, const tac_cast_query *query, tac_hit *hits,
                                    size_t hit_size, size_t capacity, size_t *count);

/** Finds the nearest hit along each of many rays. If any ray is bad, none is cast. A few hundred rays or more
 *  are shared among the world's workers, if it has some and they are free.
 *  @param query  gives the shape and the filters for all; its `ray` and `find` are not used
 *  @param hits   one for each ray; a miss has the nil id */
TAC_API tac_status tac_physics_cast_batch(tac_physics *physics, const tac_cast_query *query,
                                          const tac_ray *rays, size_t count, tac_hit *hits, size_t hit_size);

typedef struct tac_distance {
    tac_position point_a, point_b; /**< The nearest point on each, or the deepest if they overlap. */
    tac_vec3 normal;               /**< A unit vector from `a` to `b`. */
    /** In metres. Negative if they overlap: the depth, or for a shape of several pieces that of the deepest.
     */
    float distance;
} tac_distance;

/** Measures between the surfaces of two entities, shells included, whatever their filters, switches and
 *  thresholds.
 *  @param distance_size  sizeof(tac_distance)
 *  @return TAC_ERR_WRONG_KIND if each is a mesh or a heightfield. */
TAC_API tac_status tac_physics_distance(tac_physics *physics, tac_id a, tac_id b, tac_distance *distance,
                                        size_t distance_size);

/* The functions of shell.h, for an entity and a point in the world.
 * They return TAC_ERR_NO_SHELL unless its shell is up. */
TAC_API tac_status tac_physics_point_margin(tac_physics *physics, tac_id id, tac_position point,
                                            float *margin);
TAC_API tac_status tac_physics_sphere_margin(tac_physics *physics, tac_id id, tac_position centre,
                                             float radius, float *margin);
TAC_API tac_status tac_physics_shell_contains(tac_physics *physics, tac_id id, tac_position point,
                                              bool *inside);

#endif
