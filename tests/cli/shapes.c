/* Hulls, compounds, meshes and heightfields that are written out in a scene. */
#include <stdio.h>

#include "cli/support/lines.h"
#include "scene/scene.h"

#define TETRAHEDRON "{'type': 'hull', 'points': [[0, 0, 0], [2, 0, 0], [0, 2, 0], [0, 0, 2]]}"
#define DUMBBELL                                                                             \
    "{'type': 'compound', 'children': [{'shape': " TETRAHEDRON "}, {'position': [5, 0, 0], " \
    "'rotation': [0, 0, 1, 1], 'shape': {'type': 'capsule', 'half_height': 2, 'radius': 0.5}}]}"
#define SQUARE                                                                    \
    "{'type': 'mesh', 'vertices': [[0, 3, 0], [0, 3, 2], [2, 3, 0], [2, 3, 2]], " \
    "'triangles': [[0, 1, 2], [2, 1, 3.0]]}"
#define SLOPE "{'type': 'heightfield', 'heights': [[0, 1, 2], [0, 1, 2]], 'cell': [1, 4]}"

#define EXPECT_BAD_SHAPE(keys, ...) \
    EXPECT_BAD_ENTITY(json("'body': 'static', 'shape': {%s}", keys), __VA_ARGS__)

static const char *hit_on(const char *shape, double x, double z) {
    return hit_of(
        play_in_space(1, json("{'id': 'a', 'body': 'static', 'shape': %s}", shape), ray_down("r", x, z)),
        "r");
}

/* E6 */
TEST(each_shape_is_where_its_keys_put_it) {
    EXPECT_NEAR(number_in(hit_on(TETRAHEDRON, 0.5, 0.5), "point", 1), 1, 1e-4);
    EXPECT_NEAR(number_in(hit_on(DUMBBELL, 6.5, 0), "point", 1), 0.5, 1e-4);
    EXPECT_NEAR(number_in(hit_on(SQUARE, 1.5, 1.5), "point", 1), 3, 1e-4);
    EXPECT_NEAR(number_in(hit_on(SLOPE, 1.5, 3), "point", 1), 1.5, 1e-4);
}

TEST(a_hit_has_a_feature_only_where_there_is_one) {
    EXPECT_TEXT(hit_on(DUMBBELL, 6.5, 0), "'feature':1");
    EXPECT_TEXT(hit_on(SQUARE, 0.5, 0.5), "'feature':0");
    EXPECT(!strstr(hit_on(TETRAHEDRON, 0.5, 0.5), "feature"));
}

TEST(actions_take_these_shapes_too) {
    outcome got = play_in_space(
        1, "{'id': 'a', 'body': 'static'}",
        "{'tick': 1, 'op': 'set_shape', 'id': 'a', 'shape': " SQUARE "},"
        "{'tick': 1, 'op': 'spawn', 'entity': {'id': 'b', 'position': [5, -1, 0], 'shape': " TETRAHEDRON "}},"
        "{'tick': 1, 'op': 'overlap', 'name': 'o', 'position': [0, 0, 0], 'shape': " DUMBBELL "},"
        "{'tick': 1, 'op': 'shapecast', 'name': 'c', 'origin': [0.2, 9, 0.2], 'direction': [0, -1, 0],"
        "'max_distance': 20, 'shape': " TETRAHEDRON "}");
    EXPECT_TEXT(hit_of(got, "o"), "'id':'b'");
    EXPECT_NEAR(number_in(hit_of(got, "c"), "distance", 0), 6, 0.01);
}

static const tac_geometry *geometry_of(const tac_scene *scene, const char *name) {
    const tac_scene_facts *facts = tac_scene_read_facts(scene);
    const tac_entity *entity = tac_world_next_entity(facts->world, NULL);
    while (strcmp(tac_entity_name(entity), name) != 0) entity = tac_world_next_entity(facts->world, entity);
    tac_collider_def collider = tac_collider_def_default();
    EXPECT_OK(tac_physics_read_collider(facts->physics, tac_entity_id(entity), &collider));
    return collider.shape.geometry;
}

