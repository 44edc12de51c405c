/* Heightfields (E6): where samples lie, how triangles are numbered, and what is refused. */
#include "core/support/ledger.h"
#include "geometry/support/mesh_probes.h"
#include "geometry/support/pieces.h"
#include "physics/shapes/patches_foot.h"
#include "support/random.h"

/* Three rows of four, in cells of 2 m by 0.5 m. */
static const float HEIGHTS[] = {0, 1, 3, 2, 1, 0, 2, 5, -1, 4, 4, 4};

static tac_geometry *small_field(void) {
    tac_geometry *field;
    EXPECT_OK(tac_geometry_create_heightfield(NULL, HEIGHTS, 4, 3, 2, 0.5F, &field));
    return field;
}

TEST(rows_run_along_z_and_samples_along_x) {
    tac_geometry *field = small_field();
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            shot down = shoot_down(field, 2.0 * column, 0.5 * row);
            EXPECT_NEAR(100 - down.hit.distance, HEIGHTS[4 * row + column], 1e-9);
        }
    }
    EXPECT_VEC3(field->centre, 3, 2, 0.5, 1e-6);
    EXPECT_VEC3(field->half, 3, 3, 0.5, 1e-6);
    EXPECT_NEAR(field->reach, sqrt(6 * 6 + 5 * 5 + 0.5 * 0.5), 1e-5);
    tac_geometry_release(field);
}

TEST(a_cell_is_cut_between_its_side_corners_into_two_numbered_triangles) {
    tac_geometry *field = small_field();
    for (uint32_t row = 0; row < 2; row++) {
        for (uint32_t column = 0; column < 3; column++) {
            uint32_t first = 2 * (3 * row + column);
            assert_int_equal(shoot_down(field, 2 * (column + 0.8), 0.5 * (row + 0.1)).feature, first);
            assert_int_equal(shoot_down(field, 2 * (column + 0.8), 0.5 * (row + 0.3)).feature, first + 1);
        }
    }
    EXPECT_NEAR(shoot_down(field, 1, 0.25).hit.distance, 99, 1e-9);
    tac_geometry_release(field);
}

TEST(a_ray_through_a_shared_edge_or_corner_names_the_lowest_triangle) {
    tac_geometry *field = small_field();
    assert_int_equal(shoot_down(field, 3, 0.25).feature, 2);
    assert_int_equal(shoot_down(field, 4, 0.75).feature, 9);
    assert_int_equal(shoot_down(field, 4, 0.5).feature, 3);
    tac_geometry_release(field);
}

TEST(there_is_nothing_to_hit_from_below_or_beside) {
    tac_geometry *field = small_field();
    assert_int_equal(shoot(field, (tac_local_ray){{3, -9, 0.3}, {0, 1, 0}, 99}).feature, TAC_NO_FEATURE);
    const double places[][2] = {{-1e-4, 0.3}, {6.0001, 0.3}, {7, 1.2}, {3, -1e-4}, {3, 1.0001}, {1e7, -1e7}};
    for (int i = 0; i < 6; i++) {
        assert_int_equal(shoot_down(field, places[i][0], places[i][1]).feature, TAC_NO_FEATURE);
    }
    tac_geometry_release(field);
}

TEST(a_heightfield_reads_back_as_it_was_given) {
    tac_geometry *field = small_field();
    const tac_geometry_view *view = tac_geometry_read(field);
    EXPECT(view->columns == 4 && view->rows == 3 && view->cell_x == 2 && view->cell_z == 0.5F);
    EXPECT(view->heights != HEIGHTS && !view->vertices && view->triangle_count == 0);
    assert_memory_equal(view->heights, HEIGHTS, sizeof HEIGHTS);
    assert_int_equal(tac_shape_of(field).type, TAC_SHAPE_HEIGHTFIELD);
    tac_geometry_release(field);
}

