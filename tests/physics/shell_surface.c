/* Where a shell is: margins, touches, the gate, thresholds and solid shells (S1 to S5). */
#include "physics/support/rig.h"

static float point_margin(tac_shell_form form, tac_vec3 point) {
    float margin;
    bool inside;
    EXPECT_OK(tac_shell_point_margin(&form, point, &margin));
    EXPECT_OK(tac_shell_contains(&form, point, &inside));
    assert_int_equal(inside, margin >= 0);
    return margin;
}

/* S1 */
TEST(pure_margins_follow_their_formulas) {
    tac_shell_form form = {{TAC_SHELL_OCTAHEDRON, 2}, {1, 2, 4}, {1, 1, 1}};
    EXPECT_NEAR(point_margin(form, vec(0, 0, 0)), 1, 0);
    EXPECT_NEAR(point_margin(form, vec(0, -4, 0)), 0, 0);
    EXPECT_NEAR(point_margin(form, vec(1, -2, 2)), -0.25, 1e-6);
    float margin;
    EXPECT_OK(tac_shell_sphere_margin(&form, vec(1, -2, 2), 2, &margin));
    EXPECT_NEAR(margin, -0.25 + 2 * sqrt(1 / 4.0 + 1 / 16.0 + 1 / 64.0), 1e-6);

    form.shell.type = TAC_SHELL_STELLA;
    EXPECT_NEAR(point_margin(form, vec(-2, 4, 8)), 0, 0);
    EXPECT_NEAR(point_margin(form, vec(1, -2, 2)), 0.25, 1e-6);
    EXPECT_NEAR(point_margin(form, vec(2, 4, 0)), -1, 1e-6);

    form.transform_scale = vec(3, -1, 0.5);
    EXPECT_NEAR(point_margin(form, vec(3, -2, 1)), 0.25, 1e-6);
}

/* S1 */
TEST(an_entitys_margins_follow_its_pose_while_its_shell_is_up) {
    rig sim = rig_without_gravity();
    body made = shielded_cube(OCTAHEDRON);
    made.collider.shape = cuboid(2, 1, 1);
    made.entity.position = at(9e6, 0, 0);
    made.entity.rotation = turn_about(vec(0, 0, 1), PI / 2);
    tac_id id = spawn(sim, made);
    tac_position point = at(9e6 + 0.3, 3, 0);
    float margin;
    bool inside;
    EXPECT_OK(tac_physics_point_margin(sim.physics, id, point, &margin));
    EXPECT_NEAR(margin, 0.4, 1e-5);
    EXPECT_OK(tac_physics_sphere_margin(sim.physics, id, point, 1, &margin));
    EXPECT_NEAR(margin, 0.9, 1e-5);
    EXPECT_OK(tac_physics_shell_contains(sim.physics, id, point, &inside));
    EXPECT(inside);

    EXPECT_OK(tac_physics_drop_shell(sim.physics, id, 0));

    EXPECT_ERROR(tac_physics_point_margin(sim.physics, id, point, &margin), TAC_ERR_NO_SHELL, "shell");
    EXPECT_ERROR(tac_physics_sphere_margin(sim.physics, id, point, 1, &margin), TAC_ERR_NO_SHELL, "shell");
    EXPECT_ERROR(tac_physics_shell_contains(sim.physics, id, point, &inside), TAC_ERR_NO_SHELL, "shell");
    rig_destroy(sim);
}

static bool touches_under(tac_shell_gate gate, body prism, body toucher) {
    tac_physics_def def = weightless_def();
    def.shell_gate = gate;
    rig sim = rig_from(def);
    spawn(sim, prism);
    spawn(sim, toucher);
    size_t starts = tick(sim).count;
    rig_destroy(sim);
    return starts == 1;
}

static bool touches(tac_shell shell, tac_shape shape, tac_position position) {
    return touches_under(TAC_GATE_EXACT, shielded_cube(shell), kinematic_sensor(shape, position));
}

/* S2 */
TEST(every_shape_touches_tips_but_not_empty_corners_or_gaps) {
    const tac_shape shapes[] = {ball(0.2), capsule(0.1, 0.1), cube(0.2)};
    for (size_t i = 0; i < 3; i++) {
        EXPECT(touches(OCTAHEDRON, shapes[i], at(0, -3.19, 0)));
        EXPECT(!touches(OCTAHEDRON, shapes[i], at(0, -3.21, 0)));
        EXPECT(!touches(OCTAHEDRON, shapes[i], at(2.5, 2.5, 2.5)));
        EXPECT(touches(STELLA, shapes[i], at(3, 3.19, -3)));
        EXPECT(!touches(STELLA, shapes[i], at(3, 3.21, -3)));
        EXPECT(!touches(STELLA, shapes[i], at(2.5, 2.5, 0)));
    }
}

