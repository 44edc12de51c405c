/* Falling asleep and waking (T4, E4, E7). */
#include "physics/support/rig.h"

typedef struct stack {
    rig sim;
    tac_id floor, lower, upper;
} stack;

static stack sleeping_stack(void) {
    stack made = {.sim = rig_with_gravity()};
    made.floor = spawn(made.sim, ground());
    made.lower = spawn(made.sim, dynamic_solid(cube(0.5), at(0, 0.5, 0)));
    made.upper = spawn(made.sim, dynamic_solid(cube(0.5), at(0, 1.5, 0)));
    EXPECT_EVENTS(tick(made.sim), 2);
    EXPECT_NO_EVENTS(ticks(made.sim, 90));
    EXPECT(state_of(made.sim, made.lower).asleep && state_of(made.sim, made.upper).asleep);
    return made;
}

/* E4 */
TEST(a_stack_sleeps_and_wakes_as_one_in_silence) {
    stack boxes = sleeping_stack();
    assert_int_equal(stats_of(boxes.sim).awake, 0);
    assert_int_equal(contact_count(boxes.sim, boxes.lower), 2);
    EXPECT_OK(tac_physics_wake(boxes.sim.physics, boxes.floor));
    EXPECT(!state_of(boxes.sim, boxes.floor).asleep && state_of(boxes.sim, boxes.lower).asleep);

    EXPECT_OK(tac_physics_wake(boxes.sim.physics, boxes.upper));

    EXPECT_NO_EVENTS(ticks(boxes.sim, 10));
    assert_int_equal(stats_of(boxes.sim).awake, 2);
    EXPECT_NO_EVENTS(ticks(boxes.sim, 60));
    assert_int_equal(stats_of(boxes.sim).awake, 0);
    rig_destroy(boxes.sim);
}

enum { WAYS_TO_REMOVE = 5 };

static void remove_support(rig sim, tac_id id, int way) {
    switch (way) {
    case 0: EXPECT_OK(tac_entity_despawn(sim.world, id)); break;
    case 1: EXPECT_OK(tac_physics_set_enabled(sim.physics, id, false)); break;
    case 2: EXPECT_OK(tac_physics_set_filter(sim.physics, id, 0, 0)); break;
    case 3: teleport(sim, id, at(500, 0, 0)); break;
    default: set_shape(sim, id, ball(0.01)); break;
    }
}

/* E4 */
TEST(removing_a_support_in_any_way_wakes_what_rested_on_it) {
    for (int way = 0; way < 2 * WAYS_TO_REMOVE; way++) {
        stack boxes = sleeping_stack();
        remove_support(boxes.sim, way % 2 ? boxes.floor : boxes.lower, way / 2);
        ticks(boxes.sim, 20);
        if (position_of(boxes.sim, boxes.upper).y > 1.1) FAIL("way %d leaves the box in the air", way);
        rig_destroy(boxes.sim);
    }
}

/* E4: the pair stays inside the band of E5, so no stop says that the support has gone. */
TEST(a_sleeper_follows_a_floor_that_is_teleported_a_centimetre_down) {
    stack boxes = sleeping_stack();
    teleport(boxes.sim, boxes.floor, at(0, -1.015, 0));
    EXPECT_NO_EVENTS(ticks(boxes.sim, 60));
    EXPECT_NEAR(position_of(boxes.sim, boxes.lower).y, 0.485, 0.003);
    rig_destroy(boxes.sim);
}

/* T4 */
TEST(only_a_velocity_that_is_not_zero_wakes) {
    stack boxes = sleeping_stack();
    set_velocity(boxes.sim, boxes.upper, vec(0, 0, 0));
    tick(boxes.sim);
    EXPECT(state_of(boxes.sim, boxes.upper).asleep);
    set_velocity(boxes.sim, boxes.upper, vec(0, 5, 0));
    EXPECT_ONLY_STOP(ticks(boxes.sim, 10), boxes.lower, boxes.upper, TAC_REASON_SEPARATED);
    rig_destroy(boxes.sim);
}

/* T4 */
TEST(a_player_who_holds_still_falls_asleep) {
    rig sim = rig_with_gravity();
    spawn(sim, ground());
    body made = dynamic_solid(capsule(0.5, 0.4), at(0, 0.9, 0));
    made.collider.lock_rotation = true;
    tac_id player = spawn(sim, made);
    for (int i = 0; i < 60; i++) {
        set_velocity(sim, player, vec(0, velocity_of(sim, player).y, 0));
        tick(sim);
    }
    EXPECT(state_of(sim, player).asleep);
    rig_destroy(sim);
}

