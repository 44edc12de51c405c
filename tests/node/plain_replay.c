/* `tactus replay`, on sound and unsound files. */
#include "node/support/tally_match.h"

static const char FIXTURE[] = TACTUS_SOURCE_DIR "/tests/node/fixtures/tally-1.journal";

enum { EMPTY_ENTRY_SIZE = 64 };

static outcome replay(const void *bytes, size_t size) {
    return TACTUS("replay", save_file("match.journal", bytes, size), "--game", MODULE("tally"), "--json");
}

TEST(a_journal_of_the_first_version_replays) {
    outcome got = TACTUS("replay", FIXTURE, "--game", MODULE("tally"));
    assert_int_equal(got.status, 0);
    EXPECT_TEXT(got.out, "from tick 2 to 20", "2 joins, 2 inputs, 2 entities");
}

/* T7 */
TEST(the_first_tick_that_differs_is_named) {
    outcome got = TACTUS("replay", FIXTURE, "--game", MODULE("tally"), "--options", "drift");
    assert_int_equal(got.status, 1);
    EXPECT_TEXT(got.err, "tally-1.journal: tick 10 differs");
}

TEST(a_torn_tail_costs_its_own_tick_and_a_warning) {
    tac_span good = record_a_match();
    for (size_t lost = 1; lost < EMPTY_ENTRY_SIZE; lost += 9) {
        outcome got = replay(good.bytes, good.size - lost);
        assert_int_equal(got.status, 0);
        EXPECT_TEXT(got.out, "'from':2,'to':19,");
        EXPECT_TEXT(got.err, "warning", "unfinished");
    }
    unsigned char *zeroed = memcpy(lasting_memory(good.size + 4096), good.bytes, good.size - 20);
    outcome got = replay(zeroed, good.size + 4096);
    assert_int_equal(got.status, 0);
    EXPECT_TEXT(got.out, "'to':19,");
}

TEST(damage_is_placed_and_never_taken_for_a_torn_tail) {
    tac_span good = record_a_match();
    size_t start = good.size - 3 * EMPTY_ENTRY_SIZE;
    const size_t size_field = 14, body = 30;
    for (const size_t *at = (const size_t[]){size_field, body, 0}; *at; at++) {
        unsigned char *bytes = memcpy(lasting_memory(good.size), good.bytes, good.size);
        bytes[start + *at] ^= 1;
        outcome got = replay(bytes, good.size);
        assert_int_equal(got.status, 2);
        EXPECT_TEXT(got.out, "'to':17,");
        EXPECT_TEXT(got.err, json("at byte %zu", start), "damaged");
    }
}

TEST(a_file_of_a_later_release_says_so) {
    tac_span good = record_a_match();
    unsigned char *bytes = memcpy(lasting_memory(good.size), good.bytes, good.size);
    bytes[4] = 2;
    uint64_t checksum = tac_checksum((tac_span){bytes, 16});
    for (int i = 0; i < 8; i++) bytes[16 + i] = (unsigned char)(checksum >> 8 * i);
    EXPECT_REFUSAL(replay(bytes, good.size), "later release", "format 2");
}

TEST(what_is_not_this_games_journal_is_refused) {
    EXPECT_REFUSAL(TACTUS("replay", FIXTURE, "--game", MODULE("chase")), "of 'tally', not of 'chase'");
    EXPECT_REFUSAL(replay("{}", 2), "not a checkpoint or a journal");
    EXPECT_REFUSAL(replay("", 0), "no whole checkpoint");
    EXPECT_REFUSAL(TACTUS("replay", TACTUS_SOURCE_DIR, "--game", MODULE("tally")), "not a regular file");
    EXPECT_REFUSAL(TACTUS("replay", "nowhere", "--game", MODULE("tally")), "nowhere", "No such file");
    EXPECT_REFUSAL(TACTUS("replay", FIXTURE), "no game");
    EXPECT_REFUSAL(TACTUS("replay"), "no file");
}
