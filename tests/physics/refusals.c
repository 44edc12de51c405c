/* A bad call gets an error that names the cause, and changes nothing (T2). */
#include "physics/support/rig.h"

typedef struct yard {
    rig sim;
    tac_id floor, crate, marble, lift, statue;
    uint64_t hash;
} yard;

static yard new_yard(void) {
    yard made = {.sim = rig_with_gravity()};
    body statue = static_solid(cube(1), at(20, 1, 0)), crate = dynamic_solid(cube(0.5), at(0, 1.5, 0));
    statue.entity.scenery = true;
    crate.collider.shell = STELLA;
    made.floor = spawn(made.sim, ground());
    made.crate = spawn(made.sim, crate);
    made.marble = spawn(made.sim, dynamic_solid(ball(0.5), at(5, 0.5, 0)));
    made.lift = spawn(made.sim, kinematic_solid(cube(1), at(10, 5, 0)));
    made.statue = spawn(made.sim, statue);
    ticks(made.sim, 90);
    made.hash = tac_physics_hash(made.sim.physics);
    return made;
}

static void expect_unchanged(yard place) {
    assert_int_equal(tac_physics_hash(place.sim.physics), place.hash);
    EXPECT_NO_EVENTS(tick(place.sim));
    assert_int_equal(tac_world_change_count(place.sim.world), 0);
    rig_destroy(place.sim);
}

static void expect_every_command_to_give(tac_physics *physics, tac_id id, tac_status status,
                                         const char *words) {
    tac_shape shape = cube(2);
    EXPECT_ERROR(tac_physics_set_enabled(physics, id, false), status, words);
    EXPECT_ERROR(tac_physics_set_filter(physics, id, 0, 0), status, words);
    EXPECT_ERROR(tac_physics_wake(physics, id), status, words);
    EXPECT_ERROR(tac_physics_move_to(physics, id, at(1, 2, 3), NULL), status, words);
    EXPECT_ERROR(tac_physics_set_shape(physics, id, &shape), status, words);
    EXPECT_ERROR(tac_physics_raise_shell(physics, id, STELLA, 0), status, words);
    EXPECT_ERROR(tac_physics_drop_shell(physics, id, 0), status, words);
}

static void expect_every_query_to_give(tac_physics *physics, tac_id id, tac_id other, tac_status status) {
    tac_collider_def collider = tac_collider_def_default();
    tac_body_state state;
    tac_distance distance;
    size_t count;
    float margin;
    EXPECT_ERROR(tac_physics_read_collider(physics, id, &collider), status, NULL);
    EXPECT_ERROR(tac_physics_read_body(physics, id, &state, sizeof state), status, NULL);
    EXPECT_ERROR(tac_physics_distance(physics, id, other, &distance, sizeof distance), status, NULL);
    EXPECT_ERROR(tac_physics_distance(physics, other, id, &distance, sizeof distance), status, NULL);
    EXPECT_ERROR(tac_physics_list_contacts(physics, id, NULL, sizeof(tac_contact), 0, &count), status, NULL);
    EXPECT_ERROR(tac_physics_point_margin(physics, id, at(0, 0, 0), &margin), status, NULL);
}

/* T2 */
TEST(a_call_on_an_unknown_id_changes_nothing) {
    yard place = new_yard();
    expect_every_command_to_give(place.sim.physics, numbered(0xabc), TAC_ERR_UNKNOWN_ENTITY, "000000000abc");
    expect_every_query_to_give(place.sim.physics, numbered(0xabc), place.crate, TAC_ERR_UNKNOWN_ENTITY);
    expect_unchanged(place);
}

TEST(null_pointers_are_errors) {
    yard place = new_yard();
    tac_physics *physics = place.sim.physics;
    size_t count;
    expect_every_command_to_give(NULL, place.crate, TAC_ERR_ARGUMENT, "physics");
    expect_every_query_to_give(NULL, place.crate, place.marble, TAC_ERR_ARGUMENT);
    EXPECT_ERROR(tac_physics_run_tick(NULL, (tac_duration){1, 60}), TAC_ERR_ARGUMENT, "physics");
    EXPECT_ERROR(tac_physics_spawn(physics, NULL, NULL, NULL), TAC_ERR_ARGUMENT, NULL);
    EXPECT_ERROR(tac_physics_set_shape(physics, place.crate, NULL), TAC_ERR_ARGUMENT, "shape");
    EXPECT_ERROR(tac_physics_overlap(physics, NULL, NULL, sizeof(tac_hit), 0, &count), TAC_ERR_ARGUMENT,
                 "query");
    EXPECT_ERROR(tac_physics_list_contacts(physics, place.crate, NULL, sizeof(tac_contact), 1, &count),
                 TAC_ERR_ARGUMENT, NULL);
    EXPECT_ERROR(tac_physics_point_margin(physics, place.crate, at(0, 0, 0), NULL), TAC_ERR_ARGUMENT,
                 "margin");
    assert_null(tac_physics_read_stats(NULL));
    expect_unchanged(place);
}

