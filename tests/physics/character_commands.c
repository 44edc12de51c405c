/* Making characters, what other commands mean to them, whom they meet, and their sleep. */
#include "physics/support/character_rig.h"

#include <string.h>

static body wall_at(double x) {
    return static_solid(cuboid(0.1, 2, 4), at(x, 2, 0));
}

static bool has_room(stage set, tac_shape shape) {
    bool answer = false;
    EXPECT_OK(tac_character_has_room(set.sim.physics, set.hero, &shape, &answer));
    return answer;
}

TEST(a_bad_definition_is_refused_by_its_field) {
    static const struct {
        size_t offset;
        const char *name;
    } fields[] = {{offsetof(tac_character_def, step_height), "step_height: "},
                  {offsetof(tac_character_def, max_slope), "max_slope: "},
                  {offsetof(tac_character_def, snap_distance), "snap_distance: "},
                  {offsetof(tac_character_def, acceleration), "acceleration: "},
                  {offsetof(tac_character_def, air_acceleration), "air_acceleration: "},
                  {offsetof(tac_character_def, max_fall_speed), "max_fall_speed: "},
                  {offsetof(tac_character_def, jump_grace), "jump_grace: "},
                  {offsetof(tac_character_def, mass), "mass: "},
                  {offsetof(tac_character_def, push_force), "push_force: "}};
    const float bad[] = {-1, NAN, 1e20F};
    stage set = flat_stage();
    uint64_t hash = tac_physics_hash(set.sim.physics);
    for (size_t i = 0; i < 3 * sizeof fields / sizeof *fields; i++) {
        tac_character_def def = tac_character_def_default();
        memcpy((char *)&def + fields[i / 3].offset, &bad[i % 3], sizeof(float));
        EXPECT_ERROR(tac_character_def_check(&def), TAC_ERR_ARGUMENT, NULL);
        EXPECT(strstr(tac_last_error(), fields[i / 3].name) == tac_last_error());
        EXPECT_ERROR(tac_character_set(set.sim.physics, set.hero, &def), TAC_ERR_ARGUMENT,
                     fields[i / 3].name);
    }
    EXPECT_ERROR(tac_character_def_check(&(tac_character_def){0}), TAC_ERR_ARGUMENT, "size");
    EXPECT_ERROR(tac_character_walk(set.sim.physics, set.hero, vec(NAN, 0, 0)), TAC_ERR_ARGUMENT, "velocity");
    EXPECT_ERROR(tac_character_jump(set.sim.physics, set.hero, -1), TAC_ERR_ARGUMENT, "speed");
    EXPECT_ERROR(tac_character_end(NULL, set.hero), TAC_ERR_ARGUMENT, "physics");
    EXPECT(tac_physics_hash(set.sim.physics) == hash);
    rig_destroy(set.sim);
}

TEST(only_a_solid_kinematic_capsule_can_be_a_character) {
    stage set = flat_stage();
    tac_shape shape = capsule(0.5, 0.4);
    const body others[] = {dynamic_solid(shape, at(5, 5, 0)), kinematic_sensor(shape, at(5, 5, 0)),
                           kinematic_solid(ball(1), at(5, 5, 0)), attachment(set.hero, shape, at(0, 0, 0))};
    tac_character_state state;
    for (size_t i = 0; i < 4; i++) {
        tac_id id = spawn(set.sim, others[i]);
        EXPECT_ERROR(tac_character_set(set.sim.physics, id, NULL), TAC_ERR_WRONG_KIND,
                     "solid kinematic capsule");
        EXPECT_ERROR(tac_character_jump(set.sim.physics, id, 1), TAC_ERR_WRONG_KIND, "is not a character");
        EXPECT_ERROR(tac_character_read(set.sim.physics, id, &state, sizeof state), TAC_ERR_WRONG_KIND, NULL);
    }
    EXPECT_ERROR(tac_character_set(set.sim.physics, numbered(999), NULL), TAC_ERR_UNKNOWN_ENTITY, NULL);
    rig_destroy(set.sim);
}

