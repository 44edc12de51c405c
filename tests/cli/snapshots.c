/* `tactus run --save` and `--resume`, and `tactus diff`. */
#include "cli/support/lines.h"

#define FIXTURE(name) TACTUS_SOURCE_DIR "/tests/cli/fixtures/" name

/* A driven ball rolls through a sensor. */
static const char *scene_with(const char *friction, const char *actions) {
    return save_scene(
        json("{'ticks': 90, 'entities': ["
             "{'id': 'floor', 'body': 'static', 'shape': {'type': 'cuboid', 'half_extents': [20, 0.5, 20]}},"
             "{'id': 'gate', 'body': 'static', 'sensor': true, 'position': [2, 1, 0]},"
             "{'id': 'ball', 'position': [0, 1, 0], 'drive': [4, null, 0], 'friction': %s}],"
             "'actions': [%s]}",
             friction, actions));
}

static const char *saved_after(const char *scene, const char *ticks, const char *name) {
    const char *path = path_beside_scene(name);
    assert_int_equal(TACTUS("run", scene, "--ticks", ticks, "--save", path).status, 0);
    return path;
}

/* T7 */
TEST(a_resumed_run_keeps_its_drives_plays_later_actions_as_edited_and_counts_the_whole_run) {
    const char *half = saved_after(scene_with("0.5", ""), "30", "half");
    const char *scene = scene_with("0.5", "{'tick': 70, 'op': 'despawn', 'id': 'floor'}");
    outcome whole = TACTUS("run", scene, "--json", "--threads", "1"),
            rest = TACTUS("run", scene, "--json", "--resume", half);
    EXPECT(!strstr(rest.out, "\"start\""));
    EXPECT_TEXT(rest.out, "'despawned'", "'ticks':90,'entities':2,'starts':2,'stops':2");
    assert_string_equal(strstr(results_of(rest), "summary"), strstr(results_of(whole), "summary"));
}

TEST(a_snapshot_that_does_not_fit_the_run_is_refused) {
    const char *half = saved_after(scene_with("0.5", ""), "30", "half");
    EXPECT_REFUSAL(TACTUS("run", scene_with("0.6", ""), "--resume", half), half, "another scene");
    EXPECT_REFUSAL(
        TACTUS("run", scene_with("0.5", "{'tick': 30, 'op': 'wake', 'id': 'ball'}"), "--resume", half),
        "another scene");
    const char *scene = scene_with("0.5", "");
    EXPECT_REFUSAL(TACTUS("run", scene, "--resume", half, "--ticks", "29"), "saved after tick 30");
    EXPECT_REFUSAL(TACTUS("run", scene, "--resume", scene), "not a snapshot");
    outcome got = TACTUS("run", scene, "--save", path_beside_scene("no/folder"));
    assert_int_equal(got.status, 1);
    assert_string_equal(got.out, "");
    EXPECT_TEXT(got.err, "no/folder");
}

/* The fixture was saved after tick 20, inside the first gate. Never write it anew. */
TEST(a_scene_resumes_from_the_first_version_of_its_state) {
    outcome got = TACTUS("run", FIXTURE("scene-1.json"), "--json", "--resume", FIXTURE("scene-1.snapshot"));
    EXPECT_TEXT(got.out, "'ticks':120,'entities':4,'starts':3,'stops':3,'open':0");
}

TEST(diff_names_the_entities_and_fields_that_differ) {
    const char *a = saved_after(scene_with("0.5", ""), "30", "a"),
               *twin = saved_after(scene_with("0.5", ""), "30", "twin");
    const char *b = saved_after(scene_with("0.25", "{'tick': 30, 'op': 'despawn', 'id': 'gate'}"), "30", "b");
    outcome got = TACTUS("diff", a, twin);
    assert_int_equal(got.status, 0);
    assert_string_equal(got.out, "");

    got = TACTUS("diff", a, b);
    assert_int_equal(got.status, 1);
    EXPECT_TEXT(got.out, "entity gate (", "only in A", "entity ball (", "friction: 0.5 | 0.25",
                "entities that differ: 2 of 3", "contact of ball", "event 0");
    EXPECT(!strstr(got.out, "entity floor") && !strstr(got.out, "density"));
    EXPECT(!strstr(TACTUS("diff", a, b, "--limit", "1").out, "entity ball"));

    EXPECT_REFUSAL(TACTUS("diff", a), "two snapshots");
    EXPECT_REFUSAL(TACTUS("diff", a, save_file("cut", "TACS", 4)), "cut: the snapshot is cut short");
}
