/* A character among things that move: platforms, crates and other characters. */
#include "physics/support/character_rig.h"
#include "physics/support/joint_rig.h"

static tac_id spawn_crate(rig sim, tac_position position, double half_extent, double mass) {
    body crate = dynamic_solid(cube(half_extent), position);
    crate.collider.density = (float)(mass / pow(2 * half_extent, 3));
    return spawn(sim, crate);
}

/* A character on a slab whose top is at y = 0, with nothing else in the world. */
static stage on_platform(body slab, double x) {
    stage set = {.sim = rig_with_gravity()};
    set.level = spawn(set.sim, slab);
    set.hero = spawn_character(set.sim, hero_at(x, 0, 0), tac_character_def_default());
    ticks(set.sim, 60);
    return set;
}

static body slab(void) {
    return kinematic_solid(cuboid(4, 0.25, 4), at(0, -0.25, 0));
}

static void expect_rides(stage set, int count) {
    tac_position hero = position_of(set.sim, set.hero), deck = position_of(set.sim, set.level);
    for (int done = 0; done < count; done++) {
        EXPECT_NO_EVENTS(tick(set.sim));
        tac_position now = position_of(set.sim, set.level);
        EXPECT_XYZ(position_of(set.sim, set.hero), now.x + hero.x - deck.x, now.y + hero.y - deck.y,
                   now.z + hero.z - deck.z, 2e-3);
    }
}

TEST(it_rides_a_platform_through_sudden_starts_and_stops) {
    stage set = on_platform(slab(), 1);
    EXPECT(state_of(set.sim, set.hero).asleep);
    const tac_vec3 velocities[] = {{3, 0, 1}, {0, 8, 0}, {0, -30, 0}, {-100, 0, 0}, {0, 0, 0}};
    for (size_t i = 0; i < 5; i++) {
        tac_vec3 v = velocities[i];
        set_velocity(set.sim, set.level, v);
        expect_rides(set, 20);
        EXPECT_XYZ(footing_of(set.sim, set.hero).ground_velocity, v.x, v.y, v.z, 1e-3);
        EXPECT_XYZ(velocity_of(set.sim, set.hero), v.x, v.y, v.z, 1e-3);
    }
    rig_destroy(set.sim);
}

TEST(it_rides_a_platform_that_is_sent_by_move_to) {
    stage set = on_platform(slab(), 1);
    set.sim.tick_rate = 20;
    for (int done = 1; done <= 20; done++) {
        move_to(set.sim, set.level, at(sin(done * 0.3), cos(done * 0.5) - 1.25, 0));
        expect_rides(set, 1);
    }
    rig_destroy(set.sim);
}

TEST(it_walks_and_jumps_relative_to_a_moving_mesh) {
    level plan = level_floor();
    add_step(&plan, 3, 4, 3);
    stage set = stage_of(&plan, LEVEL_MESH, hero_at(0, 0, 0));
    EXPECT_OK(tac_physics_set_body_kind(set.sim.physics, set.level, TAC_BODY_KINEMATIC));
    set_velocity(set.sim, set.level, vec(-20, 2, 0));
    expect_rides(set, 5);

    jump(set.sim, set.hero, 4);
    ticks(set.sim, 60);
    EXPECT_NEAR(position_of(set.sim, set.hero).x - position_of(set.sim, set.level).x, 0, 0.02);

    walk(set.sim, set.hero, 3, 0);
    grounded_ticks(set.sim, set.hero, 30);
    EXPECT_XYZ(velocity_of(set.sim, set.hero), -17, 2, 0, 1e-3);
    grounded_ticks(set.sim, set.hero, 40);
    EXPECT_NEAR(position_of(set.sim, set.hero).x - position_of(set.sim, set.level).x, 3 - HERO_RADIUS, TOUCH);
    expect_rides(set, 20);
    rig_destroy(set.sim);
}

