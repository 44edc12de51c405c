/* A character on static levels: falling, walls, steps, slopes and jumps. */
#include "physics/support/character_rig.h"

#define DEGREES (PI / 180)

static const tac_quat UNTURNED = {0, 0, 0, 1};

static void change_def(stage set, tac_character_def def) {
    EXPECT_OK(tac_character_set(set.sim.physics, set.hero, &def));
}

LEVEL_TEST(it_falls_lands_and_says_what_it_stands_on) {
    level plan = level_floor();
    stage set = stage_of(&plan, kind, hero_at(-3, 2, 0.03));
    EXPECT(!footing_of(set.sim, set.hero).grounded);
    EXPECT_NEAR(feet_of(set.sim, set.hero), 2 - GRAVITY * pow(10 * STEP, 2) / 2, 1e-4);

    logged_event landing = EXPECT_ONLY_START(ticks(set.sim, 40), set.level, set.hero);

    EXPECT_NEAR(landing.details.speed, sqrt(2 * GRAVITY * 2), 0.2);
    EXPECT_STANDS_AT(set.sim, set.hero, 0);
    EXPECT_XYZ(velocity_of(set.sim, set.hero), 0, 0, 0, 1e-6);
    tac_character_state state = footing_of(set.sim, set.hero);
    EXPECT(tac_id_equal(state.ground, set.level));
    EXPECT_XYZ(state.ground_normal, 0, 1, 0, 1e-5);
    EXPECT((state.ground_feature == TAC_NO_FEATURE) == (kind == LEVEL_BOXES));
    rig_destroy(set.sim);
}

/* E6 */
LEVEL_TEST(it_crosses_seams_at_full_speed_with_no_bump) {
    level plan = level_floor();
    stage set = stage_of(&plan, kind, hero_at(-3, 0, -2));
    walk(set.sim, set.hero, 4, 3);
    ticks(set.sim, 10);

    size_t events = 0;
    for (int done = 0; done < 90; done++) {
        tac_position before = position_of(set.sim, set.hero);
        events += tick(set.sim).count;
        EXPECT_XYZ(position_of(set.sim, set.hero), before.x + 4 * STEP, before.y, before.z + 3 * STEP, 2e-4);
        EXPECT_XYZ(velocity_of(set.sim, set.hero), 4, 0, 3, 1e-3);
    }
    assert_int_equal(events, kind == LEVEL_BOXES ? 2 : 0);
    rig_destroy(set.sim);
}

LEVEL_TEST(it_slides_along_a_wall_and_stands_still_in_the_corner) {
    level plan = level_floor();
    add_step(&plan, 2.05, 3, 4);
    add_block(&plan, vec(0, 2, 4.55), vec(8, 2, 0.5), UNTURNED);
    stage set = stage_of(&plan, kind, hero_at(0, 0, -2));
    walk(set.sim, set.hero, 3, 2);

    grounded_ticks(set.sim, set.hero, 90);
    EXPECT_XYZ(velocity_of(set.sim, set.hero), 0, 0, 2, 0.01);
    grounded_ticks(set.sim, set.hero, 120);

    /* A heightfield's wall starts at the sample before the block. */
    EXPECT_XYZ(position_of(set.sim, set.hero), 1.63, HERO_CENTRE, 3.63, 0.025);
    still_ticks(set.sim, set.hero, 60);
    EXPECT_XYZ(velocity_of(set.sim, set.hero), 0, 0, 0, 1e-3);
    rig_destroy(set.sim);
}

LEVEL_TEST(it_stands_still_in_a_sharp_corner_and_walks_out_again) {
    level plan = level_floor();
    add_block(&plan, vec(2, 2, 1), vec(5, 2, 0.2), turn_about(vec(0, 1, 0), 12 * DEGREES));
    add_block(&plan, vec(2, 2, -1), vec(5, 2, 0.2), turn_about(vec(0, 1, 0), -12 * DEGREES));
    stage set = stage_of(&plan, kind, hero_at(0, 0, 0.1));
    walk(set.sim, set.hero, 5, 0);
    grounded_ticks(set.sim, set.hero, 90);
    EXPECT(position_of(set.sim, set.hero).x > 3);
    still_ticks(set.sim, set.hero, 60);

    walk(set.sim, set.hero, -5, 0);
    grounded_ticks(set.sim, set.hero, 60);
    EXPECT(position_of(set.sim, set.hero).x < 0);
    rig_destroy(set.sim);
}

