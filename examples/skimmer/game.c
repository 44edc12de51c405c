/* The game's life, and the hooks through which physics calls it. */
#include "skimmer/state.h"

#include <stdlib.h>

static void collider_for(void *user, const tac_entity *entity, tac_collider_def *collider) {
    uint32_t tag = tac_entity_tag(entity);
    if (tag_role(tag) == ROLE_PRISM) {
        prism_collider(user, tag, collider);
    } else {
        vessel_collider(user, entity, collider);
    }
}

static void on_input(void *user, const tac_physics_tick *tick, const tac_input *input) {
    tac_id id;
    vessel_score gain;
    if (!kit_news_read(tick->world, input, &id, &gain, sizeof gain)) {
        pilot_take_input(user, input);
    } else if (kit_is_ours(tick->world, id)) {
        vessel_credit(user, id, gain);
    }
}

static void on_tick(void *user, const tac_physics_tick *tick) {
    skimmer_game *game = user;
    game->tick = tick->number;
    prisms_grow(game);
    for (const tac_entity *entity = NULL; (entity = tac_world_next_entity(tick->world, entity));) {
        if (tag_role(tac_entity_tag(entity)) == ROLE_HULL) vessel_fly(game, tac_entity_id(entity));
        succeeds(game, kit_fade(tick->world, entity));
    }
}

/* Contacts are judged here rather than in the next on_tick, so that a shield pops in the frame of its hit. */
static void post_physics(void *user, const tac_physics_tick *tick) {
    skimmer_game *game = user;
    for (size_t i = 0; i < tick->event_count; i++) {
        const tac_event *event = tac_physics_event(tick->physics, i);
        if (event->kind == TAC_EVENT_START) contact_start(game, event);
    }
    vessel craft;
    for (const tac_entity *hull = NULL; (hull = next_vessel(game, hull, &craft));)
        contacts_give_energy(game, &craft);
    scores_show(game);
    if (game->served) kit_report("skimmer", &game->trouble);
}

tac_physics_def game_physics_def(skimmer_game *game, tac_physics_game *hooks) {
    *hooks = tac_physics_game_default();
    hooks->user = game;
    hooks->collider_for = collider_for;
    hooks->on_input = on_input;
    hooks->on_tick = on_tick;
    hooks->post_physics = post_physics;

    tac_physics_def def = tac_physics_def_default();
    def.game = hooks;
    def.lod_radius = SKIMMER_SIGHT;
    return def;
}

skimmer_game *game_allocate(uint32_t pool_size) {
    static const tac_vec3 dart[] = {
        {0, 0, -1.8F}, {-1.3F, 0, 0.9F}, {1.3F, 0, 0.9F}, {0, 0.45F, 0.6F}, {0, -0.25F, 0.6F}};
    skimmer_game *game = calloc(1, sizeof *game);
    if (!game) return NULL;
    game->pool_size = pool_size;
    game->prisms = calloc(pool_size, sizeof *game->prisms);
    if (game->prisms &&
        tac_geometry_create_hull(NULL, dart, sizeof dart / sizeof *dart, &game->dart) == TAC_OK)
        return game;
    game_free(game);
    return NULL;
}

void game_free(void *state) {
    skimmer_game *game = state;
    tac_geometry_release(game->dart);
    free(game->prisms);
    free(game);
}

tac_status skimmer_create(uint32_t pool_size, skimmer_game **created) {
    if (pool_size == 0 || pool_size > SKIMMER_MAX_POOL_SIZE) return TAC_ERR_ARGUMENT;
    skimmer_game *game = game_allocate(pool_size);
    if (!game) return TAC_ERR_MEMORY;
    for (uint32_t index = 0; index < pool_size; index++)
        game->prisms[index].id = skimmer_id(ROLE_PRISM, index);

    tac_physics_game hooks;
    tac_physics_def def = game_physics_def(game, &hooks);
    tac_status status = tac_world_create(NULL, &game->world);
    if (status == TAC_OK) status = tac_physics_create(game->world, &def, &game->physics);
    if (status != TAC_OK) {
        skimmer_destroy(game);
        return status;
    }
    *created = game;
    return TAC_OK;
}

void skimmer_destroy(skimmer_game *game) {
    tac_world_destroy(game->world);
    game_free(game);
}

tac_status skimmer_tick(skimmer_game *game) {
    game->trouble = TAC_OK;
    tac_status status = tac_physics_run_tick(game->physics, (tac_duration){1, SKIMMER_TICK_RATE});
    return status != TAC_OK ? status : game->trouble;
}

vessel_score skimmer_score(const skimmer_game *game, uint32_t pilot) {
    vessel record;
    return vessel_read(game, skimmer_id(ROLE_HULL, pilot), &record) ? record.score : (vessel_score){0};
}

tac_world *skimmer_world(const skimmer_game *game) {
    return game->world;
}

tac_physics *skimmer_physics(const skimmer_game *game) {
    return game->physics;
}
