#include "physics/support/churn.h"

#include <string.h>

#include "physics/support/shapes_levels.h"
#include "support/hash.h"

static const char TEXT[] = "names, data and inputs are the ends of this text, and so of many lengths";

static uint32_t roll(churn *game, uint32_t sides) {
    return random_below(&game->dice, sides);
}

static tac_id new_id(churn *game) {
    return numbered(++game->ids_made);
}

static tac_id *any_thing(churn *game) {
    return &game->things[roll(game, game->def.places)];
}

static const char *any_text(churn *game) {
    return TEXT + roll(game, sizeof TEXT);
}

static tac_position any_place(churn *game) {
    tac_vec3 spread = random_vec3(&game->dice, -1, 1);
    double reach = sqrt(game->def.places) * 0.6;
    return at(spread.x * reach, 0.6 + 0.2 * spread.y, spread.z * reach);
}

/* The level */

static const tac_id GROUND = {1, 1}, RAMP = {1, 2}, ROCK = {1, 3}, BENCH = {1, 4}, LOOKOUT = {1, 5};

static double level(double x, double z) {
    (void)x, (void)z;
    return 0;
}

static void build_level(rig sim) {
    place(sim, with_id(static_solid(terrain(3, 6, level), at(-6, 0, -6)), GROUND));
    place(sim, with_id(static_solid(extruded((bend[]){{0, 0}, {3, 1}}, 2, 1, 1), at(1.5, 0, 0)), RAMP));
    place(sim, with_id(static_solid(box_hull(vec(0.3, 0.2, 0.3), vec(0, 0, 0)), at(-2, 0.2, 0)), ROCK));
    place(sim, with_id(static_solid(thing_of(THING_TWO_BOXES), at(0, 0.3, -2.5)), BENCH));
    body lookout = with_id(static_sensor(ball(0.5), at(0, 0.5, 1)), LOOKOUT);
    lookout.collider.focus = true;
    spawn(sim, lookout);
}

void churn_start(churn *game, churn_def def) {
    EXPECT(def.places <= CHURN_MOST_PLACES);
    *game = (churn){.def = def, .sim.tick_rate = 60, .dice = {def.places}};
    tac_world_def world = tac_world_def_default();
    world.allocator = def.allocator;
    tac_physics_def physics = tac_physics_def_default();
    physics.workers = def.workers;
    physics.history = CHURN_HISTORY;
    physics.lod_radius = 2;
    physics.bounds_policy = TAC_BOUNDS_DESPAWN;
    physics.bounds_min = at(-5, -1, -5);
    physics.bounds_max = at(5, 5, 5);
    EXPECT_OK(tac_world_create(&world, &game->sim.world));
    EXPECT_OK(tac_physics_create(game->sim.world, &physics, &game->sim.physics));
    build_level(game->sim);
}

/* Shapes */

static tac_status make_hull(churn *game, tac_shape *shape) {
    tac_vec3 points[] = {{-0.3F, -0.2F, -0.3F}, {0.3F, -0.2F, -0.3F}, {0, -0.2F, 0.3F}, {0, 0, 0}};
    points[3].y = random_between(&game->dice, 0, 0.2F);
    tac_geometry *hull = NULL;
    tac_status status = tac_geometry_create_hull(&game->def.allocator, points, COUNT_OF(points), &hull);
    *shape = tac_shape_of(hull);
    return status;
}

static tac_status share_shape_of(churn *game, tac_id id, tac_shape *shape) {
    *shape = collider_of(game->sim, id).shape;
    tac_geometry_retain(shape->geometry);
    return TAC_OK;
}

/* The caller releases its geometry, which is new or the level's. */
static tac_status any_shape(churn *game, tac_shape *shape) {
    const tac_shape plain[] = {ball(0.3), capsule(0.2, 0.2), cube(0.25), cuboid(0.4, 0.1, 0.3)};
    *shape = plain[roll(game, COUNT_OF(plain))];
    switch (roll(game, 10)) {
    case 0: return make_hull(game, shape);
    case 1: return share_shape_of(game, ROCK, shape);
    case 2: return share_shape_of(game, BENCH, shape);
    default: return TAC_OK;
    }
}

