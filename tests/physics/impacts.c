/* Impact events (E12). */
#include "physics/support/shapes_levels.h"

static body fragile(body made, float impact_speed) {
    made.collider.impact_speed = impact_speed;
    return made;
}

static event_log impacts_in(event_log log) {
    return events_of_kind(log, TAC_EVENT_IMPACT);
}

static logged_event only_impact(event_log log) {
    return EXPECT_EVENTS(impacts_in(log), 1).events[0];
}

static body diving_crate(double speed) {
    body made = moving(dynamic_solid(cube(0.5), at(3, 1.03, 2)), vec(0, -speed, 0));
    made.collider.lock_rotation = true; /* A second corner that lands would be a second impact. */
    return made;
}

/* E12 */
TEST(an_impact_follows_its_start_with_the_same_details_and_the_impulse) {
    static const double speeds[] = {3, 10, 50, 390};
    for (size_t i = 0; i < 2 * COUNT_OF(speeds); i++) {
        double speed = speeds[i / 2];
        rig sim = rig_without_gravity();
        tac_id floor = spawn(sim, fragile(ground(), i % 2 ? 2.0F : 0));
        tac_id crate = spawn(sim, fragile(diving_crate(speed), i % 2 ? 0 : 2.0F));
        event_log log = ticks(sim, 30);
        logged_event start = EXPECT_START(log, 0, floor, crate), impact = only_impact(log);
        EXPECT_ID(impact.a.id, floor);
        EXPECT_ID(impact.b.id, crate);
        EXPECT_NEAR(start.details.speed, speed, speed / 100);
        EXPECT_NEAR(impact.details.speed, speed, speed / 100);
        EXPECT_XYZ(impact.details.normal, 0, 1, 0, 1e-3);
        EXPECT_XYZ(impact.details.point, 3, 0, 2, 0.51);
        EXPECT_NEAR(impact.details.impulse, 1000 * speed, 50 * speed);
        EXPECT(!impact.details.sensor && impact.a.feature == TAC_NO_FEATURE);
        rig_destroy(sim);
    }
}

/* E12 */
TEST(the_lower_of_two_impact_speeds_decides_and_gives_one_event) {
    static const struct {
        float floor, crate;
        size_t impacts;
    } trials[] = {{0, 0, 0}, {0, 5.1F, 0}, {6, 7, 0}, {0, 4.9F, 1}, {9, 4, 1}, {4, 9, 1}, {1, 1, 1}};
    for (size_t i = 0; i < COUNT_OF(trials); i++) {
        rig sim = rig_without_gravity();
        spawn(sim, fragile(ground(), trials[i].floor));
        spawn(sim, fragile(diving_crate(5), trials[i].crate));
        EXPECT_EVENTS(impacts_in(ticks(sim, 30)), trials[i].impacts);
        rig_destroy(sim);
    }
}

/* E12 */
TEST(resting_and_sliding_are_not_impacts_on_any_floor) {
    for (floor_kind kind = 0; kind < FLOOR_KINDS; kind++) {
        rig sim = rig_with_gravity();
        place_level(sim, floor_of(kind));
        spawn(sim, fragile(moving(dynamic_solid(cube(0.5), at(1, 0.5, 2)), vec(12, 0, 0)), 0.5F));
        EXPECT_EVENTS(ticks(sim, 200), 1);
        rig_destroy(sim);
    }
}

/* E12, E6 */
TEST(running_into_the_wall_of_a_one_mesh_level_is_an_impact_that_names_the_triangle) {
    static const bend outline[] = {{-5, 0}, {5, 0}, {5, 4}};
    for (thing_kind kind = 0; kind < THING_KINDS; kind++) {
        rig sim = rig_with_gravity();
        tac_id level = place_level(sim, extruded(outline, COUNT_OF(outline), 3, 1));
        body made = smooth(moving(dynamic_solid(thing_of(kind), at(0, 0.3, 0)), vec(8, 0, 0)));
        made.collider.lock_rotation = true;
        tac_id runner = place(sim, fragile(made, 3));
        EXPECT_ONLY_START(ticks(sim, 10), level, runner);

        logged_event impact = only_impact(EXPECT_EVENTS(ticks(sim, 60), 1));

        EXPECT_XYZ(impact.details.normal, -1, 0, 0, 1e-3);
        EXPECT_NEAR(impact.details.point.x, 5, 0.08);
        EXPECT_NEAR(impact.details.speed, 8, 0.05);
        EXPECT_NEAR(impact.details.impulse / state_of(sim, runner).mass, 8, 0.4);
        assert_in_range(side_of(impact, level).feature, 2, 3);
        rig_destroy(sim);
    }
}

