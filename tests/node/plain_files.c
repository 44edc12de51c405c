/* `tactus serve --state` and `--record`: crashes, damage, full disks and rivals. */
#define _GNU_SOURCE /* for prlimit */
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "node/support/tally_match.h"

#define TALLY "--game", MODULE("tally")

static size_t size_of(const char *path) {
    struct stat facts;
    EXPECT(stat(path, &facts) == 0);
    return (size_t)facts.st_size;
}

static double resumed_tick(server node) {
    const char *log = log_of(node), *words = strstr(log, " at tick ");
    if (!words) FAIL("it did not resume:\n%s", log);
    return strtod(words + strlen(" at tick "), NULL);
}

static void expect_contents(const char *path, tac_span wanted) {
    size_t size = 0;
    const char *bytes = read_whole_file(path, &size);
    assert_int_equal(size, wanted.size);
    assert_memory_equal(bytes, wanted.bytes, size);
}

static const char *replayed(const char *path) {
    outcome got = TACTUS("replay", path, TALLY, "--json");
    assert_string_equal(got.err, "");
    assert_int_equal(got.status, 0);
    return got.out;
}

TEST(a_match_goes_on_after_a_stop_and_after_a_kill) {
    const char *state = path_beside_scene("goes-on.state"), *record = path_beside_scene("goes-on.journal");
    server node = SERVE(TALLY, "--state", state, "--record", record);
    WAIT_UNTIL(read_metric(node.port, "tactus_tick") >= 10);
    assert_int_equal(end_server(node, SIGTERM), 0);

    node = SERVE(TALLY, "--state", state, "--record", record, "--checkpoint-seconds", "1000");
    double stopped = resumed_tick(node);
    EXPECT(stopped >= 10);
    EXPECT_TEXT(replayed(record), json("'from':0,'to':%.0f,", stopped), json("'from':%.0f,", stopped));
    size_t size = size_of(state);
    WAIT_UNTIL(size_of(state) >= size + 640);
    end_server(node, SIGKILL);

    node = SERVE(TALLY, "--state", state);
    EXPECT(resumed_tick(node) >= stopped + 10);
    assert_int_equal(end_server(node, SIGINT), 0);
    struct stat facts;
    EXPECT(stat(state, &facts) == 0 && (facts.st_mode & 077) == 0);
    EXPECT(stat(record, &facts) == 0 && (facts.st_mode & 077) == 0);
}

TEST(two_nodes_never_share_a_file_even_after_it_was_replaced) {
    const char *state = path_beside_scene("rivals.state"), *record = path_beside_scene("rivals.journal");
    server node = SERVE(TALLY, "--state", state, "--record", record);
    const char *const *rivals[] = {WORDS("--state", state), WORDS("--record", record),
                                   WORDS("--record", state)};
    for (size_t i = 0; i < TAC_COUNT_OF(rivals); i++) {
        outcome got = TACTUS("serve", TALLY, "--port", "0", rivals[i][0], rivals[i][1]);
        assert_int_equal(got.status, 1);
        EXPECT_TEXT(got.err, rivals[i][1], "in use by another node");
    }
    assert_int_equal(end_server(node, SIGTERM), 0);
}

TEST(a_file_that_cannot_be_resumed_is_refused_and_left_alone) {
    tac_span good = record_a_match();
    unsigned char *flipped = memcpy(lasting_memory(good.size), good.bytes, good.size);
    flipped[100] ^= 1;
    const struct {
        tac_span bytes;
        const char *option, *module, *cause;
    } cases[] = {
        {{flipped, good.size}, "--state", MODULE("tally"), "damaged"},
        {{flipped, good.size}, "--record", MODULE("tally"), "damaged"},
        {{good.bytes, 100}, "--state", MODULE("tally"), "cut short"},
        {good, "--state", MODULE("chase"), "of 'tally', not of 'chase'"},
        {{(const unsigned char *)"notes", 5}, "--state", MODULE("tally"), "not a checkpoint"},
        {{(const unsigned char *)"notes", 5}, "--record", MODULE("tally"), "not a checkpoint"},
    };
    for (size_t i = 0; i < TAC_COUNT_OF(cases); i++) {
        const char *path = save_file("bad.file", cases[i].bytes.bytes, cases[i].bytes.size);
        EXPECT_REFUSAL(TACTUS("serve", "--game", cases[i].module, "--port", "0", cases[i].option, path),
                       "bad.file", cases[i].cause);
        expect_contents(path, cases[i].bytes);
    }
}

