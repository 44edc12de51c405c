/* The game as a module, for `tactus serve --game`: who may join, and what a checkpoint must hold. */
#include "skimmer/state.h"

#include <string.h>

enum { DEFAULT_BOTS = 5, POOL_SIZE = 900 };

/* Rises when the layout of a record changes, so that an older checkpoint is refused and not misread. */
enum { STATE_VERSION = 1 };

static bool on_join(void *user, const tac_physics_tick *tick, const tac_join *join) {
    skimmer_game *game = user;
    if (tac_world_player_count(tick->world) + game->vessel_count >= SKIMMER_MAX_VESSELS) {
        tac_player_refuse(tick->world, "The course is full");
        return false;
    }
    vessel human = {
        .id = join->player, .kind = VESSEL_ACE, .team = game->joins % NEUTRAL_TEAM, .pilot = PILOT_HUMAN};
    kit_name(human.name, "Player", game->joins + 1);
    tac_position start = course_start(game->joins, &human.helm.yaw);
    if (!succeeds(game, vessel_spawn(game, human, start))) return false;
    game->joins++;
    succeeds(game, kit_face(game->world, human.id, human.helm.yaw));
    succeeds(game, kit_announce(game->world, kit_format("%s has joined", human.name).text));
    return true;
}

static void on_leave(void *user, const tac_physics_tick *tick, tac_id id) {
    vessel human;
    if (!vessel_read(user, id, &human)) return;
    succeeds(user, kit_announce(tick->world, kit_format("%s has left", human.name).text));
    succeeds(user, tac_entity_despawn(tick->world, id));
}

/* The pool follows it. All else is in the entities. */
typedef struct saved_state {
    uint64_t version, joins, vessel_count, prisms_made;
} saved_state;

static tac_status save(void *user, tac_saver *saver) {
    const skimmer_game *game = user;
    saved_state state = {STATE_VERSION, game->joins, game->vessel_count, game->prisms_made};
    tac_status status = tac_saver_write(saver, &state, sizeof state);
    return status == TAC_OK ? tac_saver_write(saver, game->prisms, POOL_SIZE * sizeof(prism)) : status;
}

static tac_status load(void *user, const void *data, size_t size) {
    skimmer_game *game = user;
    saved_state state = {0};
    if (size == sizeof state + POOL_SIZE * sizeof(prism)) memcpy(&state, data, sizeof state);
    if (state.version != STATE_VERSION)
        return tac_game_fail(TAC_ERR_ARGUMENT, "the state is from another version of skimmer");
    game->joins = (uint32_t)state.joins;
    game->vessel_count = (uint32_t)state.vessel_count;
    game->prisms_made = state.prisms_made;
    memcpy(game->prisms, (const char *)data + sizeof state, POOL_SIZE * sizeof(prism));
    return TAC_OK;
}

static tac_status create(tac_setup *setup) {
    uint32_t bots = DEFAULT_BOTS;
    tac_status status = kit_read_options(setup, &bots);
    if (status != TAC_OK) return status;
    skimmer_game *game = setup->state = game_allocate(POOL_SIZE);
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
    def.history = SKIMMER_HISTORY;
    def.bounds_policy = TAC_BOUNDS_CLAMP;
    def.bounds_min = (tac_position){-SKIMMER_HALF_WIDTH, 1.5, -SKIMMER_HALF_WIDTH};
    def.bounds_max = (tac_position){SKIMMER_HALF_WIDTH, SKIMMER_CEILING, SKIMMER_HALF_WIDTH};
    status = tac_setup_add_physics(setup, &def, &game->physics);
    if (status == TAC_OK) status = course_build(game);
    for (uint32_t i = 0; i < bots && status == TAC_OK; i++) status = bot_spawn(game);
    return status;
}

const tac_module skimmer_module = {.version = TAC_MODULE_VERSION,
                                   .tick_rate = SKIMMER_TICK_RATE,
                                   .name = "skimmer",
                                   .create = create,
                                   .destroy = game_free};
TAC_EXPORT_MODULE(skimmer_module)
