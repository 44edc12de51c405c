/* What the keys of a scene and its actions do. */
#include "cli/support/lines.h"

#define PRISM                                                                                               \
    "{'id': 'prism', 'body': 'static', 'sensor': true, 'shape': {'type': 'cuboid', 'half_extents': [1, 1, " \
    "1]}"

static double x_of(outcome got, const char *id) {
    return number_in(state_of(got, id), "position", 0);
}

TEST(a_scene_without_ticks_runs_ten_seconds_or_to_its_last_action) {
    EXPECT_TEXT(play("{}").out, "'ticks':600,");
    EXPECT_TEXT(play("{'world': {'tick_rate': 1, 'step_rate': 1}, 'entities': [{'id': 'a'}], "
                     "'actions': [{'tick': 25, 'op': 'despawn', 'id': 'a'}]}")
                    .out,
                "'ticks':25,'entities':0");
}

TEST(copies_count_along_x_then_y_then_z) {
    outcome got = play_in_space(
        0, "{'id': 'c', 'position': [1, 0, 0], 'repeat': {'count': [2, 3, 2], 'step': [2, 3, -4]}}", "");
    EXPECT_TEXT(got.out, "'c/1','position':[3,0,0]", "'c/2','position':[1,3,0]", "'c/11','position':[3,6,-4]",
                "'entities':12");
}

TEST(spawned_copies_are_driven_and_can_be_named) {
    outcome got = play_in_space(
        10, "",
        "{'tick': 6, 'op': 'set_drive', 'id': 'w/70', 'value': [-1, null, null]},"
        "{'tick': 1, 'op': 'spawn', 'entity': {'id': 'w', 'drive': [1, null, null], 'velocity': [0, 2, 0],"
        "'repeat': {'count': [1, 1, 100], 'step': [0, 0, 2]}}}");
    EXPECT_NEAR(x_of(got, "w/99"), 1, 1e-4);
    EXPECT_NEAR(x_of(got, "w/70"), 0, 1e-4);
    EXPECT_TEXT(state_of(got, "w/70"), "'velocity':[-1,2,0]");
}

TEST(a_drive_outlasts_set_velocity_and_ends_with_null) {
    outcome got = play_in_space(10, "{'id': 'a', 'drive': [1, 0, 0]}",
                                "{'tick': 2, 'op': 'set_velocity', 'id': 'a', 'value': [9, 0, 0]},"
                                "{'tick': 6, 'op': 'set_drive', 'id': 'a', 'value': null},"
                                "{'tick': 6, 'op': 'set_velocity', 'id': 'a', 'value': [2, 0, 0]}");
    EXPECT_NEAR(x_of(got, "a"), 1.5, 1e-4);
}

/* T3 */
TEST(a_respawn_does_not_inherit_a_drive) {
    outcome got = play_in_space(
        10, "{'id': 'a', 'drive': [1, 0, 0]}, {'id': 'b', 'position': [0, 5, 0], 'drive': [2, 0, 0]}",
        "{'tick': 3, 'op': 'despawn', 'id': 'a'}, {'tick': 3, 'op': 'spawn', 'entity': {'id': 'a'}},"
        "{'tick': 6, 'op': 'set_drive', 'id': 'b', 'value': [0, 0, 0]}");
    EXPECT_NEAR(x_of(got, "a"), 0, 0);
    EXPECT_NEAR(x_of(got, "b"), 1, 1e-4);
}

TEST(poses_and_spins_are_commanded) {
    outcome got = play_in_space(
        2,
        "{'id': 'a', 'rotation': [0, 1, 0, 0]}, {'id': 'k', 'body': 'kinematic', 'position': [0, 9, 0]},"
        "{'id': 's', 'position': [0, -9, 0]}",
        "{'tick': 1, 'op': 'teleport', 'id': 'a', 'position': [5, 0, 0]},"
        "{'tick': 1, 'op': 'move_to', 'id': 'k', 'position': [1, 9, 0], 'rotation': [0, 0.6, 0, 0.8]},"
        "{'tick': 1, 'op': 'set_angular_velocity', 'id': 's', 'value': [0, 2, 0]}");
    EXPECT_TEXT(state_of(got, "a"), "'position':[5,0,0],'rotation':[0,1,0,0]");
    EXPECT_NEAR(x_of(got, "k"), 1, 1e-5);
    EXPECT_NEAR(number_in(state_of(got, "k"), "rotation", 1), 0.6, 1e-5);
    EXPECT_NEAR(number_in(state_of(got, "s"), "angular_velocity", 1), 2, 1e-5);
}

