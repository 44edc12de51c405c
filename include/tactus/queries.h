/** Questions to physics. Each sees every earlier command, and brings forward any first sight that it needs.
 *  Those that name an entity return TAC_ERR_UNKNOWN_ENTITY if it is not alive. */
#ifndef TACTUS_QUERIES_H
#define TACTUS_QUERIES_H

#include <tactus/physics.h>

/** Reads back an entity's collider as it is now: its shape, the shell that is up, its filter and the rest.
 *  `arm_after` and `source_ticks` give the ticks that remain.
 *  @param collider  from tac_collider_def_default(), which sets its size */
TAC_API tac_status tac_physics_read_collider(tac_physics *physics, tac_id id, tac_collider_def *collider);

typedef struct tac_body_state {
    float mass;  /**< In kilograms; 0 unless the body is dynamic. */
    bool asleep; /**< Never true of a static or culled body. */
    bool culled;
    bool collides; /**< It is enabled (with its parent), past its spawn window and not culled. */
    uint8_t reserved[1];
} tac_body_state;

/** @param state_size  sizeof(tac_body_state) */
TAC_API tac_status tac_physics_read_body(tac_physics *physics, tac_id id, tac_body_state *state,
                                         size_t state_size);

typedef struct tac_overlap_query {
    size_t size;
    tac_position position;
    tac_quat rotation; /**< Default: the identity. */
    tac_shape shape;   /**< Required. */
    uint32_t mask;     /**< Finds entities whose group has one of these bits. Default: all. */
    bool sensors;      /**< Whether it finds sensors. Default true. */
    uint8_t reserved[3];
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
    tac_id parent; /**< Nil unless it is an attachment. */
    uint32_t tag;
    uint32_t part; /**< TAC_PART_SHELL if the shell was touched at all, or else TAC_PART_BODY. */
} tac_hit;

/** Lists the entities that a shape touches, in order of id. It meets shells exactly, and sees culled
 *  entities, but not those that are disabled or in their spawn window.
 *
 *  @param hits      room for `capacity` hits; if there are more, it gets those with the smallest ids
 *  @param hit_size  sizeof(tac_hit)
 *  @param count     receives how many there are, which may be more than `capacity` */
TAC_API tac_status tac_physics_overlap(tac_physics *physics, const tac_overlap_query *query, tac_hit *hits,
                                       size_t hit_size, size_t capacity, size_t *count);

typedef struct tac_distance {
    tac_position point_a, point_b; /**< The nearest point on each, or the deepest if they overlap. */
    tac_vec3 normal;               /**< A unit vector from `a` to `b`. */
    /** In metres. Negative if they overlap: the depth, or for a stella that of its deeper tetrahedron. */
    float distance;
} tac_distance;

/** Measures between the surfaces of two entities, shells included, whatever their filters, switches and
 *  thresholds.
 *  @param distance_size  sizeof(tac_distance) */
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
