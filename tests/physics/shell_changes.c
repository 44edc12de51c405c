/* Raising, dropping and reshaping keep an entity's pairs (S6, S7, S8). */
#include "physics/support/rig.h"

/* A ball of radius 0.25 above a shielded cube: it touches the shell below 3.25 and the cuboid below 1.25. */
typedef struct duel {
    rig sim;
    tac_id prism, sword;
} duel;

static duel duel_at(double height) {
    duel made = {.sim = rig_without_gravity()};
    made.prism = spawn(made.sim, shielded_cube(OCTAHEDRON));
    made.sword = spawn(made.sim, kinematic_sensor(ball(0.25), at(0, height, 0)));
    EXPECT_EVENTS(tick(made.sim), height < 3.25);
    return made;
}

static void drop(duel fight, uint32_t grace) {
    EXPECT_OK(tac_physics_drop_shell(fight.sim.physics, fight.prism, grace));
}

static void raise_shell(duel fight, tac_shell shell, uint32_t settle) {
    EXPECT_OK(tac_physics_raise_shell(fight.sim.physics, fight.prism, shell, settle));
}

static event_log swing_to(duel fight, double height) {
    move_to(fight.sim, fight.sword, at(0, height, 0));
    return tick(fight.sim);
}

static tac_shell_type shell_of(duel fight) {
    return collider_of(fight.sim, fight.prism).shell.type;
}

#define EXPECT_HIT(log, fight, wanted_part)                                                             \
    assert_int_equal(side_of(EXPECT_ONLY_START(log, (fight).prism, (fight).sword), (fight).prism).part, \
                     wanted_part)
#define EXPECT_RELEASE(log, fight, reason) EXPECT_ONLY_STOP(log, (fight).prism, (fight).sword, reason)

/* S6 */
TEST(a_pop_stops_the_contact_and_no_hit_follows) {
    duel fight = duel_at(3);
    drop(fight, 0);
    tac_event stop = EXPECT_RELEASE(ticks(fight.sim, 10), fight, TAC_REASON_RESHAPED).details;
    EXPECT(stop.time == 0 && !stop.reached_body);
    raise_shell(fight, OCTAHEDRON, 0);
    EXPECT_HIT(tick(fight.sim), fight, TAC_PART_SHELL);
    rig_destroy(fight.sim);
}

/* S6 */
TEST(a_pair_that_touches_before_and_after_gets_no_event) {
    duel fight = duel_at(1);
    raise_shell(fight, STELLA, 0);
    EXPECT_NO_EVENTS(tick(fight.sim));
    drop(fight, 0);
    EXPECT_NO_EVENTS(tick(fight.sim));
    raise_shell(fight, OCTAHEDRON, 0);
    EXPECT_NO_EVENTS(tick(fight.sim));
    set_shape(fight.sim, fight.prism, ball(1));
    EXPECT_NO_EVENTS(tick(fight.sim));
    assert_int_equal(contact_count(fight.sim, fight.prism), 1);
    rig_destroy(fight.sim);
}

/* S6 */
TEST(a_parked_pair_gets_nothing_from_a_drop_and_a_start_from_a_larger_shell) {
    duel fight = duel_at(9);
    teleport(fight.sim, fight.sword, at(2, 2, 2));
    EXPECT_NO_EVENTS(tick(fight.sim));
    drop(fight, 0);
    EXPECT_NO_EVENTS(tick(fight.sim));
    raise_shell(fight, STELLA, 0);
    EXPECT_HIT(tick(fight.sim), fight, TAC_PART_SHELL);
    rig_destroy(fight.sim);
}

/* S6 */
TEST(a_raise_starts_in_its_own_tick_even_if_that_takes_no_step) {
    duel fight = duel_at(5);
    fight.sim.tick_rate = 1000;
    raise_shell(fight, (tac_shell){TAC_SHELL_OCTAHEDRON, 6}, 0);
    EXPECT_HIT(tick(fight.sim), fight, TAC_PART_SHELL);
    rig_destroy(fight.sim);
}

