/* Pushes, changes to a body, impacts, bullets and the world's bounds. */
#include "cli/support/lines.h"

/* A cube of 1 m and 6 kg, whose inertia about any axis is 1. */
#define CUBE "{'id': 'a', 'density': 6, 'shape': {'type': 'cuboid', 'half_extents': [0.5, 0.5, 0.5]}"
#define ON_A "{'tick': 1, 'id': 'a', 'op': "
#define KICK ON_A "'impulse', 'value': [6, 0, 0]}"

/* A part of the cube's state after one second. */
static double after(const char *actions, const char *key, size_t axis) {
    outcome got = play_in_space(10, CUBE "}", actions);
    assert_string_equal(got.err, "");
    return number_in(state_of(got, "a"), key, axis);
}

TEST(pushes_act_at_the_centre_or_at_their_point) {
    EXPECT_NEAR(after(KICK, "velocity", 0), 1, 1e-4);
    EXPECT_NEAR(after(ON_A "'impulse', 'value': [6, 0, 0], 'point': [0, 0.5, 0]}", "angular_velocity", 2), -3,
                1e-3);
    EXPECT_NEAR(after(ON_A "'force', 'value': [0, 60, 0]}", "velocity", 1), 1, 1e-4);
    EXPECT_NEAR(after(ON_A "'force', 'value': [0, 0.6, 0], 'point': [5, 0, 0]}", "angular_velocity", 2), 0.3,
                1e-2);
    EXPECT_NEAR(after(ON_A "'torque_impulse', 'value': [0, 2, 0]}", "angular_velocity", 1), 2, 1e-3);
    EXPECT_NEAR(after(ON_A "'torque', 'value': [0, 20, 0]}", "angular_velocity", 1), 2, 1e-3);
}

TEST(mass_and_gravity_change_at_run_time) {
    EXPECT_NEAR(after(ON_A "'set_mass', 'value': 2}," KICK, "velocity", 0), 3, 1e-4);
    EXPECT_NEAR(after(ON_A "'set_density', 'value': 12}," KICK, "velocity", 0), 0.5, 1e-4);
    EXPECT_NEAR(after("{'tick': 1, 'op': 'set_gravity', 'value': [0, 0, 2]}," ON_A
                      "'set_gravity_scale', 'value': -2}",
                      "velocity", 2),
                -4, 1e-3);
}

TEST(one_damping_is_set_and_the_other_stays) {
    const char *actions =
        KICK "," ON_A "'torque_impulse', 'value': [1, 0, 0]}," ON_A
             "'set_damping', 'linear_damping': 1}," ON_A "'set_damping', 'angular_damping': 2}";
    EXPECT_NEAR(after(actions, "velocity", 0), 0.368, 0.01);
    EXPECT_NEAR(after(actions, "angular_velocity", 0), 0.135, 0.01);
}

TEST(one_part_of_a_material_is_set_and_the_other_stays) {
    outcome got = play_in_space(
        10,
        "{'id': 'a', 'velocity': [4, 1, 0]}, {'id': 'wall', 'body': 'static', 'position': [2, 0, 0],"
        "'shape': {'type': 'cuboid', 'half_extents': [0.5, 9, 9]}}",
        ON_A "'set_material', 'restitution': 0.5}," ON_A "'set_material', 'friction': 0}");
    EXPECT_NEAR(number_in(state_of(got, "a"), "velocity", 0), -2, 0.05);
    EXPECT_NEAR(number_in(state_of(got, "a"), "velocity", 1), 1, 1e-3);
}

TEST(a_driven_body_stands_while_it_is_static) {
    outcome got = play_in_space(10, "{'id': 'a', 'drive': [1, 0, 0]}",
                                "{'tick': 3, 'op': 'set_body', 'id': 'a', 'value': 'Static'}, {'tick': 4, "
                                "'op': 'impulse', 'id': 'a', 'value': [1, 0, 0]},"
                                "{'tick': 8, 'op': 'set_body', 'id': 'a', 'value': 'kinematic'}");
    EXPECT_NEAR(number_in(state_of(got, "a"), "position", 0), 0.5, 1e-4);
    EXPECT_TEXT(got.err, "in tick 4, impulse of 'a' is skipped: it");
}