TEST(a_turntable_takes_it_round_and_turns_it_unless_it_declines) {
    for (int turns = 0; turns < 2; turns++) {
        stage set = on_platform(slab(), 3);
        tac_character_def def = tac_character_def_default();
        def.turns_with_ground = turns;
        EXPECT_OK(tac_character_set(set.sim.physics, set.hero, &def));
        EXPECT_OK(tac_entity_set_angular_velocity(set.sim.world, set.level, vec(0, PI / 2, 0)));

        EXPECT_NO_EVENTS(ticks(set.sim, 9 * 60));

        EXPECT_XYZ(position_of(set.sim, set.hero), 0, HERO_CENTRE, -3, TOUCH);
        EXPECT_XYZ(footing_of(set.sim, set.hero).ground_velocity, -3 * PI / 2, 0, 0, 0.01);
        EXPECT_NEAR(fabsf(tac_entity_rotation(entity_of(set.sim, set.hero)).y), turns ? sin(PI / 4) : 0,
                    1e-3);
        rig_destroy(set.sim);
    }
}

TEST(it_rides_a_dynamic_sledge_without_slowing_it_and_they_fall_asleep) {
    rig sim = rig_with_gravity();
    body ice = ground();
    ice.collider.friction = 0.02F;
    spawn(sim, ice);
    stage set = {.sim = sim, .level = spawn(sim, dynamic_solid(cuboid(1, 0.25, 1), at(0, 0.25, 0)))};
    set.hero = spawn_character(sim, hero_at(0.5, 0.5, 0), tac_character_def_default());
    ticks(sim, 120);
    EXPECT(state_of(sim, set.hero).asleep && state_of(sim, set.level).asleep);

    set_velocity(sim, set.level, vec(2, 0, 0));
    expect_rides(set, 240);

    EXPECT_NEAR(position_of(sim, set.level).x, 2 * 2 / (2 * 0.1 * GRAVITY), 0.15);
    EXPECT(state_of(sim, set.hero).asleep && state_of(sim, set.level).asleep);
    rig_destroy(sim);
}

/* A character on a dynamic slab that a motor will drive about or along y. */
static stage on_motorised_platform(tac_joint_type type, tac_id *joint) {
    stage set = {.sim = rig_with_gravity()};
    set.level = spawn(set.sim, dynamic_solid(cuboid(2, 0.05, 2), at(0, -0.05, 0)));
    tac_joint_def def =
        with_motor(joint_of(type, spawn_hook(set.sim, at(0, -1, 0)), set.level, at(0, -0.05, 0)), 0, 1e6);
    def.axis = vec(0, 1, 0);
    *joint = join(set.sim, def);
    set.hero = spawn_character(set.sim, hero_at(1.5, 0, 0), tac_character_def_default());
    ticks(set.sim, 20);
    return set;
}

TEST(it_rides_a_dynamic_lift_and_weighs_on_its_joint) {
    tac_id joint;
    stage set = on_motorised_platform(TAC_JOINT_SLIDER, &joint);
    for (int way = 1; way >= -1; way -= 2) {
        EXPECT_OK(
            tac_physics_set_joint_motor(set.sim.physics, joint, (tac_joint_motor){2.0F * (float)way, 1e6F}));
        expect_rides(set, 60);
        EXPECT_NEAR(velocity_of(set.sim, set.hero).y, 2 * way, 0.01);
        EXPECT_NEAR(joint_state(set.sim, joint).force.y, (1600 + 80) * GRAVITY, 20);
    }
    rig_destroy(set.sim);
}

TEST(it_rides_a_dynamic_turntable) {
    tac_id joint;
    stage set = on_motorised_platform(TAC_JOINT_HINGE, &joint);
    EXPECT_OK(tac_physics_set_joint_motor(set.sim.physics, joint, (tac_joint_motor){2, 1e6F}));
    EXPECT_NO_EVENTS(ticks(set.sim, 200));
    double angle = joint_state(set.sim, joint).position;
    EXPECT(angle > 6);
    EXPECT_XYZ(position_of(set.sim, set.hero), 1.5 * cos(angle), HERO_CENTRE, -1.5 * sin(angle), 0.01);
    rig_destroy(set.sim);
}

