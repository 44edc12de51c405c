/* Skimmer as a module, steered as the viewer steers it. */
#include "examples/support/table.h"
#include "skimmer/state.h"

#define HERO guest(0)
#define RIVAL guest(1)

static table match;

static vessel_score score_of(tac_id id) {
    vessel record;
    EXPECT(vessel_read(match.state, id, &record));
    return record.score;
}

static void open_alone(void) {
    table_open(&match, &skimmer_module, "bots=0");
    EXPECT(table_join(&match, HERO));
}

TEST(flying_straight_on_skims_a_shield_and_pops_it_only_with_the_sword_drawn) {
    for (uint32_t drawn = 0; drawn < 2; drawn++) {
        open_alone();
        table_steer(&match, HERO, (tac_controls){.forward = 1, .buttons = drawn * TAC_BUTTON_RIGHT_MOUSE}, 0);
        table_play(&match, 2 * SKIMMER_TICK_RATE);
        vessel_score score = score_of(HERO);
        EXPECT(score.skims > 0 && score.energy > 0 && score.laid > 15 && score.pops == drawn);
        EXPECT_WORDS(match.hud, "Energy");
        table_close(&match);
    }
}

TEST(a_vessel_turns_to_face_where_it_flies_and_stays_in_the_world) {
    open_alone();
    table_steer(&match, HERO, (tac_controls){.forward = 1, .yaw = KIT_PI / 2}, 0);
    table_play(&match, 5 * SKIMMER_TICK_RATE);
    tac_quat rotation = tac_entity_rotation(tac_entity_find(match.world, HERO));
    EXPECT_NEAR(fabsf(rotation.y + rotation.w), sqrt(2), 1e-3);
    EXPECT_NEAR(table_place(&match, HERO).x, -SKIMMER_HALF_WIDTH, 1e-3);
    table_close(&match);
}

/* Q2 */
TEST(a_beam_is_judged_by_where_the_rival_was_on_the_shooters_screen) {
    for (int forgiven = 0; forgiven < 2; forgiven++) {
        open_alone();
        EXPECT(table_join(&match, RIVAL));
        tac_position ahead = moved(table_place(&match, HERO), 1, (tac_vec3){0, SKIMMER_SIGHT_HEIGHT, -15});
        EXPECT_OK(tac_entity_teleport(match.world, RIVAL, ahead, NULL));
        table_play(&match, 5);
        table_steer(&match, RIVAL, (tac_controls){.forward = 1, .yaw = KIT_PI / 2}, 0);
        table_play(&match, 28);
        table_steer(&match, HERO, (tac_controls){.buttons = TAC_BUTTON_LEFT_MOUSE}, forgiven ? 27.5F : 0);
        table_play(&match, 1);
        assert_int_equal(strstr(match.remarks, "Player 1 drained Player 2") != NULL, forgiven);
        table_close(&match);
    }
}

TEST(bots_play_a_round_to_its_end_and_trails_stay_within_the_pool) {
    table_open(&match, &skimmer_module, "");
    for (int second = 0; second < 240 && !strstr(match.remarks, "wins"); second++)
        table_play(&match, SKIMMER_TICK_RATE);
    EXPECT_WORDS(match.remarks, "wins the round");
    EXPECT(score_of(skimmer_id(ROLE_HULL, 0)).laid > 300 && tac_world_entity_count(match.world) < 1100);
    table_close(&match);
}

/* T7 */
TEST(a_restored_match_goes_on_alike) {
    expect_a_restored_match_to_go_on_alike(&skimmer_module);
}