/* Commands */

static void choose_role(churn *game, body *made) {
    tac_collider_def *collider = &made->collider;
    collider->linear_damping = 2;
    collider->angular_damping = 8;
    collider->impact_speed = (float)roll(game, 2);
    collider->cullable = roll(game, 4) == 0;
    collider->arm_after = roll(game, 4) ? 0 : 3;
    switch (roll(game, 12)) {
    case 0: collider->body = TAC_BODY_STATIC; break;
    case 1:
        collider->body = TAC_BODY_KINEMATIC;
        collider->sensor = true;
        break;
    case 2:
        collider->parent = *any_thing(game);
        made->entity.position = at(0.3, 0, 0);
        break;
    case 3:
        collider->bullet = true;
        collider->source = *any_thing(game);
        collider->source_ticks = 5;
        made->entity.velocity = vec(40, -2, 0);
        break;
    case 4:
    case 5: collider->body = TAC_BODY_KINEMATIC; break;
    default: break;
    }
}

static tac_status spawn_thing(churn *game, tac_id *id) {
    *id = new_id(game);
    body made = with_id(dynamic_solid(ball(1), any_place(game)), *id);
    made.entity.name = roll(game, 3) ? any_text(game) : NULL;
    made.entity.data = TEXT;
    made.entity.data_size = roll(game, sizeof TEXT);
    if (roll(game, 16) == 0) return tac_entity_spawn(game->sim.world, &made.entity, NULL);
    choose_role(game, &made);
    tac_status status = any_shape(game, &made.collider.shape);
    if (status == TAC_OK) status = try_spawn(game->sim, made, NULL);
    tac_geometry_release(made.collider.shape.geometry);
    return status;
}

static tac_status reshape(churn *game, tac_id id) {
    tac_shape shape;
    tac_status status = any_shape(game, &shape);
    if (status == TAC_OK) status = tac_physics_set_shape(game->sim.physics, id, &shape);
    tac_geometry_release(shape.geometry);
    return status;
}

static tac_status join_or_part(churn *game, tac_id id) {
    tac_id *joint = &game->joints[roll(game, CHURN_JOINTS)];
    tac_status status = tac_physics_remove_joint(game->sim.physics, *joint);
    if (status != TAC_ERR_UNKNOWN_JOINT) return status;
    tac_joint_def def = tac_joint_def_default();
    def.id = *joint = new_id(game);
    def.a = id;
    def.b = *any_thing(game);
    if (tac_id_equal(def.a, def.b) || tac_id_is_nil(def.b)) def.b = ROCK;
    def.type = roll(game, TAC_JOINT_DISTANCE + 1);
    def.anchor = tac_entity_position(tac_entity_find(game->sim.world, def.a));
    def.anchor_b = tac_entity_position(tac_entity_find(game->sim.world, def.b));
    def.break_force = roll(game, 2) ? 500 : 0;
    return tac_physics_add_joint(game->sim.physics, &def, NULL);
}

static tac_status play(churn *game) {
    tac_world *world = game->sim.world;
    tac_id *player = &game->players[roll(game, CHURN_PLAYERS)], leaver = *player;
    const char *text = any_text(game);
    if (tac_id_is_nil(*player)) return tac_world_queue_join(world, *player = new_id(game), text);
    if (roll(game, 2)) return tac_world_queue_input(world, *player, text, strlen(text));
    if (roll(game, 2)) return tac_player_send(world, *player, text, strlen(text));
    *player = numbered(0);
    return tac_world_queue_leave(world, leaver);
}

static tac_status steer(churn *game, tac_id id, tac_vec3 velocity) {
    tac_status status = tac_character_walk(game->sim.physics, id, velocity);
    return status == TAC_ERR_WRONG_KIND ? tac_character_set(game->sim.physics, id, NULL) : status;
}

