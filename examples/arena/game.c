/* The game's life, and the hooks through which physics calls it. */
#include "arena/state.h"

#include <stdlib.h>

static void on_input(void *user, const tac_physics_tick *tick, const tac_input *input) {
    (void)tick;
    player_take_input(user, input);
}

static void on_tick(void *user, const tac_physics_tick *tick) {
    arena_game *game = user;
    game->tick = tick->number;
    for (uint32_t index = 0; index < game->player_count; index++) player_act(game, index);
    level_close_door(game);
}

/* Every rule about a touch has a player on one side. */
static void judge(arena_game *game, const tac_event *event, const tac_event_side *side) {
    if (side->tag != ARENA_PLAYER) return;
    uint32_t index = arena_index(side->id);
    const tac_event_side *other = tac_event_other_side(event, side);

    if (event->kind == TAC_EVENT_IMPACT && other->tag != ARENA_GRENADE)
        player_hurt(game, index, ARENA_COLLISION_DAMAGE * (event->speed - ARENA_SAFE_SPEED), HARM_COLLISION,
                    index);

    /* An earlier event of this tick may have used the other one up. */
    if (event->kind != TAC_EVENT_START || !tac_event_side_entity(game->world, other)) return;
    if (other->tag == ARENA_GRENADE) grenade_explode(game, arena_index(other->id));
    if (other->tag == ARENA_MEDKIT || other->tag == ARENA_GRENADE_BOX) pickup_take(game, index, other);
}

static void post_physics(void *user, const tac_physics_tick *tick) {
    arena_game *game = user;
    for (size_t i = 0; i < tick->event_count; i++) {
        const tac_event *event = tac_physics_event(tick->physics, i);
        judge(game, event, event->a);
        judge(game, event, event->b);
    }
    level_score_zone(game);
    /* Last, so that nothing that hit an old life hurts the new one. */
    for (uint32_t index = 0; index < game->player_count; index++) player_revive_if_dead(game, index);
}

static tac_status create_physics(arena_game *game) {
    tac_physics_game hooks = tac_physics_game_default();
    hooks.user = game;
    hooks.on_input = on_input;
    hooks.on_tick = on_tick;
    hooks.post_physics = post_physics;

    tac_physics_def def = tac_physics_def_default();
    def.game = &hooks;
    def.bounds_policy = TAC_BOUNDS_WALL;
    def.bounds_min = (tac_position){-ARENA_HALF_WIDTH, -10, -ARENA_HALF_WIDTH};
    def.bounds_max = (tac_position){ARENA_HALF_WIDTH, 100, ARENA_HALF_WIDTH};
    return tac_physics_create(game->world, &def, &game->physics);
}

tac_status arena_create(arena_game **created) {
    arena_game *game = calloc(1, sizeof *game);
    if (!game) return TAC_ERR_MEMORY;
    tac_status status = tac_world_create(NULL, &game->world);
    if (status == TAC_OK) status = create_physics(game);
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
    return index < game->player_count ? game->players[index].status : (arena_status){0};
}

tac_world *arena_world(const arena_game *game) {
    return game->world;
}

tac_physics *arena_physics(const arena_game *game) {
    return game->physics;
}
