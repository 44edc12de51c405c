/* Triangle meshes (E6): what is refused, how triangles are numbered, and which are neighbours. */
#include "core/support/ledger.h"
#include "geometry/support/mesh_probes.h"
#include "geometry/support/pieces.h"
#include "support/memory.h"

#define CREATE(allocator, vertices, indices, mesh)                                       \
    tac_geometry_create_mesh((allocator), (vertices), TAC_COUNT_OF(vertices), (indices), \
                             TAC_COUNT_OF(indices) / 3, (mesh))

#define ROOT_HALF 0.70710678

/* The edge from 0 to 1 runs along z. Around it lie +x, −x, +y, −y, and a point down a slope towards −x. */
static const tac_vec3 HINGE[] = {{0, 0, 0}, {0, 0, 1},  {1, 0, 0},  {-1, 0, 0},
                                 {0, 1, 0}, {0, -1, 0}, {-1, -1, 0}};

/* The first triangle is always the floor from the hinge to +x, whose first edge is the hinge. */
static tac_vec3 neighbour_of_floor(const uint32_t *indices, size_t triangle_count) {
    tac_geometry *mesh;
    EXPECT_OK(tac_geometry_create_mesh(NULL, HINGE, TAC_COUNT_OF(HINGE), indices, triangle_count, &mesh));
    tac_triangle floor = find_triangle(mesh, 0);
    tac_geometry_release(mesh);
    EXPECT_VEC3(floor.normal, 0, 1, 0, 0);
    EXPECT(vec3_is_zero(floor.neighbours[1]) && vec3_is_zero(floor.neighbours[2]));
    return floor.neighbours[0];
}

TEST(a_triangle_knows_the_normal_across_each_edge) {
    tac_vec3 slope = neighbour_of_floor((const uint32_t[]){0, 1, 2, 1, 0, 6}, 2);
    EXPECT_VEC3(slope, -ROOT_HALF, ROOT_HALF, 0, 1e-6);
}

TEST(a_triangle_that_is_wound_the_other_way_is_no_neighbour) {
    EXPECT(vec3_is_zero(neighbour_of_floor((const uint32_t[]){0, 1, 2, 0, 1, 3}, 2)));
}

TEST(of_several_triangles_on_an_edge_the_neighbour_is_the_one_met_first) {
    tac_vec3 wall = neighbour_of_floor((const uint32_t[]){0, 1, 2, 1, 0, 3, 1, 0, 4, 1, 0, 5}, 4);
    EXPECT_VEC3(wall, 1, 0, 0, 0);
    tac_vec3 floor_over_wall = neighbour_of_floor((const uint32_t[]){0, 1, 2, 1, 0, 5, 1, 0, 3}, 3);
    EXPECT_VEC3(floor_over_wall, 0, 1, 0, 0);
}

TEST(the_back_of_a_two_sided_sheet_is_no_neighbour) {
    tac_vec3 floor = neighbour_of_floor((const uint32_t[]){0, 1, 2, 2, 1, 0, 1, 0, 3, 3, 0, 1}, 4);
    EXPECT_VEC3(floor, 0, 1, 0, 0);
}

TEST(repeated_vertices_are_welded_and_still_read_back) {
    const tac_vec3 vertices[] = {{0, 0, 0}, {0, 0, 1}, {1, 0, 0}, {0, 0, 1}, {-0.0F, 0, 0}, {0, 1, 0}};
    const uint32_t indices[] = {0, 1, 2, 3, 4, 5};
    tac_geometry *mesh;
    EXPECT_OK(CREATE(NULL, vertices, indices, &mesh));

    EXPECT_VEC3(find_triangle(mesh, 0).neighbours[0], 1, 0, 0, 0);
    EXPECT_VEC3(find_triangle(mesh, 1).neighbours[0], 0, 1, 0, 0);
    const tac_geometry_view *view = tac_geometry_read(mesh);
    EXPECT(view->vertex_count == 6 && view->triangle_count == 2 && view->vertices != vertices);
    assert_memory_equal(view->vertices, vertices, sizeof vertices);
    assert_memory_equal(view->indices, indices, sizeof indices);
    tac_geometry_release(mesh);
}

