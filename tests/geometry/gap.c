/* The gap between two convex pieces, on which touching (E5), sweeps (E8) and shells (S2) rest. */
#include "physics/geometry/gap.h"
#include "geometry/support/pieces.h"
#include "physics/geometry/plane_gap.h"
#include "physics/geometry/witness.h"

#define EIGHTH_TURN 0.7853981633974483

static tac_gap gap_of(piece a, piece b) {
    return tac_gap_or_depth_between(placed(&a), placed(&b));
}

static void expect_true(const piece_pair *pair, tac_gap gap, double truth) {
    double within = rounding_of(pair);
    EXPECT_BETWEEN(pair, gap.distance, truth - within, truth + within);
    EXPECT_BETWEEN(pair, vec3_length(gap.normal), 1 - 2e-6, 1 + 2e-6);
    EXPECT_BETWEEN(pair, separation_along(pair, gap.normal), (double)gap.distance - within, truth + within);
    EXPECT_BETWEEN(pair, height_above(&pair->a, gap.point_a), -within, within);
    EXPECT_BETWEEN(pair, height_above(&pair->b, gap.point_b), -within, within);
    tac_vec3 miss = vec3_sub(vec3_add_scaled(gap.point_a, gap.normal, gap.distance), gap.point_b);
    EXPECT_BETWEEN(pair, vec3_length(miss), 0, within);
}

static void check_gap_or_depth(const piece_pair *pair) {
    tac_gap gap = gap_of(pair->a, pair->b);
    EXPECT(!gap.buried);
    expect_true(pair, gap, true_gap(pair));
}

/* A good hint, the worst one, and one that has nothing to do with the pair. */
static void check_hints(const piece_pair *pair) {
    double truth = true_gap(pair), within = rounding_of(pair);
    tac_vec3 normal = gap_of(pair->a, pair->b).normal;
    const tac_vec3 hints[] = {normal, vec3_negate(normal), {0, 1, 0}};
    for (int i = 0; i < 3; i++) {
        tac_gap gap = tac_gap_between(placed(&pair->a), placed(&pair->b), hints[i]);
        if (gap.buried) {
            EXPECT_BETWEEN(pair, gap.distance, truth - within, 0);
        } else {
            expect_true(pair, gap, truth);
        }
    }
}

TEST(gaps_and_depths_agree_with_an_exhaustive_search) {
    for_random_pairs(20, check_gap_or_depth);
}

TEST(those_of_hulls_and_triangles_do_too) {
    for_random_hulls_and_triangles(20, check_gap_or_depth);
}

/* It may be in doubt only where the pieces all but touch, and else gives a true bound or the true depth. */
static void check_plane_gap(const piece_pair *pair) {
    if (pair->a.convex.kind != TAC_CONVEX_CUBOID || !convex_has_plane_gap(&pair->b.convex)) return;
    double truth = true_gap(pair), within = rounding_of(pair);
    double doubt = 1e-5 * (vec3_length(pair->a.convex.half) + vec3_length(pair->b.convex.half) + 1);
    tac_gap gap;
    if (!tac_plane_gap(placed(&pair->a), placed(&pair->b), 0, &gap)) {
        EXPECT_BETWEEN(pair, truth, -2 * doubt, 10 * doubt);
    } else if (gap.buried) {
        EXPECT_BETWEEN(pair, gap.distance, truth - within, fmin(truth + 2 * doubt, 0));
        tac_gap deepest = tac_depth_of_gap(placed(&pair->a), placed(&pair->b), &gap);
        EXPECT_BETWEEN(pair, deepest.distance, truth - 2 * doubt, truth + within);
        EXPECT_BETWEEN(pair, height_above(&pair->a, deepest.point_a), -within, within);
        EXPECT_BETWEEN(pair, height_above(&pair->b, deepest.point_b), -2 * doubt, 2 * doubt);
    } else {
        EXPECT_BETWEEN(pair, gap.distance, 0, separation_along(pair, gap.normal) + within);
        EXPECT_BETWEEN(pair, vec3_length(gap.normal), 1 - 2e-6, 1 + 2e-6);
    }
}

TEST(separating_axes_bound_the_gap_to_a_cuboid) {
    for_random_pairs(60, check_plane_gap);
}

static void check_witness(const piece_pair *pair) {
    tac_gap gap;
    if (tac_witness_overlap(placed(&pair->a), placed(&pair->b), &gap))
        EXPECT_BETWEEN(pair, gap.distance, true_gap(pair) - rounding_of(pair), 0);
}

TEST(a_witness_never_claims_more_overlap_than_there_is) {
    for_random_pairs(60, check_witness);
}

TEST(a_hint_does_not_change_the_answer) {
    for_random_pairs(6, check_hints);
    for_random_hulls_and_triangles(6, check_hints);
}

static void check_far_apart(const piece_pair *pair) {
    piece_pair far = {pair->a, moved(pair->b, 3e6F, -1e7F, 0)};
    tac_gap gap = tac_gap_between(placed(&far.a), placed(&far.b), vec3_splat(0));
    double truth = true_gap(&far);
    EXPECT_BETWEEN(&far, gap.distance, truth * (1 - 1e-6), truth * (1 + 1e-6));
}

TEST(pieces_a_world_apart_are_measured_too) {
    for_random_pairs(4, check_far_apart);
    for_random_hulls_and_triangles(4, check_far_apart);
}

