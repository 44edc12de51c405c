/* A game in a scene. */
#include "cli/support/lines.h"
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