/* E12 */
TEST(an_impact_names_the_child_and_the_shell_that_were_hit) {
    rig sim = rig_without_gravity();
    tac_child posts[] = {child(ball(1), 0, 0, -4), child(cube(1), 0, 0, 0), child(capsule(1, 1), 0, 0, 4)};
    tac_id fence = place(sim, fragile(static_solid(compound(posts, 3), at(0, 0, 0)), 1));
    body made = moving(dynamic_solid(cube(0.2), at(-4, 0, 4)), vec(6, 0, 0));
    made.collider.shell = OCTAHEDRON;
    tac_id ram = spawn(sim, made);
    logged_event impact = only_impact(ticks(sim, 40));
    assert_int_equal(side_of(impact, fence).feature, 2);
    assert_int_equal(side_of(impact, ram).feature, TAC_NO_FEATURE);
    assert_int_equal(side_of(impact, ram).part, TAC_PART_SHELL);
    rig_destroy(sim);
}

/* E12, E11 */
TEST(each_bounce_is_an_impact_even_within_one_tick) {
    rig sim = rig_without_gravity();
    sim.tick_rate = 1;
    spawn(sim, ground());
    spawn(sim, static_solid(cuboid(9, 1, 9), at(0, 4, 0)));
    body made = moving(dynamic_solid(ball(0.5), at(0, 1.5, 0)), vec(0, -6.5, 0));
    made.collider.restitution = 1;
    spawn(sim, fragile(made, 5));
    event_log log = tick(sim);
    event_log starts = EXPECT_EVENTS(events_of_kind(log, TAC_EVENT_START), 3),
              impacts = EXPECT_EVENTS(impacts_in(log), 3);
    for (int i = 0; i < 3; i++) {
        /* A swept start is timed within its step; the impact, at the end of the step after. */
        double start = starts.events[i].details.time, impact = impacts.events[i].details.time;
        EXPECT_NEAR(impact, (ceil(start / STEP - 1e-4) + 1) * STEP, 1e-5);
        EXPECT_NEAR(impacts.events[i].details.impulse / (1000 * PI / 6), 13, 0.3);
    }
    rig_destroy(sim);
}

/* E12 */
TEST(the_speed_of_an_impact_is_that_of_closing_along_the_normal) {
    rig sim = rig_without_gravity();
    spawn(sim, smooth(fragile(moving(dynamic_solid(cuboid(1, 5, 5), at(0, 0, 0)), vec(100, 0, 3)), 1)));
    spawn(sim, moving(dynamic_solid(ball(0.5), at(2, 0, 0)), vec(96, 0, 0)));
    EXPECT_NEAR(only_impact(ticks(sim, 20)).details.speed, 4, 0.01);
    rig_destroy(sim);
}

/* E12 */
TEST(a_bat_that_swings_on_the_spot_hits_a_sleeper_at_the_speed_of_its_tip) {
    rig sim = rig_without_gravity();
    spawn(sim, fragile(dynamic_solid(ball(0.2), at(0, 2, 0)), 3));
    tac_id bat = spawn(sim, kinematic_solid(cuboid(3, 0.1, 0.1), at(0, 0, 0)));
    ticks(sim, 60);
    EXPECT_OK(tac_entity_set_angular_velocity(sim.world, bat, vec(0, 0, 3)));
    EXPECT_NEAR(only_impact(ticks(sim, 35)).details.speed, 6, 0.2);
    rig_destroy(sim);
}

/* E12, E7 */
TEST(two_that_cannot_push_each_other_get_one_impact_as_they_meet) {
    rig sim = rig_without_gravity();
    spawn(sim, ground());
    spawn(sim, fragile(moving(kinematic_solid(ball(0.5), at(0, 1, 0)), vec(0, -5, 0)), 2));
    logged_event impact = only_impact(ticks(sim, 60));
    EXPECT_NEAR(impact.details.speed, 5, 1e-3);
    EXPECT_NEAR(impact.details.impulse, 0, 0);
    rig_destroy(sim);
}

