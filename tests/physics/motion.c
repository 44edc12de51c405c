/* Velocity in, position out, in fixed steps (T4, T5), and move_to. */
#include "physics/support/slow_geometry.h"

/* T4 */
TEST(a_written_velocity_moves_the_body_and_a_teleport_keeps_it) {
    rig sim = rig_without_gravity();
    tac_id id = spawn(sim, dynamic_solid(ball(1), at(1, 2, 3)));
    set_velocity(sim, id, vec(6, 0, -3));
    ticks(sim, 60);
    EXPECT_XYZ(position_of(sim, id), 7, 2, 0, 1e-4);
    teleport(sim, id, at(0, 50, 0));
    ticks(sim, 60);
    EXPECT_XYZ(position_of(sim, id), 6, 50, -3, 1e-4);
    rig_destroy(sim);
}

/* T4 */
TEST(a_kinematic_body_ignores_gravity_and_never_sleeps_while_it_moves) {
    rig sim = rig_with_gravity();
    body made = moving(kinematic_solid(cube(1), at(0, 0, 0)), vec(0.001, 0, 0));
    made.entity.angular_velocity = vec(0, 0.002, 0);
    tac_id id = spawn(sim, made);
    ticks(sim, 600);
    EXPECT(!state_of(sim, id).asleep);
    EXPECT_XYZ(position_of(sim, id), 0.01, 0, 0, 1e-6);
    EXPECT_NEAR(angle_between(pose_of(sim, id).rotation, turn_about(vec(0, 1, 0), 0.02)), 0, 1e-4);
    rig_destroy(sim);
}

TEST(a_static_body_loses_the_velocity_it_was_spawned_with) {
    rig sim = rig_with_gravity();
    tac_id id = spawn(sim, moving(static_solid(cube(1), at(0, 0, 0)), vec(5, 0, 0)));
    ticks(sim, 5);
    EXPECT_XYZ(position_of(sim, id), 0, 0, 0, 0);
    EXPECT_XYZ(velocity_of(sim, id), 0, 0, 0, 0);
    rig_destroy(sim);
}

TEST(speed_is_capped_and_so_is_the_turning_of_all_but_balls) {
    rig sim = rig_without_gravity();
    body made = moving(dynamic_solid(cube(1), at(0, 0, 0)), vec(3000, 4000, 0));
    made.entity.angular_velocity = vec(0, 100, 0);
    tac_id box = spawn(sim, made);
    made.collider.shape = ball(1);
    made.entity.position.z = 50;
    tac_id round = spawn(sim, made);
    tick(sim);
    EXPECT_XYZ(velocity_of(sim, box), 240, 320, 0, 0.01);
    EXPECT_XYZ(position_of(sim, box), 240 * STEP, 320 * STEP, 0, 0.001);
    EXPECT_NEAR(spin_of(sim, box).y, PI / 4 / STEP, 0.01);
    EXPECT_NEAR(spin_of(sim, round).y, 100, 0.01);
    rig_destroy(sim);
}

TEST(the_change_list_names_what_physics_moved) {
    rig sim = rig_with_gravity();
    spawn(sim, ground());
    tac_id falling = spawn(sim, dynamic_solid(ball(1), at(0, 9, 0)));
    ticks(sim, 2);
    assert_int_equal(tac_world_change_count(sim.world), 1);
    assert_ptr_equal(tac_world_change(sim.world, 0)->entity, entity_of(sim, falling));
    assert_int_equal(tac_world_change(sim.world, 0)->what, TAC_CHANGE_MOTION);

    ticks(sim, 200);
    assert_int_equal(tac_world_change_count(sim.world), 0);
    EXPECT_OK(tac_physics_set_filter(sim.physics, falling, 3, 3));
    tick(sim);
    EXPECT(tac_world_change(sim.world, 0)->what & TAC_CHANGE_COLLIDER);
    rig_destroy(sim);
}

/* T5 */
TEST(steps_keep_exact_pace_with_ticks_at_any_rate) {
    static const uint32_t rates[] = {20, 60, 144, 7, 1000};
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        rig sim = rig_without_gravity();
        sim.tick_rate = rates[i];
        uint64_t steps = 0;
        for (uint64_t number = 1; number <= 20000; number++) {
            tick(sim);
            steps += stats_of(sim).steps;
            assert_int_equal(steps, number * 60 / rates[i]);
        }
        rig_destroy(sim);
    }
}

/* T5 */
TEST(ticks_of_different_lengths_add_up_exactly) {
    rig sim = rig_without_gravity();
    tac_id id = spawn(sim, moving(kinematic_solid(ball(1), at(0, 0, 0)), vec(60, 0, 0)));
    static const tac_duration one_second[] = {{3, 1000}, {1, 3}, {0, 7}, {1, 6}, {497, 1000}};
    for (size_t i = 0; i < 500; i++) EXPECT_OK(tac_physics_run_tick(sim.physics, one_second[i % 5]));
    EXPECT_NEAR(position_of(sim, id).x, 6000, 0.01);
    rig_destroy(sim);
}

