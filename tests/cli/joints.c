/* The ops on joints. */
#include "cli/support/lines.h"

#define JOIN "'op': 'add_joint', 'name': 'a', 'a': 'post', 'b': 'a', 'anchor': [0, 0, 0], "
#define SLIDER "'type': 'slider', 'axis': [1, 0, 0]"
#define DISTANCE "'type': 'distance', 'anchor_b': [2, 0, 0]"
#define PUSH "{'tick': 2, 'op': 'set_velocity', 'id': 'a', 'value': [1, 0, 0]}"

#define EXPECT_BAD_JOINT(keys, ...) EXPECT_REFUSAL(TACTUS("run", save_joined(keys, "")), __VA_ARGS__)

/* The joint has the name of one of its entities, since joints have names of their own. */
static const char *save_joined(const char *joint, const char *actions) {
    return save_scene(json("{'world': {'gravity': [0, 0, 0], 'tick_rate': 10}, 'ticks': 21, 'entities': "
                           "[{'id': 'post', 'body': 'static'},"
                           "{'id': 'a', 'position': [2, 0, 0]}], 'actions': [{'tick': 1, " JOIN "%s}, %s]}",
                           joint, actions));
}

static double x_after(const char *joint, const char *actions) {
    outcome got = play_file(save_joined(joint, actions));
    assert_string_equal(got.err, "");
    return number_in(state_of(got, "a"), "position", 0);
}

TEST(a_joint_holds_until_it_is_removed) {
    EXPECT_NEAR(x_after("'type': 'fixed'", PUSH), 2, 0.01);
    EXPECT_NEAR(x_after("'type': 'fixed'", "{'tick': 2, 'op': 'remove_joint', 'name': 'a'}," PUSH), 4, 0.01);
}

TEST(limits_and_motors_are_given_changed_and_ended) {
    const char *joint = SLIDER ", 'limits': [0, 0.5], 'motor': {'speed': 1, 'max_force': 1e6}";
    EXPECT_NEAR(x_after(joint, ""), 2.5, 0.02);
    EXPECT_NEAR(x_after(joint, "{'tick': 1, 'op': 'set_limits', 'name': 'a', 'limits': [0, 1.5]}"), 3.5,
                0.02);
    EXPECT_NEAR(x_after(joint, "{'tick': 1, 'op': 'set_limits', 'name': 'a', 'limits': null}"), 4.1, 0.02);
    EXPECT_NEAR(
        x_after(joint,
                "{'tick': 1, 'op': 'set_motor', 'name': 'a', 'motor': {'speed': 0.1, 'max_force': 1e6}}"),
        2.21, 0.02);
    EXPECT_NEAR(x_after(joint, "{'tick': 1, 'op': 'set_motor', 'name': 'a', 'motor': null}"), 2, 0.01);
}

TEST(a_spring_pulls_to_its_length_even_one_of_zero) {
    EXPECT_NEAR(x_after(DISTANCE ", 'length': 3, 'spring': {'frequency': 2, 'damping_ratio': 1}", ""), 3,
                0.05);
    EXPECT_NEAR(x_after(DISTANCE ", 'length': 0, 'spring': {'frequency': 2, 'damping_ratio': 1}", ""), 0,
                0.05);
}

TEST(a_ball_swings_no_farther_than_its_limit) {
    const char *swing = "{'tick': 1, 'op': 'set_gravity', 'value': [0, -10, 0]}";
    EXPECT_NEAR(x_after("'type': 'ball', 'axis': [1, 0, 0], 'swing_limit': 0.5", swing), 1.755, 0.05);
}

TEST(a_broken_joint_is_reported_by_name_and_is_then_gone) {
    outcome got = play_file(save_joined("'type': 'fixed', 'break_force': 100",
                                        PUSH ", {'tick': 5, 'op': 'remove_joint', 'name': 'a'}"));
    EXPECT_TEXT(line_with(got, "'joint_broken'"), "'tick':2", "'name':'a'", ":'post'");
    EXPECT_TEXT(got.out, "'starts':0,'stops':0");
    EXPECT_TEXT(got.err, "remove_joint of 'a' is skipped: there is no such joint now");
    EXPECT_TEXT(replayed_for_people(), "joint a broke");

    const char *twist = "{'tick': 2, 'op': 'torque', 'id': 'a', 'value': [500, 0, 0]}";
    EXPECT_TEXT(play_file(save_joined("'type': 'fixed', 'break_torque': 100", twist)).out, "'joint_broken'");
}

TEST(what_fails_only_in_its_tick_is_a_warning) {
    outcome got = play_file(save_joined(
        "'type': 'fixed'", "{'tick': 2, " JOIN SLIDER "},"
                           "{'tick': 3, 'op': 'set_limits', 'name': 'a', 'limits': [0, 1]},"
                           "{'tick': 4, 'op': 'despawn', 'id': 'a'}, {'tick': 5, " JOIN SLIDER "}"));
    EXPECT_TEXT(got.err, "tick 2, add_joint of 'a' is skipped: there is already a joint",
                "tick 3, set_limits of 'a' is skipped: it",
                "tick 5, add_joint of 'a' is skipped: 'a' is not alive");
}

TEST(a_bad_joint_is_refused_before_the_run) {
    EXPECT_BAD_JOINT("'type': 'hinj'", "did you mean 'hinge'?");
    EXPECT_BAD_JOINT("'type': 'hinge', 'axis': [0, 0, 0]", "actions[0].axis", "zero");
    EXPECT_BAD_JOINT(SLIDER ", 'limits': [1, 0]", "actions[0].limits");
    EXPECT_BAD_JOINT(SLIDER ", 'anchor_b': [1, 0, 0]", "actions[0].anchor_b: is only for");
    EXPECT_BAD_JOINT("'type': 'distance'", "actions[0].anchor_b: is missing");
    EXPECT_BAD_JOINT("'type': 'fixed', 'motor': {'speed': 1, 'max_force': 1}", "actions[0].motor");
    EXPECT_BAD_ACTION(
        "'op': 'add_joint', 'name': 'j', 'type': 'fixed', 'a': 'a', 'b': 'a', 'anchor': [0, 0, 0]",
        "actions[0].b: must be another");
    EXPECT_BAD_ACTION(JOIN SLIDER, "actions[0].a: no entity");
    EXPECT_BAD_ACTION("'op': 'remove_joint', 'name': 'a'", "actions[0].name: no add_joint");
    EXPECT_BAD_ACTION("'op': 'set_motor', 'name': 'a', 'motor': {'speed': 1, 'max_force': -1}",
                      "actions[0].motor.max_force");
}
