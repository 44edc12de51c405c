/* A game with physics, for playing in a scene. In each tick it puts the entity "follower" where "leader" is.
 * If there is a "lure", tick 2 spawns a "misfit", whose collider is bad. */
#include <string.h>
#include <tactus/tactus.h>

static const tac_entity *find_named(const tac_world *world, const char *name) {
    const tac_entity *entity = tac_world_next_entity(world, NULL);
    while (entity && !(tac_entity_name(entity) && strcmp(tac_entity_name(entity), name) == 0))
        entity = tac_world_next_entity(world, entity);
    return entity;
}

static void on_tick(void *user, const tac_physics_tick *tick) {
    (void)user;
    if (tick->number == 2 && find_named(tick->world, "lure")) {
        tac_entity_def misfit = tac_entity_def_default();
        misfit.name = "misfit";
        tac_entity_spawn(tick->world, &misfit, NULL);
    }
    tac_entity_teleport(tick->world, tac_entity_id(find_named(tick->world, "follower")),
                        tac_entity_position(find_named(tick->world, "leader")), NULL);
}

static void collider_for(void *user, const tac_entity *entity, tac_collider_def *collider) {
    (void)user;
    if (tac_entity_name(entity) && strcmp(tac_entity_name(entity), "misfit") == 0)
        collider->shape = tac_shape_ball(-1);
    collider->body = TAC_BODY_KINEMATIC;
    collider->sensor = true;
}

static tac_status create(tac_setup *setup) {
    tac_physics_game game = tac_physics_game_default();
    game.on_tick = on_tick;
    game.collider_for = collider_for;
    tac_physics_def def = tac_physics_def_default();
    def.game = &game;
    def.gravity = (tac_vec3){0, 0, 2};
    tac_physics *physics = NULL;
    tac_status status = tac_setup_add_physics(setup, &def, &physics);
    tac_entity_def follower = tac_entity_def_default();
    follower.name = "follower";
    return status == TAC_OK ? tac_entity_spawn(setup->world, &follower, NULL) : status;
}

static const tac_module MODULE = {TAC_MODULE_VERSION, 20, "follower", create, NULL, NULL};
TAC_EXPORT_MODULE(MODULE)
