/* Contact patches: what keeps solids apart, and bounds the gap by which they touch (E5). */
#include "physics/geometry/patch.h"
#include "geometry/support/pieces.h"

#define REACH 0.02F
#define SLOP 0.005
#define QUARTER_TURN 1.5707963267948966

static const tac_vec3 along_x = {1, 0, 0}, along_y = {0, 1, 0}, along_z = {0, 0, 1};

static tac_patch patch_of(piece a, piece b) {
    tac_patch patch;
    tac_patch_between(placed(&a), placed(&b), REACH, &patch);
    return patch;
}

static const tac_patch_point *point_named(const tac_patch *patch, uint32_t name) {
    for (int i = 0; i < patch->count; i++) {
        if (patch->points[i].name == name) return &patch->points[i];
    }
    return NULL;
}

static void expect_point(const tac_patch *patch, tac_vec3 position, double separation) {
    for (int i = 0; i < patch->count; i++) {
        if (vec3_length(vec3_sub(patch->points[i].position, position)) > 1e-5F) continue;
        EXPECT_NEAR(patch->points[i].separation, separation, 1e-6);
        return;
    }
    FAIL("no point at (%g, %g, %g)", (double)position.x, (double)position.y, (double)position.z);
}

static void check_point(const piece_pair *pair, const tac_patch *patch, const tac_patch_point *point) {
    /* Side by side, a capsule's points are measured up to 6° off the shared normal. And the lowest point of a
     * tilted capsule's upper cap is inside its straight part. */
    bool lying = patch->count > 1 &&
                 (pair->a.convex.kind == TAC_CONVEX_CAPSULE || pair->b.convex.kind == TAC_CONVEX_CAPSULE);
    double within = rounding_of(pair) + (lying ? 0.05 * fabs((double)point->separation) : 0);
    for (int side = -1; side <= 1; side += 2) {
        const piece *own = side < 0 ? &pair->a : &pair->b;
        tac_vec3 on_surface =
            vec3_add_scaled(point->position, patch->normal, 0.5F * (float)side * point->separation);
        EXPECT_BETWEEN(pair, height_above(own, on_surface),
                       -within - (lying ? (double)own->convex.radius : 0), within);
    }
    EXPECT_BETWEEN(pair, point->separation, (double)patch->separation - rounding_of(pair), REACH);
    EXPECT_BETWEEN(pair, point_named(patch, point->name) == point, 1, 1);
}

static void check_patch(const piece_pair *pair) {
    tac_patch patch = patch_of(pair->a, pair->b);
    double truth = true_gap(pair), within = rounding_of(pair);
    double along_normal = separation_along(pair, patch.normal);
    EXPECT_BETWEEN(pair, vec3_length(patch.normal), 1 - 2e-6, 1 + 2e-6);
    EXPECT_BETWEEN(pair, patch.separation, along_normal - within, along_normal + within);
    bool has_round = pair->a.convex.radius > 0 || pair->b.convex.radius > 0;
    EXPECT_BETWEEN(pair, patch.count, truth < (has_round ? (double)REACH : 0) - within, TAC_PATCH_POINTS);

    double least = (double)INFINITY;
    for (int i = 0; i < patch.count; i++) {
        check_point(pair, &patch, &patch.points[i]);
        least = fmin(least, (double)patch.points[i].separation);
    }
    /* Apart, no point claims that they are nearer. In overlap, the deepest one shows about how deep. */
    if (truth > within) EXPECT_BETWEEN(pair, least, truth - within, INFINITY);
    if (truth < -within) EXPECT_BETWEEN(pair, least, 1.01 * truth - SLOP - within, truth + 2 * SLOP + within);
}

TEST(patches_agree_with_an_exhaustive_search) {
    for_random_pairs(25, check_patch);
}

TEST(those_of_hulls_and_triangles_do_too) {
    for_random_hulls_and_triangles(25, check_patch);
}

TEST(pieces_with_one_centre_get_a_point) {
    for (int i = 0; i < PIECE_KINDS * PIECE_KINDS; i++) {
        piece a = piece_of((tac_convex_kind)(i % PIECE_KINDS), vec3_splat(0.5F));
        piece b = piece_of((tac_convex_kind)(i / PIECE_KINDS), vec3_splat(0.5F));
        check_patch(&(piece_pair){a, b});
        check_patch(&(piece_pair){capsule(0, 0.5F), b});
    }
}

TEST(pieces_beyond_reach_get_a_normal_and_no_points) {
    for (int kind = 0; kind < PIECE_KINDS; kind++) {
        piece above = moved(piece_of((tac_convex_kind)kind, vec3(0.25F, 0.25F, 0.25F)), 0, 2, 0);
        tac_patch patch = patch_of(above, cuboid(5, 1, 5));
        EXPECT(patch.count == 0);
        EXPECT_VEC3(patch.normal, 0, -1, 0, 1e-6);
        EXPECT_NEAR(patch.separation, kind == TAC_CONVEX_CAPSULE ? 0.5 : 0.75, 1e-6);
    }
}