LEVEL_TEST(it_climbs_a_step_up_to_its_step_height_at_any_speed) {
    level plan = level_floor();
    add_step(&plan, 0.05, 8, 0.34);
    stage set = stage_of(&plan, kind, hero_at(-1, 0, 0));
    const double speeds[] = {0.3, 3, 12};
    for (size_t i = 0; i < 3; i++) {
        teleport(set.sim, set.hero, at(-0.6, HERO_CENTRE, 0));
        set_velocity(set.sim, set.hero, vec(speeds[i], 0, 0));
        walk(set.sim, set.hero, speeds[i], 0);
        int count = (int)(1.2 / speeds[i] / STEP + 0.5);
        grounded_ticks(set.sim, set.hero, count);
        EXPECT_STANDS_AT(set.sim, set.hero, 0.34);
        EXPECT_NEAR(position_of(set.sim, set.hero).x, 0.6, 0.03);
    }
    rig_destroy(set.sim);
}

LEVEL_TEST(a_higher_step_stops_it_until_its_step_height_is_raised) {
    level plan = level_floor();
    add_step(&plan, 0.05, 8, 0.37);
    add_step(&plan, 3.05, 8, 0.37 + 0.6);
    stage set = stage_of(&plan, kind, hero_at(-2, 0, 0));
    walk(set.sim, set.hero, 8, 0);
    EXPECT(highest_in_ticks(set.sim, set.hero, 60) < TOUCH);
    EXPECT(position_of(set.sim, set.hero).x < -0.25);

    tac_character_def def = tac_character_def_default();
    def.step_height = 0.65F; /* more than its radius */
    change_def(set, def);
    grounded_ticks(set.sim, set.hero, 45);
    EXPECT_STANDS_AT(set.sim, set.hero, 0.97);
    rig_destroy(set.sim);
}

static level stairs(void) {
    level plan = level_floor();
    for (int i = 0; i < 8; i++) add_step(&plan, 0.05 + 0.3 * i, 8, 0.25 * (i + 1));
    return plan;
}

LEVEL_TEST(it_keeps_its_footing_and_its_speed_up_and_down_stairs) {
    level plan = stairs();
    stage set = stage_of(&plan, kind, hero_at(-2, 0, -2));
    walk(set.sim, set.hero, 3, 1);
    grounded_ticks(set.sim, set.hero, 120);
    EXPECT_STANDS_AT(set.sim, set.hero, 2);
    EXPECT_NEAR(position_of(set.sim, set.hero).x, 4, 0.1);

    walk(set.sim, set.hero, -6, 0);
    grounded_ticks(set.sim, set.hero, 60);
    EXPECT_STANDS_AT(set.sim, set.hero, 0);
    rig_destroy(set.sim);
}

LEVEL_TEST(it_stands_still_anywhere_on_stairs) {
    level plan = stairs();
    stage set = stage_of(&plan, kind, hero_at(-0.5, 0, 0));
    for (int stop = 0; stop < 20; stop++) {
        walk(set.sim, set.hero, 1, 0);
        grounded_ticks(set.sim, set.hero, 4);
        walk(set.sim, set.hero, 0, 0);
        grounded_ticks(set.sim, set.hero, 1);
        still_ticks(set.sim, set.hero, 5);
    }
    EXPECT(feet_of(set.sim, set.hero) > 0.7);
    rig_destroy(set.sim);
}

LEVEL_TEST(it_climbs_stairs_while_it_rubs_along_their_wall) {
    level plan = stairs();
    add_block(&plan, vec(0, 3, 1.05), vec(8, 3, 0.5), UNTURNED);
    stage set = stage_of(&plan, kind, hero_at(-2, 0, 0));
    walk(set.sim, set.hero, 3, 2);
    grounded_ticks(set.sim, set.hero, 130);
    EXPECT_STANDS_AT(set.sim, set.hero, 2);
    EXPECT(position_of(set.sim, set.hero).x > 3.5);
    rig_destroy(set.sim);
}

