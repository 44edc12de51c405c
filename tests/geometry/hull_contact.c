/* Gaps and patches (E5) of hulls that are too large for an exhaustive search, or whose faces are not quite
 * flat. A gap proves itself: its points are on the pieces, and its normal parts them by as much. */
#include "geometry/support/hull_checks.h"
#include "physics/geometry/patch.h"

#define REACH 0.02F
#define SLOP 0.005

static const tac_quat unturned = {0, 0, 0, 1};

static void expect_on_hull(const piece_pair *pair, const piece *of, tac_vec3 point, double within) {
    double height = height_above_hull(of->convex.hull, dvec3_widen(frame_to_local(&of->frame, point)));
    EXPECT_BETWEEN(pair, height, -within, within);
}

static void check_pair(const piece_pair *pair) {
    double within = rounding_of(pair);
    tac_gap gap = tac_gap_or_depth_between(placed(&pair->a), placed(&pair->b));
    double distance = (double)gap.distance;
    EXPECT_BETWEEN(pair, separation_along(pair, gap.normal), distance - within, distance + within);
    expect_on_hull(pair, &pair->a, gap.point_a, within);
    expect_on_hull(pair, &pair->b, gap.point_b, within);

    tac_patch patch;
    tac_patch_between(placed(&pair->a), placed(&pair->b), REACH, &patch);
    EXPECT_BETWEEN(pair, patch.separation, -INFINITY, distance + within);
    EXPECT_BETWEEN(pair, patch.count, distance < -within, TAC_PATCH_POINTS);
    for (int i = 0; i < patch.count; i++) {
        const tac_patch_point *point = &patch.points[i];
        tac_vec3 half_way = vec3_scale(patch.normal, 0.5F * point->separation);
        EXPECT_BETWEEN(pair, point->separation, distance - 2 * SLOP, REACH);
        expect_on_hull(pair, &pair->a, vec3_sub(point->position, half_way), within);
        expect_on_hull(pair, &pair->b, vec3_add(point->position, half_way), within);
    }
}

static piece random_large_hull(random_source *source) {
    tac_vec3 points[200];
    fill_cloud(source, (cloud_family)random_below(source, CLOUD_FAMILIES), points, 200);
    tac_vec3 scale = random_vec3(source, 0.05F, 1);
    place_cloud(points, 200, scale, random_rotation(source), vec3_splat(0));
    piece made = hull_of(points, 200);
    made.frame.axes = axes_from_quat(random_rotation(source));
    return made;
}

TEST(hulls_of_many_corners_have_true_gaps_and_patches) {
    random_source source = {1};
    for (int round = 0; round < 150; round++) {
        piece_pair pair = {.a = random_large_hull(&source)};
        pair.b = random_large_hull(&source);
        for (int place = 0; place < 4; place++) {
            pair.b.frame.origin = random_vec3(&source, -1, 1);
            tac_gap gap = tac_gap_or_depth_between(placed(&pair.a), placed(&pair.b));
            float wanted = random_between(&source, -0.03F, 0.01F);
            pair.b.frame.origin = vec3_add_scaled(pair.b.frame.origin, gap.normal, wanted - gap.distance);
            check_pair(&pair);
        }
    }
}

/* An upright prism, 1 m high and wide. Its points are given turned and rounded, and its frame turns them
 * back. */
static piece warped_prism(random_source *source, int sides, float rounding) {
    tac_vec3 points[TAC_MAX_HULL_CORNERS];
    tac_quat rotation = rounding > 0 ? random_rotation(source) : unturned;
    for (int i = 0; i < 2 * sides; i++) {
        double angle = 6.283185307179586 * (i % sides) / sides;
        tac_vec3 corner = vec3((float)cos(angle) / 2, i < sides ? -0.5F : 0.5F, (float)sin(angle) / 2);
        points[i] = vec3_add(quat_rotate(rotation, corner), random_vec3(source, -rounding, rounding));
    }
    piece made = hull_of(points, 2 * (size_t)sides);
    made.frame.axes = axes_from_quat(quat_inverse(rotation));
    return made;
}

TEST(a_prism_stands_on_four_points_on_a_prism_a_box_or_a_triangle) {
    static const float roundings[] = {0, 1e-9F, 1e-6F, 1e-5F};
    random_source source = {2};
    for (int round = 0; round < 240; round++) {
        int sides = 4 + 4 * (int)random_below(&source, 8);
        piece_pair pair = {.a = warped_prism(&source, sides, roundings[round % 4])};
        pair.b = moved(warped_prism(&source, sides, roundings[round % 4]), 0, 0.998F, 0);
        check_pair(&pair);
        const piece bases[] = {pair.a, cuboid(1, 0.5F, 1),
                               triangle_of(vec3(-3, 0.5F, 2), vec3(3, 0.5F, 2), vec3(0, 0.5F, -3))};
        for (int i = 0; i < 3; i++) {
            tac_patch patch;
            tac_patch_between(placed(&bases[i]), placed(&pair.b), REACH, &patch);
            EXPECT_BETWEEN(&pair, patch.count, 4, 4);
            EXPECT_VEC3(patch.normal, 0, 1, 0, 1e-3);
            EXPECT_NEAR(patch.separation, -0.002, 2e-4);
        }
    }
}