/* E7 */
TEST(a_sensor_reports_a_sleeper_without_waking_it) {
    stack boxes = sleeping_stack();
    tac_id probe = spawn(boxes.sim, moving(kinematic_sensor(ball(0.2), at(-2, 1.5, 0)), vec(10, 0, 0)));
    EXPECT_PASS(ticks(boxes.sim, 24), probe, boxes.upper);
    EXPECT(state_of(boxes.sim, boxes.upper).asleep);
    tac_id zone = spawn(boxes.sim, static_sensor(ball(0.2), at(0, 1.5, 0)));
    EXPECT_ONLY_START(tick(boxes.sim), zone, boxes.upper);
    rig_destroy(boxes.sim);
}

TEST(a_hit_wakes_a_sleeper_and_momentum_is_kept) {
    rig sim = rig_without_gravity();
    tac_id target = spawn(sim, dynamic_solid(ball(0.5), at(0, 0, 0)));
    ticks(sim, 60);
    EXPECT(state_of(sim, target).asleep);
    tac_id cue = spawn(sim, moving(dynamic_solid(ball(0.5), at(-2, 0, 0)), vec(6, 0, 0)));
    EXPECT_START(ticks(sim, 20), 0, cue, target);
    EXPECT_NEAR(velocity_of(sim, target).x, 3, 0.2);
    EXPECT_NEAR(velocity_of(sim, target).x + velocity_of(sim, cue).x, 6, 1e-3);
    rig_destroy(sim);
}

TEST(a_kinematic_platform_wakes_and_carries_a_crate) {
    rig sim = rig_with_gravity();
    tac_id platform = spawn(sim, kinematic_solid(cuboid(3, 0.5, 3), at(0, -0.5, 0)));
    tac_id crate = spawn(sim, dynamic_solid(cube(0.5), at(0, 0.5, 0)));
    EXPECT_ONLY_START(ticks(sim, 90), platform, crate);
    EXPECT(state_of(sim, crate).asleep);

    set_velocity(sim, platform, vec(1, 0, 0));
    EXPECT_NO_EVENTS(ticks(sim, 120));
    double slip = 1 / (2 * 0.5 * GRAVITY);
    EXPECT_XYZ(position_of(sim, crate), 2 - slip, 0.5, 0, 0.02);

    /* Slower than a body may move and still sleep. */
    set_velocity(sim, platform, vec(0, -0.02, 0));
    EXPECT_NO_EVENTS(ticks(sim, 300));
    EXPECT_NEAR(position_of(sim, crate).y, 0.4, 0.005);
    rig_destroy(sim);
}

TEST(a_body_that_leaves_an_island_lets_the_rest_sleep) {
    stack boxes = sleeping_stack();
    body made = dynamic_solid(ball(0.5), at(1, 0.5, 0));
    made.collider.friction = 0;
    tac_id leaver = spawn(boxes.sim, made);
    EXPECT_EVENTS(ticks(boxes.sim, 5), 2);
    set_velocity(boxes.sim, leaver, vec(2, 0, 0));
    ticks(boxes.sim, 120);
    EXPECT(state_of(boxes.sim, boxes.lower).asleep && !state_of(boxes.sim, leaver).asleep);
    rig_destroy(boxes.sim);
}

TEST(sleep_can_be_switched_off) {
    tac_physics_def def = weightless_def();
    def.sleep = false;
    rig sim = rig_from(def);
    tac_id id = spawn(sim, dynamic_solid(ball(0.5), at(0, 0, 0)));
    ticks(sim, 120);
    EXPECT(!state_of(sim, id).asleep);
    rig_destroy(sim);
}

/* T4: it may fall asleep between ticks, but not within one that it was given a velocity for. */
TEST(a_creeping_velocity_holds_for_all_of_a_ticks_steps) {
    rig sim = rig_without_gravity();
    sim.tick_rate = 20;
    tac_id id = spawn(sim, dynamic_solid(ball(0.5), at(0, 0, 0)));
    for (int i = 0; i < 200; i++) {
        set_velocity(sim, id, vec(0.04, 0, 0));
        tick(sim);
    }
    EXPECT_NEAR(position_of(sim, id).x, 0.4, 0.002);
    rig_destroy(sim);
}
