/* Hulls from points (E6): whatever the cloud, the result is a sound polytope or a refusal with its cause. */

#include "geometry/support/hull_checks.h"
#include "support/memory.h"

static const tac_quat unturned = {0, 0, 0, 1};
static const tac_vec3 unmoved = {0, 0, 0};
static tac_vec3 points[TAC_MAX_HULL_POINTS + 1];

static tac_geometry *wrapped(size_t count) {
    tac_geometry *geometry = NULL;
    EXPECT_OK(tac_geometry_create_hull(NULL, points, count, &geometry));
    return geometry;
}

static void expect_refused(size_t count, const char *words) {
    tac_geometry *geometry = NULL;
    EXPECT_ERROR(tac_geometry_create_hull(NULL, points, count, &geometry), TAC_ERR_ARGUMENT, words);
    EXPECT(geometry == NULL);
}

static void expect_features(size_t count, int corners, int faces) {
    tac_geometry *geometry = wrapped(count);
    expect_sound_hull(geometry, 5e-4);
    const tac_topology *topology = &piece_of_hull(geometry)->convex.hull->topology;
    EXPECT_NEAR(topology->corner_count, corners, 0);
    EXPECT_NEAR(topology->face_count, faces, 0);
    tac_geometry_release(geometry);
}

/* From −1 to 1. */
static size_t fill_lattice(int side) {
    size_t count = 0;
    for (int i = 0; i < side * side * side; i++) {
        int x = i % side, y = i / side % side, z = i / side / side;
        tac_vec3 steps = vec3((float)x, (float)y, (float)z);
        points[count++] = vec3_add_scaled(vec3_splat(-1), steps, 2.0F / (float)(side - 1));
    }
    return count;
}

/* Rings of a cylinder, from −1 to 1. */
static size_t fill_prism(int sides, int rings) {
    size_t count = 0;
    for (int i = 0; i < sides * rings; i++) {
        int ring = i / sides;
        double angle = 6.283185307179586 * (i % sides) / sides;
        points[count++] = vec3((float)cos(angle), (float)(2.0 * ring / (rings - 1) - 1), (float)sin(angle));
    }
    return count;
}

TEST(a_lattice_gives_a_box_however_it_is_turned_or_flattened) {
    random_source source = {1};
    expect_features(fill_lattice(21), 8, 6);
    for (int round = 0; round < 60; round++) {
        size_t count = fill_lattice(2 + round % 7);
        tac_vec3 scale = vec3(1, round % 3 ? 1 : 0.001F, round % 5 ? 2 : 0.002F);
        tac_quat rotation = random_rotation(&source);
        place_cloud(points, count, scale, rotation, random_vec3(&source, -5, 5));
        expect_features(count, 8, 6);
    }
}

TEST(a_prism_of_as_many_corners_as_fit_keeps_them_all) {
    random_source source = {2};
    for (int rings = 2; rings < 12; rings++) {
        size_t count = fill_prism(32, rings);
        place_cloud(points, count, vec3(1, 2, 1), rings % 2 ? random_rotation(&source) : unturned, unmoved);
        expect_features(count, 64, 34);
    }
}

TEST(corners_written_with_four_decimals_still_make_whole_faces) {
    random_source source = {3};
    for (int round = 0; round < 40; round++) {
        size_t count = fill_lattice(2);
        place_cloud(points, count, vec3_splat(1), random_rotation(&source), unmoved);
        for (size_t i = 0; i < count; i++) {
            tac_vec3 v = vec3_scale(points[i], 1e4F);
            points[i] = vec3_scale(vec3(roundf(v.x), roundf(v.y), roundf(v.z)), 1e-4F);
        }
        expect_features(count, 8, 6);
    }
}

TEST(of_a_sphere_the_corners_kept_are_spread_all_round) {
    random_source source = {4};
    fill_cloud(&source, CLOUD_SPHERE, points, TAC_MAX_HULL_POINTS);
    tac_geometry *geometry = wrapped(TAC_MAX_HULL_POINTS);
    expect_sound_hull(geometry, 5e-4);
    EXPECT(tac_geometry_read(geometry)->vertex_count == TAC_MAX_HULL_CORNERS);
    for (size_t i = 0; i < TAC_MAX_HULL_POINTS; i++) EXPECT(height_above_faces(geometry, points[i]) < 0.08);
    tac_geometry_release(geometry);
}

