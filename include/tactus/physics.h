/** Physics attaches to a world, holds a game or none, and is a plain game itself.
 *
 *  A tick runs: inputs, the game's `on_tick`, first sight of new entities, the fixed steps, `post_physics`.
 *  Commands and queries work between ticks and in any hook but `collider_for`. */
#ifndef TACTUS_PHYSICS_H
#define TACTUS_PHYSICS_H

#include <tactus/collider.h>
#include <tactus/entity.h>
#include <tactus/game.h>
#include <tactus/workers.h>

typedef struct tac_physics tac_physics;

/** What a physics-aware hook is told. Valid during the call. */
typedef struct tac_physics_tick {
    tac_world *world;
    tac_physics *physics;
    uint64_t number; /**< Counts from 1. */
    tac_duration elapsed;
    size_t event_count; /**< Read them with tac_physics_event. */
} tac_physics_tick;

/** A physics-aware game. Any hook may be NULL. */
typedef struct tac_physics_game {
    size_t size;
    void *user; /**< Passed to each hook. */
    /** Called exactly once for each entity spawned without a collider, when physics first sees it. `collider`
     *  holds the defaults. The hook may read entities, but not command or query. */
    void (*collider_for)(void *user, const tac_entity *entity, tac_collider_def *collider);
    /** Called for each queued input, in order, before `on_tick`. */
    void (*on_input)(void *user, const tac_physics_tick *tick, const tac_input *input);
    /** Before the steps. It sees the events of the tick before. */
    void (*on_tick)(void *user, const tac_physics_tick *tick);
    /** After the steps. It sees this tick's events; what its commands cause belongs to the next tick. */
    void (*post_physics)(void *user, const tac_physics_tick *tick);

    /* These are as in tac_game. */
    bool (*on_join)(void *user, const tac_physics_tick *tick, const tac_join *join);
    void (*on_leave)(void *user, const tac_physics_tick *tick, tac_id player);
    tac_visibility (*visibility)(void *user, tac_id player, const tac_entity *entity);
    tac_status (*save)(void *user, tac_saver *saver);
    tac_status (*load)(void *user, const void *data, size_t size);
} tac_physics_game;

TAC_API void tac_physics_game_init(tac_physics_game *game, size_t size);

static inline tac_physics_game tac_physics_game_default(void) {
    tac_physics_game game;
    tac_physics_game_init(&game, sizeof game);
    return game;
}

/** What decides whether a ball touches a shell. */
typedef uint32_t tac_shell_gate;
enum {
    TAC_GATE_EXACT, /**< The sphere margin only rejects; an exact test decides. */
    TAC_GATE_MARGIN /**< The sphere margin decides within the shell's bounds. Fires early near edges. */
};

/** What happens at the edge of the world. The middle three judge the position of each moving body after each
 *  tick. */
typedef uint32_t tac_bounds_policy;
enum {
    TAC_BOUNDS_NONE,
    TAC_BOUNDS_DESPAWN, /**< With an event of kind TAC_EVENT_OUT_OF_BOUNDS. */
    TAC_BOUNDS_CLAMP,   /**< It is put back on the edge, and loses its outward velocity. */
    TAC_BOUNDS_WRAP,    /**< It is teleported to the opposite side. */
    TAC_BOUNDS_WALL /**< Solid walls, in every group, which make no events and which queries do not see. */
};

