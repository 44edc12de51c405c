/* A player is a character, which meets the world, with two hitboxes, which meet shots. */
#include "arena/state.h"

static const float PLAYER_RADIUS = 0.4F, HEAD_RADIUS = 0.2F, BODY_RADIUS = 0.35F; /* In metres. */
static const float JUMP_SPEED = 5; /* In m/s: enough to get onto a crate. */

static tac_position standing_at(tac_position feet) {
    return (tac_position){feet.x, feet.y + ARENA_CENTRE_HEIGHT, feet.z};
}

static void begin_life(arena_status *status) {
    status->health = ARENA_FULL_HEALTH;
    status->grenades = 1;
}

/* With an empty mask it touches nothing, and only queries find it. */
static tac_status add_hitbox(arena_game *game, arena_role role, tac_shape shape, float height) {
    tac_entity_def entity = entity_for(role, game->player_count, (tac_position){0, height, 0});
    tac_collider_def collider = collider_with(TAC_BODY_KINEMATIC, shape, GROUP_HITBOXES);
    collider.parent = arena_id(ARENA_PLAYER, game->player_count);
    collider.mask = 0;
    return tac_physics_spawn(game->physics, &entity, &collider, NULL);
}

tac_status arena_add_player(arena_game *game, tac_position home) {
    if (game->player_count == ARENA_MAX_PLAYERS) return TAC_ERR_LIMIT;
    tac_entity_def entity = entity_for(ARENA_PLAYER, game->player_count, standing_at(home));
    tac_shape capsule = tac_shape_capsule(ARENA_CENTRE_HEIGHT - PLAYER_RADIUS, PLAYER_RADIUS);
    tac_collider_def collider = collider_with(TAC_BODY_KINEMATIC, capsule, GROUP_PLAYERS);
    collider.impact_speed = ARENA_SAFE_SPEED;
    tac_status status = tac_physics_spawn(game->physics, &entity, &collider, NULL);
    if (status != TAC_OK) return status;

    /* The body reaches from the feet to the chin. */
    tac_shape trunk = tac_shape_capsule(ARENA_CENTRE_HEIGHT - HEAD_RADIUS - BODY_RADIUS, BODY_RADIUS);
    status = tac_character_set(game->physics, entity.id, NULL);
    if (status == TAC_OK)
        status = add_hitbox(game, ARENA_HEAD, tac_shape_ball(HEAD_RADIUS), ARENA_EYE_HEIGHT);
    if (status == TAC_OK) status = add_hitbox(game, ARENA_BODY, trunk, -HEAD_RADIUS);
    if (status != TAC_OK) {
        tac_entity_despawn(game->world, entity.id);
        return status;
    }
    player *added = &game->players[game->player_count++];
    added->home = home;
    begin_life(&added->status);
    return TAC_OK;
}

tac_status arena_steer(arena_game *game, uint32_t index, arena_controls controls) {
    return tac_world_queue_input(game->world, arena_id(ARENA_PLAYER, index), &controls, sizeof controls);
}

static tac_vec3 walk_of(const arena_controls *controls) {
    return (tac_vec3){controls->walk_x, 0, controls->walk_z};
}

/* Inputs come from players, so nothing in one is trusted. */
void player_take_input(arena_game *game, const tac_input *input) {
    const arena_controls *controls = input->data;
    if (tac_entity_tag(tac_entity_find(game->world, input->sender)) != ARENA_PLAYER) return;
    if (input->size != sizeof *controls || !isfinite(magnitude(walk_of(controls)) + magnitude(controls->aim)))
        return;
    game->players[arena_index(input->sender)].controls = *controls;
}

void player_act(arena_game *game, uint32_t index) {
    player *actor = &game->players[index];
    tac_id id = arena_id(ARENA_PLAYER, index);
    uint32_t buttons = actor->controls.buttons;
    actor->controls.buttons &= ARENA_FIRE;

    tac_vec3 walk = walk_of(&actor->controls);
    float speed = ARENA_RUN_SPEED * fminf(magnitude(walk), 1);
    succeeds(game, tac_character_walk(game->physics, id, with_length(walk, speed)));
    if (buttons & ARENA_JUMP) succeeds(game, tac_character_jump(game->physics, id, JUMP_SPEED));

    if (actor->blast_tick == game->tick) grenade_explode(game, index);
    if (magnitude(actor->controls.aim) == 0) return;
    if (buttons & ARENA_FIRE) rifle_fire(game, index);
    if (buttons & ARENA_THROW) grenade_throw(game, index);
}

void player_hurt(arena_game *game, uint32_t index, float damage, arena_harm how, uint32_t by) {
    arena_status *victim = &game->players[index].status;
    if (victim->health <= 0 || damage <= 0) return;
    victim->health -= damage;
    victim->hurt_how = how;
    victim->hurt_by = by;
}

void player_revive_if_dead(arena_game *game, uint32_t index) {
    player *fallen = &game->players[index];
    if (fallen->status.health > 0) return;
    fallen->status.deaths++;
    if (fallen->status.hurt_by != index) game->players[fallen->status.hurt_by].status.kills++;
    begin_life(&fallen->status);

    tac_id id = arena_id(ARENA_PLAYER, index);
    succeeds(game, tac_entity_teleport(game->world, id, standing_at(fallen->home), NULL));
    succeeds(game, tac_entity_set_velocity(game->world, id, (tac_vec3){0, 0, 0}));
}