TEST(it_pushes_a_hinged_door_open) {
    stage set = flat_stage();
    body made = dynamic_solid(cuboid(0.03, 1, 0.6), at(2, 1.05, 0));
    made.collider.density = 200;
    tac_id door = spawn(set.sim, made);
    tac_joint_def def = joint_of(TAC_JOINT_HINGE, spawn_hook(set.sim, at(2, 3, -0.6)), door, at(2, 1, -0.6));
    def.axis = vec(0, 1, 0);
    tac_id hinge = join(set.sim, with_limits(def, 0, 1.6));
    walk(set.sim, set.hero, 2, 0);
    for (int done = 0; done < 120; done++) {
        grounded_ticks(set.sim, set.hero, 1);
        EXPECT(joint_gap(set.sim, hinge) < TOUCH);
    }
    EXPECT(position_of(set.sim, set.hero).x > 3.5 && joint_state(set.sim, hinge).position > 1.2);
    rig_destroy(set.sim);
}

TEST(it_falls_with_a_crate_and_does_not_drive_it_into_the_floor) {
    stage set = flat_stage();
    tac_id crate = spawn_crate(set.sim, at(5, 5.25, 0), 0.25, 5);
    teleport(set.sim, set.hero, at(5, 5.5 + HERO_CENTRE, 0));
    ticks(set.sim, 30);
    EXPECT_NEAR(velocity_of(set.sim, crate).y, -GRAVITY / 2, 0.2);
    for (int done = 0; done < 150; done++) {
        tick(set.sim);
        EXPECT(position_of(set.sim, crate).y > 0.23);
    }
    EXPECT_STANDS_AT(set.sim, set.hero, position_of(set.sim, crate).y + 0.25);
    EXPECT(state_of(set.sim, set.hero).asleep);
    rig_destroy(set.sim);
}

TEST(its_weight_tips_a_plank) {
    stage set = flat_stage();
    spawn(set.sim, static_solid(cuboid(0.2, 0.25, 1), at(5, 0.25, 0)));
    body made = dynamic_solid(cuboid(2, 0.05, 0.5), at(5, 0.55, 0));
    made.collider.density = 150;
    tac_id plank = spawn(set.sim, made);
    teleport(set.sim, set.hero, at(5, 0.6 + HERO_CENTRE, 0));
    ticks(set.sim, 90);
    EXPECT_NEAR(feet_of(set.sim, set.hero), 0.6, 0.01);

    walk(set.sim, set.hero, 1, 0);
    grounded_ticks(set.sim, set.hero, 90);

    EXPECT(tac_id_equal(footing_of(set.sim, set.hero).ground, plank));
    EXPECT(feet_of(set.sim, set.hero) < 0.3);
    rig_destroy(set.sim);
}

LEVEL_TEST(a_moving_wall_pushes_it_aside_however_fast_and_thin) {
    level plan = level_floor();
    stage set = stage_of(&plan, kind, hero_at(-3, 0, 0));
    const double speeds[] = {1, 60};
    for (size_t i = 0; i < 2; i++) {
        ticks(set.sim, 60);
        EXPECT(state_of(set.sim, set.hero).asleep);
        double x = position_of(set.sim, set.hero).x;
        tac_id wall = spawn(
            set.sim, moving(kinematic_solid(cuboid(0.01, 2, 2), at(x - 1.2, 2, 0)), vec(speeds[i], 0, 0)));
        grounded_ticks(set.sim, set.hero, (int)(3 / speeds[i] / STEP + 0.5));
        EXPECT_NEAR(position_of(set.sim, set.hero).x, x + 1.8 + 0.01 + HERO_RADIUS, TOUCH);
        EXPECT_OK(tac_entity_despawn(set.sim.world, wall));
        set_velocity(set.sim, set.hero, vec(0, 0, 0));
    }
    rig_destroy(set.sim);
}