TEST(new_settings_are_read_back_and_keep_its_walk_and_its_ground) {
    stage set = flat_stage();
    walk(set.sim, set.hero, 4, 0);
    tac_character_def def = tac_character_def_default(), read = def;
    def.acceleration = 2;
    EXPECT_OK(tac_character_set(set.sim.physics, set.hero, &def));
    EXPECT_OK(tac_character_read_def(set.sim.physics, set.hero, &read));
    EXPECT_NEAR(read.acceleration, 2, 0);
    EXPECT_XYZ(footing_of(set.sim, set.hero).walk, 4, 0, 0, 0);
    grounded_ticks(set.sim, set.hero, 60);
    EXPECT_NEAR(velocity_of(set.sim, set.hero).x, 2, 1e-3);
    rig_destroy(set.sim);
}

TEST(an_end_another_shape_or_another_kind_makes_it_ordinary_and_leaves_the_others) {
    for (int way = 0; way < 4; way++) {
        stage set = flat_stage();
        tac_id other = spawn_character(set.sim, hero_at(0, 0, 5), tac_character_def_default());
        walk(set.sim, set.hero, 3, 0);
        ticks(set.sim, 5);
        if (way == 0) EXPECT_OK(tac_character_end(set.sim.physics, set.hero));
        if (way == 1) set_shape(set.sim, set.hero, cube(0.5));
        if (way == 2) EXPECT_OK(tac_physics_set_body_kind(set.sim.physics, set.hero, TAC_BODY_DYNAMIC));
        if (way == 3) EXPECT_OK(tac_entity_despawn(set.sim.world, set.hero));

        EXPECT_ERROR(tac_character_jump(set.sim.physics, set.hero, 1),
                     way == 3 ? TAC_ERR_UNKNOWN_ENTITY : TAC_ERR_WRONG_KIND, NULL);
        if (way < 3) EXPECT_NEAR(velocity_of(set.sim, set.hero).x, way == 0 ? 0 : 3, 1e-3);
        walk(set.sim, other, 0, 1);
        grounded_ticks(set.sim, other, 60);
        EXPECT_NEAR(position_of(set.sim, other).z, 6, 1e-3);
        rig_destroy(set.sim);
    }
}

/* T4 */
TEST(a_written_velocity_knocks_it_back_and_wears_off) {
    stage set = flat_stage();
    set_velocity(set.sim, set.hero, vec(12, 0, 0));
    grounded_ticks(set.sim, set.hero, 30);
    EXPECT_NEAR(position_of(set.sim, set.hero).x, 12 * 12 / (2 * 60.0) + 12 * STEP / 2, 0.01);
    EXPECT_XYZ(velocity_of(set.sim, set.hero), 0, 0, 0, 1e-4);

    set_velocity(set.sim, set.hero, vec(0, 6, 0));
    EXPECT_NEAR(highest_in_ticks(set.sim, set.hero, 60), 6 * 6 / (2 * GRAVITY), TOUCH);
    rig_destroy(set.sim);
}

LEVEL_TEST(a_velocity_that_is_written_every_tick_drives_it_over_a_hill) {
    level plan = level_floor();
    add_ramp(&plan, -3, 0, PI / 6);
    add_step(&plan, 0, 8, 3 * tan(PI / 6));
    stage set = stage_of(&plan, kind, hero_at(-4, 0, 0));
    set.sim.tick_rate = 20;
    for (int done = 0; done < 40; done++) {
        set_velocity(set.sim, set.hero, vec(3, velocity_of(set.sim, set.hero).y, 0));
        grounded_ticks(set.sim, set.hero, 1);
    }
    EXPECT_NEAR(position_of(set.sim, set.hero).x, 2, 0.01);
    rig_destroy(set.sim);
}

TEST(a_teleport_keeps_its_walk_and_finds_its_ground_anew) {
    stage set = flat_stage();
    walk(set.sim, set.hero, 2, 0);
    ticks(set.sim, 5);
    teleport(set.sim, set.hero, at(10, 0.3 + HERO_CENTRE, 0));
    EXPECT(!footing_of(set.sim, set.hero).grounded);
    EXPECT_ONLY_STOP(tick(set.sim), set.level, set.hero, TAC_REASON_SEPARATED);
    EXPECT(feet_of(set.sim, set.hero) > 0.29);
    EXPECT_ONLY_START(ticks(set.sim, 29), set.level, set.hero);
    EXPECT_NEAR(position_of(set.sim, set.hero).x, 11, 1e-3);
    rig_destroy(set.sim);
}

