#include "bedlam.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/random.h"

typedef struct bedlam {
    random_source random;
    tac_geometry *hull;
    FILE *file;
    truth now;
} bedlam;

static tac_id random_thing(bedlam *self) {
    return (tac_id){7, 1 + random_below(&self->random, BEDLAM_THINGS)};
}

static tac_position random_place(bedlam *self) {
    tac_vec3 spot = random_vec3(&self->random, -BEDLAM_HALF_WIDTH, BEDLAM_HALF_WIDTH);
    return (tac_position){BEDLAM_CENTRE.x + spot.x, 0.6 + fabsf(spot.y) / 20, BEDLAM_CENTRE.z + spot.z};
}

static tac_shape random_shape(bedlam *self) {
    float size = random_between(&self->random, 0.3F, 0.7F);
    switch (random_below(&self->random, 5)) {
    case 0: return tac_shape_ball(size);
    case 1: return tac_shape_capsule(0.2F, size);
    case 2: return tac_shape_of(self->hull);
    default: return tac_shape_cuboid(size, 0.5F, 0.4F);
    }
}

/* It fails if the id is taken, or the parent unfit, and then nothing happens. */
static void spawn_thing(bedlam *self, tac_physics *physics, tac_id id) {
    uint32_t data = random_bits(&self->random);
    tac_entity_def entity = tac_entity_def_default();
    entity.id = id;
    entity.position = random_place(self);
    entity.tag = 1 + random_below(&self->random, 1000);
    entity.data = &data;
    entity.data_size = sizeof data;
    tac_collider_def collider = tac_collider_def_default();
    collider.shape = random_shape(self);
    collider.impact_speed = 1;
    collider.arm_after = random_below(&self->random, 3);
    uint32_t kind = random_below(&self->random, 8);
    collider.sensor = kind == 0;
    collider.body = kind <= 1 ? TAC_BODY_STATIC : TAC_BODY_DYNAMIC;
    if (kind == 2) {
        collider.parent = random_thing(self);
        entity.position = (tac_position){0.5, 0, 0};
    }
    tac_physics_spawn(physics, &entity, &collider, NULL);
}

static void come_or_go(bedlam *self, const tac_physics_tick *tick) {
    tac_id id = random_thing(self);
    uint32_t way = random_below(&self->random, 8);
    if (way <= 1) tac_entity_despawn(tick->world, id);
    if (way >= 1) spawn_thing(self, tick->physics, id);
}

static void meddle(bedlam *self, const tac_physics_tick *tick) {
    tac_id id = random_thing(self);
    uint32_t number = random_bits(&self->random) >> 8;
    tac_vec3 velocity = random_vec3(&self->random, -20, 20);
    velocity.y = 1;
    tac_shape shape = random_shape(self);
    tac_collider_def collider = tac_collider_def_default();
    if (tac_physics_read_collider(tick->physics, id, &collider) != TAC_OK) return;
    switch (random_below(&self->random, 9)) {
    case 0: tac_entity_set_tag(tick->world, id, 1 + number); break;
    case 1: tac_entity_set_data(tick->world, id, &number, sizeof number); break;
    case 2: tac_physics_set_shape(tick->physics, id, &shape); break;
    case 3: tac_physics_raise_shell(tick->physics, id, (tac_shell){1 + number % 2, 2}, number % 3); break;
    case 4: tac_physics_drop_shell(tick->physics, id, 0); break;
    case 5: tac_physics_set_enabled(tick->physics, id, number % 4 != 0); break;
    case 6:
        if (tac_id_is_nil(collider.parent)) tac_entity_teleport(tick->world, id, random_place(self), NULL);
        break;
    default: tac_entity_set_velocity(tick->world, id, velocity); break;
    }
}

static void on_tick(void *user, const tac_physics_tick *tick) {
    come_or_go(user, tick);
    meddle(user, tick);
    meddle(user, tick);
}

static bool on_join(void *user, const tac_physics_tick *tick, const tac_join *join) {
    tac_entity_def entity = tac_entity_def_default();
    entity.id = join->player;
    entity.position = random_place(user);
    entity.data = &(uint32_t){0};
    entity.data_size = sizeof(uint32_t);
    return tac_world_player_count(tick->world) < BEDLAM_PLAYERS &&
           tac_physics_spawn(tick->physics, &entity, NULL, NULL) == TAC_OK;
}

static void on_leave(void *user, const tac_physics_tick *tick, tac_id player) {
    (void)user;
    tac_entity_despawn(tick->world, player);
}

static uint32_t data_of(const tac_entity *entity) {
    const uint32_t *data = tac_entity_data(entity, NULL);
    return data ? *data : 0;
}

/* An input holds its own number. */
static void on_input(void *user, const tac_physics_tick *tick, const tac_input *input) {
    bedlam *self = user;
    uint32_t number = *(const uint32_t *)input->data;
    self->now.inputs_out_of_order += number != data_of(tac_entity_find(tick->world, input->sender)) + 1;
    tac_entity_set_data(tick->world, input->sender, &number, sizeof number);
    tac_vec3 velocity = random_vec3(&self->random, -25, 25);
    tac_entity_set_velocity(tick->world, input->sender, (tac_vec3){velocity.x, 0, velocity.z});
}

