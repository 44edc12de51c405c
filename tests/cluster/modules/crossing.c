/* A game that knows nothing of regions. A player is a ball whose inputs are their own number and a speed
 * along x. Whatever touches a shield pops it, and an entity with the tag GAUGED keeps the range of its speed
 * in its data. */
#include <math.h>
#include <tactus/module.h>
#include <tactus/tactus.h>

#include "crossing.h"

static bool on_join(void *user, const tac_physics_tick *tick, const tac_join *join) {
    (void)user;
    static const uint32_t no_inputs;
    tac_entity_def entity = tac_entity_def_default();
    entity.id = join->player;
    entity.position = (tac_position){-8, 0, 0};
    entity.data = &no_inputs;
    entity.data_size = sizeof no_inputs;
    tac_collider_def collider = tac_collider_def_default();
    collider.body = TAC_BODY_KINEMATIC;
    return tac_physics_spawn(tick->physics, &entity, &collider, NULL) == TAC_OK;
}

static void on_leave(void *user, const tac_physics_tick *tick, tac_id player) {
    (void)user;
    tac_entity_despawn(tick->world, player);
}

/* It answers with how many inputs it has had, which is the input's number unless one was lost or doubled. */
static void on_input(void *user, const tac_physics_tick *tick, const tac_input *input) {
    (void)user;
    const uint32_t *before = tac_entity_data(tac_entity_find(tick->world, input->sender), NULL);
    const crossing_input *order = input->data;
    if (!before || input->size != sizeof *order) return;
    uint32_t count = *before + 1;
    if (count != order->number) tac_entity_set_tag(tick->world, input->sender, OUT_OF_STEP);
    tac_entity_set_data(tick->world, input->sender, &count, sizeof count);
    tac_entity_set_velocity(tick->world, input->sender, (tac_vec3){order->speed, 0, 0});
    tac_player_send(tick->world, input->sender, &count, sizeof count);
}

static void gauge(tac_world *world, const tac_entity *entity) {
    float speed = tac_entity_velocity(entity).x;
    const speed_range *known = tac_entity_data(entity, NULL);
    speed_range range = known ? (speed_range){fminf(known->least, speed), fmaxf(known->most, speed)}
                              : (speed_range){speed, speed};
    tac_entity_set_data(world, tac_entity_id(entity), &range, sizeof range);
}

static void post_physics(void *user, const tac_physics_tick *tick) {
    (void)user;
    for (size_t i = 0; i < tick->event_count; i++) {
        const tac_event *event = tac_physics_event(tick->physics, i);
        const tac_event_side *shield = event->a->part == TAC_PART_SHELL ? event->a : event->b;
        if (event->kind != TAC_EVENT_START || shield->part != TAC_PART_SHELL) continue;
        tac_physics_drop_shell(tick->physics, shield->id, 0);
        tac_player_send(tick->world, tac_event_other_side(event, shield)->id, "yours", 5);
        tac_world_broadcast(tick->world, "pop", 3);
    }
    for (const tac_entity *entity = NULL; (entity = tac_world_next_entity(tick->world, entity));) {
        if (tac_entity_tag(entity) == GAUGED) gauge(tick->world, entity);
    }
}

static tac_status create(tac_setup *setup) {
    tac_physics_game game = tac_physics_game_default();
    game.on_join = on_join;
    game.on_leave = on_leave;
    game.on_input = on_input;
    game.post_physics = post_physics;
    tac_physics_def def = tac_physics_def_default();
    def.game = &game;
    tac_physics *physics = NULL;
    return tac_setup_add_physics(setup, &def, &physics);
}

static const tac_module module = {TAC_MODULE_VERSION, 60, "crossing", create, NULL, NULL};
TAC_EXPORT_MODULE(module)
