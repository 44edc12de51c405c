/** The plain game: hooks that see ticks, inputs and entities. Physics presents the same interface. */
#ifndef TACTUS_GAME_H
#define TACTUS_GAME_H

#include <tactus/world.h>

/** An exact span of time: `count` / `per_second` seconds. A tick at 20 Hz is {1, 20}; 3 ms is {3, 1000}. */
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
} tac_input;

/** Any hook may be NULL. */
typedef struct tac_game {
    size_t size;
    void *user; /**< Passed to each hook. */
    /** Called for each queued input, in order, before `on_tick`. */
    void (*on_input)(void *user, const tac_tick *tick, const tac_input *input);
    void (*on_tick)(void *user, const tac_tick *tick);
} tac_game;

static inline tac_game tac_game_default(void) {
    tac_game game = {sizeof(tac_game), NULL, NULL, NULL};
    return game;
}

/** Keeps a copy of `data` for the `on_input` of the next tick that begins. */
TAC_API tac_status tac_world_queue_input(tac_world *world, tac_id sender, const void *data, size_t size);

/** Runs one tick of a game, with no clock.
 *  @param game  NULL for a tick in which nothing happens
 *  @return TAC_OK, TAC_ERR_BUSY from a hook, or what tac_physics_run_tick returns if the game is physics. */
TAC_API tac_status tac_world_run_tick(tac_world *world, const tac_game *game, tac_duration elapsed);

#endif