/* E12 */
TEST(an_impact_speed_of_zero_reports_any_hit) {
    outcome got = play_in_space(
        10,
        CUBE
        ", 'impact_speed': 0, 'velocity': [2, 0, 0]}, {'id': 'wall', 'body': 'static', 'shape':"
        "{'type': 'compound', 'children': [{'shape': {'type': 'ball', 'radius': 1}, 'position': [-9, 0, 0]},"
        "{'shape': {'type': 'cuboid', 'half_extents': [0.5, 9, 9]}, 'position': [2, 0, 0]}]}}",
        "");
    const char *impact = line_with(got, "'impact'");
    EXPECT_NEAR(number_in(impact, "speed", 0), 2, 0.01);
    EXPECT_NEAR(number_in(impact, "impulse", 0), 12, 1.5);
    const char *feature = strstr(impact, "\"a\":\"wall\"") ? "'a_feature':1" : "'b_feature':1";
    EXPECT_TEXT(impact, "'a_part':'body'", "'normal'", feature);
    EXPECT_TEXT(line_with(got, "'start'"), feature);
    EXPECT_TEXT(line_with(got, "'summary'"), "'starts':1,'stops':0");
    EXPECT_TEXT(replayed_for_people(), "impact  ", " N s, on feature 1 of wall");
}

/* E8 */
TEST(a_bullet_hits_a_moving_plate) {
    outcome got = play_in_space(
        1,
        "{'id': 'shot', 'bullet': true, 'velocity': [300, 0, 0], 'shape': {'type': 'ball', 'radius': 0.02}},"
        "{'id': 'plate', 'position': [7.3, 0, 0], 'velocity': [0, 1, 0], 'shape': {'type': 'cuboid', "
        "'half_extents': [0.02, 2, 2]}}",
        "");
    EXPECT(number_in(state_of(got, "shot"), "position", 0) < 7.3);
}

static outcome play_in_bounds(const char *policy) {
    return play(json("{'world': {'gravity': [0, 0, 0], 'tick_rate': 10, 'bounds': {'min': [-5, -5, -5], "
                     "'max': [5, 5, 5], 'policy': '%s'}}, 'ticks': 10,"
                     "'entities': [{'id': 'a', 'tag': 4, 'drive': [8, 0, 0]}], 'actions': [{'tick': 8, 'op': "
                     "'spawn', 'entity': {'id': 'late', 'position': [0, 3, 0]}}]}",
                     policy));
}

TEST(each_policy_of_the_bounds_has_its_effect) {
    EXPECT_NEAR(number_in(state_of(play_in_bounds("clamp"), "a"), "position", 0), 5, 1e-3);
    EXPECT_NEAR(number_in(state_of(play_in_bounds("wrap"), "a"), "position", 0), -2, 1e-3);
    EXPECT_NEAR(number_in(state_of(play_in_bounds("wall"), "a"), "position", 0), 4.5, 0.1);
}

TEST(the_bounds_say_whom_they_remove_and_its_drive_ends) {
    outcome got = play_in_bounds("despawn");
    const char *event = line_with(got, "'out_of_bounds'");
    EXPECT_TEXT(event, "'tick':7,'id':'a'", "'tag':4");
    EXPECT_NEAR(number_in(event, "position", 0), 5.6, 1e-3);
    EXPECT_TEXT(state_of(got, "late"), "'velocity':[0,0,0]");
    EXPECT_TEXT(got.out, "'entities':1,'starts':0,'stops':0");
    EXPECT_TEXT(replayed_for_people(), "out of bounds at (5.6, 0, 0)");
}

TEST(bad_values_are_refused_before_the_run) {
    EXPECT_BAD_ENTITY("'impact_speed': -1", "entities[0].impact_speed");
    EXPECT_BAD_ACTION("'op': 'impulse', 'id': 'a', 'value': [1e13, 0, 0]", "actions[0].value[0]");
    EXPECT_BAD_ACTION("'op': 'set_mass', 'id': 'a', 'value': 0", "actions[0].value");
    EXPECT_BAD_ACTION("'op': 'set_material', 'id': 'a'", "needs 'friction', 'restitution' or both");
    EXPECT_BAD_ACTION("'op': 'set_material', 'id': 'a', 'restitution': 2", "actions[0].restitution");
    EXPECT_BAD_ACTION("'op': 'set_damping', 'id': 'a', 'linear_damping': -1", "actions[0].linear_damping");
    EXPECT_BAD_SCENE("{'world': {'bounds': {'min': [0, 0, 0], 'max': [1, 0, 1], 'policy': 'wall'}}}",
                     "world.bounds.max");
    EXPECT_BAD_SCENE("{'world': {'bounds': {'min': [0, 0, 0], 'max': [1, 1, 1]}}}",
                     "world.bounds.policy: is missing");
}