/* T5 */
TEST(catch_up_is_capped_and_dropped_steps_are_counted) {
    for (uint32_t cap = 0; cap <= 4; cap += 4) {
        tac_physics_def def = weightless_def();
        def.max_steps_per_tick = cap;
        rig sim = rig_from(def);
        EXPECT_OK(tac_physics_run_tick(sim.physics, (tac_duration){10, 1}));
        uint64_t taken = cap ? cap : 60;
        assert_int_equal(stats_of(sim).steps, taken);
        tick(sim);
        assert_int_equal(stats_of(sim).steps, 1);
        assert_int_equal(stats_of(sim).dropped_steps, 600 - taken);
        rig_destroy(sim);
    }
}

TEST(move_to_spreads_over_the_steps_of_the_tick_and_then_stands) {
    rig sim = rig_without_gravity();
    sim.tick_rate = 20;
    tac_id mover = spawn(sim, kinematic_sensor(ball(0.5), at(0, 0, 0)));
    tac_id gate = spawn(sim, static_sensor(ball(0.5), at(6, 0, 0)));
    tac_quat goal = turn_about(vec(0, 0, 1), 1.5);
    EXPECT_OK(tac_physics_move_to(sim.physics, mover, at(10, 0, 0), &goal));

    EXPECT_NEAR(EXPECT_PASS(tick(sim), mover, gate).details.time, 0.5, 0.001);

    for (int i = 0; i < 3; i++, tick(sim)) {
        EXPECT_XYZ(position_of(sim, mover), 10, 0, 0, 1e-6);
        EXPECT_NEAR(angle_between(pose_of(sim, mover).rotation, goal), 0, 1e-5);
    }
    EXPECT_XYZ(velocity_of(sim, mover), 0, 0, 0, 0);
    rig_destroy(sim);
}

TEST(move_to_in_a_tick_with_no_step_waits_for_the_next_step) {
    rig sim = rig_without_gravity();
    sim.tick_rate = 180;
    tac_id mover = spawn(sim, kinematic_solid(ball(0.5), at(0, 0, 0)));
    move_to(sim, mover, at(2, 0, 0));
    ticks(sim, 2);
    EXPECT_NEAR(position_of(sim, mover).x, 0, 0);
    tick(sim);
    EXPECT_NEAR(position_of(sim, mover).x, 2, 1e-6);
    ticks(sim, 9);
    EXPECT_NEAR(position_of(sim, mover).x, 2, 1e-6);
    rig_destroy(sim);
}

TEST(a_later_teleport_or_velocity_cancels_a_move) {
    rig sim = rig_without_gravity();
    tac_id mover = spawn(sim, kinematic_solid(ball(0.5), at(0, 0, 0)));
    move_to(sim, mover, at(2, 0, 0));
    teleport(sim, mover, at(0, 5, 0));
    tick(sim);
    EXPECT_XYZ(position_of(sim, mover), 0, 5, 0, 0);
    move_to(sim, mover, at(2, 0, 0));
    set_velocity(sim, mover, vec(0, 0, 60));
    ticks(sim, 2);
    EXPECT_XYZ(position_of(sim, mover), 0, 5, 2, 1e-5);
    rig_destroy(sim);
}

TEST(a_body_sent_by_move_to_pushes_what_is_in_its_way) {
    rig sim = rig_without_gravity();
    tac_id pusher = spawn(sim, kinematic_solid(cube(0.5), at(0, 0, 0)));
    tac_id crate = spawn(sim, dynamic_solid(cube(0.5), at(1.5, 0, 0)));
    for (int i = 1; i <= 60; i++) {
        move_to(sim, pusher, at(i * 0.05, 0, 0));
        tick(sim);
    }
    EXPECT_NEAR(position_of(sim, pusher).x, 3, 1e-6);
    EXPECT(position_of(sim, crate).x > 3.99);
    EXPECT_NEAR(velocity_of(sim, crate).x, 3, 0.3);
    rig_destroy(sim);
}

TEST(a_body_that_has_leapt_across_the_world_is_not_paired_with_it_for_good) {
    rig sim = rig_without_gravity();
    for (int i = 1; i <= 50; i++) spawn(sim, static_sensor(ball(0.5), at(10 * i, 0, 10 * (50 - i))));
    tac_id id = spawn(sim, kinematic_solid(ball(0.5), at(0, 0, 0)));
    move_to(sim, id, at(600, 0, 600));
    tick(sim);
    assert_int_equal(stats_of(sim).pairs, 50);
    ticks(sim, 2);
    assert_int_equal(stats_of(sim).pairs, 0);
    rig_destroy(sim);
}
