/* Gaps in closed form, from a ball or a capsule to a simple piece.
 *
 * Points are measured from the round piece, never brought back from the other's frame, where a huge floor
 * would have rounded them. */
#include "physics/geometry/round_gap.h"

#include "physics/geometry/core.h"

/* The squared sine under which two segments count as parallel. */
#define PARALLEL 1e-20

/* The way to part two segments that meet: square to both. */
static tac_dvec3 across_segments(const tac_segment *a, const tac_segment *b) {
    double length_a = dvec3_length_squared(a->arm), length_b = dvec3_length_squared(b->arm);
    tac_dvec3 across = dvec3_cross(a->arm, b->arm);
    if (dvec3_length_squared(across) > PARALLEL * length_a * length_b) return dvec3_unit(across);

    tac_dvec3 arm = length_a > length_b ? a->arm : b->arm;
    if (dvec3_length_squared(arm) == 0) return (tac_dvec3){0, 1, 0};
    bool leans_to_x = fabs(arm.x) > fabs(arm.z);
    return dvec3_unit(leans_to_x ? (tac_dvec3){-arm.y, arm.x, 0} : (tac_dvec3){0, -arm.z, arm.y});
}

tac_gap tac_gap_round_to_round(tac_placed a, tac_placed b) {
    tac_segment core_a = placed_segment(a), core_b = placed_segment(b);
    tac_nearest nearest = {core_a.centre, core_b.centre};
    if (a.convex->half.y != 0 || b.convex->half.y != 0) nearest = segments_nearest(&core_a, &core_b);

    tac_dvec3 offset = dvec3_sub(nearest.on_b, nearest.on_a);
    double distance = dvec3_length(offset);
    bool apart = distance > TAC_CORES_TOUCH * (convex_size(a.convex) + convex_size(b.convex));
    tac_dvec3 normal = apart ? dvec3_scale(offset, 1 / distance) : across_segments(&core_a, &core_b);
    return gap_around_cores(a, b, nearest, normal, distance);
}

/* The gap from a ball whose centre is `height` above a piece, along the unit vector `up` of that piece's
 * frame. */
static inline tac_gap gap_from_above(tac_vec3 centre, float radius, const tac_axes *axes, tac_vec3 up,
                                     float height) {
    tac_vec3 normal = vec3_negate(axes_to_outer(axes, up));
    return (tac_gap){.distance = height - radius,
                     .normal = normal,
                     .point_a = vec3_add_scaled(centre, normal, radius),
                     .point_b = vec3_add_scaled(centre, normal, height)};
}

static tac_vec3 vec3_signs(tac_vec3 v) {
    return vec3(float_sign(v.x), float_sign(v.y), float_sign(v.z));
}

tac_gap tac_gap_ball_to_cuboid(tac_placed ball, tac_placed cuboid) {
    tac_vec3 centre = frame_to_local(cuboid.frame, ball.frame->origin);
    tac_vec3 beyond = vec3_sub(vec3_abs(centre), cuboid.convex->half);
    float height = float_max(beyond.x, float_max(beyond.y, beyond.z));
    tac_vec3 up;
    if (height > 0) {
        tac_vec3 outside = vec3_max(beyond, vec3_splat(0));
        height = vec3_length(outside);
        up = vec3(outside.x / height, outside.y / height, outside.z / height);
    } else if (height == beyond.y) {
        up = vec3(0, 1, 0);
    } else {
        up = height == beyond.x ? vec3(1, 0, 0) : vec3(0, 0, 1);
    }
    return gap_from_above(ball.frame->origin, ball.convex->radius, &cuboid.frame->axes,
                          vec3_multiply(up, vec3_signs(centre)), height);
}

/* The way from the octahedron's face `slope`·p = 1 to a point above it with no negative coordinate. An axis
 * on which the point's foot is negative is dropped, which leaves an edge, and then a tip. */
static tac_dvec3 offset_from_octant(tac_dvec3 point, tac_dvec3 slope) {
    for (;;) {
        double rise = (dvec3_dot(slope, point) - 1) / dvec3_length_squared(slope);
        tac_dvec3 offset = dvec3_scale(slope, rise);
        if (offset.x > point.x) {
            slope.x = 0;
        } else if (offset.y > point.y) {
            slope.y = 0;
        } else if (offset.z > point.z) {
            slope.z = 0;
        } else {
            return (tac_dvec3){slope.x > 0 ? offset.x : point.x, slope.y > 0 ? offset.y : point.y,
                               slope.z > 0 ? offset.z : point.z};
        }
    }
}