TEST(wake_wakes_a_sleeper) {
    outcome got = play_in_space(60, "{'id': 'a'}, {'id': 'b', 'position': [5, 0, 0]}",
                                "{'tick': 60, 'op': 'wake', 'id': 'b'}");
    EXPECT_TEXT(state_of(got, "a"), "'asleep':true");
    EXPECT_TEXT(state_of(got, "b"), "'asleep':false");
}

/* E3 */
TEST(commands_stop_contacts_in_their_own_tick) {
    outcome got = play_in_space(8, PRISM ", 'group': 2}, {'id': 'ball', 'position': [1.4, 0, 0], 'mask': 2}",
                                "{'tick': 2, 'op': 'set_enabled', 'id': 'ball', 'value': false},"
                                "{'tick': 3, 'op': 'set_enabled', 'id': 'ball', 'value': true},"
                                "{'tick': 4, 'op': 'set_filter', 'id': 'prism', 'mask': 0},"
                                "{'tick': 5, 'op': 'set_filter', 'id': 'prism', 'mask': 1},"
                                "{'tick': 8, 'op': 'set_shape', 'id': 'ball', 'shape': {'type': 'capsule', "
                                "'half_height': 1, 'radius': 0.1}}");
    EXPECT_TEXT(line_with(got, "'stop','tick':2"), "disabled");
    EXPECT_TEXT(line_with(got, "'stop','tick':4"), "filtered");
    EXPECT_TEXT(line_with(got, "'stop','tick':8"), "reshaped");
    EXPECT_TEXT(got.out, "'start','tick':5", "'starts':3,'stops':3,'open':0");
    EXPECT(!strstr(got.out, "reached_body"));
}

/* S6, S8 */
TEST(a_shell_settles_and_drops) {
    outcome got = play_in_space(
        6, PRISM "}, {'id': 'ball', 'position': [3, 0, 0]}",
        "{'tick': 1, 'op': 'raise_shell', 'id': 'prism', 'shell': {'type': 'octahedron'}, 'settle': 2},"
        "{'tick': 5, 'op': 'drop_shell', 'id': 'prism', 'grace': 1}");
    EXPECT_TEXT(line_with(got, "'start','tick':3"), "_part':'shell'");
    EXPECT_TEXT(line_with(got, "'stop','tick':5"), "'reason':'reshaped','reached_body':false");
}

/* F2 */
TEST(a_source_may_come_later_and_is_ignored_for_ever_by_default) {
    outcome got =
        play_in_space(5,
                      "{'id': 'trail', 'sensor': true, 'source': 'ship', 'mask': 2},"
                      "{'id': 'shot', 'sensor': true, 'source': 'ship', 'source_ticks': 2, 'mask': 2},"
                      "{'id': 'ship', 'group': 2}",
                      "");
    EXPECT_TEXT(line_with(got, "'start','tick':3"), "shot");
    EXPECT_TEXT(got.out, "'starts':1,");
}