/* S6 */
TEST(a_shell_follows_a_new_cuboid_and_is_dropped_by_another_shape) {
    duel fight = duel_at(5);
    set_shape(fight.sim, fight.prism, cuboid(1, 2, 1));
    EXPECT_HIT(tick(fight.sim), fight, TAC_PART_SHELL);
    set_shape(fight.sim, fight.prism, capsule(1, 1));
    EXPECT_RELEASE(tick(fight.sim), fight, TAC_REASON_RESHAPED);
    set_shape(fight.sim, fight.prism, cuboid(1, 2, 1));
    EXPECT_NO_EVENTS(tick(fight.sim));
    assert_int_equal(shell_of(fight), TAC_SHELL_NONE);
    rig_destroy(fight.sim);
}

/* S6, S7 */
TEST(a_toucher_that_moves_on_after_the_drop_starts_anew_on_the_body) {
    duel fight = duel_at(3);
    drop(fight, 0);
    event_log log = EXPECT_EVENTS(swing_to(fight, 1), 2);
    EXPECT_STOP(log, 0, fight.prism, fight.sword, TAC_REASON_RESHAPED);
    assert_int_equal(side_of(EXPECT_START(log, 1, fight.prism, fight.sword), fight.prism).part,
                     TAC_PART_BODY);
    rig_destroy(fight.sim);
}

/* S7 */
TEST(grace_lasts_its_ticks_counting_that_of_the_drop) {
    for (int arrival = 3; arrival <= 4; arrival++) {
        duel fight = duel_at(3);
        drop(fight, 3);
        EXPECT_RELEASE(ticks(fight.sim, arrival - 1), fight, TAC_REASON_RESHAPED);
        EXPECT_EVENTS(swing_to(fight, 1), arrival == 4);
        rig_destroy(fight.sim);
    }
}

/* S7 */
TEST(a_toucher_that_reached_the_cuboid_in_grace_is_silent_until_it_has_left) {
    duel fight = duel_at(3);
    drop(fight, 2);
    EXPECT_RELEASE(swing_to(fight, 1), fight, TAC_REASON_RESHAPED);
    EXPECT_NO_EVENTS(ticks(fight.sim, 10));
    EXPECT_NO_EVENTS(swing_to(fight, 0.5));
    assert_int_equal(contact_count(fight.sim, fight.prism), 0);
    EXPECT_NO_EVENTS(swing_to(fight, 1.3));
    EXPECT_HIT(swing_to(fight, 1), fight, TAC_PART_BODY);
    rig_destroy(fight.sim);
}

/* S7 */
TEST(grace_survives_a_long_retreat_and_covers_no_other_toucher) {
    duel fight = duel_at(3);
    tac_id other = spawn(fight.sim, kinematic_sensor(ball(0.25), at(0, -4, 0)));
    drop(fight, 20);
    EXPECT_RELEASE(tick(fight.sim), fight, TAC_REASON_RESHAPED);
    teleport(fight.sim, fight.sword, at(0, 500, 0));
    EXPECT_NO_EVENTS(ticks(fight.sim, 5));
    teleport(fight.sim, fight.sword, at(0, 1, 0));
    move_to(fight.sim, other, at(0, -1, 0));
    EXPECT_ONLY_START(tick(fight.sim), fight.prism, other);
    rig_destroy(fight.sim);
}

/* S7 */
TEST(grace_ends_with_the_life_of_the_prism) {
    duel fight = duel_at(3);
    drop(fight, 100);
    tick(fight.sim);
    EXPECT_OK(tac_entity_despawn(fight.sim.world, fight.prism));
    spawn(fight.sim, with_id(static_sensor(cube(1), at(0, 0, 0)), fight.prism));
    EXPECT_HIT(swing_to(fight, 1), fight, TAC_PART_BODY);
    rig_destroy(fight.sim);
}

/* S7 */
TEST(a_swing_too_fast_to_react_to_is_one_contact_that_says_if_it_reached_the_body) {
    for (int height = 0; height <= 2; height += 2) {
        duel fight = duel_at(9);
        teleport(fight.sim, fight.sword, at(-3.3, height, 0));
        set_velocity(fight.sim, fight.sword, vec(400, 0, 0));
        event_log log = tick(fight.sim);
        assert_int_equal(side_of(EXPECT_PASS(log, fight.prism, fight.sword), fight.prism).part,
                         TAC_PART_SHELL);
        assert_int_equal(log.events[1].details.reached_body, height == 0);
        rig_destroy(fight.sim);
    }
}