TEST(balls_are_apart_by_their_distance_less_their_radii) {
    tac_gap gap = gap_of(ball(1), moved(ball(2), 3, 4, 0));
    EXPECT_NEAR(gap.distance, 2, 1e-6);
    EXPECT_VEC3(gap.normal, 0.6, 0.8, 0, 1e-6);
    EXPECT_VEC3(gap.point_a, 0.6, 0.8, 0, 1e-6);
    EXPECT_VEC3(gap.point_b, 1.8, 2.4, 0, 1e-6);
}

TEST(a_ball_meets_an_octahedron_at_a_face_an_edge_or_a_tip) {
    piece shell = piece_of(TAC_CONVEX_OCTAHEDRON, vec3_splat(3));
    EXPECT_NEAR(gap_of(shell, moved(ball(0.5F), 2, -2, 2)).distance, sqrt(3) - 0.5, 1e-6);
    EXPECT_NEAR(gap_of(shell, moved(ball(0.5F), -3, 3, 0.1F)).distance, sqrt(4.51) - 0.5, 1e-6);
    EXPECT_NEAR(gap_of(shell, moved(ball(0.5F), 0, 0, -5)).distance, 1.5, 1e-6);
    EXPECT_NEAR(gap_of(shell, ball(0.5F)).distance, -sqrt(3) - 0.5, 1e-6);
}

TEST(crossed_ridges_are_nearest_where_they_cross) {
    piece lower = turned(cuboid(1, 1, 1), vec3(1, 0, 0), EIGHTH_TURN);
    piece upper = turned(cuboid(1, 1, 1), vec3(0, 0, 1), EIGHTH_TURN);
    for (int height = 2; height <= 3; height++) {
        tac_gap gap = gap_of(lower, moved(upper, 0.25F, (float)height, 0.5F));
        EXPECT_NEAR(gap.distance, height - 2 * sqrt(2), 1e-6);
        EXPECT_VEC3(gap.normal, 0, 1, 0, 1e-6);
        EXPECT_VEC3(gap.point_a, 0.25, sqrt(2), 0, 1e-6);
    }
}

TEST(pieces_with_one_centre_still_have_a_normal) {
    piece pieces[PIECE_KINDS + 1] = {[PIECE_KINDS] = capsule(0, 0.5F)};
    for (int kind = 0; kind < PIECE_KINDS; kind++) {
        pieces[kind] = piece_of((tac_convex_kind)kind, vec3_splat(0.5F));
    }
    tac_vec3 axis = vec3(0.6F, 0, 0.8F);
    for (int i = 0; i <= PIECE_KINDS; i++) {
        for (int j = 0; j <= PIECE_KINDS; j++) {
            check_gap_or_depth(&(piece_pair){pieces[i], pieces[j]});
            check_gap_or_depth(&(piece_pair){turned(pieces[i], axis, 1), turned(pieces[j], axis, 1)});
        }
    }
}

TEST(boxes_that_touch_exactly_are_not_apart) {
    piece box = cuboid(0.5F, 0.5F, 0.5F);
    const tac_vec3 places[] = {{0, 1, 0}, {0.5F, 1, 0}, {1, 1, 0}, {1, 1, 1}};
    for (int i = 0; i < 4; i++) {
        piece other = moved(box, places[i].x, places[i].y, places[i].z);
        EXPECT(tac_gap_between(placed(&box), placed(&other), vec3_splat(0)).distance <= 0);
        EXPECT_NEAR(gap_of(box, other).distance, 0, 1e-9);
    }
}

TEST(a_small_piece_is_measured_precisely_on_the_largest_floor) {
    random_source source = {2};
    for (int i = 0; i < 1000; i++) {
        piece small = piece_of((tac_convex_kind)(i % PIECE_KINDS), random_vec3(&source, 0.02F, 0.05F));
        small.frame.axes = axes_from_quat(random_rotation(&source));
        tac_vec3 place = random_vec3(&source, -30000, 30000);
        piece floor = turned(cuboid(50000, 0.5F, 50000), vec3(0, 1, 0), i);
        piece_pair pair = {moved(floor, place.x, random_between(&source, -0.62F, -0.52F), place.z), small};

        tac_gap gap = gap_of(pair.a, pair.b);
        double truth = separation_along(&pair, vec3(0, 1, 0));
        EXPECT_BETWEEN(&pair, gap.distance, truth - 1e-6, truth + 1e-6);
        EXPECT_VEC3(gap.normal, 0, 1, 0, 1e-6);
        EXPECT_BETWEEN(&pair, height_above(&small, gap.point_b), -1e-6, 1e-6);
    }
}

TEST(a_triangle_that_rounding_has_made_a_line_is_measured_as_one) {
    tac_triangle line = {.corners = {{-1, 0, 0}, {0, 0, 0}, {1, 0, 0}}, .normal = {0, 1, 0}};
    piece sliver = piece_of(TAC_CONVEX_TRIANGLE, vec3(1, 0, 0));
    sliver.convex.triangle = &line;
    random_source source = {3};
    for (int i = 0; i < 600; i++) {
        piece other = random_piece(&source, i % 5 ? PAIRS_ORDINARY : PAIRS_ALIGNED,
                                   (tac_convex_kind)(i % (TAC_CONVEX_HULL + 1)), false);
        other.frame.origin = random_vec3(&source, -2, 2);
        if (i % 2) other.frame.origin.z = 0;
        piece_pair pair = {other, sliver};
        double truth = true_gap(&pair), within = rounding_of(&pair);
        EXPECT_BETWEEN(&pair, gap_of(other, sliver).distance, truth - within, truth + within);
    }
}