TEST(one_strip_may_hold_all_the_triangles_that_are_allowed) {
    enum { CELLS = TAC_MAX_TRIANGLES / 2 };
    float *heights = calloc(2 * (size_t)(CELLS + 1), sizeof *heights);
    EXPECT(heights);
    const float cell = 1.0F / 32;
    for (int along_x = 0; along_x < 2; along_x++) {
        tac_geometry *field;
        size_t columns = along_x ? CELLS + 1 : 2, rows = along_x ? 2 : CELLS + 1;
        EXPECT_OK(tac_geometry_create_heightfield(NULL, heights, columns, rows, cell, cell, &field));
        tac_dvec3 last = {((double)columns - 1.2) * cell, 0, ((double)rows - 1.2) * cell};
        tac_local_ray along_it = ray_at(last, (tac_dvec3){along_x, -1e-3, !along_x}, 70000);
        assert_int_equal(shoot(field, along_it).feature, TAC_MAX_TRIANGLES - 1);
        tac_geometry_release(field);
    }
    free(heights);
}

static void expect_refused(const float *heights, size_t columns, size_t rows, float cell_x, float cell_z,
                           const char *words) {
    tac_geometry *field = NULL;
    EXPECT_ERROR(tac_geometry_create_heightfield(NULL, heights, columns, rows, cell_x, cell_z, &field),
                 TAC_ERR_ARGUMENT, words);
    assert_null(field);
}

TEST(bad_heightfields_are_refused_with_the_place_of_the_fault) {
    expect_refused(NULL, 4, 3, 1, 1, "heights: must not be NULL");
    expect_refused(HEIGHTS, 12, 1, 1, 1, "heights: there must be at least 2 rows");
    expect_refused(HEIGHTS, 0, 3, 1, 1, "heights: there must be at least 2 rows");
    expect_refused(HEIGHTS, 2050, 1025, 1, 1, "more than 4194304 triangles");
    expect_refused(HEIGHTS, SIZE_MAX, SIZE_MAX, 1, 1, "more than 4194304 triangles");
    expect_refused(HEIGHTS, 4, 3, 0, 1, "cell_x: must be from");
    expect_refused(HEIGHTS, 4, 3, 1, NAN, "cell_z: must be a finite number");
    expect_refused(HEIGHTS, 4, 3, 40000, 1, "cell_x: 3 cells of 40000 m reach 120000 m");
    expect_refused((const float[]){0, 0, 0, 0, 0, INFINITY}, 3, 2, 1, 1, "heights[1][2]: must be a finite");
    expect_refused((const float[]){0, -2e5F, 0, 0}, 2, 2, 1, 1, "heights[0][1]: must be from");
    EXPECT_ERROR(tac_geometry_create_heightfield(NULL, HEIGHTS, 4, 3, 1, 1, NULL), TAC_ERR_ARGUMENT,
                 "geometry: ");
}

TEST(memory_comes_from_the_allocator_and_may_be_refused) {
    ledger books = {.refused_request = 1};
    tac_allocator allocator = {ledger_resize, &books};
    tac_geometry *field = NULL;
    EXPECT_ERROR(tac_geometry_create_heightfield(&allocator, HEIGHTS, 4, 3, 1, 1, &field), TAC_ERR_MEMORY,
                 "memory");
    assert_null(field);

    EXPECT_OK(tac_geometry_create_heightfield(&allocator, HEIGHTS, 4, 3, 1, 1, &field));
    EXPECT(books.blocks > 0);
    tac_geometry_release(field);
    assert_int_equal(books.blocks, 0);
}

enum { HILL_SIDE = 12, HILL_CELLS = HILL_SIDE - 1 };

/* The same triangles as a heightfield and as a mesh, with the same numbers. */
static void make_hills(random_source *random, float roughness, tac_geometry **field, tac_geometry **mesh) {
    const float cell_x = 1.5F, cell_z = 2;
    float heights[HILL_SIDE * HILL_SIDE], slope = random_between(random, -0.4F, 0.4F);
    tac_vec3 vertices[HILL_SIDE * HILL_SIDE];
    uint32_t indices[6 * HILL_CELLS * HILL_CELLS], count = 0;
    for (uint32_t i = 0; i < HILL_SIDE * HILL_SIDE; i++) {
        uint32_t column = i % HILL_SIDE, row = i / HILL_SIDE;
        heights[i] = slope * (float)(column + row) + random_between(random, -roughness, roughness);
        vertices[i] = vec3(cell_x * (float)column, heights[i], cell_z * (float)row);
        if (column == HILL_CELLS || row == HILL_CELLS) continue;
        uint32_t corners[] = {i, i + HILL_SIDE, i + 1, i + HILL_SIDE + 1, i + 1, i + HILL_SIDE};
        for (int k = 0; k < 6; k++) indices[count++] = corners[k];
    }
    EXPECT_OK(tac_geometry_create_heightfield(NULL, heights, HILL_SIDE, HILL_SIDE, cell_x, cell_z, field));
    EXPECT_OK(tac_geometry_create_mesh(NULL, vertices, HILL_SIDE * HILL_SIDE, indices, count / 3, mesh));
}

