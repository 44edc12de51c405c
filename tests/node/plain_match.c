/* A match's roster, and its records. */
#include <stdio.h>

#include "node/support/tally_match.h"

static void expect_outcomes(const tac_match *match, const char *wanted) {
    static const char *const kinds[] = {"admitted", "refused",   "unknown", "ack",
                                        "message",  "dismissed", "left"};
    size_t count = 0;
    const tac_outcome *outcomes = tac_match_outcomes(match, &count);
    const char *got = "";
    for (size_t i = 0; i < count; i++)
        got = json("%s%s:%d/%u ", got, kinds[outcomes[i].kind], (int)outcomes[i].player.low,
                   outcomes[i].number);
    assert_string_equal(got, wanted);
}

static const tac_entity *entity_of(const tac_match *match, uint8_t player) {
    return tac_entity_find(tac_match_world(match), (tac_id){1, player});
}

static tac_match *tally_with_a_player(void) {
    tac_match *match = new_tally(NULL);
    PLAY(match, NULL, arrival_of(TAC_ARRIVAL_JOIN, 1, 0, "ann"),
         arrival_of(TAC_ARRIVAL_JOIN, 2, 0, "banned"));
    expect_outcomes(match, "admitted:1/0 message:1/0 refused:2/0 ");
    return match;
}

/* C2 */
TEST(an_input_that_is_sent_again_is_acknowledged_and_not_applied) {
    tac_match *match = tally_with_a_player();
    PLAY(match, NULL, arrival_of(TAC_ARRIVAL_INPUT, 1, 1, "a"), arrival_of(TAC_ARRIVAL_INPUT, 1, 2, "bb"),
         arrival_of(TAC_ARRIVAL_INPUT, 1, 1, "a"), arrival_of(TAC_ARRIVAL_INPUT, 2, 1, "say no"));
    expect_outcomes(match, "ack:1/1 ack:1/2 ack:1/2 ");
    assert_int_equal(tac_entity_tag(entity_of(match, 1)), 3);
    tac_match_destroy(match);
}

TEST(an_absent_player_leaves_when_the_time_is_up_unless_back_with_the_secret) {
    tac_match *match = tally_with_a_player();
    tac_arrival wrong = arrival_of(TAC_ARRIVAL_RESUME, 1, 0, "");
    wrong.digest.bytes[31] = 1;
    PLAY(match, NULL, arrival_of(TAC_ARRIVAL_INPUT, 1, 7, "a"), arrival_of(TAC_ARRIVAL_ABSENCE, 1, 2, ""));
    PLAY(match, NULL, wrong, arrival_of(TAC_ARRIVAL_RESUME, 1, 0, ""),
         arrival_of(TAC_ARRIVAL_RESUME, 2, 0, ""));
    expect_outcomes(match, "unknown:1/0 admitted:1/7 unknown:2/0 ");
    for (int i = 0; i < 5; i++) play_tick(match, NULL, 0, NULL);

    PLAY(match, NULL, {.kind = TAC_ARRIVAL_ABSENCE, .number = 2});
    PLAY(match, NULL, wrong, {.kind = TAC_ARRIVAL_ABSENCE, .number = 99});
    EXPECT(entity_of(match, 1));
    play_tick(match, NULL, 0, NULL);
    expect_outcomes(match, "left:1/0 ");
    EXPECT(!entity_of(match, 1) && !tac_match_find_player(match, (tac_id){1, 1}));
    tac_match_destroy(match);
}

TEST(a_dismissed_player_cannot_resume) {
    tac_match *match = tally_with_a_player();
    PLAY(match, NULL, arrival_of(TAC_ARRIVAL_INPUT, 1, 1, "bye now"));
    expect_outcomes(match, "ack:1/1 dismissed:1/0 ");
    PLAY(match, NULL, arrival_of(TAC_ARRIVAL_RESUME, 1, 0, ""));
    expect_outcomes(match, "unknown:1/0 ");
    EXPECT(!entity_of(match, 1));
    tac_match_destroy(match);
}

TEST(a_join_that_the_game_queued_for_a_bot_takes_nobodys_answer) {
    tac_match *match = new_tally(NULL);
    EXPECT_OK(tac_world_queue_join(tac_match_world(match), (tac_id){1, 9}, "bot"));
    PLAY(match, NULL, arrival_of(TAC_ARRIVAL_JOIN, 1, 0, "banned"));
    expect_outcomes(match, "message:9/0 refused:1/0 ");
    tac_match_destroy(match);
}

static tac_status replay_all(tac_match *match, tac_span bytes) {
    tac_arrival_list room = {0};
    tac_status status = tac_checkpoint_restore(match, &bytes, NULL);
    while (status == TAC_OK && bytes.size > 0) {
        tac_entry entry;
        status = tac_entry_read(&bytes, &room, &entry);
        if (status == TAC_OK) status = tac_match_replay(match, &entry);
    }
    TAC_RELEASE(TAC_HEAP, room);
    return status;
}

/* T7 */
TEST(a_checkpoint_and_its_entries_give_the_same_match) {
    tac_match *match = new_tally(NULL);
    EXPECT_OK(replay_all(match, record_a_match()));
    assert_int_equal(tac_world_tick_count(tac_match_world(match)), 20);
    assert_int_equal(tac_entity_tag(entity_of(match, 1)), 5);
    assert_int_equal(tac_match_find_player(match, (tac_id){1, 1})->last_input, 2);
    EXPECT(!entity_of(match, 2) && !tac_world_is_replaying(tac_match_world(match)));
    tac_match_destroy(match);
}

TEST(a_change_to_any_byte_of_a_record_is_found) {
    tac_span good = record_a_match();
    unsigned char *bytes = memcpy(lasting_memory(good.size), good.bytes, good.size);
    tac_match *match = new_tally(NULL);
    for (size_t i = 0; i < good.size; i++) {
        bytes[i] ^= (unsigned char)(1U << i % 8);
        if (replay_all(match, (tac_span){bytes, good.size}) != TAC_ERR_ARGUMENT)
            FAIL("byte %zu is not covered", i);
        bytes[i] = good.bytes[i];
    }
    tac_match_destroy(match);
}

TEST(the_clusters_own_bytes_come_back_from_both_kinds_of_record) {
    tac_match *match = tally_with_a_player();
    tac_buffer journal = {0};
    EXPECT_OK(tac_checkpoint_write(match, (tac_span){(const unsigned char *)"one", 4}, &journal));
    EXPECT_OK(tac_entry_write(&(tac_entry){.extra = {(const unsigned char *)"two", 4}}, &journal));
    tac_span input = {journal.items, journal.count}, extra;
    tac_entry entry;
    EXPECT_OK(tac_checkpoint_restore(match, &input, &extra));
    EXPECT_OK(tac_entry_read(&input, &(tac_arrival_list){0}, &entry));
    assert_string_equal((const char *)extra.bytes, "one");
    assert_string_equal((const char *)entry.extra.bytes, "two");
    EXPECT_ERROR(tac_match_replay(match, &entry), TAC_ERR_ARGUMENT, "tick 0 follows tick 1");
    TAC_RELEASE(TAC_HEAP, journal);
    tac_match_destroy(match);
}