TEST(a_command_for_another_kind_of_entity_changes_nothing) {
    yard place = new_yard();
    tac_physics *physics = place.sim.physics;
    expect_every_command_to_give(physics, place.statue, TAC_ERR_WRONG_KIND, "scenery");
    EXPECT_ERROR(tac_physics_move_to(physics, place.crate, at(0, 0, 0), NULL), TAC_ERR_WRONG_KIND,
                 "kinematic");
    EXPECT_ERROR(tac_physics_move_to(physics, place.floor, at(0, 0, 0), NULL), TAC_ERR_WRONG_KIND,
                 "kinematic");
    EXPECT_ERROR(tac_physics_raise_shell(physics, place.marble, STELLA, 0), TAC_ERR_WRONG_KIND, "cuboid");
    EXPECT_ERROR(tac_entity_set_velocity(place.sim.world, place.floor, vec(1, 0, 0)), TAC_ERR_WRONG_KIND,
                 "static");
    expect_unchanged(place);
}

TEST(a_bad_number_in_a_command_or_query_changes_nothing) {
    yard place = new_yard();
    tac_physics *physics = place.sim.physics;
    tac_shape flat = cuboid(1, 0, 1), too_large_for_its_shell = cube(TAC_MAX_SIZE / 4);
    tac_overlap_query shapeless = tac_overlap_query_default(), nowhere = query_for(ball(1), at(NAN, 0, 0));
    size_t count;
    float margin;
    EXPECT_ERROR(tac_physics_set_shape(physics, place.crate, &flat), TAC_ERR_ARGUMENT, "half_extents");
    EXPECT_ERROR(tac_physics_set_shape(physics, place.crate, &too_large_for_its_shell), TAC_ERR_ARGUMENT,
                 "shell");
    EXPECT_ERROR(tac_physics_raise_shell(physics, place.crate, (tac_shell){TAC_SHELL_STELLA, 0.9F}, 0),
                 TAC_ERR_ARGUMENT, "scale");
    EXPECT_ERROR(tac_physics_raise_shell(physics, place.crate, (tac_shell){9, 3}, 0), TAC_ERR_ARGUMENT,
                 "type");
    EXPECT_ERROR(tac_physics_raise_shell(physics, place.crate, STELLA, TAC_MAX_DELAY + 1), TAC_ERR_ARGUMENT,
                 "settle");
    EXPECT_ERROR(tac_physics_drop_shell(physics, place.crate, TAC_MAX_DELAY + 1), TAC_ERR_ARGUMENT, "grace");
    EXPECT_ERROR(tac_physics_move_to(physics, place.lift, at(INFINITY, 0, 0), NULL), TAC_ERR_ARGUMENT,
                 "position");
    EXPECT_ERROR(tac_physics_move_to(physics, place.lift, at(0, 0, 0), &(tac_quat){0}), TAC_ERR_ARGUMENT,
                 "rotation");
    EXPECT_ERROR(tac_physics_run_tick(physics, (tac_duration){1, 0}), TAC_ERR_ARGUMENT, "per_second");
    EXPECT_ERROR(tac_physics_overlap(physics, &shapeless, NULL, sizeof(tac_hit), 0, &count), TAC_ERR_ARGUMENT,
                 "shape");
    EXPECT_ERROR(tac_physics_overlap(physics, &nowhere, NULL, sizeof(tac_hit), 0, &count), TAC_ERR_ARGUMENT,
                 "position");
    EXPECT_ERROR(tac_physics_sphere_margin(physics, place.crate, at(0, 0, 0), -1, &margin), TAC_ERR_ARGUMENT,
                 "radius");
    expect_unchanged(place);
}

/* Spoils one field of a good collider, which both the check and a spawn must then refuse by name. */
#define EXPECT_REFUSED(place, field, value, words)                                       \
    do {                                                                                 \
        body spoilt = shielded_cube(OCTAHEDRON);                                         \
        spoilt.collider.field = (value);                                                 \
        EXPECT_ERROR(tac_collider_def_check(&spoilt.collider), TAC_ERR_ARGUMENT, words); \
        EXPECT_ERROR(try_spawn((place).sim, spoilt, NULL), TAC_ERR_ARGUMENT, words);     \
    } while (0)