TEST(a_capsule_stands_on_one_point_and_lies_on_two) {
    piece floor = moved(cuboid(5, 1, 5), 0, -1, 0);
    tac_patch standing = patch_of(floor, moved(capsule(0.5F, 0.25F), 1, 0.76F, 2));
    EXPECT(standing.count == 1);
    expect_point(&standing, vec3(1, 0.005F, 2), 0.01);

    tac_patch lying =
        patch_of(floor, moved(turned(capsule(0.5F, 0.25F), along_z, QUARTER_TURN), 1, 0.24F, 2));
    EXPECT(lying.count == 2);
    EXPECT_VEC3(lying.normal, 0, 1, 0, 1e-6);
    expect_point(&lying, vec3(0.5F, -0.005F, 2), -0.01);
    expect_point(&lying, vec3(1.5F, -0.005F, 2), -0.01);
}

TEST(a_capsule_that_overhangs_a_face_rests_on_its_rims) {
    piece log = moved(turned(capsule(3, 0.25F), along_z, QUARTER_TURN), 0.5F, 1.25F, 0);
    tac_patch patch = patch_of(cuboid(1, 1, 1), log);
    EXPECT(patch.count == 2);
    expect_point(&patch, vec3(-1, 1, 0), 0);
    expect_point(&patch, vec3(1, 1, 0), 0);
}

TEST(a_capsule_along_an_edge_or_another_capsule_rests_on_the_stretch_they_share) {
    piece log = moved(turned(capsule(1, 0.25F), along_z, QUARTER_TURN), 0.5F, 1.25F, 0);
    const piece supports[] = {turned(capsule(1, 1), along_z, QUARTER_TURN),
                              turned(cuboid(1, sqrtf(0.5F), sqrtf(0.5F)), along_x, QUARTER_TURN / 2),
                              piece_of(TAC_CONVEX_TETRAHEDRON, vec3(sqrtf(0.5F), 1, sqrtf(0.5F)))};
    for (int i = 0; i < 3; i++) {
        tac_patch patch = patch_of(i < 2 ? supports[i] : turned(supports[i], along_y, QUARTER_TURN / 2), log);
        EXPECT(patch.count == 2);
        EXPECT_VEC3(patch.normal, 0, 1, 0, 1e-5);
        expect_point(&patch, vec3(-0.5F, 1, 0), 0);
        expect_point(&patch, vec3(1, 1, 0), 0);
    }
}

TEST(an_offset_box_rests_on_the_corners_of_the_overlap) {
    piece box = cuboid(0.5F, 0.5F, 0.5F);
    tac_patch patch = patch_of(box, moved(box, 0.5F, 0.998F, -0.25F));
    EXPECT(patch.count == 4);
    EXPECT_VEC3(patch.normal, 0, 1, 0, 0);
    for (int i = 0; i < 4; i++)
        expect_point(&patch, vec3(i & 1 ? 0.5F : 0, 0.499F, i & 2 ? 0.25F : -0.5F), -0.002);
}

TEST(crossed_ridges_touch_at_one_point) {
    piece lower = turned(cuboid(1, 1, 1), along_x, QUARTER_TURN / 2);
    piece upper = turned(cuboid(1, 1, 1), along_z, QUARTER_TURN / 2);
    tac_patch patch = patch_of(lower, moved(upper, 0.25F, 2.82F, 0.5F));
    EXPECT(patch.count == 1);
    EXPECT_VEC3(patch.normal, 0, 1, 0, 1e-6);
    expect_point(&patch, vec3(0.25F, 1.41F, 0), 2.82 - 2 * sqrt(2));
}

TEST(a_face_of_a_shell_carries_a_box_or_a_capsule) {
    /* Turned so that its face (+ + +) is level, at a height of 1. */
    piece shell =
        turned(piece_of(TAC_CONVEX_OCTAHEDRON, vec3_splat(sqrtf(3))), vec3(-1, 0, 1), acos(sqrt(1.0 / 3)));
    tac_patch under_box = patch_of(shell, moved(cuboid(0.25F, 0.25F, 0.25F), 0, 1.25F, 0));
    EXPECT(under_box.count == 4);
    expect_point(&under_box, vec3(0.25F, 1, -0.25F), 0);
    EXPECT(patch_of(moved(cuboid(5, 1, 5), 0, 2, 0), shell).count == 3);

    tac_patch under_log =
        patch_of(shell, moved(turned(capsule(0.25F, 0.5F), along_z, QUARTER_TURN), 0, 1.5F, 0));
    EXPECT(under_log.count == 2);
    expect_point(&under_log, vec3(-0.25F, 1, 0), 0);
    expect_point(&under_log, vec3(0.25F, 1, 0), 0);
}

TEST(an_octagon_of_contact_is_reduced_to_a_wide_square) {
    piece box = cuboid(1, 1, 1);
    tac_patch patch = patch_of(box, moved(turned(box, along_y, QUARTER_TURN / 2), 0, 2, 0));
    EXPECT(patch.count == 4);
    for (int i = 0; i < 4; i++) {
        for (int j = 0; j < i; j++) {
            EXPECT(vec3_length(vec3_sub(patch.points[i].position, patch.points[j].position)) > 1.5F);
        }
    }
}