/* S2, E9 */
TEST(the_cuboid_counts_where_it_sticks_out_of_a_small_shell) {
    rig sim = rig_without_gravity();
    tac_id prism = spawn(sim, shielded_cube((tac_shell){TAC_SHELL_OCTAHEDRON, 1.5F}));
    tac_id at_corner = spawn(sim, kinematic_sensor(ball(0.1), at(1, 1, 1)));
    tac_id at_face = spawn(sim, kinematic_sensor(ball(0.1), at(1, 0, 0)));
    event_log log = EXPECT_EVENTS(tick(sim), 2);
    assert_int_equal(side_of(EXPECT_START(log, 0, prism, at_corner), prism).part, TAC_PART_BODY);
    assert_int_equal(side_of(EXPECT_START(log, 1, prism, at_face), prism).part, TAC_PART_SHELL);
    EXPECT(only_contact(sim, at_face).part == TAC_PART_BODY &&
           only_contact(sim, at_face).other_part == TAC_PART_SHELL);
    rig_destroy(sim);
}

/* S2 */
TEST(a_moving_shell_meets_a_still_one_tip_to_tip) {
    rig sim = rig_without_gravity();
    tac_id still = spawn(sim, shielded_cube(OCTAHEDRON));
    body made = moving(kinematic_sensor(cube(1), at(9, 0, 0)), vec(-240, 0, 0));
    made.collider.shell = OCTAHEDRON;
    tac_id mover = spawn(sim, made);
    logged_event start = EXPECT_ONLY_START(tick(sim), still, mover);
    EXPECT(start.a.part == TAC_PART_SHELL && start.b.part == TAC_PART_SHELL);
    EXPECT_NEAR(start.details.time, 0.75, 0.0025);
    rig_destroy(sim);
}

/* S2 */
TEST(a_ball_rests_in_a_groove_of_a_solid_stella) {
    rig sim = rig_with_gravity();
    body made = shielded_cube(STELLA);
    made.collider.sensor = false;
    /* The gap between two spikes faces up. */
    made.entity.rotation = turn_about(vec(0, 0, 1), PI / 4);
    tac_id prism = spawn(sim, made), id = spawn(sim, dynamic_solid(ball(0.5), at(0, 3.5, 0)));
    EXPECT_ONLY_START(ticks(sim, 120), prism, id);
    EXPECT_XYZ(position_of(sim, id), 0, 3 / sqrt(2) + 0.5 * sqrt(1.5), 0, 0.01);
    rig_destroy(sim);
}

/* S2 */
TEST(a_body_stands_on_its_shell_which_adds_no_mass) {
    rig sim = rig_with_gravity();
    tac_id floor = spawn(sim, ground());
    body made = dynamic_solid(cube(0.5), at(0, 1.7, 0));
    made.collider.shell = STELLA;
    tac_id id = spawn(sim, made);
    EXPECT_ONLY_START(ticks(sim, 180), floor, id);
    EXPECT_XYZ(position_of(sim, id), 0, 1.5, 0, 0.01);
    EXPECT_NEAR(state_of(sim, id).mass, 1000, 0.01);
    EXPECT_NEAR(only_contact(sim, id).impulse, 1000 * GRAVITY * STEP, 5);

    EXPECT_OK(tac_physics_drop_shell(sim.physics, id, 0));
    EXPECT_ONLY_STOP(tick(sim), floor, id, TAC_REASON_RESHAPED);
    EXPECT_ONLY_START(ticks(sim, 90), floor, id);
    EXPECT_NEAR(position_of(sim, id).y, 0.5, 0.005);
    rig_destroy(sim);
}

/* S2 */
TEST(a_small_body_in_a_large_shell_tumbles_to_rest) {
    for (int i = 0; i < 4; i++) {
        rig sim = rig_with_gravity();
        tac_id floor = spawn(sim, ground());
        body made = dynamic_solid(cube(i / 2 ? 0.01 : 0.1), at(0, 2, 0));
        made.collider.shell = (tac_shell){i % 2 ? TAC_SHELL_STELLA : TAC_SHELL_OCTAHEDRON, i / 2 ? 100 : 10};
        made.entity.rotation = turn_about(vec(0.6, 0, 0.8), 0.5);
        tac_id id = spawn(sim, made);
        ticks(sim, 600);
        EXPECT(state_of(sim, id).asleep);
        EXPECT_NEAR(distance_between(sim, floor, id).distance, 0, 0.005);
        rig_destroy(sim);
    }
}

