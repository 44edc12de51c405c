/** Characters: kinematic capsules that walk, climb, fall and jump. To everything else a character is an
 *  ordinary kinematic body, with ordinary events.
 *
 *  Up is against the world's gravity, or +Y without any. The mover never tilts the capsule.
 *
 *  Other commands work on a character like this:
 *  - tac_entity_set_velocity throws it. It keeps that velocity for this tick, and then returns to its walk as
 *    fast as its accelerations allow. Writing back the upward part as it was read changes nothing.
 *  - tac_entity_teleport keeps its walk and its velocity, and it finds its ground anew.
 *  - tac_physics_move_to takes it there through anything, as it does any kinematic body.
 *  - tac_physics_set_shape with a capsule keeps the feet of a grounded character where they are. Any other
 *    shape, or another body kind, makes it an ordinary entity.
 *
 *  The calls that take an id return TAC_ERR_UNKNOWN_ENTITY if it is not alive and, but for
 *  tac_character_set, TAC_ERR_WRONG_KIND if it is not a character. */
#ifndef TACTUS_CHARACTER_H
#define TACTUS_CHARACTER_H

#include <tactus/limits.h>
#include <tactus/physics.h>

/** limits.h has the ranges. */
typedef struct tac_character_def {
    size_t size;
    float step_height;   /**< The highest ledge that it walks onto, in metres. Default 0.35. */
    float max_slope;     /**< The steepest ground that it stands on, in radians. Default 0.8, about 46°. */
    float snap_distance; /**< It follows ground that drops by up to this many metres. Default 0.4. */

    float acceleration;     /**< How fast it takes up its walk on the ground, in m/s². Default 60. */
    float air_acceleration; /**< The same in the air. Default 15; with 0 it cannot steer there. */
    float max_fall_speed;   /**< In m/s. Default 55. */
    float jump_grace; /**< It can still jump this many seconds after walking off an edge. Default 0.1. */

    float mass;       /**< In kilograms: what it weighs on dynamic bodies, and hits them with. Default 80. */
    float push_force; /**< The most with which it pushes dynamic bodies, in newtons. Default 500. */

    bool turns_with_ground; /**< Whether a turning platform turns it too, about up. Default true. */
    uint8_t reserved[3];
} tac_character_def;

TAC_API void tac_character_def_init(tac_character_def *def, size_t size);

static inline tac_character_def tac_character_def_default(void) {
    tac_character_def def;
    tac_character_def_init(&def, sizeof def);
    return def;
}

/** Checks a definition without a world, so that content can be refused when it loads.
 *  @return TAC_OK, or TAC_ERR_ARGUMENT with the field's path at the start of tac_last_error(). */
TAC_API tac_status tac_character_def_check(const tac_character_def *def);

/** Makes an entity a character, which keeps its velocity, or changes the settings of one.
 *  @param def  NULL for the defaults; not kept
 *  @return TAC_ERR_WRONG_KIND unless it is a kinematic capsule that is neither a sensor nor an attachment. */
TAC_API tac_status tac_character_set(tac_physics *physics, tac_id id, const tac_character_def *def);

/** Makes a character an ordinary kinematic body that stands still. */
TAC_API tac_status tac_character_end(tac_physics *physics, tac_id id);

/** Sets the velocity at which it wants to go, relative to its ground, until the next such call.
 *  @param velocity  in m/s, along world axes; the part along up is ignored */
TAC_API tac_status tac_character_walk(tac_physics *physics, tac_id id, tac_vec3 velocity);

/** Makes it jump in the next step, if it is then on the ground or within its `jump_grace`. If it is not,
 *  nothing happens.
 *  @param speed  upwards and relative to its ground, in m/s; it rises speed² / (2 × gravity) */
TAC_API tac_status tac_character_jump(tac_physics *physics, tac_id id, float speed);

/** As of the last step. Unless it is grounded, the ground's fields are zero, with TAC_NO_FEATURE. */
typedef struct tac_character_state {
    tac_id ground;            /**< What it stands on. Nil for a wall of the world's bounds. */
    tac_vec3 ground_normal;   /**< A unit vector out of the ground. */
    tac_vec3 ground_velocity; /**< Of the point under its feet, in m/s. */
    tac_vec3 walk;            /**< As last given to tac_character_walk. */
    uint32_t ground_feature;  /**< The child or triangle, or else TAC_NO_FEATURE. */
    bool grounded;            /**< It stands on something no steeper than `max_slope`. */
    uint8_t reserved[7];
} tac_character_state;

/** Reads its footing.
 *  @param state_size  sizeof(tac_character_state) */
TAC_API tac_status tac_character_read(tac_physics *physics, tac_id id, tac_character_state *state,
                                      size_t state_size);

/** Reads back its settings.
 *  @param def  from tac_character_def_default(), which sets its size */
TAC_API tac_status tac_character_read_def(tac_physics *physics, tac_id id, tac_character_def *def);

/** Whether it would be clear of all that blocks it after tac_physics_set_shape with this capsule. Ask before
 *  it stands up from a crouch.
 *  @return TAC_ERR_ARGUMENT if the shape is not a capsule. */
TAC_API tac_status tac_character_has_room(tac_physics *physics, tac_id id, const tac_shape *capsule,
                                          bool *has_room);

#endif
