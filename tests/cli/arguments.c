/* The command line: help, version, options and exit statuses. */
#include <fcntl.h>
#include <unistd.h>

#include "cli/support/lines.h"

static const char DEMO[] = TACTUS_SOURCE_DIR "/examples/scenes/demo.json";

TEST(help_is_the_same_however_it_is_asked_for) {
    outcome bare = invoke((invocation){.arguments = (const char *const[]){NULL}});
    assert_int_equal(bare.status, 0);
    EXPECT_TEXT(bare.out, "tactus run SCENE", "--json", "--ticks", "--states", "--quiet", "--profile");
    assert_string_equal(TACTUS("--help").out, bare.out);
    assert_string_equal(TACTUS("help", "run").out, TACTUS("run", "--help").out);
    EXPECT(strstr(bare.out, TACTUS("run", "-h").out));
}

TEST(the_scene_in_the_help_runs) {
    const char *help = TACTUS("--help").out;
    const char *first = strchr(help, '{'), *last = strrchr(help, '}');
    EXPECT(first && last);
    outcome got = play_file(save_bytes(first, (size_t)(last - first) + 1));
    EXPECT_NEAR(number_in(state_of(got, "ball"), "position", 1), 1, 0.01);
}

TEST(the_version_names_the_instruction_set) {
    outcome got = invoke((invocation){.arguments = WORDS("--version"), .simd = "scalar"});
    assert_int_equal(got.status, 0);
    EXPECT_TEXT(got.out, TAC_VERSION, "scalar");
}

TEST(an_unknown_instruction_set_is_refused) {
    EXPECT_REFUSAL(invoke((invocation){.arguments = WORDS("--version"), .simd = "mmx"}), "TACTUS_SIMD",
                   "mmx");
    EXPECT_REFUSAL(invoke((invocation){.arguments = WORDS("run", DEMO), .simd = "mmx"}), "TACTUS_SIMD",
                   "mmx");
}

TEST(bad_arguments_are_refused_by_name) {
    EXPECT_REFUSAL(TACTUS("walk"), "unknown command 'walk'");
    EXPECT_REFUSAL(TACTUS("run"), "no scene");
    EXPECT_REFUSAL(TACTUS("run", DEMO, "other.json"), "one scene", "other.json");
    EXPECT_REFUSAL(TACTUS("run", DEMO, "--jsno"), "unknown option '--jsno'");
    EXPECT_REFUSAL(TACTUS("run", DEMO, "--ticks"), "--ticks");
    const char *const *bad_counts = WORDS("-1", "1.5", "ten", "nan", "0x10", "1000000001", "1e400");
    for (; *bad_counts; bad_counts++)
        EXPECT_REFUSAL(TACTUS("run", DEMO, "--ticks", *bad_counts), *bad_counts);
}

TEST(a_file_that_cannot_be_read_is_named) {
    EXPECT_REFUSAL(TACTUS("run", "no-such-scene.json"), "no-such-scene.json", "No such file");
    EXPECT_REFUSAL(TACTUS("run", TACTUS_SOURCE_DIR), "directory");
}

TEST(ticks_on_the_command_line_replace_those_of_the_scene) {
    EXPECT_TEXT(TACTUS("run", DEMO, "--json", "--ticks", "0").out, "'ticks':0,'entities':5,'starts':0");
    EXPECT_TEXT(TACTUS("run", "--ticks=1e2", "--json", DEMO).out, "'ticks':100,");
}

TEST(a_full_disk_ends_the_run_with_status_1) {
    int full = open("/dev/full", O_WRONLY);
    if (full < 0) skip();
    outcome got = invoke((invocation){.arguments = WORDS("run", DEMO), .out = full});
    close(full);
    assert_int_equal(got.status, 1);
    EXPECT_TEXT(got.err, "cannot write the output", "No space left");
}

TEST(a_closed_pipe_ends_an_endless_run_with_status_1) {
    const char *scene =
        save_scene("{'ticks': 1e9, 'entities': [{'id': 'floor', 'body': 'static'}, {'id': 'ball', "
                   "'position': [0, 0.5, 0], 'sensor': true, 'body': 'kinematic', "
                   "'repeat': {'count': [40, 1, 1], 'step': [0.001, 0, 0]}}]}");
    int ends[2];
    EXPECT(pipe(ends) == 0);
    close(ends[0]);
    outcome got = invoke((invocation){.arguments = WORDS("run", scene, "--json"), .out = ends[1]});
    close(ends[1]);
    assert_int_equal(got.status, 1);
    EXPECT_TEXT(got.err, "cannot write the output", "Broken pipe");
}
