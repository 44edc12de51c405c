/* The skimmer game, played without a screen. A level's prism is at the origin, where its shield reaches 1.5 m
 * along x and y, and 3 m along z. */
#include "skimmer/skimmer.h"
#include "support/test.h"

#include <math.h>

#define PRISM skimmer_id(ROLE_PRISM, 0)

static const double SHIELD_TOP = 1.5, BODY_TOP = 0.5;
static const float HALF_TURN = 3.14159265F;
static const prism_kind SHIELDS[] = {PRISM_SHIELDED, PRISM_SUPER_SHIELDED};

static void add_vessel(skimmer_game *game, vessel_kind kind, double x, double y, double z) {
    EXPECT_OK(skimmer_add_vessel(game, (vessel_def){kind, 1, PRISM_PLAIN, {x, y, z}}));
}

static skimmer_game *level_with(prism_kind kind, uint32_t pool_size) {
    skimmer_game *game = NULL;
    EXPECT_OK(skimmer_create(pool_size, &game));
    EXPECT_OK(skimmer_add_prism(game, kind, 0, (tac_position){0, 0, 0}, NULL));
    return game;
}

static void play(skimmer_game *game, vessel_controls controls, int ticks) {
    EXPECT_OK(skimmer_steer(game, 0, controls));
    for (int i = 0; i < ticks; i++) EXPECT_OK(skimmer_tick(game));
}

static vessel_controls flying(double x, double y, double z) {
    return (vessel_controls){.velocity = {(float)x, (float)y, (float)z}};
}

static bool is_whole(skimmer_game *game) {
    return tac_entity_find(skimmer_world(game), PRISM) != NULL;
}

static tac_collider_def prism_collider(skimmer_game *game) {
    tac_collider_def collider = tac_collider_def_default();
    EXPECT_OK(tac_physics_read_collider(skimmer_physics(game), PRISM, &collider));
    return collider;
}

static bool is_shielded(skimmer_game *game) {
    return prism_collider(game).shell.type != TAC_SHELL_NONE;
}

static bool is_culled(skimmer_game *game) {
    tac_body_state state;
    EXPECT_OK(tac_physics_read_body(skimmer_physics(game), PRISM, &state, sizeof state));
    return state.culled;
}

/* A lancer flies along x under the prism, with the tip of its sword `depth` below the origin. */
static skimmer_game *after_a_pass_of_the_sword(prism_kind kind, double depth, double speed) {
    skimmer_game *game = level_with(kind, 8);
    add_vessel(game, VESSEL_LANCER, -10, -depth - SKIMMER_SWORD_LENGTH, 0);
    play(game, flying(speed, 0, 0), (int)(20 / speed * SKIMMER_TICK_RATE));
    return game;
}

TEST(a_shield_pops_at_shell_distance_and_a_graze_leaves_the_prism_whole) {
    for (int i = 0; i < 8; i++) {
        bool grazes = i % 2;
        skimmer_game *game = after_a_pass_of_the_sword(
            SHIELDS[i / 2 % 2], SHIELD_TOP + (grazes ? -0.02 : 0.02), i / 4 ? 400 : 10);
        assert_int_equal(skimmer_score(game, 0).pops, grazes);
        EXPECT(is_whole(game) && is_shielded(game) != grazes);
        skimmer_destroy(game);
    }
}

TEST(a_sword_breaks_a_bare_prism_only_at_its_own_surface) {
    for (int hits = 0; hits < 2; hits++) {
        skimmer_game *game = after_a_pass_of_the_sword(PRISM_PLAIN, BODY_TOP + (hits ? -0.02 : 0.02), 400);
        assert_int_equal(skimmer_score(game, 0).breaks, hits);
        assert_int_equal(is_whole(game), !hits);
        skimmer_destroy(game);
    }
}

