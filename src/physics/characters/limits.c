/* Limits are taken one by one. If the best answer so far breaks the next, the new best lies on its plane; and
 * if the best on that plane breaks an earlier one, it lies on the line that they share. */
#include "physics/characters/limits.h"

#include "physics/geometry/precise.h"

/* By how much a limit may be broken, for the rounding of its normal. */
static const double TOLERANCE = 1e-7;

/* The squared sine under which two planes count as parallel. */
static const double PARALLEL = 1e-12;

/* How far a point is on the wrong side of a limit, or 0. */
static double shortfall(const tac_limit *limit, tac_dvec3 point) {
    double missing = (double)limit->least - dvec3_dot(dvec3_widen(limit->normal), point);
    return limit->dropped || missing <= TOLERANCE ? 0 : missing;
}

/* Moves a point along a line until it meets the first `count` limits. */
static bool solve_on_line(const tac_limit *limits, uint32_t count, tac_dvec3 direction, tac_dvec3 *point) {
    double way = 0;
    for (uint32_t i = 0; i < count; i++) {
        double missing = shortfall(&limits[i], *point);
        if (missing == 0) continue;
        double rate = dvec3_dot(dvec3_widen(limits[i].normal), direction);
        if (rate * rate < PARALLEL || rate * way < 0) return false;
        way = rate;
        *point = dvec3_add_scaled(*point, direction, missing / rate);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (shortfall(&limits[i], *point) > 0) return false;
    }
    return true;
}

/* The best point on the plane of limit `last` that meets all those before it. */
static bool solve_on_plane(const tac_limit *limits, uint32_t last, tac_dvec3 wanted, tac_dvec3 *point) {
    tac_dvec3 normal = dvec3_widen(limits[last].normal);
    double squared = dvec3_length_squared(normal);
    tac_dvec3 free =
        dvec3_add_scaled(wanted, normal, ((double)limits[last].least - dvec3_dot(normal, wanted)) / squared);
    *point = free;
    for (uint32_t i = 0; i < last; i++) {
        if (shortfall(&limits[i], *point) == 0) continue;
        tac_dvec3 other = dvec3_widen(limits[i].normal), line = dvec3_cross(normal, other);
        if (dvec3_length_squared(line) < PARALLEL) return false;
        tac_dvec3 towards = dvec3_cross(line, normal);
        double missing = (double)limits[i].least - dvec3_dot(other, free);
        *point = dvec3_add_scaled(free, towards, missing / dvec3_dot(other, towards));
        if (!solve_on_line(limits, i, dvec3_unit(line), point)) return false;
    }
    return true;
}

tac_vec3 tac_limits_solve(tac_limit *limits, uint32_t count, tac_vec3 wanted, float farthest) {
    tac_dvec3 goal = dvec3_widen(wanted), best = goal;
    for (uint32_t i = 0; i < count; i++) {
        if (shortfall(&limits[i], best) == 0) continue;
        tac_dvec3 point;
        limits[i].dropped = !solve_on_plane(limits, i, goal, &point) ||
                            dvec3_length(dvec3_sub(point, goal)) > (double)farthest;
        if (!limits[i].dropped) best = point;
    }
    return dvec3_narrow(best);
}