TEST(triangles_with_no_area_are_left_out_and_the_rest_keep_their_numbers) {
    const uint32_t indices[] = {0, 0, 1, 3, 0, 2, 6, 6, 6, 0, 1, 2};
    tac_geometry *mesh;
    EXPECT_OK(CREATE(NULL, HINGE, indices, &mesh));

    for (uint32_t flat = 0; flat < 3; flat++) assert_int_equal(look_for(mesh, flat).visits, 0);
    EXPECT_VEC3(find_triangle(mesh, 3).corners[1], 0, 0, 1, 1e-7);
    assert_int_equal(shoot_down(mesh, 0, 0).feature, 3);
    EXPECT_VEC3(mesh->centre, 0.5, 0, 0.5, 0);
    EXPECT_VEC3(mesh->half, 0.5, 0, 0.5, 1e-6);
    EXPECT_NEAR(mesh->reach, 1, 1e-6);
    tac_geometry_release(mesh);
}

TEST(a_ray_hits_the_front_only_and_within_its_length) {
    const uint32_t indices[] = {0, 1, 2};
    tac_geometry *mesh;
    EXPECT_OK(CREATE(NULL, HINGE, indices, &mesh));

    shot at_full_length = shoot(mesh, (tac_local_ray){{0.2, 3, 0.2}, {0, -1, 0}, 3});
    assert_int_equal(at_full_length.feature, 0);
    EXPECT_NEAR(at_full_length.hit.distance, 3, 0);
    EXPECT_VEC3(at_full_length.hit.normal, 0, 1, 0, 0);
    assert_int_equal(shoot(mesh, (tac_local_ray){{0.2, 0, 0.2}, {0, -1, 0}, 0}).feature, 0);
    const tac_local_ray misses[] = {{{0.2, 3, 0.2}, {0, -1, 0}, 2.9999},
                                    {{0.2, -3, 0.2}, {0, 1, 0}, 9},
                                    {{0.2, -1e-5, 0.2}, {0, -1, 0}, 9},
                                    {{-3, 0, 0.2}, {1, 0, 0}, 9},
                                    {{0.5, 3, 0.50001}, {0, -1, 0}, 9}};
    for (size_t i = 0; i < TAC_COUNT_OF(misses); i++) {
        assert_int_equal(shoot(mesh, misses[i]).feature, TAC_NO_FEATURE);
    }
    tac_geometry_release(mesh);
}

TEST(no_ray_slips_through_where_a_triangle_was_too_thin_to_keep) {
    const tac_vec3 vertices[] = {{0, 0, 0}, {0, 0, 2}, {1, 0, 1}, {-2e-7F, 0, 1}, {-1, 0, 1}};
    const uint32_t indices[] = {1, 0, 3, 0, 1, 2, 3, 0, 4, 1, 3, 4};
    tac_geometry *mesh;
    EXPECT_OK(CREATE(NULL, vertices, indices, &mesh));
    assert_int_equal(look_for(mesh, 0).visits, 0);
    EXPECT_NEAR(shoot_down(mesh, -1e-7, 1).hit.distance, 100, 1e-9);
    tac_geometry_release(mesh);
}

TEST(bad_meshes_are_refused_with_the_place_of_the_fault) {
    tac_vec3 vertices[] = {{0, 0, 0}, {0, 0, 1}, {1, 0, 0}};
    const uint32_t good[] = {0, 1, 2}, beyond[] = {0, 1, 2, 0, 3, 2}, flat[] = {0, 1, 1};
    tac_geometry *mesh = NULL;
    EXPECT_ERROR(CREATE(NULL, vertices, beyond, &mesh), TAC_ERR_ARGUMENT,
                 "triangles[1]: vertex 3 is out of range");
    EXPECT_ERROR(CREATE(NULL, vertices, flat, &mesh), TAC_ERR_ARGUMENT, "triangles: none has an area");
    EXPECT_ERROR(CREATE(NULL, vertices, good, NULL), TAC_ERR_ARGUMENT, "geometry: ");
    EXPECT_ERROR(tac_geometry_create_mesh(NULL, NULL, 3, good, 1, &mesh), TAC_ERR_ARGUMENT, "vertices: ");
    EXPECT_ERROR(tac_geometry_create_mesh(NULL, vertices, 3, NULL, 1, &mesh), TAC_ERR_ARGUMENT, "indices: ");
    EXPECT_ERROR(tac_geometry_create_mesh(NULL, vertices, 3, good, 0, &mesh), TAC_ERR_ARGUMENT,
                 "triangles: ");
    EXPECT_ERROR(tac_geometry_create_mesh(NULL, vertices, 3, good, TAC_MAX_TRIANGLES + 1, &mesh),
                 TAC_ERR_ARGUMENT, "triangles: there must be from 1 to 4194304");
    EXPECT_ERROR(tac_geometry_create_mesh(NULL, vertices, SIZE_MAX, good, 1, &mesh), TAC_ERR_ARGUMENT,
                 "vertices: there must be");
    vertices[2].y = NAN;
    EXPECT_ERROR(CREATE(NULL, vertices, good, &mesh), TAC_ERR_ARGUMENT,
                 "vertices[2]: must be a finite number");
    vertices[1].z = 2 * TAC_MAX_SIZE;
    EXPECT_ERROR(CREATE(NULL, vertices, good, &mesh), TAC_ERR_ARGUMENT, "vertices[1]: must be from");
    assert_null(mesh);
}