/* E5, E6 */
LEVEL_TEST(it_walks_up_stands_on_and_runs_down_a_slope_in_one_contact) {
    level plan = level_floor();
    add_ramp(&plan, 0, 7, 44 * DEGREES);
    stage set = stage_of(&plan, kind, hero_at(-1, 0, 0));
    walk(set.sim, set.hero, 3, 0);
    grounded_ticks(set.sim, set.hero, 140);
    walk(set.sim, set.hero, 0, 0);
    grounded_ticks(set.sim, set.hero, 5);
    EXPECT_NEAR(position_of(set.sim, set.hero).x, 6, 0.05);
    EXPECT_XYZ(footing_of(set.sim, set.hero).ground_normal, -sin(44 * DEGREES), cos(44 * DEGREES), 0, 1e-3);
    still_ticks(set.sim, set.hero, 60);

    walk(set.sim, set.hero, -8, 0);
    for (int done = 0; done < 40; done++) {
        EXPECT_NO_EVENTS(tick(set.sim));
        tac_character_state state = footing_of(set.sim, set.hero);
        EXPECT(state.grounded);
        EXPECT_NEAR(distance_between(set.sim, set.hero, state.ground).distance, TOUCH / 2, TOUCH / 2);
    }
    EXPECT_XYZ(velocity_of(set.sim, set.hero), -8, -8 * tan(44 * DEGREES), 0, 0.02);
    rig_destroy(set.sim);
}

LEVEL_TEST(it_cannot_walk_or_hop_up_a_steeper_slope) {
    level plan = level_floor();
    add_ramp(&plan, 0, 6, 48 * DEGREES);
    stage set = stage_of(&plan, kind, hero_at(-1, 0, -4));
    walk(set.sim, set.hero, 3, 0.5);
    grounded_ticks(set.sim, set.hero, 90);
    EXPECT_STANDS_AT(set.sim, set.hero, 0);

    for (int done = 0; done < 300; done++) {
        jump(set.sim, set.hero, 4);
        tick(set.sim);
        EXPECT(feet_of(set.sim, set.hero) < (4 * 4 + 3 * 3) / (2 * GRAVITY));
    }
    rig_destroy(set.sim);
}

LEVEL_TEST(it_slides_off_a_steeper_slope_even_against_its_will) {
    level plan = level_floor();
    add_ramp(&plan, 0, 6, 50 * DEGREES);
    stage set = stage_of(&plan, kind, hero_at(3, 3 * tan(50 * DEGREES) + 0.25, 0));
    walk(set.sim, set.hero, 3, 0);

    ticks(set.sim, 20);
    EXPECT(!footing_of(set.sim, set.hero).grounded);
    ticks(set.sim, 100);
    EXPECT_STANDS_AT(set.sim, set.hero, 0);
    rig_destroy(set.sim);
}

LEVEL_TEST(it_stands_in_a_crevice_of_steep_slopes_and_can_jump_there) {
    level plan = {0};
    add_block(&plan, vec(1, 1, 0), vec(3, 0.25, 8), turn_about(vec(0, 0, 1), 60 * DEGREES));
    add_block(&plan, vec(-1, 1, 0), vec(3, 0.25, 8), turn_about(vec(0, 0, 1), -60 * DEGREES));
    stage set = stage_of(&plan, kind, hero_at(0.3, 2, 0));
    ticks(set.sim, 60);
    walk(set.sim, set.hero, 0, 2);
    grounded_ticks(set.sim, set.hero, 60);
    EXPECT_NEAR(position_of(set.sim, set.hero).z, 2, 0.05);

    double bottom = feet_of(set.sim, set.hero);
    jump(set.sim, set.hero, 4);
    EXPECT_NEAR(highest_in_ticks(set.sim, set.hero, 60) - bottom, 4 * 4 / (2 * GRAVITY), 0.01);
    rig_destroy(set.sim);
}

