/* The arena as a module, steered as the viewer steers it. */
#include "arena/state.h"
#include "core/transfer.h"
#include "examples/support/table.h"

#define HERO guest(0)
#define RIVAL guest(1)

static table match;

static player record_of(tac_id id) {
    player record;
    EXPECT(player_read(match.state, id, &record));
    return record;
}

static void put(tac_id id, double x, double z) {
    EXPECT_OK(tac_entity_teleport(match.world, id, (tac_position){x, ARENA_CENTRE_HEIGHT, z}, NULL));
}

/* They stand 10 m apart along z on open ground, and neither is safe any more. */
static void open_a_duel(void) {
    table_open(&match, &arena_module, "bots=0");
    EXPECT(table_join(&match, HERO) && table_join(&match, RIVAL));
    for (uint64_t i = 0; i < 2; i++)
        table_steer(&match, guest(i), (tac_controls){.pitch = 1.5F, .buttons = TAC_BUTTON_LEFT_MOUSE}, 0);
    for (uint64_t i = 0; i < 2; i++) table_steer(&match, guest(i), (tac_controls){.pitch = 1.5F}, 0);
    put(HERO, 8, 5);
    put(RIVAL, 8, -5);
    table_play(&match, ARENA_HISTORY);
}

static void fire(float ago) {
    table_steer(&match, HERO, (tac_controls){.buttons = TAC_BUTTON_LEFT_MOUSE}, ago);
    table_steer(&match, HERO, (tac_controls){0}, ago);
    table_play(&match, 1);
}

TEST(walking_straight_on_takes_a_medkit_and_pops_a_shield) {
    table_open(&match, &arena_module, "bots=0");
    EXPECT(table_join(&match, HERO));
    table_steer(&match, HERO, (tac_controls){.forward = 1}, 0);
    table_play(&match, 3 * ARENA_TICK_RATE);
    assert_int_equal(record_of(HERO).status.pickups, 1);
    EXPECT_WORDS(match.hud, "Health 100 · Grenades 1 · Points 1 of 60 · You lead");

    size_t entities = tac_world_entity_count(match.world);
    EXPECT_OK(tac_world_queue_leave(match.world, HERO));
    table_play(&match, 1);
    assert_int_equal(tac_world_entity_count(match.world), entities - 4);
    EXPECT_WORDS(match.remarks, "Player 1 has left");
    table_close(&match);
}

/* Q2 */
TEST(a_shot_is_judged_by_where_both_were_on_the_shooters_screen) {
    for (int i = 0; i < 4; i++) {
        bool forgiven = i % 2;
        open_a_duel();
        table_steer(&match, i < 2 ? RIVAL : HERO, (tac_controls){.right = 1}, 0);
        table_play(&match, 20);
        fire(forgiven ? 19.5F : 0);
        EXPECT_NEAR(record_of(RIVAL).status.health, ARENA_FULL_HEALTH - (forgiven ? ARENA_HEAD_DAMAGE : 0),
                    0);
        table_close(&match);
    }
}

TEST(a_kill_is_announced_and_a_late_shot_cannot_hurt_the_next_life) {
    open_a_duel();
    for (int shot = 0; shot < 3; shot++) {
        fire(25);
        table_play(&match, ARENA_RELOAD_TICKS);
    }
    EXPECT_WORDS(match.remarks, "Player 1 sniped Player 2");
    EXPECT(record_of(RIVAL).status.deaths == 1 && record_of(RIVAL).status.health == ARENA_FULL_HEALTH);
    table_close(&match);
}

TEST(harm_to_a_proxy_is_left_to_its_owner_and_no_player_can_forge_news) {
    open_a_duel();
    EXPECT_OK(tac_world_set_residence(match.world, RIVAL, TAC_RESIDENCE_PROXY));
    fire(0);
    EXPECT_NEAR(record_of(RIVAL).status.health, ARENA_FULL_HEALTH, 0);

    EXPECT_OK(tac_world_set_residence(match.world, RIVAL, TAC_RESIDENCE_LOCAL));
    news forged = {.kind = NEWS_KILL};
    EXPECT_OK(tac_world_queue_input(match.world, HERO, &forged, sizeof forged));
    table_play(&match, 1);
    EXPECT_NEAR(record_of(RIVAL).status.health, ARENA_FULL_HEALTH - ARENA_HEAD_DAMAGE, 0);
    assert_int_equal(record_of(HERO).status.kills, 0);
    table_close(&match);
}

TEST(bots_play_a_round_to_its_end) {
    table_open(&match, &arena_module, "");
    for (int second = 0; second < 180 && !strstr(match.remarks, "wins"); second++)
        table_play(&match, ARENA_TICK_RATE);
    EXPECT_WORDS(match.remarks, "wins the round");
    for (uint32_t bot = 0; bot < 4; bot++) {
        arena_status status = record_of(arena_id(ARENA_PLAYER, bot)).status;
        EXPECT(status.kills > 0 && status.points < 10);
    }
    table_close(&match);
}

TEST(a_full_arena_and_bad_options_are_refused) {
    table_open(&match, &arena_module, "bots=12");
    for (uint64_t i = 0; i < 6; i++) assert_int_equal(table_join(&match, guest(i)), i < 4);
    table_close(&match);
    EXPECT_ERROR(table_try_open(&match, &arena_module, "bots=13"), TAC_ERR_ARGUMENT,
                 "bots=N, with N from 0 to 12");
    table_close(&match);
}

/* T7 */
TEST(a_restored_match_goes_on_alike) {
    expect_a_restored_match_to_go_on_alike(&arena_module);
}