TEST(move_to_takes_it_through_a_wall_and_then_it_falls) {
    stage set = flat_stage();
    spawn(set.sim, wall_at(1));
    set.sim.tick_rate = 20;
    move_to(set.sim, set.hero, at(2, 2, 0));
    tick(set.sim);
    EXPECT_XYZ(position_of(set.sim, set.hero), 2, 2, 0, 0);
    ticks(set.sim, 15);
    EXPECT_STANDS_AT(set.sim, set.hero, 0);
    EXPECT_NEAR(position_of(set.sim, set.hero).x, 2, 1e-6);
    rig_destroy(set.sim);
}

/* S6 */
TEST(it_crouches_with_its_feet_in_place_and_knows_where_it_can_stand_up) {
    for (level_kind kind = LEVEL_BOXES; kind < LEVEL_HEIGHTFIELD; kind++) {
        level plan = level_floor();
        add_block(&plan, vec(-3, 1.3, 0), vec(1, 0.05, 8), (tac_quat){0, 0, 0, 1});
        stage set = stage_of(&plan, kind, hero_at(-6, 0, 0));
        tac_shape standing = capsule(0.5, HERO_RADIUS);
        set_shape(set.sim, set.hero, capsule(0.1, HERO_RADIUS));
        EXPECT_STANDS_AT(set.sim, set.hero, 0);
        walk(set.sim, set.hero, 3, 0);
        EXPECT_NO_EVENTS(ticks(set.sim, 60));
        EXPECT(!has_room(set, standing));

        EXPECT_NO_EVENTS(ticks(set.sim, 40));
        EXPECT(has_room(set, standing));
        set_shape(set.sim, set.hero, standing);
        EXPECT_STANDS_AT(set.sim, set.hero, 0);
        EXPECT_NO_EVENTS(ticks(set.sim, 10));
        rig_destroy(set.sim);
    }
}

TEST(standing_up_without_room_takes_it_through_neither_floor_nor_ceiling) {
    for (level_kind kind = LEVEL_BOXES; kind < LEVEL_HEIGHTFIELD; kind++) {
        level plan = level_floor();
        add_block(&plan, vec(0, 1.2, 0), vec(8, 0.05, 8), (tac_quat){0, 0, 0, 1});
        stage set = stage_of(&plan, kind, kinematic_solid(capsule(0.1, HERO_RADIUS), at(-3, 0.5, 1)));
        set_shape(set.sim, set.hero, capsule(0.5, HERO_RADIUS));
        still_ticks(set.sim, set.hero, 20);
        EXPECT_STANDS_AT(set.sim, set.hero, 0);
        rig_destroy(set.sim);
    }
}

/* F1 */
TEST(it_and_its_attachments_trip_sensors_that_do_not_stop_it) {
    stage set = flat_stage();
    tac_id head = spawn(set.sim, attachment(set.hero, ball(0.1), at(0, 1.5, 0)));
    tac_id coin = spawn(set.sim, static_sensor(ball(0.05), at(3, 1, 0)));
    tac_id lamp = spawn(set.sim, static_sensor(ball(0.05), at(13, 2.4, 0)));
    walk(set.sim, set.hero, 10, 0);
    EXPECT_PASS(ticks(set.sim, 60), set.hero, coin);
    EXPECT_PASS(ticks(set.sim, 60), head, lamp);
    EXPECT_NEAR(position_of(set.sim, head).x, position_of(set.sim, set.hero).x, 1e-6);
    EXPECT_XYZ(velocity_of(set.sim, head), 10, 0, 0, 1e-4);
    rig_destroy(set.sim);
}

/* F2, S9 */
TEST(it_passes_what_filters_sources_and_switches_rule_out_but_not_what_is_only_silent) {
    stage set = flat_stage();
    body walls[] = {wall_at(1), wall_at(2), wall_at(3), wall_at(4), wall_at(5), wall_at(6)};
    walls[0].collider.mask = 2;
    walls[1].collider.group = 2;
    walls[2].collider.source = set.hero;
    walls[3].collider.enabled = false;
    walls[4].collider.arm_after = 1000;
    walls[5].collider.events = false;
    for (size_t i = 0; i < 6; i++) spawn(set.sim, walls[i]);
    EXPECT_OK(tac_physics_set_filter(set.sim.physics, set.hero, 1, 1));
    walk(set.sim, set.hero, 6, 0);
    EXPECT_NO_EVENTS(ticks(set.sim, 90));
    EXPECT_NEAR(position_of(set.sim, set.hero).x, 5.9 - HERO_RADIUS, TOUCH);
    rig_destroy(set.sim);
}

