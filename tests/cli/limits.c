/* What is past a limit is refused by the limit's name, within a second and 256 MB. */
#include <string.h>
#include <unistd.h>

#include "cli/support/command.h"

#define RATIONED(...) invoke((invocation){.arguments = WORDS(__VA_ARGS__), .is_rationed = true})

static const off_t GIBIBYTE = 1 << 30;

static outcome load(const char *scene) {
    return RATIONED("run", save_scene(scene), "--ticks", "0", "--threads", "1");
}

static outcome load_entity(const char *keys) {
    return load(json("{'entities': [{'id': 'a', 'body': 'static', %s}]}", keys));
}

/* A scene in which # stands for a number. */
typedef struct bounded_key {
    const char *scene, *name;
    const char *at_limit, *past_limit;
} bounded_key;

#define WORLD(keys) "{'world': {" keys "}}"
#define ENTITY(keys) "{'entities': [{'id': 'a', " keys "}]}"
#define SHAPE(keys) ENTITY("'body': 'static', 'shape': {" keys "}")
#define ACTION(keys) "{'entities': [{'id': 'a'}], 'actions': [{'tick': 1, " keys "}]}"
#define CUBE "'shape': {'type': 'cuboid', 'half_extents': [1, 1, 1]}"

/* The message has the key and the limit. */
static const bounded_key BOUNDED_KEYS[] = {
    {"{'ticks': #}", "ticks", "1000000000", "1000000001"},
    {"{'entities': [{'id': 'a'}], 'actions': [{'tick': #, 'op': 'wake', 'id': 'a'}]}", "tick", "1000000000",
     "1000000001"},
    {WORLD("'tick_rate': #"), "tick_rate", "10000", "10001"},
    {WORLD("'step_rate': #"), "step_rate", "10000", "10001"},
    {WORLD("'step_rate': #"), "step_rate", "1", "0"},
    {WORLD("'history': #"), "history", "1000", "1001"},
    {WORLD("'gravity': [0, #, 0]"), "gravity", "-10000", "-10001"},
    {WORLD("'lod_radius': #"), "lod_radius", "10000000", "10000010"},
    {WORLD("'default_radius': #"), "default_radius", "50000", "50001"},
    {WORLD("'bounds': {'min': [0, 0, 0], 'max': [1, 1, #], 'policy': 'wall'}"), "max", "20000000",
     "20000001"},
    {ENTITY("'position': [#, 0, 0]"), "position", "-20000000", "-20000001"},
    {ENTITY("'velocity': [0, 0, #]"), "velocity", "10000", "10001"},
    {ENTITY("'angular_velocity': [0, 0, #]"), "angular_velocity", "10000", "10001"},
    {ENTITY("'density': #"), "density", "1000000", "1000001"},
    {ENTITY("'density': #"), "density", "0.001", "0.0009"},
    {ENTITY("'friction': #"), "friction", "100", "101"},
    {ENTITY("'linear_damping': #"), "linear_damping", "10000", "10001"},
    {ENTITY("'gravity_scale': #"), "gravity_scale", "1000", "1001"},
    {ENTITY("'impact_speed': #"), "impact_speed", "10000", "10001"},
    {ENTITY("'arm_after': #"), "arm_after", "1000000000", "1000000001"},
    {ENTITY(CUBE ", 'shell': {'type': 'stella', 'scale': #}"), "scale", "1000", "1001"},
    {SHAPE("'type': 'ball', 'radius': #"), "radius", "50000", "50001"},
    {SHAPE("'type': 'ball', 'radius': #"), "radius", "0.0005", "0.0004"},
    {SHAPE("'type': 'cuboid', 'half_extents': [1, #, 1]"), "half_extents", "50000", "50001"},
    {SHAPE("'type': 'hull', 'points': [[0, 0, 0], [#, 0, 0], [0, 999, 0], [0, 0, 999]]"), "points", "100000",
     "100001"},
    {SHAPE("'type': 'mesh', 'vertices': [[0, 0, 0], [#, 0, 0], [0, 999, 0]], 'triangles': [[0, 1, 2]]"),
     "vertices", "100000", "100001"},
    {SHAPE("'type': 'heightfield', 'heights': [[0, 0], [0, 0]], 'cell': [#, 1]"), "cell", "100000", "100001"},
    {ACTION("'op': 'impulse', 'id': 'a', 'value': [#, 0, 0]"), "value", "1e+12", "1.1e12"},
    {ACTION("'op': 'torque', 'id': 'a', 'value': [#, 0, 0]"), "value", "1e+12", "1.1e12"},
    {ACTION("'op': 'set_gravity', 'value': [#, 0, 0]"), "value", "10000", "10001"},
    {ACTION("'op': 'teleport', 'id': 'a', 'position': [#, 0, 0]"), "position", "20000000", "20000001"},
    {ACTION("'op': 'raycasts', 'name': 'r', 'origin': [0, 0, 0], 'direction': [1, 0, 0], 'max_distance': 1, "
            "'repeat': {'count': [#, 1, 1], 'step': [0, 0, 0]}"),
     "count", "1000000", "1000001"},
};