TEST(equal_shapes_share_one_geometry) {
    static const char square[] = "v 0 3 0\nv 0 3 2\nv 2 3 0\nv 2 3 2\nf 1 2 3\nf 3 2 4\n";
    save_file("square.obj", square, strlen(square));
    const char *path = save_scene(
        "{'entities': [{'id': 'hull', 'shape': " TETRAHEDRON
        ", 'repeat': {'count': [2, 1, 1], 'step': [3, 0, 0]}},"
        "{'id': 'same', 'shape': {'points': [[0, -0.0, 0], [2.0, 0, 0], [0, 2e0, 0], [0, 0, 2]], 'type': "
        "'hull'}},"
        "{'id': 'other', 'shape': {'type': 'hull', 'points': [[0, 0, 0], [2, 0, 0], [0, 2, 0], [0, 0, 3]]}},"
        "{'id': 'one', 'shape': " DUMBBELL "}, {'id': 'two', 'shape': " DUMBBELL "},"
        "{'id': 'listed', 'body': 'static', 'shape': " SQUARE "},"
        "{'id': 'filed', 'body': 'static', 'shape': {'type': 'mesh', 'file': 'square.obj'}},"
        "{'id': 'again', 'body': 'static', 'shape': {'type': 'mesh', 'file': './square.obj'}}]}");
    FILE *file = fopen(path, "rb");
    EXPECT(file);
    tac_fault fault;
    tac_scene *scene = tac_scene_load(file, &(tac_scene_def){.path = path}, &fault);
    fclose(file);
    if (!scene) FAIL("%s: %s", fault.path, fault.cause);
    const tac_geometry *hull = geometry_of(scene, "hull/0");
    EXPECT(hull == geometry_of(scene, "hull/1") && hull == geometry_of(scene, "same"));
    EXPECT(hull != geometry_of(scene, "other"));
    EXPECT(hull == tac_geometry_read(geometry_of(scene, "one"))->children[0].shape.geometry);
    EXPECT(geometry_of(scene, "one") == geometry_of(scene, "two"));
    EXPECT(geometry_of(scene, "listed") == geometry_of(scene, "filed"));
    EXPECT(geometry_of(scene, "listed") == geometry_of(scene, "again"));
    tac_scene_destroy(scene);
}

/* Each of these has more than the 4 MiB that the rest of an entity may have. */
TEST(large_shapes_load) {
    const char *rows = repeated(json("[%s],\n", repeated("1.2500000000000000000, ", 500)), 500);
    const char *field = json("{'type': 'heightfield', 'cell': [1, 1], 'heights': [%s]}", rows);
    EXPECT_NEAR(number_in(hit_on(field, 498.5, 498.2), "point", 1), 1.25, 1e-4);

    const char *mesh = json("{'type': 'mesh', 'vertices': [%s [0, 1, 0], [0, 1, 2], [2, 1, 0]],"
                            "'triangles': [[200000, 200001, 200002]]}",
                            repeated("[0.000001, 0.000002, 0.000003],", 200000));
    EXPECT_NEAR(number_in(hit_on(mesh, 0.5, 0.5), "point", 1), 1, 1e-4);

    const char *child =
        "{'shape': {'type': 'ball', 'radius': 2}, 'position': [0, 0, 0], 'rotation': [0, 0, 0, 1]},";
    const char *compound = json("{'type': 'compound', 'children': [%s]}", repeated(child, TAC_MAX_CHILDREN));
    EXPECT_NEAR(number_in(hit_on(compound, 0, 0), "point", 1), 2, 1e-4);
}