typedef struct tac_physics_def {
    size_t size;
    const tac_physics_game *game; /**< Copied. Give this, `plain_game` or neither. */
    const tac_game *plain_game;   /**< Copied. Its entities are balls of `default_radius`. */
    /** An instruction set by name: "scalar", "sse2", "neon", "avx2" or "avx512". By default the one in the
     *  environment variable TACTUS_SIMD, or else the widest that the processor has. All give the same bits.
     */
    const char *simd;
    tac_workers *workers; /**< To share the ticks with; not owned. By default they run on one thread. */
    /** At least TAC_MIN_SIZE apart on each axis, if there is a policy. */
    tac_position bounds_min, bounds_max;
    tac_bounds_policy bounds_policy; /**< Default: none. */
    tac_vec3 gravity;                /**< In m/s². Default (0, −9.81, 0). */
    uint32_t step_rate;              /**< Steps a second. Default 60. */
    uint32_t max_steps_per_tick; /**< More are dropped and counted. 0, the default, is one second's worth. */
    float default_radius;        /**< In metres, of an entity with no shape. Default 0.5. */
    /** Cullable entities are culled beyond 1.1 times this many metres from every focus, and restored within
     *  it. 0, the default, culls nothing. */
    float lod_radius;
    tac_shell_gate shell_gate; /**< Default: exact. */
    uint32_t history;          /**< Ticks that queries can look back: see queries.h. Default 0. */
    bool sleep;                /**< Whether bodies at rest fall asleep. Default true. */
    bool profile;              /**< Whether to time the stages of each tick: see stats.h. */
    uint8_t reserved[6];
} tac_physics_def;

TAC_API void tac_physics_def_init(tac_physics_def *def, size_t size);

static inline tac_physics_def tac_physics_def_default(void) {
    tac_physics_def def;
    tac_physics_def_init(&def, sizeof def);
    return def;
}

/** Gives a world physics. The world owns it, and frees it in tac_world_destroy. Entities that are already
 *  there count as new.
 *  @param def  NULL for the defaults; not kept
 *  @return TAC_OK, TAC_ERR_BUSY from a hook, or TAC_ERR_ARGUMENT if the world has physics already or the
 *          instruction set is not available. */
TAC_API tac_status tac_physics_create(tac_world *world, const tac_physics_def *def, tac_physics **physics);

/** The world that it belongs to. */
TAC_API tac_world *tac_physics_world(const tac_physics *physics);

/** The plain game that physics is, for tac_loop_create or tac_world_run_tick. Valid as long as `physics`. */
TAC_API const tac_game *tac_physics_as_game(const tac_physics *physics);

/** Runs one tick, with no clock. `elapsed` goes into an accumulator that is spent in whole steps.
 *  @return TAC_OK; TAC_ERR_BUSY from a hook; TAC_ERR_MEMORY, after which the world has failed; the status
 *          given to tac_world_fail_tick; or TAC_ERR_ARGUMENT if `collider_for` gave a bad collider, whose
 *          entity is then a disabled, static default ball. In the last two cases the tick has run. */
TAC_API tac_status tac_physics_run_tick(tac_physics *physics, tac_duration elapsed);

/** Spawns an entity with its collider, which `collider_for` is then not asked for.
 *  @param collider  NULL for the defaults; not kept
 *  @param id        receives the entity's id; may be NULL
 *  @return as tac_entity_spawn, or TAC_ERR_UNKNOWN_ENTITY or TAC_ERR_WRONG_KIND for a bad `parent`. */
TAC_API tac_status tac_physics_spawn(tac_physics *physics, const tac_entity_def *entity,
                                     const tac_collider_def *collider, tac_id *id);

/** Does now what the next tick or query would do first: sees new entities and sorts them into the broad
 *  phase. Call it after loading a level, to keep that work out of the first tick. */
TAC_API tac_status tac_physics_flush(tac_physics *physics);

/** A hash of all that steers the simulation, the world's entities included. It walks the whole world.
 *  Compare only hashes from one release. */
TAC_API uint64_t tac_physics_hash(const tac_physics *physics);

/** The instruction set that a definition's `simd` would select.
 *  @param wanted  a name, or NULL for the default
 *  @param name    receives a string that lasts for ever
 *  @return TAC_OK, or TAC_ERR_ARGUMENT if the name is unknown or this processor or build lacks it. */
TAC_API tac_status tac_simd_select(const char *wanted, const char **name);

#endif