LEVEL_TEST(it_falls_from_a_drop_that_is_beyond_its_snap_distance) {
    level plan = level_floor();
    add_step(&plan, -8, 0.05, 1);
    stage set = stage_of(&plan, kind, hero_at(-1, 1, 0));
    walk(set.sim, set.hero, 3, 0);
    ticks(set.sim, 35);
    EXPECT(!footing_of(set.sim, set.hero).grounded);
    EXPECT(feet_of(set.sim, set.hero) > 0.6);
    ticks(set.sim, 30);
    EXPECT_STANDS_AT(set.sim, set.hero, 0);

    tac_character_def def = tac_character_def_default();
    def.snap_distance = 1.1F;
    change_def(set, def);
    teleport(set.sim, set.hero, at(-1, 1 + HERO_CENTRE, 0));
    grounded_ticks(set.sim, set.hero, 40);
    EXPECT_STANDS_AT(set.sim, set.hero, 0);
    rig_destroy(set.sim);
}

LEVEL_TEST(a_jump_rises_as_high_as_its_speed_says_and_only_from_the_ground) {
    level plan = level_floor();
    stage set = stage_of(&plan, kind, hero_at(-3, 0, 0));
    jump(set.sim, set.hero, 5);
    EXPECT_ONLY_STOP(tick(set.sim), set.level, set.hero, TAC_REASON_SEPARATED);

    jump(set.sim, set.hero, 9);
    EXPECT_NEAR(highest_in_ticks(set.sim, set.hero, 55), 5 * 5 / (2 * GRAVITY), TOUCH);
    EXPECT_ONLY_START(ticks(set.sim, 30), set.level, set.hero);
    EXPECT_STANDS_AT(set.sim, set.hero, 0);
    rig_destroy(set.sim);
}

TEST(it_can_jump_just_after_an_edge_but_not_later) {
    for (int late = 0; late < 2; late++) {
        level plan = {0};
        add_step(&plan, -8, 0, 0);
        stage set = stage_of(&plan, LEVEL_BOXES, hero_at(-1, 0, 0));
        walk(set.sim, set.hero, 5, 0);
        for (int done = 0; done < 60 && footing_of(set.sim, set.hero).grounded; done++) tick(set.sim);
        ticks(set.sim, late ? 8 : 3);
        jump(set.sim, set.hero, 5);
        tick(set.sim);
        EXPECT((velocity_of(set.sim, set.hero).y > 4) == !late);
        rig_destroy(set.sim);
    }
}

TEST(a_jump_clears_a_ramp_that_it_is_running_up) {
    level plan = level_floor();
    add_ramp(&plan, 0, 8, 40 * DEGREES);
    stage set = stage_of(&plan, LEVEL_BOXES, hero_at(-1, 0, 0));
    walk(set.sim, set.hero, 7, 0);
    grounded_ticks(set.sim, set.hero, 20);
    jump(set.sim, set.hero, 4);
    ticks(set.sim, 10);
    EXPECT(!footing_of(set.sim, set.hero).grounded);
    rig_destroy(set.sim);
}

TEST(it_bumps_its_head_and_falls_back_at_once) {
    for (level_kind kind = LEVEL_BOXES; kind < LEVEL_HEIGHTFIELD; kind++) {
        level plan = level_floor();
        add_block(&plan, vec(0, 2.3, 0), vec(8, 0.1, 8), UNTURNED);
        stage set = stage_of(&plan, kind, hero_at(-3, 0, 0));
        jump(set.sim, set.hero, 8);
        EXPECT_NEAR(highest_in_ticks(set.sim, set.hero, 6), 0.4 - TOUCH / 2, TOUCH / 2);
        EXPECT(velocity_of(set.sim, set.hero).y < 0);
        ticks(set.sim, 20);
        EXPECT_STANDS_AT(set.sim, set.hero, 0);
        rig_destroy(set.sim);
    }
}