/* S2 */
TEST(a_shell_pushes_out_what_it_is_raised_around_at_up_to_three_metres_a_second) {
    for (int i = 0; i < 12; i++) {
        rig sim = rig_without_gravity();
        tac_id prism = spawn(sim, static_solid(cube(1), at(0, 0, 0)));
        body inside = dynamic_solid(i < 2 ? ball(0.3) : cube(0.3), at(i < 2 ? 1.4 : 1.55, 0.3, 0.2));
        inside.entity.rotation = turn_about(vec(0.6, 0, 0.8), 0.3 * i);
        tac_id id = spawn(sim, inside);
        EXPECT_NO_EVENTS(ticks(sim, 60));
        EXPECT_OK(tac_physics_raise_shell(sim.physics, prism, i % 2 ? STELLA : OCTAHEDRON, 0));
        for (int n = 0; n < 120; n++) {
            tac_position from = position_of(sim, id);
            tick(sim);
            tac_position to = position_of(sim, id);
            EXPECT_NEAR(hypot(hypot(to.x - from.x, to.y - from.y), to.z - from.z) / STEP, 0, 3.05);
        }
        EXPECT(distance_between(sim, prism, id).distance > -0.005);
        rig_destroy(sim);
    }
}

/* S3 */
TEST(the_margin_gate_fires_early_for_balls_inside_the_bounds_only) {
    /* Beside an edge: 0.57 m from it, with a sphere margin of 0.022. */
    body early = kinematic_sensor(ball(0.5), at(1.9, 1.9, 0)), prism = shielded_cube(OCTAHEDRON);
    EXPECT(touches_under(TAC_GATE_MARGIN, prism, early));
    EXPECT(!touches_under(TAC_GATE_EXACT, prism, early));
    EXPECT(!touches_under(TAC_GATE_MARGIN, prism, kinematic_sensor(ball(0.5), at(1.95, 1.95, 0))));
    EXPECT(!touches_under(TAC_GATE_MARGIN, prism, kinematic_sensor(ball(0.5), at(3.6, 0, 0))));
    EXPECT(!touches_under(TAC_GATE_MARGIN, prism, kinematic_sensor(capsule(0.01, 0.5), at(1.9, 1.9, 0))));
    EXPECT(touches_under(TAC_GATE_MARGIN, shielded_cube((tac_shell){TAC_SHELL_OCTAHEDRON, 1}),
                         kinematic_sensor(ball(0.1), at(1, 1, 1))));
}

static bool touches_with_threshold(float threshold, double height) {
    body toucher = kinematic_sensor(ball(0.5), at(0, height + 0.5, 0));
    toucher.collider.shell_threshold = threshold;
    return touches_under(TAC_GATE_EXACT, shielded_cube(OCTAHEDRON), toucher);
}

/* S4 */
TEST(a_threshold_scales_the_shell_but_never_the_cuboid) {
    EXPECT(touches_with_threshold(0.5F, 1.49) && !touches_with_threshold(0.5F, 1.51));
    EXPECT(touches_with_threshold(-1, 5.99) && !touches_with_threshold(-1, 6.01));
    EXPECT(touches_with_threshold(0.9F, 0.99) && !touches_with_threshold(0.9F, 1.01));
}

/* S4 */
TEST(between_two_shells_each_threshold_scales_the_other) {
    body large = shielded_cube(OCTAHEDRON), small = kinematic_sensor(cube(0.5), at(0, 0, 0));
    small.collider.shell = OCTAHEDRON;
    large.collider.shell_threshold = 0.5F;
    small.collider.shell_threshold = -0.5F;
    double meeting = 3 * 1.5 + 1.5 * 0.5;
    small.entity.position.x = meeting - 0.01;
    EXPECT(touches_under(TAC_GATE_EXACT, large, small));
    small.entity.position.x = meeting + 0.01;
    EXPECT(!touches_under(TAC_GATE_EXACT, large, small));
}

/* S5 */
TEST(a_parked_pair_is_silent_costs_no_test_at_rest_and_starts_when_either_moves) {
    for (int prism_moves = 0; prism_moves < 2; prism_moves++) {
        rig sim = rig_without_gravity();
        body made = shielded_cube(OCTAHEDRON);
        made.collider.body = TAC_BODY_KINEMATIC;
        tac_id prism = spawn(sim, made), toucher = spawn(sim, kinematic_sensor(ball(0.5), at(2, 2, 2)));
        EXPECT_NO_EVENTS(ticks(sim, 2));
        for (int i = 0; i < 60; i++) {
            EXPECT_NO_EVENTS(tick(sim));
            tac_physics_stats stats = stats_of(sim);
            assert_int_equal(stats.parked_pairs, 1);
            assert_int_equal(stats.margin_rejections + stats.exact_tests + stats.sweeps, 0);
        }
        double speed = prism_moves ? 1 : -1;
        set_velocity(sim, prism_moves ? prism : toucher, vec(speed, speed, speed));
        assert_int_equal(EXPECT_ONLY_START(ticks(sim, 60), prism, toucher).tick, 62 + 43);
        assert_int_equal(stats_of(sim).parked_pairs, 0);
        rig_destroy(sim);
    }
}
