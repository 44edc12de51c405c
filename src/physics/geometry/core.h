/* The core of a placed piece, in the outer frame and in double precision: what is left without the radius. */
#pragma once

#include "physics/geometry/gap.h"
#include "physics/geometry/precise.h"

/* A share of the pieces' size. Cores nearer than this count as touching: the way from one to the other would
 * be mostly rounding. */
#define TAC_CORES_TOUCH 1e-11

/* The points centre + t·arm, for t from −1 to 1. The arm may be zero. */
typedef struct tac_segment {
    tac_dvec3 centre, arm;
} tac_segment;

/* A point on each of two things. */
typedef struct tac_nearest {
    tac_dvec3 on_a, on_b;
} tac_nearest;

typedef struct tac_core {
    tac_convex_kind kind;
    tac_dvec3 centre;
    /* The piece's axes, each times its half extent. A hull's are not scaled. For a triangle these are its
     * corners, from the centre. */
    tac_dvec3 x, y, z;
    const tac_hull *hull;
} tac_core;

static inline bool convex_is_round(const tac_convex *convex) {
    return convex->kind <= TAC_CONVEX_CAPSULE;
}

/* True of a ball, and of a capsule with no straight part. */
static inline bool convex_is_ball(const tac_convex *convex) {
    return convex_is_round(convex) && convex->half.y == 0;
}

/* Out of the front, and never zero. The stored normal is too coarse for a huge triangle, and serves only one
 * that rounding has made a line. */
static inline tac_dvec3 triangle_area(const tac_triangle *triangle) {
    tac_dvec3 middle = dvec3_widen(triangle->corners[1]);
    tac_dvec3 area = dvec3_cross(dvec3_sub(middle, dvec3_widen(triangle->corners[0])),
                                 dvec3_sub(dvec3_widen(triangle->corners[2]), middle));
    return dvec3_length_squared(area) > 0 ? area : dvec3_widen(triangle->normal);
}

static inline tac_core placed_core(tac_placed piece) {
    const tac_convex *convex = piece.convex;
    const tac_axes *axes = &piece.frame->axes;
    tac_core core = {.kind = convex->kind, .centre = dvec3_widen(piece.frame->origin)};
    if (convex->kind == TAC_CONVEX_TRIANGLE) {
        core.x = dvec3_to_outer(axes, dvec3_widen(convex->triangle->corners[0]));
        core.y = dvec3_to_outer(axes, dvec3_widen(convex->triangle->corners[1]));
        core.z = dvec3_to_outer(axes, dvec3_widen(convex->triangle->corners[2]));
        return core;
    }
    tac_dvec3 scale = dvec3_widen(convex->half);
    if (convex->kind == TAC_CONVEX_HULL) {
        core.hull = convex->hull;
        scale = (tac_dvec3){1, 1, 1};
    }
    core.x = dvec3_scale(dvec3_widen(axes->x), scale.x);
    core.y = dvec3_scale(dvec3_widen(axes->y), scale.y);
    core.z = dvec3_scale(dvec3_widen(axes->z), scale.z);
    return core;
}

/* The point with these coordinates, in half extents. */
static inline tac_dvec3 core_point(const tac_core *core, double x, double y, double z) {
    return dvec3_add(dvec3_add_scaled(core->centre, core->x, x),
                     dvec3_add_scaled(dvec3_scale(core->y, y), core->z, z));
}

/* The core of a ball or a capsule. */
static inline tac_segment placed_segment(tac_placed piece) {
    return (tac_segment){dvec3_widen(piece.frame->origin),
                         dvec3_scale(dvec3_widen(piece.frame->axes.y), (double)piece.convex->half.y)};
}

static inline tac_segment segment_between(tac_dvec3 from, tac_dvec3 to) {
    return (tac_segment){dvec3_scale(dvec3_add(from, to), 0.5), dvec3_scale(dvec3_sub(to, from), 0.5)};
}

static inline tac_dvec3 segment_point(const tac_segment *segment, double t) {
    return dvec3_add_scaled(segment->centre, segment->arm, t);
}

static inline tac_dvec3 segment_nearest_to(const tac_segment *segment, tac_dvec3 point) {
    double along = dvec3_dot(dvec3_sub(point, segment->centre), segment->arm);
    double end = dvec3_length_squared(segment->arm);
    if (end == 0) return segment->centre;
    double scale = 1 / end; /* unlike along / end, it need not wait for the point */
    return segment_point(segment, double_clamp(along * scale, -1, 1));
}

static inline tac_nearest segments_nearest(const tac_segment *a, const tac_segment *b) {
    tac_dvec3 across = dvec3_cross(a->arm, b->arm);
    double skew = dvec3_length_squared(across);
    tac_dvec3 start = a->centre;
    if (skew > 0) {
        double along = dvec3_dot(dvec3_cross(dvec3_sub(b->centre, a->centre), b->arm), across);
        start = segment_point(a, double_clamp(along / skew, -1, 1));
    }
    tac_dvec3 on_b = segment_nearest_to(b, start);
    return (tac_nearest){segment_nearest_to(a, on_b), on_b};
}

/* The gap between two pieces, from that between their cores. */
static inline tac_gap gap_around_cores(tac_placed a, tac_placed b, tac_nearest cores, tac_dvec3 normal,
                                       double distance) {
    double radius_a = (double)a.convex->radius, radius_b = (double)b.convex->radius;
    return (tac_gap){.distance = (float)(distance - radius_a - radius_b),
                     .normal = dvec3_narrow(normal),
                     .point_a = dvec3_narrow(dvec3_add_scaled(cores.on_a, normal, radius_a)),
                     .point_b = dvec3_narrow(dvec3_add_scaled(cores.on_b, normal, -radius_b))};
}

static inline tac_gap gap_buried(tac_placed a, tac_placed b) {
    return (tac_gap){.distance = -(a.convex->radius + b.convex->radius), .buried = true};
}