TEST(a_sloping_ceiling_stops_it_and_does_not_press_it_into_the_floor) {
    for (level_kind kind = LEVEL_BOXES; kind < LEVEL_HEIGHTFIELD; kind++) {
        level plan = level_floor();
        add_block(&plan, vec(0, 2, 0), vec(6, 0.1, 8), turn_about(vec(0, 0, 1), -10 * DEGREES));
        stage set = stage_of(&plan, kind, hero_at(-3, 0, 0));
        walk(set.sim, set.hero, 6, 0);
        grounded_ticks(set.sim, set.hero, 60);
        still_ticks(set.sim, set.hero, 30);
        EXPECT_STANDS_AT(set.sim, set.hero, 0);
        EXPECT_XYZ(velocity_of(set.sim, set.hero), 0, 0, 0, 1e-3);
        rig_destroy(set.sim);
    }
}

LEVEL_TEST(it_gets_out_of_the_floor_that_it_was_spawned_in) {
    level plan = level_floor();
    stage set = stage_of(&plan, kind, hero_at(0.9, -HERO_CENTRE, 0.02));
    EXPECT_STANDS_AT(set.sim, set.hero, 0);
    EXPECT_XYZ(velocity_of(set.sim, set.hero), 0, 0, 0, 1e-3);
    EXPECT_NEAR(position_of(set.sim, set.hero).x, 0.9, HERO_RADIUS);
    rig_destroy(set.sim);
}

LEVEL_TEST(it_gets_out_of_the_wall_that_it_was_spawned_in) {
    level plan = level_floor();
    add_step(&plan, 2.05, 4, 4);
    stage set = stage_of(&plan, kind, hero_at(1.95, 0, 0));
    EXPECT_STANDS_AT(set.sim, set.hero, 0);
    EXPECT_NEAR(position_of(set.sim, set.hero).x, 1.63, 0.025);
    rig_destroy(set.sim);
}

/* E8 */
LEVEL_TEST(thrown_at_top_speed_it_passes_through_neither_wall_nor_floor) {
    level plan = level_floor();
    add_step(&plan, 3.99, 4.01, 6);
    stage set = stage_of(&plan, kind, hero_at(-3, 3, 0));
    set_velocity(set.sim, set.hero, vec(280, -280, 0));
    ticks(set.sim, 10);
    EXPECT_STANDS_AT(set.sim, set.hero, 0);
    EXPECT_NEAR(position_of(set.sim, set.hero).x, 3.55, 0.06);
    rig_destroy(set.sim);
}

/* E12 */
LEVEL_TEST(running_into_a_wall_is_one_impact) {
    level plan = level_floor();
    add_step(&plan, -8, -5.05, 4);
    body hero = hero_at(-2, 0, 0);
    hero.collider.impact_speed = 0.5F;
    stage set = stage_of(&plan, kind, hero);
    walk(set.sim, set.hero, -6, 0);

    event_log log = EXPECT_EVENTS(ticks(set.sim, 90), kind == LEVEL_BOXES ? 2 : 1);

    logged_event impact = log.events[log.count - 1];
    assert_int_equal(impact.details.kind, TAC_EVENT_IMPACT);
    EXPECT_NEAR(impact.details.speed, 6, 0.01);
    EXPECT_NEAR(impact.details.impulse, 80 * 6, 1);
    EXPECT(tac_id_equal(impact.b.id, set.hero));
    EXPECT_XYZ(impact.details.normal, 1, 0, 0, 0.03);
    EXPECT((impact.a.feature == TAC_NO_FEATURE) == (kind == LEVEL_BOXES));
    rig_destroy(set.sim);
}

/* E12 */
LEVEL_TEST(stairs_are_no_impact_but_a_hard_landing_is) {
    level plan = stairs();
    body hero = hero_at(-2, 0, 0);
    hero.collider.impact_speed = 2;
    stage set = stage_of(&plan, kind, hero);
    walk(set.sim, set.hero, 5, 0);
    size_t impacts = 0;
    for (int done = 0; done < 150; done++) {
        if (done == 70) jump(set.sim, set.hero, 4);
        if (done == 70) walk(set.sim, set.hero, 0, 0);
        event_log log = tick(set.sim);
        for (size_t i = 0; i < log.count; i++) {
            if (log.events[i].details.kind != TAC_EVENT_IMPACT) continue;
            EXPECT(done > 70);
            EXPECT_NEAR(log.events[i].details.speed, 4, 0.2);
            impacts++;
        }
    }
    assert_int_equal(impacts, 1);
    rig_destroy(set.sim);
}
