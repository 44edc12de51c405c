/* Casts, overlaps and batches of rays. */
#include "cli/support/lines.h"

#define ALONG_X "'origin': [0, 0, 0], 'direction': [2, 0, 0], 'max_distance': 20"
#define RAY "'op': 'raycast', " ALONG_X
#define OVERLAP "'op': 'overlap', 'position': [0, 0, 0], 'shape': {'type': 'ball', 'radius': 3}"
#define DOWN "'op': 'raycasts', 'origin': [0, 10, 0], 'direction': [0, -3, 0], 'max_distance': 50"

/* Three balls in a row along x, over a floor whose top is at y = -10. */
static outcome ask(const char *query) {
    return play_in_space(1,
                         "{'id': 'mist', 'sensor': true, 'position': [2, 0, 0]}, {'id': 'near', 'tag': 3, "
                         "'position': [4, 0, 0]},"
                         "{'id': 'far', 'group': 2, 'position': [6, 0, 0]}, {'id': 'floor', 'body': "
                         "'static', 'group': 4, 'position': [0, -11, 0],"
                         "'shape': {'type': 'cuboid', 'half_extents': [99, 1, 99]}}",
                         json("{'tick': 1, 'name': 'q', %s}", query));
}

/* Q1 */
TEST(a_cast_gives_its_nearest_solid_hit_in_full) {
    EXPECT_TEXT(
        ask(RAY).out,
        "'hits':[{'id':'near','distance':3.5,'point':[3.5,0,0],'normal':[-1,0,0],'part':'body','tag':3}]}");
    EXPECT_TEXT(replayed_for_people(), "hits near after 3.5 m at (3.5, 0, 0)");
}

TEST(a_cast_takes_filters) {
    EXPECT_TEXT(hit_of(ask(RAY ", 'sensors': true"), "q"), "'mist'");
    EXPECT_TEXT(hit_of(ask(RAY ", 'mask': 2"), "q"), "'far'");
    EXPECT_TEXT(hit_of(ask(RAY ", 'ignore': ['near']"), "q"), "'far'");
}

TEST(a_shapecast_takes_a_rotation) {
    outcome got =
        ask("'op': 'shapecast', " ALONG_X
            ", 'rotation': [0, 0, 1, 1], 'shape': {'type': 'capsule', 'half_height': 1, 'radius': 0.25}");
    EXPECT_NEAR(number_in(hit_of(got, "q"), "distance", 0), 2.25, 0.01);
}

TEST(find_asks_for_the_nearest_all_or_any) {
    EXPECT_TEXT(ask(RAY ", 'find': 'all'").out, "[{'id':'near'", "},{'id':'far'");
    EXPECT_TEXT(ask(RAY ", 'find': 'any'").out, "'name':'q','found':true}");
    EXPECT_TEXT(ask(OVERLAP ", 'find': 'any', 'sensors': false").out, "'name':'q','found':false}");
    EXPECT_TEXT(replayed_for_people(), "finds nothing");
    EXPECT_TEXT(ask(OVERLAP ", 'find': 'nearest'").out, "'hits':[{'id':'mist','part':'body'}]");
}

TEST(all_means_all_however_many) {
    outcome got =
        play_in_space(1,
                      "{'id': 'b', 'position': [1, 0, 0], 'shape': {'type': 'ball', 'radius': 0.01},"
                      "'repeat': {'count': [150, 1, 1], 'step': [0.1, 0, 0]}}",
                      "{'tick': 1, 'name': 'q', 'find': 'all', " RAY "}");
    EXPECT_TEXT(answer_to(got, "q"), "'b/0'", "'b/149'");
}

TEST(a_batch_counts_its_hits_and_takes_filters) {
    const char *grid = DOWN ", 'repeat': {'count': [4, 1, 2], 'step': [2, 0, 200]}";
    EXPECT_TEXT(ask(grid).out, "'name':'q','rays':8,'hit_count':4,'mean_distance':14.75}");
    EXPECT_TEXT(replayed_for_people(), "4 of 8 rays hit, after 14.75 m on average");
    EXPECT_TEXT(ask(json("%s, 'mask': 1, 'sensors': true, 'ignore': ['near']", grid)).out,
                "'hit_count':1,'mean_distance':9.5}");
    EXPECT_TEXT(ask(DOWN ", 'mask': 0").out, "'rays':1,'hit_count':0,'mean_distance':0}");
}

/* The means are worked out in Python from the definition in docs/scenes.md. */
TEST(a_spread_is_the_one_that_the_manual_defines) {
    const char *spray = DOWN ", 'mask': 4, 'spread': 0.9, 'repeat': {'count': [5, 1, 1], 'step': [0, 0, 0]}";
    EXPECT_NEAR(number_in(answer_to(ask(spray), "q"), "mean_distance", 0), 25.41977, 1e-4);
    EXPECT_NEAR(number_in(answer_to(ask(json("%s, 'seed': 7", spray)), "q"), "mean_distance", 0), 22.60722,
                1e-4);
}

TEST(a_bad_query_is_refused_before_the_run) {
    EXPECT_BAD_ACTION(
        "'op': 'raycast', 'name': 'q', 'origin': [0, 0, 0], 'direction': [0, 0, 0], 'max_distance': 1",
        "actions[0].direction: must not be zero");
    EXPECT_BAD_ACTION("'name': 'q', 'ignore': ['b'], " RAY, "actions[0].ignore");
    EXPECT_BAD_ACTION("'name': 'q', 'find': 'first', " RAY, "actions[0].find");
    EXPECT_BAD_ACTION("'name': 'q', 'spread': 30, " DOWN, "actions[0].spread");
    EXPECT_BAD_ACTION("'name': 'q', 'repeat': {'count': [1001, 1000, 1], 'step': [0, 0, 0]}, " DOWN,
                      "limit of 1000000 rays");
}

/* Q2 */
TEST(queries_look_back_as_far_as_the_worlds_history) {
    const char *scene =
        "{'world': {'history': %s}, 'ticks': 5, 'entities': [{'id': 'runner', 'body': 'kinematic', "
        "'position': [4, 0, 0], 'velocity': [60, 0, 0]}], 'actions': ["
        "{'tick': 5, 'name': 'ray', 'ago': 2.5, " RAY "}, "
        "{'tick': 5, 'name': 'rays', 'ago': 1, 'op': 'raycasts', " ALONG_X "}, "
        "{'tick': 5, 'name': 'blast', 'ago': 3, 'op': 'overlap', 'position': [5, 0, 0], "
        "'shape': {'type': 'ball', 'radius': 0.1}}]}";
    outcome got = TACTUS("run", save_scene(json(scene, "3")), "--json");
    EXPECT_NEAR(number_in(hit_of(got, "ray"), "distance", 0), 5, 0.001);
    EXPECT_TEXT(got.out, "'mean_distance':6.5", "'blast','hits':[{'id':'runner'");
    EXPECT_BAD_SCENE(json(scene, "2"), "actions[0].ago", "history of 2 ticks");
    EXPECT_BAD_SCENE(json(scene, "1001"), "world.history", "1000");
}
