/* What a run prints, for programs and for people. */
#include "cli/support/lines.h"

/* A ball that rests in a sensor, which is asked about and then despawned in the last tick. */
static const char *save_pickup(const char *coin) {
    return save_scene(
        json("{'world': {'gravity': [0, 0, 0]}, 'ticks': 2, 'entities': ["
             "{'id': '%s', 'sensor': true, 'tag': 5}, {'id': 'hero', 'position': [0.5, 0, 0]}],"
             "'actions': [{'tick': 2, 'op': 'despawn', 'id': '%s'}, {'tick': 2, 'op': 'overlap',"
             "'name': 'look', 'shape': {'type': 'ball', 'radius': 1}, 'position': [0, 0, 0]}]}",
             coin, coin));
}

static void expect_in_order(const char *text, const char *const *parts) {
    for (; *parts; parts++) {
        EXPECT_TEXT(text, *parts);
        text = strstr(text, json("%s", *parts));
    }
}

/* E1, E3 */
TEST(lines_come_in_the_order_things_happened) {
    outcome got = TACTUS("run", save_pickup("coin"), "--json", "--states", "--profile");
    expect_in_order(
        got.out,
        WORDS("'start','tick':1,'a':'coin','b':'hero','sensor':true", "'query','tick':2",
              "'stop','tick':2,'a':'coin','b':'hero','sensor':true,'reason':'despawned','time':0,'a_tag':5}",
              "'state','id':'hero'", "'profile'",
              "'summary','ticks':2,'entities':1,'starts':1,'stops':1,'open':0"));
}

TEST(quiet_counts_events_and_keeps_the_hash) {
    const char *scene = save_pickup("coin");
    outcome loud = TACTUS("run", scene, "--json"),
            quiet = TACTUS("run", scene, "--json", "--quiet", "--profile");
    EXPECT(!strstr(quiet.out, "\"start\"") && !strstr(quiet.out, "\"stop\""));
    EXPECT_TEXT(quiet.out, "'query'");
    assert_string_equal(strstr(results_of(quiet), "summary"), strstr(results_of(loud), "summary"));
}

TEST(the_profile_has_stages_and_counters) {
    const char *scene = save_pickup("coin");
    const char *profile = line_with(TACTUS("run", scene, "--json", "--profile"), "'profile'");
    json_t *parsed = json_loads(profile, 0, NULL);
    EXPECT(json_object_size(json_object_get(parsed, "stage_ms")) > 0);
    json_decref(parsed);
    EXPECT_TEXT(profile, "'events':{'mean':1,'max':1,'last':1,'total':2}",
                "'pairs':{'mean':0.5,'max':1,'last':0}");
    EXPECT_TEXT(TACTUS("run", scene, "--profile").out, "awake", "culled", "parked_pairs", "margin_rejections",
                "exact_tests", "sweeps", "mean ms");
}

TEST(numbers_read_back_exactly_and_have_no_noise) {
    outcome got = play_in_space(0,
                                "{'id': 'a', 'position': [10000000.001, -0.0, 0.30000000000000004], "
                                "'velocity': [0.1, 1e-7, -1.0000001]}",
                                "");
    EXPECT_TEXT(got.out, "'position':[10000000.001,0,0.30000000000000004]",
                "'velocity':[0.1,1e-07,-1.0000001]");
}

TEST(a_run_longer_than_the_sample_still_has_ordered_percentiles) {
    outcome got = TACTUS(
        "run", save_scene("{'world': {'tick_rate': 10000, 'step_rate': 1}, 'ticks': 300000}"), "--json");
    const char *times = strrchr(got.out, '{');
    EXPECT(times);
    times = json("%.*s}", (int)strcspn(times, "}"), times);
    EXPECT(number_in(times, "p50", 0) <= number_in(times, "p99", 0));
    EXPECT(number_in(times, "p99", 0) <= number_in(times, "max", 0));
    EXPECT(number_in(times, "max", 0) > 0);
}

TEST(names_stay_text) {
    const char *scene = save_pickup("a\\'b\\\\\\n\\u001b[2J\\u009b");
    EXPECT_TEXT(play_file(scene).out, "'a\\'b\\\\\\u000a\\u001b[2J\\u009b'");
    EXPECT_TEXT(TACTUS("run", scene).out, "a'b\\\\u000a\\u001b[2J\\u009b");
    EXPECT_BAD_SCENE("{'\\u001b[2J': 1}", "'\\u001b[2J'");
}

TEST(people_get_aligned_events_and_a_summary) {
    outcome got = TACTUS("run", save_pickup("coin"));
    assert_int_equal(got.status, 0);
    assert_string_equal(got.err, "");
    expect_in_order(got.out, WORDS("tick  event   a       b       details\n",
                                   "   1  start   coin    hero    sensed at (",
                                   "   2  query   look            overlaps hero\n",
                                   "   2  stop    coin    hero    despawned\n",
                                   "contacts  1 start, 1 stop, 0 still open\n"));
}

TEST(the_demo_shows_what_its_comment_says) {
    outcome got = play_file(TACTUS_SOURCE_DIR "/examples/scenes/demo.json");
    assert_string_equal(got.err, "");
    expect_in_order(got.out, WORDS("'a':'coin','b':'hero'", "despawned", "'a':'crate','b':'hero'"));
}

/* S7 */
TEST(the_shell_example_never_touches_a_prism) {
    outcome got = play_file(TACTUS_SOURCE_DIR "/examples/scenes/shells.json");
    EXPECT_TEXT(got.out, "reshaped", "'starts':5,'stops':5");
    EXPECT(!strstr(got.out, "\"reached_body\":true"));
}

TEST(the_level_example_shows_what_its_comment_says) {
    outcome got = play_file(TACTUS_SOURCE_DIR "/examples/scenes/level.json");
    assert_string_equal(got.err, "");
    expect_in_order(got.out, WORDS("'a':'hero','b':'door'", "'name':'shot','hits':[{'id':'lamp'",
                                   "'joint_broken'", "'impact'"));
    EXPECT_TEXT(got.out, "'out_of_bounds'");
    EXPECT_TEXT(state_of(got, "hero"), "'grounded':true,'ground':'ramp'");
}