/* S2 */
TEST(a_solid_shell_stops_it_until_it_is_dropped) {
    stage set = flat_stage();
    body made = static_solid(cuboid(0.5, 2, 2), at(5, 1, 0));
    made.collider.shell = OCTAHEDRON;
    tac_id shielded = spawn(set.sim, made);
    walk(set.sim, set.hero, 4, 0);
    logged_event start = EXPECT_ONLY_START(ticks(set.sim, 60), set.hero, shielded);
    assert_int_equal(side_of(start, shielded).part, TAC_PART_SHELL);
    EXPECT_NEAR(position_of(set.sim, set.hero).x, 3.5 - HERO_RADIUS, TOUCH);

    EXPECT_OK(tac_physics_drop_shell(set.sim.physics, shielded, 0));
    ticks(set.sim, 30);
    EXPECT_NEAR(position_of(set.sim, set.hero).x, 4.5 - HERO_RADIUS, TOUCH);
    rig_destroy(set.sim);
}

TEST(the_walls_of_the_bounds_hold_it_and_stay_nameless) {
    tac_physics_def def = tac_physics_def_default();
    def.bounds_min = at(-3, 0, -3);
    def.bounds_max = at(3, 10, 3);
    def.bounds_policy = TAC_BOUNDS_WALL;
    rig sim = rig_from(def);
    tac_id hero = spawn_character(sim, hero_at(0, 1, 0), tac_character_def_default());
    walk(sim, hero, 5, 3);
    EXPECT_NO_EVENTS(ticks(sim, 120));
    EXPECT_XYZ(position_of(sim, hero), 3 - HERO_RADIUS, HERO_CENTRE, 3 - HERO_RADIUS, TOUCH);
    EXPECT(footing_of(sim, hero).grounded && tac_id_is_nil(footing_of(sim, hero).ground));
    rig_destroy(sim);
}

TEST(its_fall_follows_its_gravity_scale_up_to_its_limit) {
    rig sim = rig_with_gravity();
    body made = hero_at(0, 0, 0);
    made.collider.gravity_scale = 2;
    tac_id hero = spawn_character(sim, made, tac_character_def_default());
    ticks(sim, 60);
    EXPECT_NEAR(feet_of(sim, hero), -GRAVITY, 1e-3);
    ticks(sim, 180);
    EXPECT_XYZ(velocity_of(sim, hero), 0, -55, 0, 1e-3);
    rig_destroy(sim);
}

TEST(up_is_against_gravity) {
    tac_physics_def def = tac_physics_def_default();
    def.gravity = vec(0, 0, -GRAVITY);
    rig sim = rig_from(def);
    spawn(sim, static_solid(cuboid(9, 9, 1), at(0, 0, -1)));
    spawn(sim, static_solid(cuboid(9, 2, 0.3), at(0, 3, 0)));
    body made = hero_at(0, 0, 2);
    made.entity.rotation = turn_about(vec(1, 0, 0), PI / 2);
    made.entity.position.y = -2;
    tac_id hero = spawn_character(sim, made, tac_character_def_default());
    ticks(sim, 40);
    EXPECT_OK(tac_character_walk(sim.physics, hero, vec(0, 4, 100)));
    grounded_ticks(sim, hero, 60);
    EXPECT_NEAR(position_of(sim, hero).z, 0.3 + HERO_CENTRE, TOUCH);
    EXPECT_XYZ(footing_of(sim, hero).ground_normal, 0, 0, 1, 1e-5);
    rig_destroy(sim);
}

TEST(without_gravity_it_floats_and_up_is_y) {
    rig sim = rig_without_gravity();
    tac_id hero = spawn_character(sim, hero_at(0, 0, 0), tac_character_def_default());
    EXPECT_OK(tac_character_walk(sim.physics, hero, vec(1, 5, 0)));
    ticks(sim, 60);
    EXPECT_XYZ(position_of(sim, hero), 1, HERO_CENTRE, 0, 0.03);
    rig_destroy(sim);
}