tac_gap tac_gap_ball_to_octahedron(tac_placed ball, tac_placed octahedron) {
    tac_vec3 centre = frame_to_local(octahedron.frame, ball.frame->origin);
    tac_dvec3 folded = dvec3_widen(vec3_abs(centre)), half = dvec3_widen(octahedron.convex->half);
    tac_dvec3 slope = {1 / half.x, 1 / half.y, 1 / half.z};
    double excess = dvec3_dot(slope, folded) - 1;
    bool outside = excess > TAC_CORES_TOUCH;
    tac_dvec3 way = outside ? offset_from_octant(folded, slope) : slope;
    double length = dvec3_length(way);
    tac_vec3 up = vec3_multiply(dvec3_narrow(dvec3_scale(way, 1 / length)), vec3_signs(centre));
    return gap_from_above(ball.frame->origin, ball.convex->radius, &octahedron.frame->axes, up,
                          (float)(outside ? length : excess / length));
}

static inline tac_dvec3 offset_from_box(tac_dvec3 point, tac_dvec3 half) {
    return (tac_dvec3){point.x - double_clamp(point.x, -half.x, half.x),
                       point.y - double_clamp(point.y, -half.y, half.y),
                       point.z - double_clamp(point.z, -half.z, half.z)};
}

/* A place on a segment, and how fast its squared distance from a box grows there. */
typedef struct slope_sample {
    double t, slope;
} slope_sample;

static inline slope_sample sample_slope(const tac_segment *segment, tac_dvec3 half, double t) {
    return (slope_sample){t, dvec3_dot(offset_from_box(segment_point(segment, t), half), segment->arm)};
}

/* The slope never falls, and is straight but for kinks where the segment crosses the plane of a face. So
 * narrow its root down to between two kinks, and interpolate. */
static double place_nearest_to_box(const tac_segment *segment, tac_dvec3 half) {
    slope_sample low = sample_slope(segment, half, -1);
    if (low.slope >= 0) return -1;
    slope_sample high = sample_slope(segment, half, 1);
    if (high.slope <= 0) return 1;

    const double centre[3] = {segment->centre.x, segment->centre.y, segment->centre.z};
    const double arm[3] = {segment->arm.x, segment->arm.y, segment->arm.z};
    const double planes[6] = {-half.x, half.x, -half.y, half.y, -half.z, half.z};
    for (int face = 0; face < 6; face++) {
        double to_plane = planes[face] - centre[face / 2];
        if (fabs(to_plane) >= fabs(arm[face / 2])) continue;
        double t = to_plane / arm[face / 2];
        if (t <= low.t || t >= high.t) continue;
        slope_sample kink = sample_slope(segment, half, t);
        *(kink.slope < 0 ? &low : &high) = kink;
    }
    return low.t + (high.t - low.t) * low.slope / (low.slope - high.slope);
}

tac_gap tac_gap_capsule_to_cuboid(tac_placed capsule, tac_placed cuboid) {
    tac_vec3 arm = vec3_scale(capsule.frame->axes.y, capsule.convex->half.y);
    tac_segment local = {dvec3_widen(frame_to_local(cuboid.frame, capsule.frame->origin)),
                         dvec3_widen(axes_to_local(&cuboid.frame->axes, arm))};
    tac_dvec3 half = dvec3_widen(cuboid.convex->half);
    double t = place_nearest_to_box(&local, half);
    tac_dvec3 offset = offset_from_box(segment_point(&local, t), half);
    double height = dvec3_length(offset);
    if (height <= TAC_CORES_TOUCH * (convex_size(capsule.convex) + convex_size(cuboid.convex))) {
        return gap_buried(capsule, cuboid);
    }
    return gap_from_above(vec3_add_scaled(capsule.frame->origin, arm, (float)t), capsule.convex->radius,
                          &cuboid.frame->axes, dvec3_narrow(dvec3_scale(offset, 1 / height)), (float)height);
}