LEVEL_TEST(a_crusher_does_not_press_it_through_the_level) {
    level plan = level_floor();
    add_step(&plan, 1.99, 2.01, 6);
    stage set = stage_of(&plan, kind, hero_at(1, 0, 0));
    spawn(set.sim, moving(kinematic_solid(cuboid(0.5, 2, 4), at(-1, 2, 0)), vec(2, 0, 0)));
    spawn(set.sim, moving(kinematic_solid(cuboid(4, 0.5, 4), at(0, 5, 0)), vec(0, -2, 0)));
    for (int done = 0; done < 240; done++) {
        tick(set.sim);
        EXPECT(position_of(set.sim, set.hero).x < 2 - HERO_RADIUS && feet_of(set.sim, set.hero) > 0);
    }
    rig_destroy(set.sim);
}

TEST(a_lift_does_not_press_it_through_a_ceiling) {
    stage set = on_platform(slab(), 0);
    spawn(set.sim, static_solid(cuboid(8, 0.01, 8), at(0, 2.51, 0)));
    set_velocity(set.sim, set.level, vec(0, 2, 0));
    EXPECT(highest_in_ticks(set.sim, set.hero, 120) < 2.5 - 2 * HERO_CENTRE);
    rig_destroy(set.sim);
}

LEVEL_TEST(it_pushes_a_light_crate_at_its_own_pace_in_one_contact) {
    level plan = level_floor();
    stage set = stage_of(&plan, kind, hero_at(-6, 0, 0));
    tac_id crate = spawn_crate(set.sim, at(-4.5, 0.5, 0), 0.5, 20);
    ticks(set.sim, 60);
    walk(set.sim, set.hero, 2, 0);

    logged_event start = EXPECT_ONLY_START(ticks(set.sim, 120), set.hero, crate);

    EXPECT_NEAR(start.details.speed, 2, 0.01);
    EXPECT_NEAR(velocity_of(set.sim, crate).x, 2, 0.15);
    EXPECT_XYZ(position_of(set.sim, crate), -1.25, 0.5, 0, 0.15);
    EXPECT_STANDS_AT(set.sim, set.hero, 0);
    rig_destroy(set.sim);
}

LEVEL_TEST(a_heavy_crate_stops_it_unless_it_is_stronger) {
    level plan = level_floor();
    stage set = stage_of(&plan, kind, hero_at(-6, 0, 0));
    tac_id crate = spawn_crate(set.sim, at(-4.5, 0.5, 0), 0.5, 150);
    walk(set.sim, set.hero, 1, 0);
    ticks(set.sim, 90);
    /* The first hit shares its momentum, which friction takes from the crate against the push. */
    double shared = 80.0 / (80 + 150), braking = 0.5 * GRAVITY - 500.0 / 150;
    EXPECT_NEAR(position_of(set.sim, crate).x, -4.5 + shared * shared / (2 * braking), 0.01);
    double x = position_of(set.sim, set.hero).x;
    EXPECT_NO_EVENTS(ticks(set.sim, 120));
    EXPECT_NEAR(position_of(set.sim, set.hero).x, x, 1e-3);

    tac_character_def def = tac_character_def_default();
    def.push_force = 1500;
    EXPECT_OK(tac_character_set(set.sim.physics, set.hero, &def));
    ticks(set.sim, 120);
    EXPECT(position_of(set.sim, crate).x > -3);
    rig_destroy(set.sim);
}

LEVEL_TEST(light_crates_that_are_jammed_stop_it_and_stay_out_of_the_wall) {
    level plan = level_floor();
    add_step(&plan, -0.01, 0.01, 8);
    stage set = stage_of(&plan, kind, hero_at(-5, 0, 0));
    tac_id near = spawn_crate(set.sim, at(-3.5, 0.5, 0), 0.5, 10),
           far = spawn_crate(set.sim, at(-2, 0.5, 0), 0.5, 10);
    walk(set.sim, set.hero, 5, 0);
    for (int done = 0; done < 240; done++) {
        tick(set.sim);
        /* Any crate that hits a wall may overlap it by a step's travel. */
        EXPECT(position_of(set.sim, far).x < -0.51 + 5 * STEP);
    }
    EXPECT(position_of(set.sim, far).x < -0.51 + TOUCH);
    EXPECT_NEAR(distance_between(set.sim, near, far).distance, 0, 0.01);
    EXPECT_NEAR(distance_between(set.sim, set.hero, near).distance, 0, TOUCH);
    EXPECT_XYZ(velocity_of(set.sim, set.hero), 0, 0, 0, 0.05);
    rig_destroy(set.sim);
}

