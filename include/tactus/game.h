/** The plain game: hooks that see ticks, inputs and entities. Physics presents the same interface. */
#ifndef TACTUS_GAME_H
#define TACTUS_GAME_H

#include <tactus/world.h>

/** An exact span of time: `count` / `per_second` seconds. A tick at 20 Hz is {1, 20}; 3 ms is {3, 1000}.
 *  Final. */
typedef struct tac_duration {
    uint32_t count, per_second;
} tac_duration;

/** What a hook is told. Valid during the call. */
typedef struct tac_tick {
    tac_world *world;
    uint64_t number; /**< Counts from 1. */
    tac_duration elapsed;
} tac_tick;

/** Bytes from a player. Valid during the call. */
typedef struct tac_input {
    tac_id sender;
    const void *data; /**< Aligned for any type. */
    size_t size;
    /** How many ticks behind the world the sender's screen was: what a query takes as `ago`. */
    float ago;
    uint32_t reserved;
} tac_input;

/** Someone who asks to play. Valid during the call. */
typedef struct tac_join {
    /** The sender of their inputs. They see from the entity with this id, whenever there is one. */
    tac_id player;
    const char *token; /**< What they presented, as UTF-8 text; may be empty. */
} tac_join;

/** The most that a player may learn of an entity. */
typedef uint32_t tac_visibility;
enum { TAC_VISIBLE, TAC_VISIBLE_WITHOUT_DATA, TAC_HIDDEN };

/** Takes a game's own state into a snapshot: see snapshot.h. */
typedef struct tac_saver tac_saver;

/** Any hook may be NULL. Joins, inputs and leaves come in the order in which they were queued, before
 *  `on_tick`. */
typedef struct tac_game {
    size_t size;
    void *user; /**< Passed to each hook. */
    void (*on_input)(void *user, const tac_tick *tick, const tac_input *input);
    void (*on_tick)(void *user, const tac_tick *tick);
    /** Returns false to refuse; tac_player_refuse gives a reason. Without this hook everyone is admitted. */
    bool (*on_join)(void *user, const tac_tick *tick, const tac_join *join);
    void (*on_leave)(void *user, const tac_tick *tick, tac_id player);
    /** Asked after each tick, of the entities near each player, and with a nil `player` for watchers who are
     *  not operators. It may only read. */
    tac_visibility (*visibility)(void *user, tac_id player, const tac_entity *entity);
    /** Gives tac_saver_write all that the game keeps outside its entities. It may only read the world. */
    tac_status (*save)(void *user, tac_saver *saver);
    /** Takes back what `save` wrote, before the world changes. An error refuses the restore, so change
     *  nothing before the bytes have proved sound. */
    tac_status (*load)(void *user, const void *data, size_t size);
} tac_game;

TAC_API void tac_game_init(tac_game *game, size_t size);

static inline tac_game tac_game_default(void) {
    tac_game game;
    tac_game_init(&game, sizeof game);
    return game;
}

/** Keeps a copy of at most TAC_MAX_DATA_SIZE bytes for the `on_input` of the next tick that begins. If
 *  `sender` is a proxy, the hook that gets it is that of its owner's region. */
TAC_API tac_status tac_world_queue_input(tac_world *world, tac_id sender, const void *data, size_t size);

/** Runs one tick of a game, with no clock.
 *  @param game  NULL for a tick in which nothing happens
 *  @return TAC_OK; TAC_ERR_BUSY from a hook; the status given to tac_world_fail_tick; or what
 *          tac_physics_run_tick returns if the game is physics. */
TAC_API tac_status tac_world_run_tick(tac_world *world, const tac_game *game, tac_duration elapsed);

/** For a hook that meets an error: makes the running tick, or else the next, return `status` with `message`
 *  as the last error. That tick still runs to its end, and the world stays sound. Of several errors the first
 *  stands.
 *
 *  A loop stops at such a tick, and so does a node, but for TAC_ERR_ARGUMENT, which it logs as
 *  `game_mistake`.
 *  @param status   TAC_OK does nothing, so the result of any call can be passed on
 *  @param message  copied, and may be tac_last_error(); NULL for the text of the status */
TAC_API void tac_world_fail_tick(tac_world *world, tac_status status, const char *message);

/** For a `save` or `load` hook, or a module's `create`, that fails: makes a copy of `message` the last error.
 *  @param message  NULL for the text of the status
 *  @return `status` */
TAC_API tac_status tac_game_fail(tac_status status, const char *message);

#endif