TEST(a_bad_collider_is_refused_by_the_name_of_its_field) {
    yard place = new_yard();
    EXPECT_REFUSED(place, size, 0, "size");
    EXPECT_REFUSED(place, body, 3, "body");
    EXPECT_REFUSED(place, shape.type, 99, "shape.type");
    EXPECT_REFUSED(place, shape.half_extents.y, TAC_MIN_SIZE / 3, "shape.half_extents");
    EXPECT_REFUSED(place, shape, ball(NAN), "shape.radius");
    EXPECT_REFUSED(place, shape, capsule(-1, 1), "shape.half_height");
    EXPECT_REFUSED(place, shape, ball(1), "cuboid");
    EXPECT_REFUSED(place, shell.scale, 0.99F, "shell.scale");
    EXPECT_REFUSED(place, shell_threshold, 1, "shell_threshold");
    EXPECT_REFUSED(place, shell_threshold, -1.01F, "shell_threshold");
    EXPECT_REFUSED(place, density, 0, "density");
    EXPECT_REFUSED(place, friction, -0.1F, "friction");
    EXPECT_REFUSED(place, restitution, 1.1F, "restitution");
    EXPECT_REFUSED(place, linear_damping, INFINITY, "linear_damping");
    EXPECT_REFUSED(place, angular_damping, -1, "angular_damping");
    EXPECT_REFUSED(place, gravity_scale, 1001, "gravity_scale");
    EXPECT_REFUSED(place, arm_after, TAC_MAX_DELAY + 1, "arm_after");
    EXPECT_REFUSED(place, source_ticks, TAC_MAX_DELAY + 1, "source_ticks");

    body restless = dynamic_solid(cube(1), at(0, 0, 0));
    restless.entity.scenery = true;
    EXPECT_ERROR(try_spawn(place.sim, restless, NULL), TAC_ERR_ARGUMENT, "static");
    EXPECT_ERROR(try_spawn(place.sim, with_id(ground(), place.crate), NULL), TAC_ERR_DUPLICATE_ID, NULL);
    expect_unchanged(place);
}

#define EXPECT_NO_PHYSICS(world, field, value)                                             \
    do {                                                                                   \
        tac_physics_def spoilt = tac_physics_def_default();                                \
        tac_physics *none;                                                                 \
        spoilt.field = (value);                                                            \
        EXPECT_ERROR(tac_physics_create(world, &spoilt, &none), TAC_ERR_ARGUMENT, #field); \
    } while (0)

TEST(a_world_takes_one_good_definition_of_physics) {
    tac_world *world;
    tac_physics *physics;
    EXPECT_OK(tac_world_create(NULL, &world));
    EXPECT_NO_PHYSICS(world, step_rate, 0);
    EXPECT_NO_PHYSICS(world, step_rate, TAC_MAX_RATE + 1);
    EXPECT_NO_PHYSICS(world, gravity, vec(0, NAN, 0));
    EXPECT_NO_PHYSICS(world, default_radius, 0);
    EXPECT_NO_PHYSICS(world, lod_radius, -1);
    EXPECT_NO_PHYSICS(world, shell_gate, 2);
    EXPECT_NO_PHYSICS(world, simd, "abacus");
    tac_physics_game aware = tac_physics_game_default();
    tac_game plain = tac_game_default();
    tac_physics_def both = tac_physics_def_default();
    both.game = &aware;
    both.plain_game = &plain;
    EXPECT_ERROR(tac_physics_create(world, &both, &physics), TAC_ERR_ARGUMENT, "plain_game");
    EXPECT_OK(tac_physics_create(world, NULL, &physics));
    EXPECT_ERROR(tac_physics_create(world, NULL, &physics), TAC_ERR_ARGUMENT, "already");
    EXPECT_OK(tac_world_destroy(world));
}

TEST(pure_margins_refuse_a_bad_form_or_point) {
    const tac_shell_form good = {STELLA, {1, 1, 1}, {1, 1, 1}};
    tac_shell_form none = good, flat = good, squashed = good;
    none.shell.type = TAC_SHELL_NONE;
    flat.half_extents.x = 0;
    squashed.transform_scale.z = 0;
    float margin;
    EXPECT_ERROR(tac_shell_point_margin(NULL, vec(0, 0, 0), &margin), TAC_ERR_ARGUMENT, "form");
    EXPECT_ERROR(tac_shell_point_margin(&none, vec(0, 0, 0), &margin), TAC_ERR_ARGUMENT, "type");
    EXPECT_ERROR(tac_shell_point_margin(&flat, vec(0, 0, 0), &margin), TAC_ERR_ARGUMENT, "half_extents");
    EXPECT_ERROR(tac_shell_point_margin(&squashed, vec(0, 0, 0), &margin), TAC_ERR_ARGUMENT,
                 "transform_scale");
    EXPECT_ERROR(tac_shell_point_margin(&good, vec(NAN, 0, 0), &margin), TAC_ERR_ARGUMENT, "point");
}
