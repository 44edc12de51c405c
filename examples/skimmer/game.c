/* The game's life, and the hooks through which physics calls it. */
#include "skimmer/state.h"

#include <stdlib.h>

static void collider_for(void *user, const tac_entity *entity, tac_collider_def *collider) {
    uint32_t tag = tac_entity_tag(entity);
    if (tag_role(tag) == ROLE_PRISM) {
        prism_collider(user, tag_index(tag), collider);
    } else {
        vessel_collider(tag, collider);
    }
}

static void on_input(void *user, const tac_physics_tick *tick, const tac_input *input) {
    (void)tick;
    vessel_take_input(user, input);
}

static void on_tick(void *user, const tac_physics_tick *tick) {
    skimmer_game *game = user;
    game->tick = tick->number;
    prisms_grow(game);
    for (uint32_t pilot = 0; pilot < game->vessel_count; pilot++) vessel_fly(game, pilot);
}

/* Contacts are judged here rather than in the next on_tick, so that a shield pops in the frame of its hit. */
static void post_physics(void *user, const tac_physics_tick *tick) {
    skimmer_game *game = user;
    for (size_t i = 0; i < tick->event_count; i++) {
        const tac_event *event = tac_physics_event(tick->physics, i);
        if (event->kind == TAC_EVENT_START) contact_start(game, event);
    }
    for (uint32_t pilot = 0; pilot < game->vessel_count; pilot++) contacts_give_energy(game, pilot);
}

static tac_status create_physics(skimmer_game *game) {
    tac_physics_game hooks = tac_physics_game_default();
    hooks.user = game;
    hooks.collider_for = collider_for;
    hooks.on_input = on_input;
    hooks.on_tick = on_tick;
    hooks.post_physics = post_physics;

    tac_physics_def def = tac_physics_def_default();
    def.game = &hooks;
    def.lod_radius = SKIMMER_SIGHT;
    return tac_physics_create(game->world, &def, &game->physics);
}

tac_status skimmer_create(uint32_t pool_size, skimmer_game **created) {
    if (pool_size == 0 || pool_size > TAC_MAX_ENTITIES - 2 * SKIMMER_MAX_VESSELS) return TAC_ERR_ARGUMENT;
    skimmer_game *game = calloc(1, sizeof *game);
    if (!game) return TAC_ERR_MEMORY;
    game->pool_size = pool_size;
    game->prisms = calloc(pool_size, sizeof *game->prisms);
    game->hits = calloc(pool_size, sizeof *game->hits);

    tac_status status = game->prisms && game->hits ? tac_world_create(NULL, &game->world) : TAC_ERR_MEMORY;
    if (status == TAC_OK) status = create_physics(game);
    if (status != TAC_OK) {
        skimmer_destroy(game);
        return status;
    }
    *created = game;
    return TAC_OK;
}

void skimmer_destroy(skimmer_game *game) {
    tac_world_destroy(game->world);
    free(game->prisms);
    free(game->hits);
    free(game);
}

tac_status skimmer_tick(skimmer_game *game) {
    game->trouble = TAC_OK;
    tac_status status = tac_physics_run_tick(game->physics, (tac_duration){1, SKIMMER_TICK_RATE});
    return status != TAC_OK ? status : game->trouble;
}

vessel_score skimmer_score(const skimmer_game *game, uint32_t pilot) {
    return pilot < game->vessel_count ? game->vessels[pilot].score : (vessel_score){0};
}

tac_world *skimmer_world(const skimmer_game *game) {
    return game->world;
}

tac_physics *skimmer_physics(const skimmer_game *game) {
    return game->physics;
}