/* A glider flies along x over the prism, with the bottom of its skimmer at `height`. */
static vessel_score score_of_a_flight(prism_kind kind, double height, double speed) {
    skimmer_game *game = level_with(kind, 8);
    add_vessel(game, VESSEL_GLIDER, -10, height + SKIMMER_REACH, 0);
    play(game, flying(speed, 0, 0), (int)(20 / speed * SKIMMER_TICK_RATE));
    EXPECT(is_whole(game) && is_shielded(game) == (kind >= PRISM_SHIELDED));
    vessel_score score = skimmer_score(game, 0);
    assert_int_equal(tag_team(tac_entity_tag(tac_entity_find(skimmer_world(game), PRISM))), score.steals);
    skimmer_destroy(game);
    return score;
}

TEST(a_graze_of_either_shield_counts_as_a_skim_at_any_speed) {
    for (int i = 0; i < 4; i++) {
        double speed = i / 2 ? 400 : 10;
        vessel_score graze = score_of_a_flight(SHIELDS[i % 2], SHIELD_TOP - 0.02, speed);
        EXPECT(graze.skims == 1 && graze.energy >= SKIMMER_GRAZE_ENERGY && graze.steals == 0);
        vessel_score miss = score_of_a_flight(SHIELDS[i % 2], SHIELD_TOP + 0.02, speed);
        EXPECT(miss.skims == 0 && miss.energy == 0);
    }
}

TEST(a_danger_prism_gives_more_energy_and_a_bare_prism_changes_team) {
    vessel_score plain = score_of_a_flight(PRISM_PLAIN, 0, 10),
                 danger = score_of_a_flight(PRISM_DANGER, 0, 10);
    EXPECT(plain.energy > SKIMMER_GRAZE_ENERGY && plain.steals == 1);
    EXPECT_NEAR(danger.energy, SKIMMER_DANGER_BONUS * plain.energy, 1e-3);
}

TEST(a_skim_is_stronger_the_nearer_the_hull_is_to_the_shield) {
    for (int quarters = 1; quarters <= 3; quarters++) {
        skimmer_game *game = level_with(PRISM_SHIELDED, 8);
        double strength = quarters / 4.0;
        add_vessel(game, VESSEL_GLIDER, 0,
                   SHIELD_TOP + SKIMMER_REACH - strength * (SKIMMER_REACH - SKIMMER_HULL_RADIUS), 0);
        play(game, flying(0, 0, 0), SKIMMER_TICK_RATE);
        EXPECT_NEAR(skimmer_score(game, 0).energy, SKIMMER_GRAZE_ENERGY + strength * SKIMMER_SKIM_ENERGY,
                    0.01);
        skimmer_destroy(game);
    }
}

/* The score of a vessel that waits at a place by a stella. */
static vessel_score score_by_a_stella(vessel_kind kind, double x, double y, double z) {
    skimmer_game *game = level_with(PRISM_SUPER_SHIELDED, 8);
    add_vessel(game, kind, x, y, z);
    play(game, flying(0, 0, 0), 5);
    EXPECT(is_whole(game));
    vessel_score score = skimmer_score(game, 0);
    skimmer_destroy(game);
    return score;
}

TEST(every_spike_of_a_stella_is_skimmed_and_popped_at_its_tip) {
    for (int i = 0; i < 16; i++) {
        double x = i & 1 ? 1.5 : -1.5, y = i & 2 ? 1.5 : -1.5, z = i & 4 ? 3 : -3;
        bool touches = i < 8;
        double gap = touches ? -0.01 : 0.01;
        assert_int_equal(score_by_a_stella(VESSEL_GLIDER, x, y + copysign(SKIMMER_REACH + gap, y), z).skims,
                         touches);
        double hilt = y > 0 ? y + gap : y - gap - SKIMMER_SWORD_LENGTH;
        assert_int_equal(score_by_a_stella(VESSEL_LANCER, x, hilt, z).pops, touches);
    }
}

TEST(nothing_is_hit_in_the_gaps_between_a_stellas_spikes) {
    for (int i = 0; i < 4; i++) {
        double x = i & 1 ? 1 : -1, y = i & 2 ? 1 : -1;
        /* Each is well inside the box that the spikes span: the skimmer by 0.17 m, the sword by 0.3 m. */
        assert_int_equal(score_by_a_stella(VESSEL_GLIDER, 3.5 * x, 3.5 * y, 0).skims, 0);
        assert_int_equal(
            score_by_a_stella(VESSEL_LANCER, 1.2 * x, y > 0 ? 1.2 : -1.2 - SKIMMER_SWORD_LENGTH, 0).pops, 0);
    }
}

