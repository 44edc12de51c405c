/* A node resumes from the state files of earlier releases. Never write one anew. For a new version, serve an
 * every-key scene with --state, and stop it with SIGTERM once its last action has been played. */
#include <signal.h>

#include "node/client/await.h"
#include "node/support/server.h"

/* A node writes to its state file, so it gets a copy. */
static const char *copy_of(const char *fixture) {
    size_t size = 0;
    const char *bytes = read_whole_file(json("%s/tests/node/fixtures/%s", TACTUS_SOURCE_DIR, fixture), &size);
    return save_file(fixture, bytes, size);
}

static void expect_clean_resume(server node, const char *words) {
    assert_int_equal(end_server(node, SIGTERM), 0);
    EXPECT_TEXT(log_of(node), "resumed", words);
    if (strstr(log_of(node), "warning")) FAIL("%s", log_of(node));
}

TEST(a_match_with_players_resumes_from_the_first_version) {
    server node =
        SERVE("--game", MODULE("tally"), "--state", copy_of("tally-1.journal"), "--reconnect-seconds", "600");
    WAIT_UNTIL(read_metric(node.port, "tactus_tick") > 20);
    EXPECT_NEAR(read_metric(node.port, "tactus_players"), 1, 0);
    expect_clean_resume(node, "at tick 20");
}

TEST(a_scene_with_physics_resumes_from_the_first_version) {
    server node = SERVE(TACTUS_SOURCE_DIR "/tests/cli/fixtures/every-key-1.json", "--state",
                        copy_of("every-key-1.state"));
    node_client watcher = {0};
    EXPECT(client_connect(&watcher, node.port));
    AWAIT(&watcher, watcher.world.sync_count >= 1);
    EXPECT(replica_find_named(&watcher.world, "hill") && !replica_find_named(&watcher.world, "ghost"));
    EXPECT_NEAR(replica_find_named(&watcher.world, "rocket")->position.z, 8, 0.001);
    client_release(&watcher);
    expect_clean_resume(node, "at tick 39");
}
