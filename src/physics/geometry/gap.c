/* Chooses how to find the gap between two pieces: a closed form, GJK, or separating axes for a depth. */
#include "physics/geometry/gap.h"

#include "physics/geometry/gjk.h"
#include "physics/geometry/polytope.h"
#include "physics/geometry/round_gap.h"
#include "physics/geometry/triangle_gap.h"

/* GJK stops within these shares of the smaller piece, which a float result cannot show, and of the larger,
 * which is what doubles can tell apart. */
#define SHARE_OF_SMALLER 1e-8
#define SHARE_OF_LARGER 1e-13

/* In GJK tolerances: how far apart to hold overlapping cores while finding their deepest points. */
#define CLEARANCE 1000

static double gjk_tolerance(tac_placed a, tac_placed b) {
    double size_a = convex_size(a.convex), size_b = convex_size(b.convex);
    return SHARE_OF_SMALLER * (size_a < size_b ? size_a : size_b) + SHARE_OF_LARGER * (size_a + size_b);
}

static tac_gap gap_by_gjk(tac_placed a, tac_placed b, tac_vec3 hint) {
    tac_core core_a = placed_core(a), core_b = placed_core(b);
    tac_core_gap cores = tac_gjk(&core_a, &core_b, dvec3_widen(hint), gjk_tolerance(a, b));
    if (cores.distance <= 0) return gap_buried(a, b);
    return gap_around_cores(a, b, cores.nearest, cores.normal, cores.distance);
}

/* From here on, a's kind is not later than b's. */
static inline tac_gap gap_in_order(tac_placed a, tac_placed b, tac_vec3 hint) {
    if (convex_is_round(b.convex)) return tac_gap_round_to_round(a, b);
    if (b.convex->kind == TAC_CONVEX_CUBOID && convex_is_round(a.convex)) {
        return convex_is_ball(a.convex) ? tac_gap_ball_to_cuboid(a, b) : tac_gap_capsule_to_cuboid(a, b);
    }
    if (b.convex->kind == TAC_CONVEX_TRIANGLE && convex_is_round(a.convex)) {
        return convex_is_ball(a.convex) ? tac_gap_ball_to_triangle(a, b) : tac_gap_capsule_to_triangle(a, b);
    }
    if (b.convex->kind == TAC_CONVEX_OCTAHEDRON && convex_is_ball(a.convex)) {
        return tac_gap_ball_to_octahedron(a, b);
    }
    return gap_by_gjk(a, b, hint);
}

static tac_axis shallowest_axis(tac_placed a, tac_placed b) {
    tac_polytope_storage storage_a, storage_b;
    tac_polytope polytope_a = tac_polytope_of(a, &storage_a), polytope_b = tac_polytope_of(b, &storage_b);
    tac_axis best = tac_best_face_axis(&polytope_b, &polytope_a);
    best.normal = dvec3_negate(best.normal);
    tac_axis face = tac_best_face_axis(&polytope_a, &polytope_b);
    if (face.separation >= best.separation) best = face;
    tac_axis edges = tac_best_edge_axis(&polytope_a, &polytope_b, &best);
    if (edges.separation > best.separation) best = edges;
    /* A face that was joined from several is not quite flat, and only the corners tell the exact depth. */
    if (b.convex->kind >= TAC_CONVEX_HULL) {
        best.normal = dvec3_unit(best.normal);
        best.separation = tac_separation_along(&polytope_a, &polytope_b, best.normal);
    }
    return best;
}

/* The deepest points of overlapping cores are the nearest ones, once the cores have been moved just apart. */
static tac_gap depth_along(tac_placed a, tac_placed b, tac_dvec3 normal, double separation) {
    if (separation > 0) separation = 0;
    double tolerance = gjk_tolerance(a, b);
    tac_core core_a = placed_core(a), core_b = placed_core(b);
    core_b.centre = dvec3_add_scaled(core_b.centre, normal, CLEARANCE * tolerance - separation);
    tac_dvec3 on_a = tac_gjk(&core_a, &core_b, normal, tolerance).nearest.on_a;
    tac_nearest deepest = {on_a, dvec3_add_scaled(on_a, normal, separation)};
    return gap_around_cores(a, b, deepest, normal, separation);
}

static tac_gap depth_in_order(tac_placed a, tac_placed b) {
    tac_axis axis = shallowest_axis(a, b);
    return depth_along(a, b, axis.normal, axis.separation);
}

tac_gap tac_gap_between(tac_placed a, tac_placed b, tac_vec3 hint) {
    if (a.convex->kind <= b.convex->kind) return gap_in_order(a, b, hint);
    return gap_reversed(gap_in_order(b, a, vec3_negate(hint)));
}

tac_gap tac_depth_between(tac_placed a, tac_placed b) {
    return a.convex->kind <= b.convex->kind ? depth_in_order(a, b) : gap_reversed(depth_in_order(b, a));
}

tac_gap tac_depth_of_gap(tac_placed a, tac_placed b, const tac_gap *buried) {
    if (vec3_is_zero(buried->normal)) return tac_depth_between(a, b);
    tac_core core_a = placed_core(a), core_b = placed_core(b);
    tac_dvec3 normal = dvec3_unit(dvec3_widen(buried->normal));
    return depth_along(a, b, normal, tac_cores_separation(&core_a, &core_b, normal));
}

tac_gap tac_gap_or_depth_between(tac_placed a, tac_placed b) {
    tac_gap gap = tac_gap_between(a, b, vec3_splat(0));
    return gap.buried ? tac_depth_between(a, b) : gap;
}