static void check_cloud(size_t count, double within) {
    tac_geometry *geometry = wrapped(count);
    expect_sound_hull(geometry, within);
    const tac_geometry_view *view = tac_geometry_read(geometry);
    for (size_t i = 0; count <= TAC_MAX_HULL_CORNERS && i < count; i++) {
        EXPECT(height_above_faces(geometry, points[i]) <= within);
    }

    /* What is read back makes the same hull again. */
    tac_geometry *again = NULL;
    EXPECT_OK(tac_geometry_create_hull(NULL, view->vertices, view->vertex_count, &again));
    EXPECT_NEAR(again->unit_mass.mass / geometry->unit_mass.mass, 1, 0.002);
    tac_geometry_release(again);
    tac_geometry_release(geometry);
}

TEST(every_kind_of_cloud_gives_a_sound_hull_around_its_points) {
    static const tac_vec3 scales[] = {
        {1, 1, 1},   {2, 0.002F, 2}, {0.004F, 0.004F, 4}, {0.003F, 0.003F, 0.003F}, {20000, 20000, 20000},
        {300, 1, 20}};
    random_source source = {5};
    for (int round = 0; round < 600; round++) {
        size_t count = 4 + random_below(&source, round % 7 ? 61 : 600);
        tac_vec3 scale = scales[random_below(&source, TAC_COUNT_OF(scales))];
        tac_quat rotation = random_below(&source, 2) ? random_rotation(&source) : unturned;
        float size = vec3_largest(scale);
        fill_cloud(&source, (cloud_family)(round % CLOUD_FAMILIES), points, count);
        place_cloud(points, count, scale, rotation, random_vec3(&source, -2 * size, 2 * size));
        check_cloud(count, 1e-3 * fmin(0.5, (double)vec3_smallest(scale)) + 5e-6 * (double)size);
    }
}

TEST(a_hull_knows_its_least_width_and_its_reach) {
    random_source source = {6};
    place_cloud(points, fill_lattice(2), vec3(3, 0.25F, 4), random_rotation(&source), unmoved);
    tac_geometry *slab = wrapped(8);
    EXPECT_NEAR(slab->thickness, 0.25, 1e-6);
    EXPECT_NEAR(slab->reach, sqrt(25.0625), 1e-5);
    tac_geometry_release(slab);

    /* A regular tetrahedron is narrowest between two edges. */
    const tac_vec3 tetrahedron[4] = {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}};
    EXPECT_NEAR(hull_of(tetrahedron, 4).convex.hull->thickness, 1, 1e-6);
}

TEST(the_smallest_and_the_largest_box_are_taken) {
    place_cloud(points, fill_lattice(2), vec3_splat(TAC_MIN_SIZE / 2), unturned, vec3_splat(1));
    expect_features(8, 8, 6);
    place_cloud(points, fill_lattice(2), vec3(TAC_MAX_SIZE / 2, 0.5F, TAC_MAX_SIZE / 2), unturned, unmoved);
    expect_features(8, 8, 6);
}

TEST(a_point_a_line_a_plane_and_a_speck_are_refused_as_flat) {
    static const tac_vec3 scales[] = {{0, 0, 0},     {1, 0, 0},         {1, 0, 1},
                                      {1, 4e-4F, 1}, {1, 4e-4F, 4e-4F}, {1e-30F, 1e-30F, 1e-30F}};
    random_source source = {7};
    for (size_t i = 0; i < 10 * TAC_COUNT_OF(scales); i++) {
        size_t count = fill_lattice(4);
        tac_quat rotation = i < TAC_COUNT_OF(scales) ? unturned : random_rotation(&source);
        place_cloud(points, count, scales[i % TAC_COUNT_OF(scales)], rotation, vec3_splat(i % 5 ? 0 : 3));
        expect_refused(count, "points: the hull is flat");
    }
}

TEST(bad_points_are_refused_with_their_cause) {
    size_t count = fill_lattice(2);
    expect_refused(3, "points: a hull takes from 4 to 10000, not 3");
    expect_refused(TAC_MAX_HULL_POINTS + 1, "not 10001");
    points[5].y = NAN;
    expect_refused(count, "points[5]: must be a finite number");
    points[5].y = 2 * TAC_MAX_SIZE;
    expect_refused(count, "points[5]: must be from");
    points[5].y = TAC_MAX_SIZE;
    expect_refused(count, "points: make the shape 100001 m across");

    tac_geometry *geometry = NULL;
    EXPECT_ERROR(tac_geometry_create_hull(NULL, NULL, 4, &geometry), TAC_ERR_ARGUMENT,
                 "points: must not be NULL");
    EXPECT_ERROR(tac_geometry_create_hull(NULL, points, 4, NULL), TAC_ERR_ARGUMENT,
                 "geometry: must not be NULL");
}
