/* A player is a character, which meets the world, with two hitboxes, which meet shots. */
#include "arena/state.h"

#include <string.h>

enum { SAFE_TICKS = 2 * ARENA_TICK_RATE }; /* Of a new life. They run only while the player does something. */

static const float PLAYER_RADIUS = 0.4F, HEAD_RADIUS = 0.2F, BODY_RADIUS = 0.35F; /* In metres. */
static const float JUMP_SPEED = 5; /* In m/s: enough to get onto a crate. */

static tac_position standing_at(tac_position feet) {
    return (tac_position){feet.x, feet.y + ARENA_CENTRE_HEIGHT, feet.z};
}

static void begin_life(arena_game *game, player *self) {
    if (self->kind == PLAYER_HUMAN) succeeds(game, kit_face(game->world, self->id, (float)self->home_yaw));
    self->status.health = ARENA_FULL_HEALTH;
    self->status.grenades = 1;
    self->safe = self->kind == PLAYER_SCRIPTED ? 0 : SAFE_TICKS;
    self->mind.patience = 0;
    tac_position eye = moved(standing_at(self->home), ARENA_EYE_HEIGHT, (tac_vec3){0, 1, 0});
    for (int ago = 0; ago <= ARENA_HISTORY; ago++) self->eyes[ago] = eye;
}

/* With an empty mask it touches nothing, and only queries find it. */
static tac_status add_hitbox(arena_game *game, tac_id id, arena_role role, tac_shape shape, float height) {
    tac_entity_def entity = entity_for(role, part_id(id, role), (tac_position){0, height, 0});
    tac_collider_def collider = collider_with(TAC_BODY_KINEMATIC, shape, GROUP_HITBOXES);
    collider.parent = id;
    collider.mask = 0;
    return tac_physics_spawn(game->physics, &entity, &collider, NULL);
}

tac_status player_spawn(arena_game *game, player record) {
    tac_entity_def entity = entity_for(ARENA_PLAYER, record.id, standing_at(record.home));
    entity.name = record.name;
    tac_shape capsule = tac_shape_capsule(ARENA_CENTRE_HEIGHT - PLAYER_RADIUS, PLAYER_RADIUS);
    tac_collider_def collider = collider_with(TAC_BODY_KINEMATIC, capsule, GROUP_PLAYERS);
    collider.impact_speed = ARENA_SAFE_SPEED;
    tac_status status = tac_physics_spawn(game->physics, &entity, &collider, NULL);
    if (status != TAC_OK) return status;

    /* The body reaches from the feet to the chin. */
    tac_shape trunk = tac_shape_capsule(ARENA_CENTRE_HEIGHT - HEAD_RADIUS - BODY_RADIUS, BODY_RADIUS);
    begin_life(game, &record);
    status = tac_character_set(game->physics, record.id, NULL);
    if (status == TAC_OK)
        status = add_hitbox(game, record.id, ARENA_HEAD, tac_shape_ball(HEAD_RADIUS), ARENA_EYE_HEIGHT);
    if (status == TAC_OK) status = add_hitbox(game, record.id, ARENA_BODY, trunk, -HEAD_RADIUS);
    if (status == TAC_OK) status = kit_record_attach(game->physics, record.id, &record, sizeof record);
    if (status != TAC_OK) tac_entity_despawn(game->world, record.id);
    return status;
}

tac_status arena_add_player(arena_game *game, tac_position home) {
    if (game->player_count == ARENA_MAX_PLAYERS) return TAC_ERR_LIMIT;
    tac_status status = player_spawn(
        game, (player){.id = arena_id(ARENA_PLAYER, game->player_count), .home = home, .name = "Player"});
    if (status == TAC_OK) game->player_count++;
    return status;
}

static tac_vec3 walk_of(const arena_controls *controls) {
    return (tac_vec3){controls->walk_x, 0, controls->walk_z};
}

static void hold(arena_game *game, tac_id id, arena_controls controls, float ago) {
    player self;
    if (!kit_is_ours(game->world, id) || !player_read(game, id, &self)) return;
    self.controls = controls;
    self.pressed |= controls.buttons;
    self.ago = ago;
    player_write(game, &self);
}