TEST(a_conveyor_does_not_make_it_press_a_crate_into_a_wall) {
    stage set = on_platform(kinematic_solid(cuboid(50, 0.25, 4), at(0, -0.25, 0)), 0);
    spawn(set.sim, static_solid(cuboid(0.01, 2, 4), at(3.01, 2, 0)));
    tac_id crate = spawn_crate(set.sim, at(2.5, 0.5, 0), 0.5, 10);
    set_velocity(set.sim, set.level, vec(4, 0, 0));
    for (int done = 0; done < 120; done++) {
        tick(set.sim);
        EXPECT(position_of(set.sim, crate).x < 2.5 + TOUCH);
    }
    EXPECT_NEAR(position_of(set.sim, set.hero).x, 2 - HERO_RADIUS, TOUCH);
    rig_destroy(set.sim);
}

TEST(it_keeps_its_place_between_crates_on_a_train) {
    stage set = on_platform(slab(), 0);
    for (int side = -1; side <= 1; side += 2) spawn_crate(set.sim, at(side * 0.91, 0.5, 0), 0.5, 50);
    ticks(set.sim, 5);
    for (int done = 1; done <= 300; done++) {
        set_velocity(set.sim, set.level, vec(3 * STEP * done, 0, 0));
        tick(set.sim);
    }
    EXPECT_NEAR(position_of(set.sim, set.hero).x, position_of(set.sim, set.level).x, 0.02);
    rig_destroy(set.sim);
}

TEST(it_runs_through_pebbles_and_presses_none_into_the_floor) {
    stage set = flat_stage();
    tac_id pebbles[8];
    for (int i = 0; i < 8; i++)
        pebbles[i] = spawn(set.sim, dynamic_solid(ball(0.05), at(2 + i, 0.05, 0.04 * (i - 4))));
    walk(set.sim, set.hero, 5, 0);
    for (int done = 0; done < 120; done++) {
        tick(set.sim);
        for (int i = 0; i < 8; i++) EXPECT(position_of(set.sim, pebbles[i]).y > 0.04);
    }
    EXPECT(position_of(set.sim, set.hero).x > 9);
    rig_destroy(set.sim);
}

/* E12 */
TEST(a_boulder_pushes_it_aside_and_a_pebble_bounces_off) {
    for (int heavy = 0; heavy < 2; heavy++) {
        stage set = flat_stage();
        body made = moving(dynamic_solid(ball(heavy ? 1 : 0.05), at(-2, 1.1, 0)), vec(6, 0, 0));
        made.collider.gravity_scale = 0;
        made.collider.impact_speed = 3;
        ticks(set.sim, 60);
        tac_id stone = spawn(set.sim, made);

        event_log log = EXPECT_EVENTS(ticks(set.sim, 30), 2);

        assert_int_equal(log.events[1].details.kind, TAC_EVENT_IMPACT);
        EXPECT_NEAR(log.events[1].details.speed, 6, 0.01);
        EXPECT(heavy ? velocity_of(set.sim, stone).x > 5 : velocity_of(set.sim, stone).x < 0.1);
        EXPECT(heavy ? position_of(set.sim, set.hero).x > 2 : position_of(set.sim, set.hero).x < 0.01);
        rig_destroy(set.sim);
    }
}

/* E8, E12 */
TEST(what_hits_it_slowly_or_like_a_bullet_is_one_impact) {
    const double speeds[] = {0.3, 300};
    for (size_t i = 0; i < 2; i++) {
        stage set = flat_stage();
        ticks(set.sim, 60);
        body made = moving(dynamic_solid(ball(0.01), at(-0.5 - speeds[i] / 10, 1, 0)), vec(speeds[i], 0, 0));
        made.collider.gravity_scale = 0;
        made.collider.impact_speed = 0.1F;
        made.collider.bullet = true;
        tac_id shot = spawn(set.sim, made);

        event_log log = EXPECT_EVENTS(ticks(set.sim, 30), 2);

        EXPECT_START(log, 0, set.hero, shot);
        assert_int_equal(log.events[1].details.kind, TAC_EVENT_IMPACT);
        EXPECT_NEAR(log.events[1].details.speed, speeds[i], 0.01);
        EXPECT(position_of(set.sim, shot).x < -HERO_RADIUS);
        rig_destroy(set.sim);
    }
}