TEST(a_geometry_lives_until_its_last_holder_lets_go) {
    ledger books = {0};
    const uint32_t indices[] = {0, 1, 2};
    tac_geometry *mesh;
    EXPECT_OK(CREATE(&((tac_allocator){ledger_resize, &books}), HINGE, indices, &mesh));
    tac_shape shape = tac_shape_of(mesh);
    EXPECT(shape.type == TAC_SHAPE_MESH && shape.geometry == mesh);

    tac_geometry_retain(mesh);
    tac_geometry_release(mesh);
    assert_int_equal(shoot_down(mesh, 0.2, 0.2).feature, 0);
    tac_geometry_release(mesh);
    assert_int_equal(books.blocks, 0);

    tac_geometry_retain(NULL);
    tac_geometry_release(NULL);
    assert_null(tac_geometry_read(NULL));
    assert_int_not_equal(tac_shape_of(NULL).type, TAC_SHAPE_DEFAULT);
}

/* Copies of the floor triangle, each scaled and then moved along x. */
static tac_status create_copies(const tac_allocator *allocator, uint32_t count, float growth, float spacing,
                                tac_geometry **mesh) {
    tac_vec3 *vertices = calloc(3 * (size_t)count, sizeof *vertices);
    uint32_t *indices = calloc(3 * (size_t)count, sizeof *indices);
    EXPECT(vertices && indices);
    float scale = 1e-3F;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t corner = 0; corner < 3; corner++) {
            vertices[3 * i + corner] =
                vec3_add(vec3_scale(HINGE[corner], scale), vec3(spacing * (float)i, 0, 0));
            indices[3 * i + corner] = 3 * i + corner;
        }
        scale *= growth;
    }
    tac_status status =
        tac_geometry_create_mesh(allocator, vertices, 3 * (size_t)count, indices, count, mesh);
    free(vertices);
    free(indices);
    return status;
}

TEST(triangles_may_be_all_equal_or_in_a_line_or_nested) {
    enum { COUNT = 5000 };
    const float growths[] = {1, 1, 1.0036F}, spacings[] = {0, 1, 0};
    for (int layout = 0; layout < 3; layout++) {
        tac_geometry *mesh;
        EXPECT_OK(create_copies(NULL, COUNT, growths[layout], spacings[layout], &mesh));
        for (uint32_t i = 0; i < COUNT; i += 499) assert_int_equal(look_for(mesh, i).visits, 1);
        assert_int_equal(shoot_down(mesh, 1e-4, 1e-4).feature, 0);
        tac_geometry_release(mesh);
    }
}

/* The tree of this many equal triangles outgrows its first block. */
static void build_equal_triangles(ledger *books) {
    tac_geometry *mesh = NULL;
    tac_status status = create_copies(&(tac_allocator){ledger_resize, books}, 320, 1, 0, &mesh);
    if (ledger_has_refused(books)) {
        EXPECT_ERROR(status, TAC_ERR_MEMORY, "memory");
        assert_null(mesh);
    } else {
        EXPECT_OK(status);
    }
    tac_geometry_release(mesh);
}

TEST(any_allocation_may_fail) {
    refuse_each_allocation(build_equal_triangles);
}
