/* A region or a ray against four boxes at once. It works in floats and errs only towards meeting a box. */
#pragma once

#include <string.h>

#include "physics/geometry/bounds.h"
#include "physics/math/four.h"
#include "physics/shapes/shapes.h"

enum { TAC_BVH_WIDTH = 4 };

/* By side, least first, and then by axis. */
typedef struct tac_four_boxes {
    tac_four sides[2][3];
} tac_four_boxes;

/* Time runs from 0 to 1 for a region, and in metres from `skipped` for a ray. Arrays are by axis. */
typedef struct tac_box_sweep {
    tac_four leading[3], trailing[3]; /* where the moving box's two faces start */
    tac_four pace[3];                 /* time per metre, with the sign of the motion */
    uint32_t backwards[3];            /* 1 if it moves towards the lesser side */
    double skipped;
} tac_box_sweep;

/* Metres added around what moves. It covers the rounding of a ray that starts TAC_MAX_CAST_DISTANCE away. */
#define TAC_SWEEP_MARGIN 1e-6F

/* The share by which a place or a time may be off, after the few roundings that lead to it. */
#define TAC_SWEEP_ROUNDING (4 * FLT_EPSILON)

/* Slower motion is taken as this, which never crosses the margin and keeps 0 × ∞ out of the sums. */
#define TAC_SWEEP_LEAST_SPEED 1e-20F

static inline void box_sweep_set_axis(tac_box_sweep *sweep, int axis, float centre, float half, float speed) {
    float wide = half + (fabsf(centre) + half) * TAC_SWEEP_ROUNDING + TAC_SWEEP_MARGIN;
    float ahead = copysignf(wide, speed);
    sweep->leading[axis] = four_splat(centre + ahead);
    sweep->trailing[axis] = four_splat(centre - ahead);
    sweep->pace[axis] = four_splat(copysignf(1 / float_max(fabsf(speed), TAC_SWEEP_LEAST_SPEED), speed));
    sweep->backwards[axis] = signbit(speed) != 0;
}

static inline void box_sweep_of_region(tac_box_sweep *sweep, const tac_region *region) {
    box_sweep_set_axis(sweep, 0, region->centre.x, region->half.x, region->shift.x);
    box_sweep_set_axis(sweep, 1, region->centre.y, region->half.y, region->shift.y);
    box_sweep_set_axis(sweep, 2, region->centre.z, region->half.z, region->shift.z);
    sweep->skipped = 0;
}

/* Skips, in doubles, the part of the ray that comes before everything within `bounds`, so that the floats are
 * as good from afar as from nearby. */
static inline void box_sweep_of_ray(tac_box_sweep *sweep, const tac_local_ray *ray, tac_box bounds) {
    tac_dvec3 way = ray->direction;
    tac_vec3 first_corner = {way.x < 0 ? bounds.max.x : bounds.min.x, way.y < 0 ? bounds.max.y : bounds.min.y,
                             way.z < 0 ? bounds.max.z : bounds.min.z};
    double before = dvec3_dot(dvec3_sub(dvec3_widen(first_corner), ray->origin), way);
    /* A direction that came from floats is not quite of unit length. */
    double skipped = before * (1 - (double)TAC_SWEEP_ROUNDING) - (double)TAC_SWEEP_MARGIN;
    if (skipped < 0) skipped = 0;
    tac_region rest = {.centre = dvec3_narrow(dvec3_add_scaled(ray->origin, way, skipped)),
                       .shift = dvec3_narrow(way)};
    box_sweep_of_region(sweep, &rest);
    sweep->skipped = skipped;
}

/* The time for a share of a region's shift, or for a distance along a ray. */
static inline float box_sweep_end(const tac_box_sweep *sweep, double limit) {
    return (float)(limit - sweep->skipped) * (1 + TAC_SWEEP_ROUNDING);
}

static inline tac_four box_sweep_enters(const tac_box_sweep *sweep, const tac_four_boxes *boxes, int axis) {
    return (boxes->sides[sweep->backwards[axis]][axis] - sweep->leading[axis]) * sweep->pace[axis];
}

static inline tac_four box_sweep_leaves(const tac_box_sweep *sweep, const tac_four_boxes *boxes, int axis) {
    return (boxes->sides[1 - sweep->backwards[axis]][axis] - sweep->trailing[axis]) * sweep->pace[axis];
}

/* Gives a bit for each box that is met by the time `end`, and the times at which they are. */
static inline uint32_t box_sweep_meets(const tac_box_sweep *sweep, const tac_four_boxes *boxes, float end,
                                       float entries[TAC_BVH_WIDTH]) {
    tac_four entry = four_max(four_max(box_sweep_enters(sweep, boxes, 0), box_sweep_enters(sweep, boxes, 1)),
                              four_max(box_sweep_enters(sweep, boxes, 2), four_splat(0)));
    tac_four exits = four_min(four_min(box_sweep_leaves(sweep, boxes, 0), box_sweep_leaves(sweep, boxes, 1)),
                              box_sweep_leaves(sweep, boxes, 2));
    memcpy(entries, &entry, sizeof entry);
    return four_at_most(entry, four_min(four_splat(end), exits * (1 + TAC_SWEEP_ROUNDING)));
}