TEST(flying_away_culls_and_flying_back_restores_the_shield_intact) {
    for (int i = 0; i < 2; i++) {
        skimmer_game *game = level_with(SHIELDS[i], 8);
        tac_shell_type shield = prism_collider(game).shell.type;
        add_vessel(game, VESSEL_GLIDER, 0, SHIELD_TOP + SKIMMER_REACH - 0.1, 0);
        play(game, flying(60, 0, 0), 30);
        EXPECT(!is_culled(game) && skimmer_score(game, 0).skims == 1);
        play(game, flying(60, 0, 0), 30);
        EXPECT(is_culled(game));
        play(game, flying(-60, 0, 0), 60);
        EXPECT(!is_culled(game) && skimmer_score(game, 0).skims == 2);
        assert_int_equal(prism_collider(game).shell.type, shield);
        skimmer_destroy(game);
    }
}

/* Both ways along x, with the blade through the middle of the prism. */
TEST(a_pass_through_the_middle_pops_without_breaking_and_the_next_pass_breaks) {
    static const double speeds[] = {10, 30, 60, 200, 400};
    for (int i = 0; i < 2 * 2 * 5; i++) {
        double side = i % 2 ? 1 : -1, speed = speeds[i / 4];
        int ticks = (int)(20 / speed * SKIMMER_TICK_RATE);
        skimmer_game *game = level_with(SHIELDS[i / 2 % 2], 8);
        add_vessel(game, VESSEL_LANCER, 10 * side, -2, 0);
        play(game, flying(-side * speed, 0, 0), ticks);
        play(game, flying(0, 0, 0), SKIMMER_GRACE_TICKS);
        EXPECT(is_whole(game) && skimmer_score(game, 0).pops == 1);
        play(game, flying(side * speed, 0, 0), ticks);
        EXPECT(!is_whole(game) && skimmer_score(game, 0).breaks == 1);
        skimmer_destroy(game);
    }
}

TEST(a_swing_that_ends_inside_the_prism_pops_without_breaking) {
    for (int side = -1; side <= 1; side += 2) {
        skimmer_game *game = level_with(PRISM_SHIELDED, 8);
        add_vessel(game, VESSEL_LANCER, 3.5 * side, 0, 0);
        play(game, (vessel_controls){.sword_angle = (float)side * HALF_TURN / 2}, 3 * SKIMMER_GRACE_TICKS);
        EXPECT(is_whole(game) && !is_shielded(game));
        skimmer_destroy(game);
    }
}

TEST(two_swords_that_arrive_together_pop_once_and_break_nothing) {
    skimmer_game *game = level_with(PRISM_SHIELDED, 8);
    add_vessel(game, VESSEL_LANCER, -4, -2, 0);
    add_vessel(game, VESSEL_LANCER, 4, -2, 0);
    EXPECT_OK(skimmer_steer(game, 1, flying(-240, 0, 0)));
    play(game, flying(240, 0, 0), 5);
    EXPECT(is_whole(game) && skimmer_score(game, 0).pops + skimmer_score(game, 1).pops == 1);
    skimmer_destroy(game);
}

/* Vessel 0 has just laid one prism at the origin, and flies off. */
static skimmer_game *with_a_new_prism(prism_kind trail, uint32_t pool_size) {
    skimmer_game *game = NULL;
    EXPECT_OK(skimmer_create(pool_size, &game));
    EXPECT_OK(skimmer_add_vessel(game, (vessel_def){VESSEL_GLIDER, 1, trail, {0, 0, 0}}));
    play(game, (vessel_controls){.buttons = BUTTON_LAY}, SKIMMER_LAYING_TICKS);
    return game;
}