/* S7, E10 */
TEST(the_list_of_contacts_remembers_that_the_body_was_reached) {
    duel fight = duel_at(3);
    EXPECT(!only_contact(fight.sim, fight.sword).reached_body);
    EXPECT_NO_EVENTS(swing_to(fight, -3));
    EXPECT(only_contact(fight.sim, fight.sword).reached_body);
    EXPECT(EXPECT_RELEASE(swing_to(fight, -4), fight, TAC_REASON_SEPARATED).details.reached_body);
    EXPECT_HIT(swing_to(fight, -3), fight, TAC_PART_SHELL);
    EXPECT(!only_contact(fight.sim, fight.sword).reached_body);
    rig_destroy(fight.sim);
}

/* S8 */
TEST(a_shell_raised_with_settle_takes_effect_that_many_ticks_later) {
    duel fight = duel_at(5);
    raise_shell(fight, (tac_shell){TAC_SHELL_STELLA, 6}, 3);
    EXPECT_NO_EVENTS(ticks(fight.sim, 2));
    assert_int_equal(shell_of(fight), TAC_SHELL_OCTAHEDRON);
    EXPECT_NO_EVENTS(tick(fight.sim));
    EXPECT_HIT(tick(fight.sim), fight, TAC_PART_SHELL);
    assert_int_equal(shell_of(fight), TAC_SHELL_STELLA);
    rig_destroy(fight.sim);
}

/* S8 */
TEST(a_collider_may_declare_a_shell_that_settles) {
    duel fight = {.sim = rig_without_gravity()};
    body prism = shielded_cube(OCTAHEDRON);
    prism.collider.shell_settle = TAC_MAX_DELAY + 1;
    EXPECT_ERROR(try_spawn(fight.sim, prism, NULL), TAC_ERR_ARGUMENT, "shell_settle");
    prism.collider.shell_settle = 3;
    fight.prism = spawn(fight.sim, prism);
    fight.sword = spawn(fight.sim, kinematic_sensor(ball(0.25), at(0, 2.5, 0)));
    EXPECT_NO_EVENTS(ticks(fight.sim, 3));
    assert_int_equal(shell_of(fight), TAC_SHELL_NONE);
    EXPECT_HIT(tick(fight.sim), fight, TAC_PART_SHELL);
    assert_int_equal(shell_of(fight), TAC_SHELL_OCTAHEDRON);
    rig_destroy(fight.sim);
}

/* S8 */
TEST(a_drop_a_respawn_or_another_shape_cancels_a_settling_shell) {
    for (int way = 0; way < 3; way++) {
        duel fight = duel_at(5);
        raise_shell(fight, (tac_shell){TAC_SHELL_STELLA, 6}, 3);
        tick(fight.sim);
        if (way == 0) drop(fight, 0);
        if (way == 1) set_shape(fight.sim, fight.prism, ball(1));
        if (way == 2) {
            EXPECT_OK(tac_entity_despawn(fight.sim.world, fight.prism));
            spawn(fight.sim, with_id(static_sensor(cube(1), at(0, 0, 0)), fight.prism));
        }
        EXPECT_NO_EVENTS(ticks(fight.sim, 10));
        assert_int_equal(shell_of(fight), TAC_SHELL_NONE);
        rig_destroy(fight.sim);
    }
}

/* S8 */
TEST(a_later_raise_replaces_one_that_is_settling) {
    duel fight = duel_at(5);
    raise_shell(fight, (tac_shell){TAC_SHELL_STELLA, 6}, 2);
    raise_shell(fight, (tac_shell){TAC_SHELL_OCTAHEDRON, 6}, 5);
    EXPECT_NO_EVENTS(ticks(fight.sim, 5));
    EXPECT_HIT(tick(fight.sim), fight, TAC_PART_SHELL);
    assert_int_equal(shell_of(fight), TAC_SHELL_OCTAHEDRON);
    rig_destroy(fight.sim);
}