static int deepest_patch(const tac_patch_set *set) {
    int deepest = 0;
    for (int i = 1; i < set->count; i++) {
        if (set->patches[i].separation < set->patches[deepest].separation) deepest = i;
    }
    return deepest;
}

/* Returns whether the short way was taken, and named the same triangle. */
static bool expect_foot_as_on_mesh(tac_placed round, const tac_geometry *field, const tac_geometry *mesh,
                                   const tac_frame *frame) {
    const float reach = 0.02F;
    tac_patch_set quick, full;
    if (!tac_patches_under_foot(round, field, frame, reach, 2 * reach, &quick)) return false;
    tac_patches_on_geometry(round, mesh, frame, reach, &full);
    assert_int_equal(quick.count, full.count > 0);
    if (quick.count == 0) {
        EXPECT(quick.separation > reach - 2e-4F);
        return true;
    }
    int deepest = deepest_patch(&full);
    const tac_patch *own = &quick.patches[0], *expected = &full.patches[deepest];
    EXPECT(quick.separation <= expected->separation);
    EXPECT_NEAR(own->separation, expected->separation, 2e-4);
    if (quick.features[0] != full.features[deepest]) return false; /* a neighbour is as deep */
    EXPECT_NEAR(vec3_length(vec3_sub(own->normal, expected->normal)), 0, 1e-4);
    if (expected->count > 1) return true;
    EXPECT_NEAR(vec3_length(vec3_sub(own->points[0].position, expected->points[0].position)), 0, 1e-3);
    assert_int_equal(own->points[0].name, expected->points[0].name);
    return true;
}

TEST(a_foot_on_gentle_ground_gets_the_point_that_a_mesh_would_give) {
    enum { FIELDS = 40, TRIES = 500 };
    random_source random = {7};
    int quick_count = 0;
    for (int i = 0; i < FIELDS; i++) {
        tac_geometry *field, *mesh;
        make_hills(&random, 0.01F * (float)i, &field, &mesh);
        for (int k = 0; k < TRIES; k++) {
            float radius = random_between(&random, 0.05F, 0.6F),
                  half = k % 3 ? random_between(&random, 0, 1) : 0;
            tac_convex round = {
                .kind = k % 3 ? TAC_CONVEX_CAPSULE : TAC_CONVEX_BALL, .half.y = half, .radius = radius};
            tac_vec3 spot = {random_between(&random, 0, 16.5F), 0, random_between(&random, 0, 22)};
            shot down = shoot_down(field, spot.x, spot.z);
            spot.y = 100 - (float)down.hit.distance;
            tac_vec3 foot =
                vec3_add_scaled(spot, down.hit.normal, radius + random_between(&random, -0.04F, 0.05F));

            tac_quat lean = quat_turned(k % 2 ? (tac_quat){.x = 1} : (tac_quat){.w = 1},
                                        random_vec3(&random, -0.6F, 0.6F));
            tac_quat turn = random_rotation(&random);
            tac_vec3 centre = vec3_add(foot, quat_rotate(lean, vec3(0, k % 2 ? -half : half, 0)));
            tac_frame own = {.axes = axes_from_quat(quat_multiply(turn, lean))};
            tac_frame ground = {vec3_negate(quat_rotate(turn, centre)), axes_from_quat(turn)};
            quick_count += expect_foot_as_on_mesh((tac_placed){&round, &own}, field, mesh, &ground);
        }
        tac_geometry_release(field);
        tac_geometry_release(mesh);
    }
    EXPECT(quick_count > FIELDS * TRIES / 4);
}
