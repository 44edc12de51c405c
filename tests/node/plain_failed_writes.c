/* A full disk or a closed pipe ends any subcommand with its cause, and leaves earlier files as they were. */
#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "node/support/tally_match.h"

/* Its snapshots and checkpoints are larger than LITTLE_ROOM, which is enough for a message. */
#define HEAVY_GAME "--game", MODULE("tally"), "--options", "heavy"
enum { LITTLE_ROOM = 1000 };

static void expect_failure(outcome got, int status, const char *what, const char *cause) {
    EXPECT_TEXT(got.err, what, cause);
    assert_int_equal(got.status, status);
}

static void expect_lost_output_to_fail(const char *const *words, int status) {
    int full = open("/dev/full", O_WRONLY), ends[2];
    if (full >= 0) {
        expect_failure(invoke((invocation){.arguments = words, .out = full}), status,
                       "cannot write the output", "No space left");
        close(full);
    }
    EXPECT(pipe(ends) == 0);
    close(ends[0]);
    expect_failure(invoke((invocation){.arguments = words, .out = ends[1]}), status,
                   "cannot write the output", "Broken pipe");
    close(ends[1]);
}

static void expect_full_disk_to_fail(const char *const *words, const char *path) {
    expect_failure(invoke((invocation){.arguments = words, .disk_room = LITTLE_ROOM}), 1, path,
                   "File too large");
}

static size_t count_files(void) {
    DIR *listing = opendir(path_beside_scene(""));
    EXPECT(listing);
    size_t count = 0;
    while (readdir(listing)) count++;
    closedir(listing);
    return count;
}

/* A file's contents, and how many others are beside it. */
typedef struct file_state {
    const char *path, *bytes;
    size_t size, neighbours;
} file_state;

static file_state state_of(const char *path) {
    file_state state = {.path = path, .neighbours = count_files()};
    state.bytes = read_whole_file(path, &state.size);
    return state;
}

static void expect_unchanged(file_state before) {
    file_state now = state_of(before.path);
    assert_int_equal(now.size, before.size);
    assert_memory_equal(now.bytes, before.bytes, now.size);
    assert_int_equal(now.neighbours, before.neighbours);
}

TEST(help_that_cannot_be_printed_is_a_failure) {
    expect_lost_output_to_fail(WORDS("--help"), 1);
    expect_lost_output_to_fail(WORDS("--version"), 1);
    expect_lost_output_to_fail(WORDS("serve", "--help"), 1);
}

TEST(a_game_whose_run_cannot_print_or_save_leaves_the_earlier_snapshot) {
    const char *path = path_beside_scene("game.snapshot");
    assert_int_equal(TACTUS("run", HEAVY_GAME, "--ticks", "1", "--save", path).status, 0);
    file_state earlier = state_of(path);
    expect_full_disk_to_fail(WORDS("run", HEAVY_GAME, "--resume", path, "--save", path), path);
    expect_lost_output_to_fail(WORDS("run", HEAVY_GAME, "--resume", path, "--save", path), 1);
    expect_unchanged(earlier);
}

#if TACTUS_PHYSICS
static const char DEMO[] = TACTUS_SOURCE_DIR "/examples/scenes/demo.json";

TEST(a_scene_whose_run_cannot_print_or_save_leaves_the_earlier_snapshot) {
    const char *path = path_beside_scene("scene.snapshot");
    assert_int_equal(TACTUS("run", DEMO, "--ticks", "1", "--save", path).status, 0);
    file_state earlier = state_of(path);
    expect_full_disk_to_fail(WORDS("run", DEMO, "--ticks", "2", "--quiet", "--save", path), path);
    expect_lost_output_to_fail(WORDS("run", DEMO, "--quiet", "--save", path), 1);
    expect_lost_output_to_fail(WORDS("run", DEMO, "--json", "--states", "--save", path), 1);
    expect_unchanged(earlier);
}

TEST(a_diff_that_cannot_be_printed_is_trouble_and_no_verdict) {
    const char *a = path_beside_scene("a.snapshot"), *b = path_beside_scene("b.snapshot");
    assert_int_equal(TACTUS("run", DEMO, "--ticks", "1", "--save", a).status, 0);
    assert_int_equal(TACTUS("run", DEMO, "--ticks", "2", "--save", b).status, 0);
    expect_lost_output_to_fail(WORDS("diff", a, b), 2);
}
#endif

TEST(a_replay_that_cannot_be_printed_is_a_failure_even_after_a_warning) {
    tac_span journal = record_a_match();
    for (size_t torn = 0; torn < 2; torn++) {
        const char *path = save_file("replayed.journal", journal.bytes, journal.size - torn);
        expect_lost_output_to_fail(WORDS("replay", path, "--game", MODULE("tally")), 1);
    }
}

TEST(a_node_that_cannot_write_as_it_starts_leaves_its_state_and_its_record) {
    const char *state = path_beside_scene("node.state"), *record = path_beside_scene("node.journal");
    server node = SERVE(HEAVY_GAME, "--state", state, "--record", record);
    assert_int_equal(end_server(node, SIGTERM), 0);
    file_state earlier_state = state_of(state), earlier_record = state_of(record);
    expect_full_disk_to_fail(WORDS("serve", HEAVY_GAME, "--port", "0", "--state", state), state);
    const char *const *recording = WORDS("serve", HEAVY_GAME, "--port", "0", "--record", record);
    expect_failure(
        invoke((invocation){.arguments = recording, .disk_room = earlier_record.size + LITTLE_ROOM}), 1,
        record, "File too large");
    expect_unchanged(earlier_state);
    expect_unchanged(earlier_record);
}

TEST(a_node_that_cannot_print_its_address_does_not_serve) {
    expect_lost_output_to_fail(WORDS("serve", HEAVY_GAME, "--port", "0"), 1);
}

TEST(a_new_game_that_does_not_fit_leaves_nothing) {
    const char *folder = path_beside_scene("new-game");
    expect_full_disk_to_fail(WORDS("new", folder), folder);
    EXPECT(access(folder, F_OK) != 0);
}
