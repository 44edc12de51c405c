/* A game in a scene. */
#include <signal.h>

#include "cli/support/lines.h"
#include "node/client/await.h"
#include "node/support/server.h"

static outcome play_in(const char *module, const char *scene) {
    outcome got = TACTUS("run", save_scene(scene), "--game", module, "--json", "--states");
    assert_string_equal(got.err, "");
    return got;
}

TEST(the_scenes_actions_run_before_the_games_tick) {
    outcome got =
        play_in(MODULE("follower"),
                "{'ticks': 3, 'entities': [{'id': 'leader', 'body': 'kinematic'}],"
                " 'actions': [{'tick': 3, 'op': 'teleport', 'id': 'leader', 'position': [7, 0, 0]}]}");
    EXPECT_NEAR(number_in(state_of(got, "follower"), "position", 0), 7, 0);
    EXPECT_TEXT(got.out, "'sensor':true");
}

TEST(the_games_settings_hold_where_the_scene_is_silent) {
    outcome got = play_in(MODULE("follower"), "{'ticks': 20, 'entities': [{'id': 'leader'}]}");
    EXPECT_NEAR(number_in(state_of(got, "leader"), "velocity", 2), 2, 1e-4);

    got = play_in(
        MODULE("follower"),
        "{'world': {'gravity': [3, 0, 0], 'tick_rate': 10}, 'ticks': 20, 'entities': [{'id': 'leader'}]}");
    EXPECT_NEAR(number_in(state_of(got, "leader"), "velocity", 0), 6, 1e-3);
    EXPECT_NEAR(number_in(state_of(got, "leader"), "velocity", 2), 0, 0);
}

TEST(a_plain_games_entities_are_balls_in_a_scene) {
    outcome got =
        play_in(MODULE("tally"),
                "{'ticks': 200, 'entities': [{'id': 'floor', 'body': 'static', 'position': [0, -2, 0],"
                " 'shape': {'type': 'cuboid', 'half_extents': [5, 0.5, 5]}}]}");
    EXPECT_NEAR(number_in(state_of(got, "clock"), "position", 1), -1, 0.01);
}

TEST(a_game_with_physics_runs_without_a_scene) {
    outcome got = TACTUS("run", "--game", MODULE("coins"), "--json");
    EXPECT_TEXT(got.out, "'type':'start'", "'ticks':600,'entities':15");
}

TEST(a_bad_scene_is_named_with_its_line_whatever_the_game) {
    const char *scene = save_scene("{'entities': [\n{'id': 'a', 'positon': 1}]}");
    EXPECT_REFUSAL(TACTUS("run", scene, "--game", MODULE("follower")), "scene.json:2", "positon");
    EXPECT_REFUSAL(TACTUS("run", scene, "--game", MODULE("tally")), "scene.json:2", "positon");
    EXPECT_REFUSAL(TACTUS("run", save_scene(""), "--game", MODULE("tally")), "scene.json", "is empty");
    EXPECT_REFUSAL(TACTUS("run", "nowhere.json", "--game", MODULE("tally")), "nowhere.json", "No such file");
}

TEST(a_scene_is_served_and_its_failed_actions_are_logged) {
    server node =
        SERVE(save_scene("{'entities': [{'id': 'a'}], 'actions': [{'tick': 1, 'op': 'despawn', 'id': 'a'},\n"
                         "{'tick': 2, 'op': 'despawn', 'id': 'a'}]}"));
    WAIT_UNTIL(read_metric(node.port, "tactus_tick") >= 2);
    assert_int_equal(end_server(node, SIGTERM), 0);
    EXPECT_TEXT(log_of(node), "warning", "scene.json:2: actions[1]");
}