TEST(a_crate_rests_on_its_head_and_falls_when_it_walks_away) {
    stage set = flat_stage();
    body made = dynamic_solid(cube(0.3), at(0, 2.5, 0));
    made.collider.lock_rotation = true;
    made.collider.friction = 0;
    tac_id crate = spawn(set.sim, made);
    still_ticks(set.sim, set.hero, 150);
    EXPECT_NEAR(position_of(set.sim, crate).y, 2.1, 0.01);
    EXPECT(state_of(set.sim, crate).asleep && state_of(set.sim, set.hero).asleep);

    walk(set.sim, set.hero, 3, 0);
    grounded_ticks(set.sim, set.hero, 90);
    EXPECT_NEAR(position_of(set.sim, crate).y, 0.3, 0.01);
    rig_destroy(set.sim);
}

LEVEL_TEST(characters_block_each_other) {
    level plan = level_floor();
    stage set = stage_of(&plan, kind, hero_at(-5, 0, 0));
    tac_id other = spawn_character(set.sim, hero_at(-2, 0, 0), tac_character_def_default());
    ticks(set.sim, 60);
    walk(set.sim, set.hero, 5, 0);

    EXPECT_ONLY_START(ticks(set.sim, 60), set.hero, other);
    EXPECT_NEAR(position_of(set.sim, other).x, -2, 1e-4);
    EXPECT_NEAR(position_of(set.sim, set.hero).x, -2 - 2 * HERO_RADIUS, TOUCH);

    walk(set.sim, other, -5, 0);
    still_ticks(set.sim, other, 30);
    rig_destroy(set.sim);
}

TEST(a_crowd_that_is_spawned_on_one_spot_spreads_out_and_sleeps) {
    stage set = flat_stage();
    tac_id crowd[8] = {set.hero};
    for (int i = 1; i < 8; i++)
        crowd[i] = spawn_character(set.sim, hero_at(0, 0, 0), tac_character_def_default());
    ticks(set.sim, 120);
    for (int i = 0; i < 8; i++) {
        EXPECT_STANDS_AT(set.sim, crowd[i], 0);
        EXPECT(state_of(set.sim, crowd[i]).asleep);
        for (int j = 0; j < i; j++) EXPECT(distance_between(set.sim, crowd[i], crowd[j]).distance > 0);
    }
    rig_destroy(set.sim);
}

TEST(two_that_touch_stay_together_on_a_fast_platform) {
    stage set = on_platform(slab(), 0);
    tac_id other = spawn_character(set.sim, hero_at(2 * HERO_RADIUS, 0, 0), tac_character_def_default());
    ticks(set.sim, 5);
    for (int way = -1; way <= 1; way += 2) {
        set_velocity(set.sim, set.level, vec(way * 20, 0, 0));
        expect_rides(set, 20);
        EXPECT_NEAR(distance_between(set.sim, set.hero, other).distance, 0, TOUCH);
    }
    rig_destroy(set.sim);
}

TEST(it_gets_out_of_a_crate_that_it_was_spawned_in) {
    for (int heavy = 0; heavy < 2; heavy++) {
        stage set = flat_stage();
        tac_id crate = spawn_crate(set.sim, at(0.2, 0.5, 0), 0.5, heavy ? 5000 : 5);
        ticks(set.sim, 60);
        EXPECT(distance_between(set.sim, set.hero, crate).distance > -TOUCH);
        EXPECT_NEAR(position_of(set.sim, crate).y, 0.5, 0.01);
        EXPECT(footing_of(set.sim, set.hero).grounded);
        rig_destroy(set.sim);
    }
}