TEST(a_slip_in_a_table_has_its_line_and_path) {
    EXPECT_BAD_SHAPE("'type': 'hull', 'points': [[0, 0, 0],\n[1, '2', 0]]",
                     ":2: entities[0].shape.points[1][1]", "quotes");
    EXPECT_BAD_SHAPE("'type': 'hull', 'points': [[0, 0, 0],\n\n[1,5, 2, 0]]",
                     ":3: entities[0].shape.points[1]", "decimal comma");
    EXPECT_BAD_SHAPE("'type': 'hull', 'points': [[0, 0, 0]\n[1, 2, 0]]",
                     "shape.points[0]: must be followed by");
    EXPECT_BAD_SHAPE("'type': 'hull', 'points': [[0, 0, 1,05]]", "shape.points[0][3]");
    EXPECT_BAD_SHAPE("'type': 'hull', 'points': [[0, 0, NaN]]", "shape.points[0][2]", "NaN");
    EXPECT_BAD_SHAPE("'type': 'hull', 'points': [[0, 0, 1e999]]", "shape.points[0][2]: must be from");
    EXPECT_BAD_SHAPE("'type': 'hull', 'points': [0, 0, 0]", "shape.points[0]: must be a list of numbers");
    EXPECT_BAD_SHAPE("'type': 'hull', 'points': 4", "shape.points: must be a list of lists");
    EXPECT_BAD_SHAPE("'type': 'hull', 'points': [[0, 0, 0],\n[1, 0, 0],\n[0, 1, 0]],\n'type': 'hull'\n",
                     ":4:", "duplicate");
    EXPECT_BAD_SCENE("{'entities': [{'id': 'a', 'shape': {'points': [[0, 0, 0],\n[1,",
                     ":2:", "ends too soon");
}

TEST(data_with_the_keys_of_a_shape_is_kept_as_it_is) {
    outcome one = play_in_space(0, "{'id': 'a', 'data': {'shape': {'points': [[1]]}}}", "");
    outcome two = play_in_space(0, "{'id': 'a', 'data': {'shape': {'points': [[2]]}}}", "");
    assert_string_not_equal(results_of(one), results_of(two));
}

TEST(degenerate_shapes_are_refused) {
    EXPECT_BAD_SHAPE("'type': 'hull', 'points': [[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0]]", "shape.points",
                     "flat");
    EXPECT_BAD_SHAPE(json("'type': 'hull', 'points': [%s]", repeated("[0, 0, 0],", 10001)),
                     "limit of 10000 points");
    EXPECT_BAD_SHAPE("'type': 'compound', 'children': []", "shape.children");
    EXPECT_BAD_SHAPE("'type': 'compound', 'children': [{'shape': " SQUARE "}]",
                     "shape.children[0].shape.type", "convex");
    EXPECT_BAD_SHAPE("'type': 'compound', 'children': [{'shape': {'type': 'ball', 'radius': 0}}]",
                     "shape.children[0].shape.radius");
    EXPECT_BAD_SHAPE("'type': 'mesh', 'vertices': [[0, 0, 0]]", "shape: a mesh needs either");
    EXPECT_BAD_SHAPE("'type': 'mesh', 'vertices': [[0, 0, 0]], 'triangles': [[0, 0, 0],\n[0, 0, 1]]",
                     ":2: entities[0].shape.triangles[1]", "out of range");
    EXPECT_BAD_SHAPE("'type': 'mesh', 'vertices': [[0, 0, 0]], 'triangles': [[0, 0.5, 0]]",
                     "shape.triangles[0][1]", "whole");
    EXPECT_BAD_SHAPE("'type': 'heightfield', 'heights': [[0, 0], [0]], 'cell': [1, 1]",
                     "shape.heights[1]: must have 2");
    EXPECT_BAD_SHAPE("'type': 'heightfield', 'heights': [[0, 0], [0, 0]], 'cell': [1, 0]", "shape.cell[1]");
}

TEST(a_shape_must_suit_its_use) {
    EXPECT_BAD_ENTITY("'shape': " SQUARE, "entities[0].body", "mesh");
    EXPECT_BAD_ENTITY("'body': 'kinematic', 'shape': " SLOPE, "entities[0].body", "heightfield");
    EXPECT_BAD_ACTION("'op': 'overlap', 'name': 'o', 'position': [0, 0, 0], 'shape': " SQUARE,
                      "actions[0].shape", "mesh");
    outcome got =
        play_in_space(1, "{'id': 'a'}", "{'tick': 1, 'op': 'set_shape', 'id': 'a', 'shape': " SQUARE "}");
    EXPECT_TEXT(got.err, "set_shape of 'a' is skipped", "mesh");
}