/* The other side of a pop: the sword is still, and the shield comes to it. */
TEST(a_shield_that_rises_into_a_sword_pops_without_breaking) {
    for (int i = 0; i < 2; i++) {
        skimmer_game *game = with_a_new_prism(SHIELDS[i], 8);
        add_vessel(game, VESSEL_LANCER, 0, BODY_TOP + 0.05, 0);
        play(game, flying(0, 0, 0), SKIMMER_GROWTH_TICKS - 1);
        assert_int_equal(skimmer_score(game, 1).pops, 0);
        play(game, flying(0, 0, 0), 1);
        assert_int_equal(skimmer_score(game, 1).pops, 1);
        play(game, flying(0, 0, 0), 3 * SKIMMER_GRACE_TICKS);
        EXPECT(is_whole(game) && !is_shielded(game));
        skimmer_destroy(game);
    }
}

TEST(a_laid_prism_grows_raises_its_shield_and_ignores_its_layer_for_a_while) {
    skimmer_game *game = with_a_new_prism(PRISM_SHIELDED, 8);
    EXPECT(prism_collider(game).shape.half_extents.y < BODY_TOP / 2 && !is_shielded(game));
    play(game, flying(0, 0, 0), SKIMMER_TRAIL_TICKS - 1);
    EXPECT_NEAR(prism_collider(game).shape.half_extents.y, BODY_TOP, 1e-6);
    EXPECT(is_shielded(game) && skimmer_score(game, 0).skims == 0);
    play(game, flying(0, 0, 0), 1);
    assert_int_equal(skimmer_score(game, 0).skims, 1);
    skimmer_destroy(game);
}

TEST(a_reused_prism_has_no_shell_whether_it_was_up_or_settling) {
    for (int up = 0; up < 2; up++) {
        skimmer_game *game = with_a_new_prism(PRISM_SUPER_SHIELDED, 1);
        play(game, flying(0, 0, 0), up ? SKIMMER_GROWTH_TICKS : 1);
        assert_int_equal(is_shielded(game), up);
        tac_id reused;
        EXPECT_OK(skimmer_add_prism(game, PRISM_PLAIN, 0, (tac_position){0, SKIMMER_REACH + 1, 0}, &reused));
        play(game, flying(0, 0, 0), 2 * SKIMMER_GROWTH_TICKS);
        EXPECT(tac_id_equal(reused, PRISM) && !is_shielded(game) && skimmer_score(game, 0).skims == 0);
        skimmer_destroy(game);
    }
}

TEST(a_blast_costs_energy_breaks_bare_prisms_and_pops_shields) {
    skimmer_game *game = level_with(PRISM_SHIELDED, 8);
    double height = SKIMMER_BLAST_RADIUS + SHIELD_TOP - 0.1;
    tac_id near, far;
    EXPECT_OK(skimmer_add_prism(game, PRISM_DANGER, 0, (tac_position){2, height, 0}, &near));
    EXPECT_OK(skimmer_add_prism(game, PRISM_PLAIN, 0, (tac_position){0, 2 * height, 0}, &far));
    add_vessel(game, VESSEL_GLIDER, 0, height, 0);
    play(game, (vessel_controls){.buttons = BUTTON_BLAST}, 30);
    EXPECT(is_shielded(game)); /* It had no energy then. */
    float energy = skimmer_score(game, 0).energy;

    play(game, (vessel_controls){.buttons = BUTTON_BLAST}, 5);

    EXPECT(is_whole(game) && !is_shielded(game));
    EXPECT(!tac_entity_find(skimmer_world(game), near) && tac_entity_find(skimmer_world(game), far));
    EXPECT_NEAR(skimmer_score(game, 0).energy, energy - SKIMMER_BLAST_COST, 1e-3);
    skimmer_destroy(game);
}

TEST(bad_controls_are_ignored) {
    skimmer_game *game = level_with(PRISM_PLAIN, 8);
    add_vessel(game, VESSEL_LANCER, 20, 0, 0);
    tac_id hull = skimmer_id(ROLE_HULL, 0);
    EXPECT_OK(tac_world_queue_input(skimmer_world(game), hull, "?", 1));
    EXPECT_OK(skimmer_steer(game, 99, flying(1, 0, 0)));
    EXPECT_OK(skimmer_steer(game, 0, flying(NAN, 1, 0)));
    play(game, flying(1e6, 0, 0), 2);
    EXPECT_NEAR(tac_entity_position(tac_entity_find(skimmer_world(game), hull)).x, 20, 0);
    skimmer_destroy(game);
}