/* Shakes b by 0.2 mm and 0.01°, about what a resting stack does. */
static void expect_steady_names(piece a, piece b, int count) {
    random_source source = {3};
    tac_patch still = patch_of(a, b);
    EXPECT(still.count == count);
    for (int round = 0; round < 300; round++) {
        tac_vec3 shift = random_vec3(&source, -2e-4F, 2e-4F), axis = random_vec3(&source, -1, 1);
        piece_pair pair = {a, moved(turned(b, axis, 2e-4), shift.x, shift.y, shift.z)};
        tac_patch shaken = patch_of(pair.a, pair.b);
        EXPECT_BETWEEN(&pair, shaken.count, count, count);
        for (int i = 0; i < count; i++) {
            const tac_patch_point *same = point_named(&shaken, still.points[i].name);
            EXPECT_BETWEEN(&pair, same ? vec3_length(vec3_sub(same->position, still.points[i].position)) : 1,
                           0, 0.002);
        }
    }
}

TEST(names_last_while_a_stack_trembles) {
    piece box = cuboid(0.5F, 0.5F, 0.5F);
    expect_steady_names(box, moved(box, 0, 1, 0), 4);
    expect_steady_names(box, moved(box, 0.5F, 1, 0), 4);
    expect_steady_names(box, moved(box, 0, 1, -0.5F), 4);
    expect_steady_names(box, moved(box, 0.5F, 1, 0.5F), 4);
    expect_steady_names(box, moved(box, 1, 0, 0), 4);
    expect_steady_names(box, moved(turned(box, along_y, QUARTER_TURN), 0, 1, 0), 4);
    expect_steady_names(box, moved(turned(box, along_y, 0.5), 0, 1, 0), 4);
}

TEST(names_last_when_the_other_face_becomes_the_reference) {
    expect_steady_names(cuboid(0.5F, 0.5F, 0.5F), moved(cuboid(10, 0.5F, 10), 0, -1, 0), 4);
}

TEST(names_last_for_capsules_and_shells) {
    piece floor = moved(cuboid(2, 0.5F, 2), 0, -1, 0);
    piece log = turned(capsule(1, 0.5F), along_z, QUARTER_TURN);
    expect_steady_names(floor, log, 2);
    expect_steady_names(floor, moved(log, 1, 0, 0), 2);
    expect_steady_names(log, moved(log, 0, 1, 0), 2);
    expect_steady_names(floor, piece_of(TAC_CONVEX_OCTAHEDRON, vec3_splat(0.5F)), 1);
    expect_steady_names(floor, piece_of(TAC_CONVEX_TETRAHEDRON, vec3_splat(-0.5F)), 2);
}

TEST(a_small_body_gets_precise_points_on_the_largest_floor) {
    piece floor = moved(turned(cuboid(50000, 0.5F, 50000), along_y, 1), 12345.678F, -0.549F, -23456.789F);
    piece box = cuboid(0.05F, 0.05F, 0.05F), log = turned(capsule(0.05F, 0.05F), along_z, QUARTER_TURN);
    const tac_patch boxes[] = {patch_of(floor, box), patch_of(box, floor)};
    for (int i = 0; i < 8; i++) {
        expect_point(&boxes[i / 4], vec3(i & 1 ? 0.05F : -0.05F, -0.0495F, i & 2 ? 0.05F : -0.05F), -0.001);
    }
    tac_patch lying = patch_of(floor, log), rolling = patch_of(floor, ball(0.05F));
    expect_point(&lying, vec3(-0.05F, -0.0495F, 0), -0.001);
    expect_point(&lying, vec3(0.05F, -0.0495F, 0), -0.001);
    expect_point(&rolling, vec3(0, -0.0495F, 0), -0.001);
}

TEST(a_small_body_gets_precise_points_on_the_largest_triangle_and_hull) {
    const tac_vec3 corners[] = {{-40000, 0, 30000}, {40000, 0, 30000}, {0, 0, -60000}, {0, -8, 0}};
    const piece floors[] = {triangle_of(corners[0], corners[1], corners[2]), hull_of(corners, 4)};
    piece box = cuboid(0.05F, 0.05F, 0.05F), log = turned(capsule(0.05F, 0.05F), along_z, QUARTER_TURN);
    for (int kind = 0; kind < 2; kind++) {
        piece floor = moved(turned(floors[kind], along_y, 1), 12345.678F, -0.049F, -3456.789F);
        tac_patch standing = patch_of(floor, box), lying = patch_of(floor, log);
        tac_patch rolling = patch_of(floor, ball(0.05F));
        for (int i = 0; i < 4; i++) {
            expect_point(&standing, vec3(i & 1 ? 0.05F : -0.05F, -0.0495F, i & 2 ? 0.05F : -0.05F), -0.001);
            expect_point(&lying, vec3(i & 1 ? 0.05F : -0.05F, -0.0495F, 0), -0.001);
        }
        expect_point(&rolling, vec3(0, -0.0495F, 0), -0.001);
    }
}
