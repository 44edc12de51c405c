/* A first game: walk about, shove the crates, and collect the coins. */
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <tactus/tactus.h>

/* An entity's tag has its kind in the low byte, and a player's score above that. All of this game's state is
 * in its entities, so it needs no `save` and `load` hooks to be resumed and replayed. */
enum { TAG_PLAYER = 1, TAG_COIN = 2, KIND_BITS = 0xFF, SCORE_SHIFT = 8 };
enum { COIN_COUNT = 8, CRATE_COUNT = 6 };

static const float WALK_SPEED = 6, JUMP_SPEED = 5; /* m/s */
static const float YARD = 15;                      /* metres from the middle to an edge */

/* The viewer takes a colour and a label from an entity's data, if that is JSON. */
static tac_entity_def entity_at(double x, double y, double z, const char *name, const char *data) {
    tac_entity_def entity = tac_entity_def_default();
    entity.position = (tac_position){x, y, z};
    entity.name = name;
    entity.data = data;
    entity.data_size = data ? strlen(data) : 0;
    return entity;
}

static tac_collider_def collider_of(tac_body_kind body, tac_shape shape) {
    tac_collider_def collider = tac_collider_def_default();
    collider.body = body;
    collider.shape = shape;
    return collider;
}

/* Scattered, but the same in every run: a game that used rand() could not be replayed. */
static tac_position coin_place(uint64_t number) {
    return (tac_position){(double)(number * 7 % 23) - 11, 1, (double)(number * 11 % 19) - 14};
}

static void set_score(tac_world *world, tac_id player, unsigned score) {
    char text[64];
    tac_entity_set_tag(world, player, TAG_PLAYER | score << SCORE_SHIFT);
    int size = snprintf(text, sizeof text, "{\"color\":\"#4da3ff\",\"label\":\"%u\"}", score);
    tac_entity_set_data(world, player, text, (size_t)size);
    size = snprintf(text, sizeof text, "{\"hud\":\"Coins: %u\"}", score);
    tac_player_send(world, player, text, (size_t)size);
}

/* A player sees from the entity that has their id. Check `join->token` here, and return false to refuse. */
static bool on_join(void *user, const tac_physics_tick *tick, const tac_join *join) {
    (void)user;
    tac_entity_def entity =
        entity_at((double)(tac_world_player_count(tick->world) % 8), 1, 8, "player", NULL);
    entity.id = join->player;
    tac_collider_def collider = collider_of(TAC_BODY_KINEMATIC, tac_shape_capsule(0.5F, 0.4F));
    if (tac_physics_spawn(tick->physics, &entity, &collider, NULL) != TAC_OK) return false;
    tac_character_set(tick->physics, join->player, NULL);
    set_score(tick->world, join->player, 0);
    return true;
}

static void on_leave(void *user, const tac_physics_tick *tick, tac_id player) {
    (void)user;
    tac_entity_despawn(tick->world, player);
}

static void on_input(void *user, const tac_physics_tick *tick, const tac_input *input) {
    (void)user;
    tac_controls held;
    if (tac_controls_read(input->data, input->size, &held) != TAC_OK) return;
    float sine = sinf(held.yaw), cosine = cosf(held.yaw);
    float speed = WALK_SPEED / fmaxf(1, hypotf(held.forward, held.right));
    tac_vec3 walk = {(held.right * cosine - held.forward * sine) * speed, 0,
                     (-held.right * sine - held.forward * cosine) * speed};
    tac_character_walk(tick->physics, input->sender, walk);
    if (held.buttons & TAC_BUTTON_SPACE) tac_character_jump(tick->physics, input->sender, JUMP_SPEED);
}

static void post_physics(void *user, const tac_physics_tick *tick) {
    (void)user;
    for (size_t i = 0; i < tick->event_count; i++) {
        const tac_event *event = tac_physics_event(tick->physics, i);
        const tac_event_side *coin = tac_event_side_tagged(event, TAG_COIN, KIND_BITS);
        const tac_event_side *player = tac_event_side_tagged(event, TAG_PLAYER, KIND_BITS);
        if (event->kind != TAC_EVENT_START || !coin || !player) continue;
        unsigned score = tac_entity_tag(tac_entity_find(tick->world, player->id)) >> SCORE_SHIFT;
        set_score(tick->world, player->id, score + 1);
        tac_entity_teleport(tick->world, coin->id, coin_place(tick->number + i), NULL);
    }
}

static tac_status build_level(tac_physics *physics) {
    tac_entity_def entity = entity_at(0, -0.5, 0, "floor", NULL);
    tac_collider_def collider = collider_of(TAC_BODY_STATIC, tac_shape_cuboid(YARD, 0.5F, YARD));
    entity.scenery = true;
    tac_status status = tac_physics_spawn(physics, &entity, &collider, NULL);

    collider = collider_of(TAC_BODY_DYNAMIC, tac_shape_cuboid(0.5F, 0.5F, 0.5F));
    collider.density = 30;
    for (int i = 0; i < CRATE_COUNT && status == TAC_OK; i++) {
        entity = entity_at(4 + 1.1 * (i % 2), 0.5 + floor(i / 2.0), -2, "crate", "{\"color\":\"#b07a45\"}");
        status = tac_physics_spawn(physics, &entity, &collider, NULL);
    }

    collider = collider_of(TAC_BODY_STATIC, tac_shape_ball(0.4F));
    collider.sensor = true;
    for (uint64_t i = 0; i < COIN_COUNT && status == TAC_OK; i++) {
        entity = entity_at(0, 1, 4, "coin", "{\"color\":\"#ffd23f\"}");
        if (i > 0) entity.position = coin_place(i);
        entity.tag = TAG_COIN;
        status = tac_physics_spawn(physics, &entity, &collider, NULL);
    }
    return status;
}

static tac_status create(tac_setup *setup) {
    tac_physics_game game = tac_physics_game_default();
    game.on_join = on_join;
    game.on_leave = on_leave;
    game.on_input = on_input;
    game.post_physics = post_physics;

    tac_physics_def def = tac_physics_def_default();
    def.game = &game;
    def.bounds_policy = TAC_BOUNDS_WALL;
    def.bounds_min = (tac_position){-YARD, -1, -YARD};
    def.bounds_max = (tac_position){YARD, 50, YARD};
    tac_physics *physics = NULL;
    tac_status status = tac_setup_add_physics(setup, &def, &physics);
    return status == TAC_OK ? build_level(physics) : status;
}

static const tac_module MODULE = {
    .version = TAC_MODULE_VERSION, .tick_rate = 60, .name = "coins", .create = create};
TAC_EXPORT_MODULE(MODULE)
