/* A first game without physics: whoever is "it" chases the others, and passes that on with a touch. */
#include <math.h>
#include <string.h>
#include <tactus/core.h>

/* An entity's tag. All of this game's state is in its entities, so it needs no `save` and `load` hooks to be
 * resumed and replayed. */
enum { TAG_POST, TAG_RUNNER, TAG_IT, TAG_JUST_FREED };

static const float SPEED = 6;   /* m/s */
static const double FIELD = 15; /* metres from the middle to an edge */
static const double REACH = 1;  /* metres */

/* The viewer takes an entity's colour from its data, and shows a message's "hud". */
static void set_role(tac_world *world, tac_id player, uint32_t tag) {
    const char *data = tag == TAG_IT ? "{\"color\":\"#ff5544\"}" : "{\"color\":\"#4da3ff\"}";
    const char *message = tag == TAG_IT ? "{\"hud\":\"You are it\"}" : "{\"hud\":\"Run\"}";
    tac_entity_set_tag(world, player, tag);
    tac_entity_set_data(world, player, data, strlen(data));
    tac_player_send(world, player, message, strlen(message));
}

/* A player sees from the entity that has their id. Check `join->token` here, and return false to refuse. */
static bool on_join(void *user, const tac_tick *tick, const tac_join *join) {
    (void)user;
    tac_entity_def entity = tac_entity_def_default();
    entity.id = join->player;
    entity.name = "player";
    entity.position = (tac_position){2 * (double)(tac_world_player_count(tick->world) % 8), 0, 8};
    if (tac_entity_spawn(tick->world, &entity, NULL) != TAC_OK) return false;
    set_role(tick->world, join->player, TAG_RUNNER);
    return true;
}

static void on_leave(void *user, const tac_tick *tick, tac_id player) {
    (void)user;
    tac_entity_despawn(tick->world, player);
}

static void on_input(void *user, const tac_tick *tick, const tac_input *input) {
    (void)user;
    tac_controls held;
    if (tac_controls_read(input->data, input->size, &held) != TAC_OK) return;
    float sine = sinf(held.yaw), cosine = cosf(held.yaw);
    float speed = SPEED / fmaxf(1, hypotf(held.forward, held.right));
    tac_vec3 velocity = {(held.right * cosine - held.forward * sine) * speed, 0,
                         (-held.right * sine - held.forward * cosine) * speed};
    tac_entity_set_velocity(tick->world, input->sender, velocity);
}

static const tac_entity *player_at(const tac_world *world, size_t index) {
    return tac_entity_find(world, tac_world_player(world, index));
}

/* Without physics a velocity is only a number: the game does the moving. */
static void move(const tac_tick *tick, const tac_entity *player) {
    double seconds = (double)tick->elapsed.count / tick->elapsed.per_second;
    tac_position place = tac_entity_position(player);
    tac_vec3 velocity = tac_entity_velocity(player);
    if (velocity.x == 0 && velocity.z == 0) return;
    place.x = fmin(fmax(place.x + velocity.x * seconds, -FIELD), FIELD);
    place.z = fmin(fmax(place.z + velocity.z * seconds, -FIELD), FIELD);
    tac_entity_teleport(tick->world, tac_entity_id(player), place, NULL);
}

/* One who has just been freed must get out of reach before being caught again. */
static void chase(tac_world *world, const tac_entity *chaser) {
    for (size_t i = 0; i < tac_world_player_count(world); i++) {
        const tac_entity *other = player_at(world, i);
        tac_position a = tac_entity_position(chaser), b = tac_entity_position(other);
        bool is_near = hypot(a.x - b.x, a.z - b.z) < REACH;
        if (!is_near && tac_entity_tag(other) == TAG_JUST_FREED)
            tac_entity_set_tag(world, tac_entity_id(other), TAG_RUNNER);
        if (!is_near || tac_entity_tag(other) != TAG_RUNNER) continue;
        set_role(world, tac_entity_id(chaser), TAG_JUST_FREED);
        set_role(world, tac_entity_id(other), TAG_IT);
        return;
    }
}

static void on_tick(void *user, const tac_tick *tick) {
    (void)user;
    const tac_entity *chaser = NULL;
    for (size_t i = 0; i < tac_world_player_count(tick->world); i++) {
        const tac_entity *player = player_at(tick->world, i);
        move(tick, player);
        if (tac_entity_tag(player) == TAG_IT) chaser = player;
    }
    if (chaser) {
        chase(tick->world, chaser);
    } else if (tac_world_player_count(tick->world) > 0) {
        set_role(tick->world, tac_world_player(tick->world, 0), TAG_IT);
    }
}

static tac_status create(tac_setup *setup) {
    setup->game->on_join = on_join;
    setup->game->on_leave = on_leave;
    setup->game->on_input = on_input;
    setup->game->on_tick = on_tick;

    tac_status status = TAC_OK;
    for (int corner = 0; corner < 4 && status == TAC_OK; corner++) {
        tac_entity_def post = tac_entity_def_default();
        post.name = "post";
        post.scenery = true;
        post.position = (tac_position){corner % 2 ? FIELD : -FIELD, 0, corner < 2 ? FIELD : -FIELD};
        status = tac_entity_spawn(setup->world, &post, NULL);
    }
    return status;
}

static const tac_module MODULE = {
    .version = TAC_MODULE_VERSION, .tick_rate = 30, .name = "chase", .create = create};
TAC_EXPORT_MODULE(MODULE)
