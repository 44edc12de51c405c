/* The game as a module, for `tactus serve --game`: who may join, and what a checkpoint must hold. */
#include "arena/state.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_BOTS = 4, HUMAN_COLOUR = 0x3fa9ff };

/* Rises when the layout of a record changes, so that an older checkpoint is refused and not misread. */
enum { STATE_VERSION = 1 };

static bool on_join(void *user, const tac_physics_tick *tick, const tac_join *join) {
    arena_game *game = user;
    if (tac_world_player_count(tick->world) + game->player_count >= ARENA_MAX_PLAYERS) {
        tac_player_refuse(tick->world, "The arena is full");
        return false;
    }
    player human = {.id = join->player, .colour = HUMAN_COLOUR, .kind = PLAYER_HUMAN};
    human.home = level_home(game->joins, &human.home_yaw);
    kit_name(human.name, "Player", game->joins + 1);
    if (!succeeds(game, player_spawn(game, human))) return false;
    game->joins++;
    succeeds(game, kit_announce(game->world, kit_format("%s has joined", human.name).text));
    return true;
}

static void on_leave(void *user, const tac_physics_tick *tick, tac_id id) {
    player human;
    if (!player_read(user, id, &human)) return;
    succeeds(user, kit_announce(tick->world, kit_format("%s has left", human.name).text));
    succeeds(user, tac_entity_despawn(tick->world, id));
}

/* All else is in the entities. */
static tac_status save(void *user, tac_saver *saver) {
    const arena_game *game = user;
    const uint32_t state[] = {STATE_VERSION, game->joins, game->player_count};
    return tac_saver_write(saver, state, sizeof state);
}

static tac_status load(void *user, const void *data, size_t size) {
    arena_game *game = user;
    uint32_t state[3] = {0};
    if (size == sizeof state) memcpy(state, data, size);
    if (state[0] != STATE_VERSION)
        return tac_game_fail(TAC_ERR_ARGUMENT, "the state is from another version of arena");
    game->joins = state[1];
    game->player_count = state[2];
    return TAC_OK;
}

static tac_status create(tac_setup *setup) {
    uint32_t bots = DEFAULT_BOTS;
    tac_status status = kit_read_options(setup, &bots);
    if (status != TAC_OK) return status;
    arena_game *game = setup->state = calloc(1, sizeof *game);
    if (!game) return tac_game_fail(TAC_ERR_MEMORY, "out of memory");
    game->world = setup->world;
    game->served = true;

    tac_physics_game hooks;
    tac_physics_def def = game_physics_def(game, &hooks);
    hooks.on_join = on_join;
    hooks.on_leave = on_leave;
    hooks.visibility = kit_hide_records;
    hooks.save = save;
    hooks.load = load;
    status = tac_setup_add_physics(setup, &def, &game->physics);
    if (status == TAC_OK) status = level_build(game);
    if (status == TAC_OK) status = arena_furnish(game);
    for (uint32_t i = 0; i < bots && status == TAC_OK; i++) status = arena_add_bot(game);
    return status;
}

const tac_module arena_module = {.version = TAC_MODULE_VERSION,
                                 .tick_rate = ARENA_TICK_RATE,
                                 .name = "arena",
                                 .create = create,
                                 .destroy = free};
TAC_EXPORT_MODULE(arena_module)