TEST(it_climbs_a_step_as_well_ten_thousand_kilometres_out) {
    rig sim = rig_with_gravity();
    spawn(sim, static_solid(cuboid(500, 1, 500), at(1e7, 1e7 - 1, 0)));
    spawn(sim, static_solid(cuboid(2, 0.3, 2), at(1e7 + 3, 1e7, 0)));
    tac_id hero = spawn_character(sim, hero_at(1e7, 1e7, 0), tac_character_def_default());
    walk(sim, hero, 3, 0);
    grounded_ticks(sim, hero, 60);
    EXPECT_STANDS_AT(sim, hero, 1e7 + 0.3);
    rig_destroy(sim);
}

/* E4 */
LEVEL_TEST(it_sleeps_in_silence_when_idle_and_wakes_to_walk_or_jump) {
    level plan = level_floor();
    stage set = stage_of(&plan, kind, hero_at(-3, 0, 0));
    for (int round = 0; round < 2; round++) {
        for (int done = 0; done < 40; done++) {
            walk(set.sim, set.hero, 0, 0);
            EXPECT_NO_EVENTS(tick(set.sim));
        }
        EXPECT(state_of(set.sim, set.hero).asleep && footing_of(set.sim, set.hero).grounded);
        walk(set.sim, set.hero, round ? 0 : 1, 0);
        jump(set.sim, set.hero, round ? 1 : 0);
        tick(set.sim);
        EXPECT(round ? feet_of(set.sim, set.hero) > 0.01 : position_of(set.sim, set.hero).x > -2.99);
    }
    rig_destroy(set.sim);
}

static void remove_support(stage set, int way) {
    tac_physics *physics = set.sim.physics;
    switch (way) {
    case 0: EXPECT_OK(tac_entity_despawn(set.sim.world, set.level)); break;
    case 1: teleport(set.sim, set.level, at(100, 0, 0)); break;
    case 2: EXPECT_OK(tac_physics_set_enabled(physics, set.level, false)); break;
    case 3: EXPECT_OK(tac_physics_set_filter(physics, set.level, 0, 0)); break;
    case 4: EXPECT_OK(tac_physics_set_filter(physics, set.hero, 0, 0)); break;
    case 5: set_shape(set.sim, set.level, cube(0.1)); break;
    case 6: EXPECT_OK(tac_physics_set_body_kind(physics, set.level, TAC_BODY_DYNAMIC)); break;
    default: EXPECT_OK(tac_physics_set_gravity_scale(physics, set.hero, -1)); break;
    }
}

/* E4 */
TEST(it_wakes_however_its_support_goes_even_one_without_events) {
    for (int way = 0; way < 8; way++) {
        stage set = {.sim = rig_with_gravity()};
        body floor = static_solid(cuboid(4, 0.5, 4), at(0, -0.5, 0));
        floor.collider.events = false;
        set.level = spawn(set.sim, floor);
        set.hero = spawn_character(set.sim, hero_at(2, 0, 0), tac_character_def_default());
        ticks(set.sim, 60);
        EXPECT(state_of(set.sim, set.hero).asleep);

        remove_support(set, way);
        ticks(set.sim, 30);

        EXPECT_NEAR(fabs(feet_of(set.sim, set.hero)), GRAVITY / 8, 0.1);
        rig_destroy(set.sim);
    }
}

TEST(a_wall_that_appears_in_a_sleeper_moves_it) {
    stage set = flat_stage();
    ticks(set.sim, 60);
    spawn(set.sim, wall_at(0.3));
    tick(set.sim);
    EXPECT_NEAR(position_of(set.sim, set.hero).x, 0.2 - HERO_RADIUS, TOUCH);
    rig_destroy(set.sim);
}

TEST(one_that_sleeps_on_another_falls_when_that_walks_away) {
    stage set = flat_stage();
    tac_id upper = spawn_character(set.sim, hero_at(0, 1.9, 0), tac_character_def_default());
    ticks(set.sim, 90);
    EXPECT(state_of(set.sim, upper).asleep && tac_id_equal(footing_of(set.sim, upper).ground, set.hero));
    walk(set.sim, set.hero, 3, 0);
    ticks(set.sim, 90);
    EXPECT_STANDS_AT(set.sim, upper, 0);
    rig_destroy(set.sim);
}
