/* The game's life, and the hooks through which physics calls it. */
#include "arena/state.h"

#include <stdlib.h>

static void on_input(void *user, const tac_physics_tick *tick, const tac_input *input) {
    tac_id id;
    news what;
    if (!kit_news_read(tick->world, input, &id, &what, sizeof what)) {
        player_take_input(user, input);
    } else if (kit_is_ours(tick->world, id)) {
        player_tell(user, id, what);
    }
}

/* In a cluster each entity is met by the one region that owns it. */
static void on_tick(void *user, const tac_physics_tick *tick) {
    for (const tac_entity *entity = NULL; (entity = tac_world_next_entity(tick->world, entity));) {
        uint32_t tag = tac_entity_tag(entity);
        if (tag == ARENA_PLAYER) player_act(user, tac_entity_id(entity));
        if (tag == ARENA_DOOR) level_close_door(user);
        if (tag == ARENA_GRENADE) grenade_explode(user, tac_entity_id(entity)); /* No fuse is left. */
        succeeds(user, kit_fade(tick->world, entity));
    }
}

/* Every rule about a touch has a player on one side. */
static void judge(arena_game *game, const tac_event *event, const tac_event_side *side) {
    if (side->tag != ARENA_PLAYER) return;
    const tac_event_side *other = tac_event_other_side(event, side);
    uint32_t role = role_of(other->tag);

    if (event->kind == TAC_EVENT_IMPACT && role != ARENA_GRENADE)
        player_hurt(game, side->id, ARENA_COLLISION_DAMAGE * (event->speed - ARENA_SAFE_SPEED),
                    HARM_COLLISION, side->id);

    /* An earlier event of this tick may have used the other one up. */
    if (event->kind != TAC_EVENT_START || !tac_event_side_entity(game->world, other)) return;
    if (role == ARENA_GRENADE) grenade_explode(game, other->id);
    if (role == ARENA_MEDKIT || role == ARENA_GRENADE_BOX) pickup_take(game, side->id, other);
    if (other->part == TAC_PART_SHELL) prism_pop(game, other->id, side->id);
}

static void post_physics(void *user, const tac_physics_tick *tick) {
    arena_game *game = user;
    for (size_t i = 0; i < tick->event_count; i++) {
        const tac_event *event = tac_physics_event(tick->physics, i);
        judge(game, event, event->a);
        judge(game, event, event->b);
    }
    level_score_zone(game);
    /* After those, so that nothing that hit an old life hurts the new one. */
    for (const tac_entity *entity = NULL; (entity = tac_world_next_entity(tick->world, entity));) {
        uint32_t role = role_of(tac_entity_tag(entity));
        if (role == ARENA_PLAYER) player_finish_tick(game, tac_entity_id(entity));
        if (role == ARENA_GRENADE) grenade_burn(game, entity);
    }
    scores_show(game, tick->number);
    if (game->served) kit_report("arena", &game->trouble);
}

tac_physics_def game_physics_def(arena_game *game, tac_physics_game *hooks) {
    *hooks = tac_physics_game_default();
    hooks->user = game;
    hooks->on_input = on_input;
    hooks->on_tick = on_tick;
    hooks->post_physics = post_physics;

    tac_physics_def def = tac_physics_def_default();
    def.game = hooks;
    def.history = ARENA_HISTORY;
    def.bounds_policy = TAC_BOUNDS_WALL;
    def.bounds_min = (tac_position){-ARENA_HALF_WIDTH, -10, -ARENA_HALF_WIDTH};
    def.bounds_max = (tac_position){ARENA_HALF_WIDTH, 100, ARENA_HALF_WIDTH};
    return def;
}

tac_status arena_create(arena_game **created) {
    arena_game *game = calloc(1, sizeof *game);
    if (!game) return TAC_ERR_MEMORY;
    tac_physics_game hooks;
    tac_physics_def def = game_physics_def(game, &hooks);
    tac_status status = tac_world_create(NULL, &game->world);
    if (status == TAC_OK) status = tac_physics_create(game->world, &def, &game->physics);
    if (status == TAC_OK) status = level_build(game);
    if (status != TAC_OK) {
        arena_destroy(game);
        return status;
    }
    *created = game;
    return TAC_OK;
}

void arena_destroy(arena_game *game) {
    tac_world_destroy(game->world);
    free(game);
}

tac_status arena_tick(arena_game *game) {
    game->trouble = TAC_OK;
    tac_status status = tac_physics_run_tick(game->physics, (tac_duration){1, ARENA_TICK_RATE});
    return status == TAC_OK ? game->trouble : status;
}

arena_status arena_status_of(const arena_game *game, uint32_t index) {
    player record;
    return player_read(game, arena_id(ARENA_PLAYER, index), &record) ? record.status : (arena_status){0};
}

tac_world *arena_world(const arena_game *game) {
    return game->world;
}

tac_physics *arena_physics(const arena_game *game) {
    return game->physics;
}
