/** What an entity is to physics. */
#ifndef TACTUS_COLLIDER_H
#define TACTUS_COLLIDER_H

#include <tactus/id.h>
#include <tactus/shape.h>
#include <tactus/shell.h>

typedef uint32_t tac_body_kind;
enum {
    TAC_BODY_DYNAMIC,   /**< Moved by gravity and contacts. */
    TAC_BODY_KINEMATIC, /**< Moves at its velocity; nothing pushes it. */
    TAC_BODY_STATIC     /**< Moves by teleport only. A velocity that it was spawned with is cleared. */
};

/** As `source_ticks`: the source is ignored for the entity's whole life. */
#define TAC_FOR_EVER UINT32_MAX

typedef struct tac_collider_def {
    size_t size;
    tac_shape shape; /**< Default: a ball of the world's `default_radius`. A mesh cannot be dynamic, and a
                        heightfield must be static. */

    tac_body_kind body; /**< Default: dynamic. */

    /** On a cuboid only. Default: none, with scale 3. */
    tac_shell shell;
    /** Spawned in tick n, the shell goes up at the start of tick n + shell_settle. Default 0: at once. */
    uint32_t shell_settle;
    /** This entity meets others' shells scaled by 1 − threshold. From −1 up to but not including 1. */
    float shell_threshold;

    float density;         /**< In kg/m³. Default 1000. */
    float friction;        /**< Default 0.5. A pair takes the geometric mean. */
    float restitution;     /**< From 0, the default, to 1. A pair takes the larger. */
    float linear_damping;  /**< Per second: slows the body by about exp(−damping × seconds). */
    float angular_damping; /**< The same for turning. */
    float gravity_scale;   /**< Default 1. */

    /** It gets an impact event when something solid hits it faster than this, in m/s, and than 5 cm/s. 0, the
     *  default, is never. */
    float impact_speed;

    /** A pair interacts when each one's group has a bit in the other's mask. Defaults: 1, and all bits. */
    uint32_t group, mask;

    /** The spawn window: spawned in tick n, it first touches in tick n + arm_after. */
    uint32_t arm_after;

    /** For how many ticks, counting that of its spawn, it ignores its source. Default TAC_FOR_EVER. */
    uint32_t source_ticks;
    /** An entity whose family this one does not touch, such as a rocket's shooter. It need not be alive. */
    tac_id source;

    /** Makes this an attachment: a kinematic sensor, whatever `body` and `sensor` say, that follows its
     *  parent. The pose that it was spawned with is in the parent's axes. The parent must be alive and not
     *  be an attachment itself. */
    tac_id parent;

    bool bullet; /**< A dynamic body that does not pass through moving solids, but for other bullets. */
    bool sensor; /**< Reports overlaps and pushes nothing. */
    bool lock_rotation; /**< A dynamic body that never turns. */
    bool enabled;       /**< Default true. A disabled entity touches nothing, but still moves. */
    bool events;        /**< Default true. If false, its pairs collide as usual and report nothing. */
    bool cullable;      /**< Frozen and untouchable while far from every focus: see `lod_radius`. */
    bool focus;         /**< Keeps cullable entities near its position alive, even while disabled. */
    uint8_t reserved[1];
} tac_collider_def;

TAC_API void tac_collider_def_init(tac_collider_def *def, size_t size);

static inline tac_collider_def tac_collider_def_default(void) {
    tac_collider_def def;
    tac_collider_def_init(&def, sizeof def);
    return def;
}

/** Checks all of a definition that does not depend on a world, so that content can be refused when it loads.
 *  @return TAC_OK, or TAC_ERR_ARGUMENT with the field's path at the start of tac_last_error(). */
TAC_API tac_status tac_collider_def_check(const tac_collider_def *def);

#endif