tac_status arena_steer(arena_game *game, uint32_t index, arena_controls controls) {
    game->trouble = TAC_OK;
    if (isfinite(magnitude(walk_of(&controls)) + magnitude(controls.aim)))
        hold(game, arena_id(ARENA_PLAYER, index), controls, 0);
    return game->trouble;
}

/* Inputs come from players, so nothing in one is trusted. The reader refuses what is out of range. */
void player_take_input(arena_game *game, const tac_input *input) {
    tac_controls keys;
    if (tac_controls_read(input->data, input->size, &keys) != TAC_OK) return;
    tac_vec3 walk = plus(with_length(ahead_of(keys.yaw, 0), keys.forward), keys.right, right_of(keys.yaw));
    arena_controls controls = {walk.x, walk.z, ahead_of(keys.yaw, keys.pitch), 0};
    if (keys.buttons & TAC_BUTTON_SPACE) controls.buttons |= ARENA_JUMP;
    if (keys.buttons & TAC_BUTTON_LEFT_MOUSE) controls.buttons |= ARENA_FIRE;
    if (keys.buttons & (TAC_BUTTON_RIGHT_MOUSE | TAC_BUTTON_E)) controls.buttons |= ARENA_THROW;
    hold(game, input->sender, controls, input->ago);
}

static void count_down(uint32_t *ticks) {
    if (*ticks > 0) --*ticks;
}

void player_act(arena_game *game, tac_id id) {
    player self;
    if (!player_read(game, id, &self)) return;
    if (self.kind == PLAYER_BOT) {
        self.controls = bot_decide(game, &self);
        self.pressed = self.controls.buttons;
    }
    uint32_t buttons = self.pressed | (self.controls.buttons & ARENA_FIRE);
    self.pressed = 0;

    tac_vec3 walk = walk_of(&self.controls);
    float speed = ARENA_RUN_SPEED * fminf(magnitude(walk), 1);
    succeeds(game, tac_character_walk(game->physics, id, with_length(walk, speed)));
    if (buttons & ARENA_JUMP) succeeds(game, tac_character_jump(game->physics, id, JUMP_SPEED));

    if (speed > 0 || buttons) count_down(&self.safe);
    count_down(&self.reloading);
    count_down(&self.rearming);
    count_down(&self.smarting);
    bool aims = magnitude(self.controls.aim) > 0;
    bool fires = aims && buttons & ARENA_FIRE && self.reloading == 0;
    bool throws = aims && buttons & ARENA_THROW && self.rearming == 0 && self.status.grenades > 0;
    if (fires || throws) self.safe = 0;
    if (fires) self.reloading = ARENA_RELOAD_TICKS;
    if (throws) {
        self.rearming = ARENA_FUSE_TICKS + ARENA_RELOAD_TICKS; /* Only one of theirs is out at a time. */
        self.status.grenades--;
    }
    /* First, since what they hit may be news for them. */
    player_write(game, &self);
    if (fires) rifle_fire(game, &self);
    if (throws) grenade_throw(game, &self);
}

static void revive(arena_game *game, player *fallen) {
    fallen->status.deaths++;
    if (tac_id_equal(fallen->hurt_by, fallen->id)) {
        succeeds(game, kit_announce(game->world, kit_format("%s had an accident", fallen->name).text));
    } else {
        news kill = {.kind = NEWS_KILL, .how = fallen->status.hurt_how};
        memcpy(kill.victim, fallen->name, sizeof kill.victim);
        player_tell(game, fallen->hurt_by, kill);
    }
    begin_life(game, fallen);
    succeeds(game, tac_entity_teleport(game->world, fallen->id, standing_at(fallen->home), NULL));
    succeeds(game, tac_entity_set_velocity(game->world, fallen->id, (tac_vec3){0, 0, 0}));
}

void player_finish_tick(arena_game *game, tac_id id) {
    player self;
    if (!player_read(game, id, &self)) return;
    memmove(self.eyes + 1, self.eyes, ARENA_HISTORY * sizeof *self.eyes);
    self.eyes[0] = eye_of(game, id);
    if (self.status.health <= 0) revive(game, &self);
    player_write(game, &self);
}
