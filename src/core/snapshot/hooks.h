/* The game's own state, which snapshots and rollback take and give back through its hooks. */
#pragma once

#include "core/world.h"

/* Whether the world is between ticks, and the game is one that it could run, or NULL. Fills in `taken`. */
tac_status tac_check_saving(const tac_world *world, const tac_game *game, tac_game *taken);

/* Appends what the game's `save` writes. */
tac_status tac_game_save(tac_world *world, const tac_game *game, tac_buffer *output);

/* `state` is aligned for any type. */
tac_status tac_game_load(tac_world *world, const tac_game *game, const tac_buffer *state);