static tac_status command(churn *game) {
    tac_world *world = game->sim.world;
    tac_physics *physics = game->sim.physics;
    tac_id *thing = any_thing(game), id = *thing;
    if (!tac_entity_find(world, id)) return spawn_thing(game, thing);
    tac_vec3 push = random_vec3(&game->dice, -2, 2);
    uint32_t few = roll(game, 4);
    switch (roll(game, 24)) {
    case 0: return tac_entity_teleport(world, id, any_place(game), NULL);
    case 1: return tac_entity_set_data(world, id, TEXT, roll(game, sizeof TEXT));
    case 2: return tac_physics_set_enabled(physics, id, few > 0);
    case 3: return tac_physics_set_filter(physics, id, 1 + few % 2, few ? UINT32_MAX : 1);
    case 4: return tac_physics_move_to(physics, id, any_place(game), NULL);
    case 5: return tac_physics_apply_force(physics, id, vec(0, 900, 0), NULL);
    case 6: return tac_physics_apply_impulse(physics, id, vec(100, 0, 0), NULL);
    case 7: return tac_physics_set_body_kind(physics, id, few % 3);
    case 8: return tac_physics_set_material(physics, id, 0.25F * (float)(few + 1), 0.1F);
    case 9: return reshape(game, id);
    case 10:
    case 11: return tac_physics_raise_shell(physics, id, (tac_shell){1 + few % 2, 2}, few);
    case 12: return tac_physics_drop_shell(physics, id, 3 * few);
    case 13:
    case 14: return join_or_part(game, id);
    case 15:
    case 16: return steer(game, id, push);
    case 17: return play(game);
    default: return tac_entity_despawn(world, id);
    }
}

tac_status churn_command(churn *game) {
    tac_status status = command(game);
    return status == TAC_ERR_WRONG_KIND || status == TAC_ERR_UNKNOWN_ENTITY ? TAC_OK : status;
}

/* Queries and ticks */

enum { MOST_ANSWERS = 8 };

typedef struct answer {
    size_t count;
    tac_hit hits[MOST_ANSWERS];
    tac_contact contacts[MOST_ANSWERS];
    tac_distance distance;
} answer;

static tac_status query(churn *game, answer *got) {
    tac_physics *physics = game->sim.physics;
    tac_overlap_query region = query_for(ball(3), any_place(game));
    tac_cast_query cast = ray_from(any_place(game), vec(1, -0.1, 0));
    region.ago = cast.ago = (float)roll(game, CHURN_HISTORY + 1);
    cast.find = TAC_FIND_ALL;
    if (roll(game, 2)) cast.shape = cube(0.4);
    switch (roll(game, 5)) {
    case 0:
        return tac_physics_overlap(physics, &region, got->hits, sizeof(tac_hit), MOST_ANSWERS, &got->count);
    case 1: return tac_physics_cast(physics, &cast, got->hits, sizeof(tac_hit), MOST_ANSWERS, &got->count);
    case 2: return tac_physics_cast_batch(physics, &cast, &cast.ray, 1, got->hits, sizeof(tac_hit));
    case 3:
        return tac_physics_list_contacts(physics, GROUND, got->contacts, sizeof(tac_contact), MOST_ANSWERS,
                                         &got->count);
    default:
        return tac_physics_distance(physics, *any_thing(game), RAMP, &got->distance, sizeof(tac_distance));
    }
}

tac_status churn_query(churn *game) {
    answer got = {0};
    tac_status status = query(game, &got);
    game->answers = hash_float(hash_word(game->answers, got.count), got.distance.distance);
    for (size_t i = 0; i < MOST_ANSWERS; i++)
        game->answers = hash_id(hash_id(game->answers, got.hits[i].id), got.contacts[i].other);
    return status == TAC_ERR_UNKNOWN_ENTITY ? TAC_OK : status;
}

tac_status churn_tick(churn *game) {
    return tac_physics_run_tick(game->sim.physics, (tac_duration){1, game->sim.tick_rate});
}