TEST(a_torn_tail_is_passed_over_in_the_state_and_cut_off_the_record) {
    tac_span good = record_a_match();
    const char *record = save_file("torn.journal", good.bytes, good.size - 5);
    server node =
        SERVE(TALLY, "--state", save_file("torn.state", good.bytes, good.size - 5), "--record", record);
    EXPECT_NEAR(resumed_tick(node), 19, 0);
    assert_int_equal(end_server(node, SIGTERM), 0);
    EXPECT_TEXT(log_of(node), "cutting off an unfinished record of 59 bytes");
    EXPECT_TEXT(replayed(record), "'from':2,'to':19,", "'from':19,");
}

TEST(ticks_that_cannot_be_replayed_are_kept_beside_the_state) {
    tac_span good = record_a_match();
    server node =
        SERVE(TALLY, "--options", "drift", "--state", save_file("drift.state", good.bytes, good.size));
    EXPECT_NEAR(resumed_tick(node), 2, 0);
    EXPECT_TEXT(log_of(node), "warning", "tick 10 differs");
    assert_int_equal(end_server(node, SIGTERM), 0);
    expect_contents(path_beside_scene("drift.state.kept"), good);

    ((unsigned char *)good.bytes)[good.size - 100] ^= 1;
    node = SERVE(TALLY, "--state", save_file("drift.state", good.bytes, good.size));
    EXPECT_NEAR(resumed_tick(node), 18, 0);
    assert_int_equal(end_server(node, SIGTERM), 0);
    expect_contents(path_beside_scene("drift.state.kept"), good);
}

#ifdef __linux__
static void limit_files(server node, rlim_t size) {
    struct rlimit limit;
    EXPECT(getrlimit(RLIMIT_FSIZE, &limit) == 0);
    if (size < limit.rlim_cur) limit.rlim_cur = size;
    EXPECT(prlimit(node.pid, RLIMIT_FSIZE, &limit, NULL) == 0);
}

/* The limit is less than a checkpoint of the heavy game, and more than its log. */
TEST(a_full_disk_stops_the_files_and_not_the_match_and_they_go_on_when_there_is_room) {
    const char *state = path_beside_scene("full.state"), *record = path_beside_scene("full.journal");
    server node =
        SERVE(TALLY, "--options", "heavy", "--state", state, "--record", record, "--checkpoint-seconds", "1");
    limit_files(node, 30000);
    WAIT_UNTIL(read_metric(node.port, "tactus_write_failures_total") >= 4);
    EXPECT_TEXT(fetch_page(node.port, "/healthz"), " 503", "the state file cannot be written");
    EXPECT_TEXT(log_of(node), "cannot write the state file", "cannot write the record", "File too large");
    replayed(state);

    limit_files(node, RLIM_INFINITY);
    WAIT_UNTIL(strstr(fetch_page(node.port, "/healthz"), " 200") &&
               strstr(log_of(node), "record is being written"));
    assert_int_equal(end_server(node, SIGTERM), 1);
    EXPECT_TEXT(log_of(node), "full.journal could not be written in full");
    EXPECT_TEXT(replayed(record), "'from':0,", "\n{'from':");
    EXPECT(access(path_beside_scene("full.state.new"), F_OK) != 0);
}
#endif

TEST(a_game_that_cannot_save_in_a_copy_is_forked_only_once) {
    server node = SERVE("--game", MODULE("tally"), "--options", "rooted", "--state",
                        path_beside_scene("rooted.state"), "--checkpoint-seconds", "1");
    WAIT_UNTIL(strstr(log_of(node), "being written again"));
    double taken = read_metric(node.port, "tactus_checkpoint_seconds_count");
    WAIT_UNTIL(read_metric(node.port, "tactus_checkpoint_seconds_count") > taken);
    EXPECT_NEAR(read_metric(node.port, "tactus_checkpoints_forked_total"), 1, 0);
    assert_int_equal(end_server(node, SIGTERM), 0);
    EXPECT_TEXT(log_of(node), "gave none");
}