/* S1, F1 */
TEST(queries_answer_with_the_world_as_it_was_at_their_turn) {
    outcome got =
        play_in_space(1,
                      PRISM ", 'shell': {'type': 'stella'}}, {'id': 'ship', 'position': [9, 0, 0]},"
                            "{'id': 'hat', 'parent': 'ship', 'tag': 4}",
                      "{'tick': 1, 'op': 'margin', 'name': 'm', 'id': 'prism', 'point': [1.5, 1.5, 1.5]},"
                      "{'tick': 1, 'op': 'distance', 'name': 'd', 'a': 'prism', 'b': 'ship'},"
                      "{'tick': 1, 'op': 'overlap', 'name': 'all', 'shape': {'type': 'ball', 'radius': 20}, "
                      "'position': [0, 0, 0]},"
                      "{'tick': 1, 'op': 'overlap', 'name': 'rest', 'shape': {'type': 'ball', 'radius': 20}, "
                      "'position': [0, 0, 0], 'ignore': ['ship']},"
                      "{'tick': 1, 'op': 'overlap', 'name': 'solid', 'shape': {'type': 'ball', 'radius': "
                      "20}, 'position': [0, 0, 0], 'sensors': false},"
                      "{'tick': 1, 'op': 'overlap', 'name': 'none', 'shape': {'type': 'ball', 'radius': 20}, "
                      "'position': [0, 0, 0], 'mask': 2},"
                      "{'tick': 1, 'op': 'despawn', 'id': 'ship'}");
    EXPECT_NEAR(number_in(line_with(got, "'name':'m'"), "margin", 0), 0.5, 1e-6);
    EXPECT_NEAR(number_in(line_with(got, "'name':'d'"), "distance", 0), 5.5, 1e-4);
    EXPECT_TEXT(line_with(got, "'name':'all'"), "{'id':'hat','part':'body','tag':4,'parent':'ship'}");
    EXPECT_TEXT(got.out, "'rest','hits':[{'id':'prism','part':'shell'}]",
                "'solid','hits':[{'id':'ship','part':'body'}]", "'none','hits':[]");
}

TEST(an_overlap_lists_all_its_hits) {
    outcome got =
        play_in_space(1, "{'id': 'p', 'body': 'static', 'repeat': {'count': [300, 1, 1], 'step': [2, 0, 0]}}",
                      "{'tick': 1, 'op': 'overlap', 'name': 'o', 'shape': {'type': 'ball', 'radius': 999}, "
                      "'position': [0, 0, 0]}");
    const char *answer = line_with(got, "'query'");
    for (int i = 0; i < 300; i++) EXPECT_TEXT(answer, json("'p/%d'", i));
}

TEST(an_action_that_fails_warns_and_changes_nothing) {
    outcome got = play_in_space(
        3, PRISM "}, {'id': 'coin', 'position': [9, 0, 0]}, {'id': 'c/1', 'position': [-9, 0, 0]}",
        "{'tick': 1, 'op': 'despawn', 'id': 'coin'},\n{'tick': 2, 'op': 'despawn', 'id': 'coin'},"
        "{'tick': 2, 'op': 'spawn', 'entity': {'id': 'prism'}},"
        "{'tick': 2, 'op': 'spawn', 'entity': {'id': 'c', 'repeat': {'count': [2, 1, 1], 'step': [2, 0, "
        "0]}}},"
        "{'tick': 2, 'op': 'spawn', 'entity': {'id': 'hat', 'parent': 'coin'}},"
        "{'tick': 2, 'op': 'set_drive', 'id': 'prism', 'value': [1, 0, 0]},"
        "{'tick': 2, 'op': 'distance', 'name': 'd', 'a': 'prism', 'b': 'coin'},"
        "{'tick': 2, 'op': 'margin', 'name': 'm', 'id': 'prism', 'point': [0, 0, 0]}");
    EXPECT_TEXT(got.err, "scene.json:3: actions[1]: warning: in tick 2, despawn of 'coin' is skipped",
                "already an entity 'prism'", "already an entity 'c/1'", "parent is not alive", "static body",
                "distance of 'coin'", "shell is not up");
    EXPECT_TEXT(got.out, "'ticks':3,'entities':2");
    EXPECT(!strstr(got.out, "query"));
}

TEST(a_warning_about_the_kind_of_body_uses_its_name) {
    outcome got = play_in_space(1, "{'id': 'ball'}",
                                "{'tick': 1, 'op': 'move_to', 'id': 'ball', 'position': [1, 0, 0]}");
    EXPECT_TEXT(got.err, "move_to of 'ball' is skipped: it is not kinematic");
}
