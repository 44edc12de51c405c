/* Short ways to make, fill and tick a world without physics. Each fails the test on an error. */
#pragma once

#include "support/test.h"

#include <tactus/core.h>

static inline tac_world *new_world(void) {
    tac_world *world = NULL;
    EXPECT_OK(tac_world_create(NULL, &world));
    return world;
}

/* A nil id lets the world make one. */
static inline tac_id spawn_as(tac_world *world, tac_id id) {
    tac_entity_def def = tac_entity_def_default();
    def.id = id;
    EXPECT_OK(tac_entity_spawn(world, &def, &id));
    return id;
}

static inline tac_id spawn_any(tac_world *world) {
    return spawn_as(world, (tac_id){0, 0});
}

static inline void run_tick(tac_world *world, const tac_game *game) {
    EXPECT_OK(tac_world_run_tick(world, game, (tac_duration){1, 20}));
}
