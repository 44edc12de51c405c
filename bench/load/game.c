/* The load generator's game: each player walks a capsule about a walled floor. The options are the number of
 * players that the floor is sized for. */
#include <math.h>
#include <stdlib.h>
#include <tactus/tactus.h>

#include "plan.h"
#include "support/random.h"

static const float WALKING_SPEED = 5; /* m/s */

typedef struct plaza {
    float half_width;
    random_source random;
} plaza;

static bool on_join(void *user, const tac_physics_tick *tick, const tac_join *join) {
    plaza *self = user;
    tac_vec3 spot = random_vec3(&self->random, 1 - self->half_width, self->half_width - 1);
    tac_entity_def entity = tac_entity_def_default();
    entity.id = join->player;
    entity.name = join->token;
    entity.position = (tac_position){spot.x, 1, spot.z};
    tac_collider_def collider = tac_collider_def_default();
    collider.shape = tac_shape_capsule(0.5F, 0.4F);
    collider.body = TAC_BODY_KINEMATIC;
    return tac_physics_spawn(tick->physics, &entity, &collider, NULL) == TAC_OK &&
           tac_character_set(tick->physics, join->player, NULL) == TAC_OK;
}

static void on_leave(void *user, const tac_physics_tick *tick, tac_id player) {
    (void)user;
    tac_entity_despawn(tick->world, player);
}

/* The capsule also turns to face its way, so that rotations are part of the load. */
static void on_input(void *user, const tac_physics_tick *tick, const tac_input *input) {
    (void)user;
    tac_controls controls;
    if (tac_controls_read(input->data, input->size, &controls) != TAC_OK) return;
    float speed = WALKING_SPEED * controls.forward;
    tac_character_walk(tick->physics, input->sender,
                       (tac_vec3){-speed * sinf(controls.yaw), 0, -speed * cosf(controls.yaw)});
    tac_quat facing = tac_entity_rotation(tac_entity_find(tick->world, input->sender));
    float spin = TICK_RATE / 2.0F * sinf(controls.yaw - 2 * atan2f(facing.y, facing.w));
    tac_entity_set_angular_velocity(tick->world, input->sender, (tac_vec3){0, spin, 0});
}

static tac_status create(tac_setup *setup) {
    long players = strtol(setup->options, NULL, 10);
    if (players < 1) return tac_game_fail(TAC_ERR_ARGUMENT, "the options must be a number of players");
    plaza *self = setup->state = calloc(1, sizeof *self);
    if (!self) return tac_game_fail(TAC_ERR_MEMORY, "out of memory");
    float half = self->half_width = sqrtf((float)players * FLOOR_PER_PLAYER) / 2;

    tac_physics_game game = tac_physics_game_default();
    game.user = self;
    game.on_join = on_join;
    game.on_leave = on_leave;
    game.on_input = on_input;
    tac_physics_def def = tac_physics_def_default();
    def.game = &game;
    def.bounds_policy = TAC_BOUNDS_WALL;
    def.bounds_min = (tac_position){-half, -10, -half};
    def.bounds_max = (tac_position){half, 50, half};
    tac_physics *physics = NULL;
    tac_status status = tac_setup_add_physics(setup, &def, &physics);
    if (status != TAC_OK) return status;

    tac_entity_def ground = tac_entity_def_default();
    ground.position.y = -0.5;
    tac_collider_def slab = tac_collider_def_default();
    slab.shape = tac_shape_cuboid(half, 0.5F, half);
    slab.body = TAC_BODY_STATIC;
    return tac_physics_spawn(physics, &ground, &slab, NULL);
}

static const tac_module MODULE = {TAC_MODULE_VERSION, TICK_RATE, "plaza", create, free, NULL};
TAC_EXPORT_MODULE(MODULE)
