/* A ray against one triangle after another, keeping the nearest hit.
 *
 * Corners are projected along the ray, in doubles, so that the ray becomes the origin of a plane. A corner
 * comes out the same for every triangle that has it, and two triangles find exactly opposite areas for the
 * edge that they share, so no rounding opens a crack between them. */
#pragma once

#include "physics/geometry/ray.h"
#include "support/inline.h"
#include "support/memory.h"

/* Metres by which a ray may miss a triangle and still hit. It closes the seam where a corner lies on
 * another's edge, and the gap of a triangle that is left out for being no wider. It is well below
 * TAC_SWEEP_MARGIN. */
#define TAC_HAIRLINE 2.5e-7

/* Metres within which two distances along a ray are equal: several roundings at TAC_MAX_CAST_DISTANCE. */
#define TAC_SAME_DISTANCE 1e-7

typedef struct tac_triangle_ray {
    tac_dvec3 origin;
    tac_dvec3 right, up, forward; /* seen along `forward`, a front is anticlockwise from `right` to `up` */
    double distance;              /* of the nearest hit so far, or else the ray's length */
    uint32_t feature;             /* of that hit, or TAC_NONE */
} tac_triangle_ray;

typedef struct tac_seen_corner {
    double x, y, depth;
} tac_seen_corner;

static inline tac_triangle_ray triangle_ray_of(const tac_local_ray *ray) {
    tac_dvec3 way = ray->direction;
    tac_dvec3 right =
        fabs(way.x) > fabs(way.z) ? (tac_dvec3){-way.y, way.x, 0} : (tac_dvec3){0, -way.z, way.y};
    tac_dvec3 forward = dvec3_scale(way, 1 / dvec3_length_squared(way));
    return (tac_triangle_ray){ray->origin, right, dvec3_cross(right, way), forward, ray->length, TAC_NONE};
}

static inline tac_seen_corner triangle_ray_see(const tac_triangle_ray *ray, tac_dvec3 corner) {
    tac_dvec3 offset = dvec3_sub(corner, ray->origin);
    return (tac_seen_corner){dvec3_dot(offset, ray->right), dvec3_dot(offset, ray->up),
                             dvec3_dot(offset, ray->forward)};
}

/* Twice the area between the ray and an edge: the weight of the third corner. Negative outside the edge. */
static inline double seen_area(tac_seen_corner from, tac_seen_corner to) {
    return from.x * to.y - from.y * to.x;
}

/* Twice the area of a hairline along an edge. */
static inline double seen_slack(tac_seen_corner from, tac_seen_corner to) {
    return (fabs(to.x - from.x) + fabs(to.y - from.y)) * TAC_HAIRLINE;
}

/* The nearest value to `value` that is among or between the three. */
static inline double held_between(double value, double a, double b, double c) {
    double low = a < b ? a : b, high = a > b ? a : b;
    return double_clamp(value, low < c ? low : c, high > c ? high : c);
}

static inline void triangle_ray_offer(tac_triangle_ray *ray, double distance, uint32_t feature) {
    double lead = ray->distance - distance;
    if (distance < -TAC_SAME_DISTANCE || lead < -TAC_SAME_DISTANCE) return;
    if (lead <= TAC_SAME_DISTANCE && feature > ray->feature) return;
    ray->distance = double_clamp(distance, 0, ray->distance);
    ray->feature = feature;
}

TAC_ALWAYS_INLINE void triangle_ray_try(tac_triangle_ray *ray, tac_seen_corner a, tac_seen_corner b,
                                        tac_seen_corner c, uint32_t feature) {
    double weight_a = seen_area(b, c), weight_b = seen_area(c, a), weight_c = seen_area(a, b);
    double slack_a = seen_slack(b, c), slack_b = seen_slack(c, a), slack_c = seen_slack(a, b);
    /* One branch, because none of the three can be predicted. */
    if ((weight_a < -slack_a) + (weight_b < -slack_b) + (weight_c < -slack_c) > 0) return;

    /* Seen from behind, or so nearly edge on that its neighbours' hairlines cover it many times over. */
    double total = weight_a + weight_b + weight_c;
    if (total <= (slack_a + slack_b + slack_c) / 64) return;

    /* The hairlines of two edges cross far beyond a sharp corner. */
    if (fabs(held_between(0, a.x, b.x, c.x)) > TAC_HAIRLINE) return;
    if (fabs(held_between(0, a.y, b.y, c.y)) > TAC_HAIRLINE) return;

    double depth = a.depth + (weight_b * (b.depth - a.depth) + weight_c * (c.depth - a.depth)) / total;
    triangle_ray_offer(ray, held_between(depth, a.depth, b.depth, c.depth), feature);
}