static outcome load_with(const bounded_key *key, const char *number) {
    const char *place = strchr(key->scene, '#');
    return load(json("%.*s%s%s", (int)(place - key->scene), key->scene, number, place + 1));
}

TEST(a_number_is_taken_at_its_limit_and_refused_past_it) {
    for (size_t i = 0; i < sizeof BOUNDED_KEYS / sizeof *BOUNDED_KEYS; i++) {
        const bounded_key *key = &BOUNDED_KEYS[i];
        outcome got = load_with(key, key->at_limit);
        assert_string_equal(got.err, "");
        assert_int_equal(got.status, 0);
        EXPECT_REFUSAL(load_with(key, key->past_limit), key->name, key->at_limit);
    }
}

TEST(repeats_stay_within_the_limits) {
    const char *three_million = "'repeat': {'count': [3000, 1, 1000], 'step': [1, 0, 1]}";
    EXPECT_REFUSAL(load_entity("'repeat': {'count': [1e5, 1e5, 1e5], 'step': [1, 1, 1]}"), "repeat.count",
                   "4000000");
    EXPECT_REFUSAL(load_entity("'repeat': {'count': [4000001, 1, 1], 'step': [1, 1, 1]}"), "repeat.count",
                   "4000000");
    EXPECT_REFUSAL(load_entity("'repeat': {'count': [0, 1, 1], 'step': [1, 1, 1]}"), "repeat.count[0]");
    EXPECT_REFUSAL(load_entity("'repeat': {'count': [4, 1, 1], 'step': [1e7, 0, 0]}"), "entities[0].repeat",
                   "20000000");
    EXPECT_REFUSAL(load(json("{'world': {}, 'entities': [{'id': 'a', %s}, {'id': 'b', %s}]}", three_million,
                             three_million)),
                   "entities[1]", "6000000", "4000000");
    EXPECT_REFUSAL(
        load(json("{'entities': [{'id': 'a', %s}], 'actions': [{'tick': 5, 'op': 'spawn', 'entity': "
                  "{'id': 'b', %s}}]}",
                  three_million, three_million)),
        "actions[0]", "6000000", "4000000");
}

/* The first is as many as are spawned before the rest of the file is read, and each has the most data. */
TEST(copies_that_come_before_the_one_too_many_are_not_paid_for) {
    EXPECT_REFUSAL(
        load(json("{'world': {}, 'entities': ["
                  "{'id': 'a', 'data': '%s', 'repeat': {'count': [500, 1, 500], 'step': [2, 0, 2]}},"
                  "{'id': 'b', 'repeat': {'count': [2000, 1, 2000], 'step': [2, 0, 2]}}]}",
                  repeated("x", 65534))),
        "entities[1]", "4000000");
}