/* E12 */
TEST(a_sensor_or_a_silent_body_makes_no_impact) {
    for (int silent = 0; silent < 2; silent++) {
        rig sim = rig_without_gravity();
        body floor = fragile(ground(), 1);
        floor.collider.sensor = !silent;
        floor.collider.events = !silent;
        spawn(sim, floor);
        spawn(sim, fragile(diving_crate(9), 1));
        EXPECT_EVENTS(impacts_in(ticks(sim, 30)), 0);
        rig_destroy(sim);
    }
}

TEST(a_bad_impact_speed_is_refused) {
    static const float speeds[] = {-1, NAN, INFINITY};
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        body made = fragile(ground(), speeds[i]);
        EXPECT_ERROR(tac_collider_def_check(&made.collider), TAC_ERR_ARGUMENT, "impact_speed");
    }
}

/* E12: whichever sub-step it falls in. */
TEST(one_slow_hit_is_one_impact) {
    for (int phase = 0; phase < 40; phase++) {
        rig sim = rig_without_gravity();
        spawn(sim, ground());
        spawn(sim, fragile(moving(dynamic_solid(ball(0.5), at(0, 0.6 + phase * STEP / 40, 0)), vec(0, -1, 0)),
                           0.3F));
        EXPECT_NEAR(only_impact(ticks(sim, 20)).details.speed, 1, 0.01);
        rig_destroy(sim);
    }
}

/* E12 */
TEST(a_kinematic_body_gets_an_impact_within_an_open_contact) {
    const tac_child parts[] = {{.shape = cuboid(20, 0.5, 20), .position = {0, -0.5F, 0}, .rotation.w = 1},
                               {.shape = cuboid(2, 2, 20), .position = {5, 2, 0}, .rotation.w = 1}};
    tac_geometry *geometry = NULL;
    EXPECT_OK(tac_geometry_create_compound(NULL, parts, sizeof *parts, 2, &geometry));
    rig sim = rig_without_gravity();
    tac_id level = spawn(sim, static_solid(tac_shape_of(geometry), at(0, 0, 0)));
    tac_geometry_release(geometry);
    spawn(sim, fragile(moving(kinematic_solid(capsule(0.5, 0.4), at(0.03, 0.9, 0)), vec(6, 0, 0)), 4));

    event_log log = ticks(sim, 32);
    EXPECT_EVENTS(log, 2);
    logged_event impact = only_impact(log);
    assert_int_equal(impact.tick, 26);
    assert_int_equal(side_of(impact, level).feature, 1);
    EXPECT_NEAR(impact.details.speed, 6, 0.01);
    rig_destroy(sim);
}

/* E12 */
TEST(resting_is_no_impact_however_low_the_impact_speed) {
    rig sim = rig_with_gravity();
    spawn(sim, ground());
    spawn(sim, fragile(dynamic_solid(cube(0.5), at(0, 0.5, 0)), 1e-9F));
    EXPECT_NO_EVENTS(impacts_in(ticks(sim, 40)));
    rig_destroy(sim);
}

/* E12. The hop is so low that the pair lasts throughout. */
TEST(a_new_impact_speed_holds_for_a_contact_that_is_open) {
    static const float speeds[] = {0.2F, 0, 5, 0.2F};
    rig sim = rig_with_gravity();
    spawn(sim, ground());
    tac_id marble = spawn(sim, dynamic_solid(ball(0.5), at(0, 0.5, 0)));
    ticks(sim, 10);
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        EXPECT_OK(tac_physics_set_impact_speed(sim.physics, marble, speeds[i]));
        EXPECT_NEAR(collider_of(sim, marble).impact_speed, speeds[i], 0);
        set_velocity(sim, marble, vec(0, 0.5, 0));
        EXPECT_EVENTS(impacts_in(ticks(sim, 20)), speeds[i] == 0.2F);
    }
    EXPECT_ERROR(tac_physics_set_impact_speed(sim.physics, marble, NAN), TAC_ERR_ARGUMENT, "impact_speed");
    rig_destroy(sim);
}