static tac_visibility visibility(void *user, tac_id player, const tac_entity *entity) {
    (void)user;
    return bedlam_visibility(player, tac_entity_tag(entity));
}

static true_entity describe(tac_physics *physics, const tac_entity *entity) {
    true_entity described = {.id = tac_entity_id(entity),
                             .position = tac_entity_position(entity),
                             .rotation = tac_entity_rotation(entity),
                             .collider = tac_collider_def_default(),
                             .tag = tac_entity_tag(entity),
                             .data = data_of(entity)};
    tac_body_state body;
    tac_physics_read_collider(physics, described.id, &described.collider);
    tac_physics_read_body(physics, described.id, &body, sizeof body);
    described.asleep = body.asleep;
    described.collides = body.collides;
    return described;
}

static void note_contacts(tac_physics *physics, const truth *now, true_entity *entity) {
    tac_contact contacts[BEDLAM_MOST];
    size_t count = 0;
    tac_physics_list_contacts(physics, entity->id, contacts, sizeof *contacts, BEDLAM_MOST, &count);
    for (size_t i = 0; i < count; i++) {
        for (uint32_t j = 0; j < now->count; j++)
            entity->touches[j] |= tac_id_equal(now->entities[j].id, contacts[i].other);
    }
}

static void post_physics(void *user, const tac_physics_tick *tick) {
    bedlam *self = user;
    come_or_go(self, tick);
    truth *now = &self->now;
    now->tick = tick->number;
    now->count = 0;
    now->hits_hash = 0;
    for (size_t i = 0; i < tick->event_count; i++) {
        const tac_event *event = tac_physics_event(tick->physics, i);
        if (event->kind != TAC_EVENT_STOP)
            now->hits_hash = bedlam_hash_hit(now->hits_hash, event->kind, event->a->id, event->b->id);
    }
    for (const tac_entity *entity = NULL; (entity = tac_world_next_entity(tick->world, entity));)
        now->entities[now->count++] = describe(tick->physics, entity);
    for (uint32_t i = 0; i < now->count; i++) note_contacts(tick->physics, now, &now->entities[i]);
    fseek(self->file, (long)(now->tick * sizeof *now), SEEK_SET);
    fwrite(now, sizeof *now, 1, self->file);
    fflush(self->file);
}

static void destroy(void *state) {
    bedlam *self = state;
    if (self->file) fclose(self->file);
    tac_geometry_release(self->hull);
    free(self);
}

static tac_status build_level(bedlam *self, tac_physics *physics) {
    static const tac_vec3 corners[] = {
        {-0.5F, -0.3F, -0.5F}, {0.5F, -0.3F, -0.5F}, {0, -0.3F, 0.5F}, {0, 0.5F, 0}};
    tac_status status = tac_geometry_create_hull(NULL, corners, 4, &self->hull);
    if (status != TAC_OK) return status;
    for (uint64_t i = 1; i <= BEDLAM_THINGS; i++) spawn_thing(self, physics, (tac_id){7, i});
    tac_entity_def ground = tac_entity_def_default();
    ground.position = (tac_position){BEDLAM_CENTRE.x + 900, -0.5, BEDLAM_CENTRE.z};
    tac_collider_def slab = tac_collider_def_default();
    slab.shape = tac_shape_cuboid(1000, 0.5F, 1000);
    slab.body = TAC_BODY_STATIC;
    return tac_physics_spawn(physics, &ground, &slab, NULL);
}

/* The options are a seed, a space, and the file. */
static tac_status create(tac_setup *setup) {
    bedlam *self = setup->state = calloc(1, sizeof *self);
    if (!self) return TAC_ERR_MEMORY;
    char *path = NULL;
    self->random.state = strtoull(setup->options, &path, 10);
    self->file = *path ? fopen(path + 1, "wb") : NULL;
    if (!self->file) return tac_game_fail(TAC_ERR_ARGUMENT, "cannot write the file of the truth");
    tac_physics_game game = tac_physics_game_default();
    game.user = self;
    game.on_tick = on_tick;
    game.post_physics = post_physics;
    game.on_join = on_join;
    game.on_leave = on_leave;
    game.on_input = on_input;
    game.visibility = visibility;
    tac_physics_def def = tac_physics_def_default();
    def.game = &game;
    def.step_rate = 100;
    def.bounds_policy = TAC_BOUNDS_WALL;
    def.bounds_min = (tac_position){BEDLAM_CENTRE.x - 16, -5, BEDLAM_CENTRE.z - 16};
    def.bounds_max = (tac_position){BEDLAM_CENTRE.x + 16, 10, BEDLAM_CENTRE.z + 16};
    tac_physics *physics = NULL;
    tac_status status = tac_setup_add_physics(setup, &def, &physics);
    return status == TAC_OK ? build_level(self, physics) : status;
}

static const tac_module MODULE = {TAC_MODULE_VERSION, 100, "bedlam", create, destroy, NULL};
TAC_EXPORT_MODULE(MODULE)