/* T3 */
TEST(a_bad_collider_is_logged_and_the_match_goes_on_and_replays) {
    const char *scene = save_scene("{'entities': [{'id': 'leader'}, {'id': 'lure', 'position': [9, 0, 0]}]}");
    const char *record = path_beside_scene("misfit.journal"), *game = MODULE("follower");
    server node = SERVE(scene, "--game", game, "--record", record);
    WAIT_UNTIL(read_metric(node.port, "tactus_tick") >= 3);
    assert_int_equal(end_server(node, SIGTERM), 0);
    EXPECT_TEXT(log_of(node), "warning collider_for gave entity", "radius");
    outcome got = TACTUS("replay", record, scene, "--game", game);
    assert_int_equal(got.status, 0);
    EXPECT_TEXT(got.out, "4 entities");
    assert_int_equal(TACTUS("run", scene, "--game", game).status, 1);
}

TEST(a_resumed_scene_plays_no_action_twice_and_a_restarted_one_plays_them_again) {
    const char *scene = save_scene("{'entities': [{'id': 'a'}, {'id': 'b', 'shape': {'type': 'hull', "
                                   "'points': [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]}}],"
                                   " 'actions': [{'tick': 1, 'op': 'despawn', 'id': 'a'}]}");
    const char *state = path_beside_scene("scene.state");
    server node = SERVE(scene, "--state", state);
    WAIT_UNTIL(read_metric(node.port, "tactus_entities") == 1);
    assert_int_equal(end_server(node, SIGTERM), 0);

    node = SERVE(scene, "--state", state);
    node_client admin = {0};
    EXPECT(client_connect(&admin, node.port));
    AWAIT(&admin, admin.world.sync_count >= 2);
    client_operate(&admin, TAC_OPERATE_PAUSE);
    client_operate(&admin, TAC_OPERATE_RESTART);
    AWAIT_GOODBYE(&admin, TAC_GOODBYE_RESTARTED);
    EXPECT(client_connect(&admin, node.port));
    AWAIT(&admin, admin.paused && replica_find_named(&admin.world, "a"));
    client_operate(&admin, TAC_OPERATE_STEP);
    AWAIT(&admin, admin.world.tick == 1 && !replica_find_named(&admin.world, "a"));
    assert_int_equal(end_server(node, SIGTERM), 0);
    if (strstr(log_of(node), "warning")) FAIL("%s", log_of(node));
    client_release(&admin);
}

/* At this rate any checkpoint would be felt, and the sleepers make the ticks cheap. */
TEST(a_forked_checkpoint_resumes_after_a_kill) {
    const char *scene =
        save_scene("{'world': {'tick_rate': 1000}, 'entities': [{'id': 'ball', 'position': [0, 9, 0]},"
                   " {'id': 'rock', 'body': 'static', 'repeat': {'count': [70, 1, 70], 'step': [2, 0, 2]}}],"
                   " 'actions': [{'tick': 1, 'op': 'despawn', 'id': 'rock/1'}]}");
    const char *state = path_beside_scene("forked.state");
    server node = SERVE(scene, "--state", state, "--checkpoint-seconds", "1");
    WAIT_UNTIL(read_metric(node.port, "tactus_checkpoints_forked_total") >= 1);
    WAIT_UNTIL(!strstr(TACTUS("replay", state, scene, "--json").out, "\"from\":0,"));
    EXPECT_NEAR(read_metric(node.port, "tactus_write_failures_total"), 0, 0);
    end_server(node, SIGKILL);
    assert_int_equal(TACTUS("replay", state, scene).status, 0);

    node = SERVE(scene, "--state", state);
    double tick = read_metric(node.port, "tactus_tick");
    WAIT_UNTIL(read_metric(node.port, "tactus_tick") > tick);
    EXPECT_NEAR(read_metric(node.port, "tactus_entities"), 4900, 0);
    assert_int_equal(end_server(node, SIGTERM), 0);
    EXPECT_TEXT(log_of(node), "resumed");
    if (strstr(log_of(node), "warning")) FAIL("%s", log_of(node));
}