static outcome run_with_data(const char *data) {
    return load_entity(json("'data': %s", data));
}

static const char *nested_lists(size_t depth) {
    return json("%s%s", repeated("[", depth), repeated("]", depth));
}

TEST(data_is_limited_as_compact_json) {
    assert_int_equal(run_with_data(json("[ %s 0.5e0 ]", repeated("0.10, ", 16382))).status, 0);
    assert_int_equal(run_with_data(json("'%s'", repeated("x", 65534))).status, 0);
    EXPECT_REFUSAL(run_with_data(json("'%s'", repeated("x", 65535))), "entities[0].data", "65537 bytes");
    EXPECT_REFUSAL(run_with_data(json("'%s'", repeated("x", 5 << 20))), "entities[0]", "data", "64 KiB");
    assert_int_equal(run_with_data(nested_lists(64)).status, 0);
    EXPECT_REFUSAL(run_with_data(nested_lists(65)), "entities[0].data", "65 levels");
    EXPECT_REFUSAL(run_with_data(nested_lists(100000)), "entities[0]", "64 levels");
}

static outcome load_hull(size_t points) {
    return load_entity(json("'shape': {'type': 'hull', 'points': [[1, 0, 0], [0, 1, 0], [0, 0, 1]%s]}",
                            repeated(", [0, 0, 0]", points - 3)));
}

TEST(a_table_is_refused_where_it_crosses_its_limit) {
    assert_int_equal(load_hull(10000).status, 0);
    EXPECT_REFUSAL(load_hull(10001), "points[10000]", "limit of 10000 points");
    const char *row = json("[%s0]", repeated("0,", 1449));
    EXPECT_REFUSAL(load_entity(json("'shape': {'type': 'heightfield', 'cell': [1, 1], 'heights': [%s%s]}",
                                    repeated(json("%s,", row), 1449), row)),
                   "shape.heights", "4194304");
}

/* It has no blocks after its start, so it costs no disk. */
static const char *lengthened(const char *path, off_t size) {
    EXPECT(truncate(path, size) == 0);
    return path;
}

TEST(a_scene_or_a_mesh_over_a_gibibyte_is_refused_unread) {
    lengthened(save_file("level.obj", "v", 1), GIBIBYTE + 1);
    EXPECT_REFUSAL(load_entity("'shape': {'type': 'mesh', 'file': 'level.obj'}"), "level.obj", "1 GiB");
    const char *scene = lengthened(save_scene("not JSON"), GIBIBYTE + 1);
    EXPECT_REFUSAL(RATIONED("run", scene, "--threads", "1"), "scene.json", "1 GiB");
    EXPECT_REFUSAL(RATIONED("serve", scene, "--port", "0"), "scene.json", "1 GiB");
    EXPECT_REFUSAL(RATIONED("replay", scene, scene), "scene.json", "1 GiB");
}

static void expect_no_snapshot(const char *path, const char *cause) {
    EXPECT_REFUSAL(RATIONED("run", save_scene("{}"), "--threads", "1", "--resume", path), path, cause);
    EXPECT_REFUSAL(RATIONED("diff", path, path), path, cause);
}

TEST(a_long_file_that_cannot_be_a_snapshot_is_refused_unread) {
    const char *saved = path_beside_scene("saved");
    assert_int_equal(TACTUS("run", save_scene("{'ticks': 0}"), "--save", saved).status, 0);
    expect_no_snapshot(lengthened(saved, GIBIBYTE), "too long");
    expect_no_snapshot(lengthened(saved, 4 * GIBIBYTE), "less than 4 GiB");
    expect_no_snapshot(lengthened(save_file("boast", "TACS\1\0\0\0\xF0\xFF\xFF\xFF", 12), GIBIBYTE),
                       "cut short");
    expect_no_snapshot(lengthened(save_file("film", "", 0), GIBIBYTE), "not a snapshot");
    expect_no_snapshot("/dev/zero", "not a snapshot");
}
