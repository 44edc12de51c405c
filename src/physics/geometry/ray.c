/* A ray against one convex piece, in closed form. No formula subtracts the squares of two long distances, so
 * a small piece is hit as precisely from far away as from near by. */
#include "physics/geometry/ray.h"

#include <assert.h>

#include "physics/geometry/hull.h"

static inline tac_dvec3 ray_point(const tac_local_ray *ray, double distance) {
    return dvec3_add_scaled(ray->origin, ray->direction, distance);
}

static inline bool hit_from_inside(const tac_local_ray *ray, tac_ray_hit *hit) {
    *hit = (tac_ray_hit){0, dvec3_narrow(dvec3_negate(ray->direction))};
    return true;
}

/* `outward` need not be a unit vector. The ray starts outside, so only rounding makes the distance negative.
 */
static inline bool hit_at(const tac_local_ray *ray, double distance, tac_dvec3 outward, tac_ray_hit *hit) {
    if (distance > ray->length) return false;
    if (dvec3_length_squared(outward) == 0) outward = dvec3_negate(ray->direction);
    *hit = (tac_ray_hit){distance > 0 ? distance : 0, dvec3_narrow(dvec3_unit(outward))};
    return true;
}

/* The ball is at `height` on the y axis, and the ray starts outside it. */
static inline bool enter_ball(const tac_local_ray *ray, double height, double radius, tac_ray_hit *hit) {
    tac_dvec3 start = {ray->origin.x, ray->origin.y - height, ray->origin.z};
    double closing = -dvec3_dot(start, ray->direction), pace = dvec3_length_squared(ray->direction);
    double room = radius * radius * pace - dvec3_length_squared(dvec3_cross(start, ray->direction));
    if (room < 0 || closing <= 0) return false;
    double distance = (closing - sqrt(room)) / pace;
    return hit_at(ray, distance, dvec3_add_scaled(start, ray->direction, distance), hit);
}

/* Where the ray enters the endless cylinder tells whether it meets the side, or which cap. */
static bool cast_at_round(const tac_convex *convex, const tac_local_ray *ray, tac_ray_hit *hit) {
    double half = (double)convex->half.y, radius = (double)convex->radius;
    tac_dvec3 start = ray->origin, way = ray->direction;
    tac_dvec3 from_core = {start.x, start.y - double_clamp(start.y, -half, half), start.z};
    if (dvec3_length_squared(from_core) <= radius * radius) return hit_from_inside(ray, hit);
    if (half == 0) return enter_ball(ray, 0, radius, hit);

    double pace = way.x * way.x + way.z * way.z, miss = start.x * way.z - start.z * way.x;
    if (pace == 0) return enter_ball(ray, way.y > 0 ? -half : half, radius, hit);
    double room = radius * radius * pace - miss * miss, closing = -(start.x * way.x + start.z * way.z);
    if (room < 0 || dvec3_dot(from_core, way) >= 0) return false;

    double distance = (closing - sqrt(room)) / pace;
    tac_dvec3 entry = ray_point(ray, distance > 0 ? distance : 0);
    if (fabs(entry.y) > half) return enter_ball(ray, entry.y > 0 ? half : -half, radius, hit);
    return hit_at(ray, distance, (tac_dvec3){entry.x, 0, entry.z}, hit);
}

/* The part of a ray that is behind every plane so far. */
typedef struct stretch {
    double enter, leave;
    tac_dvec3 outward; /* of the plane where it enters; zero while that is the ray's start */
} stretch;

/* Keeps the points p with outward·p ≤ offset. False if none is left. */
static inline bool clip_to_plane(stretch *inside, const tac_local_ray *ray, tac_dvec3 outward,
                                 double offset) {
    double height = dvec3_dot(outward, ray->origin) - offset, rate = dvec3_dot(outward, ray->direction);
    bool enters_above = height + inside->enter * rate > 0, leaves_above = height + inside->leave * rate > 0;
    if (enters_above) {
        if (leaves_above || rate >= 0) return false;
        inside->enter = -height / rate;
        inside->outward = outward;
    } else if (leaves_above) {
        inside->leave = -height / rate;
    }
    return true;
}

/* Keeps the points whose coordinate along `axis` is within ±half, given the ray's `start` and `rate` on it.
 */
static inline bool clip_to_slab(stretch *inside, tac_dvec3 axis, double start, double rate, double half) {
    if (rate == 0) return fabs(start) <= half;
    double side = copysign(1, rate);
    double enter = (-side * half - start) / rate, leave = (side * half - start) / rate;
    if (enter > inside->enter) {
        inside->enter = enter;
        inside->outward = dvec3_add_scaled((tac_dvec3){0, 0, 0}, axis, -side); /* the sum makes −0 into +0 */
    }
    inside->leave = leave < inside->leave ? leave : inside->leave;
    return inside->enter <= inside->leave;
}

static inline bool clip_to_cuboid(stretch *inside, const tac_local_ray *ray, tac_dvec3 half) {
    return clip_to_slab(inside, (tac_dvec3){1, 0, 0}, ray->origin.x, ray->direction.x, half.x) &&
           clip_to_slab(inside, (tac_dvec3){0, 1, 0}, ray->origin.y, ray->direction.y, half.y) &&
           clip_to_slab(inside, (tac_dvec3){0, 0, 1}, ray->origin.z, ray->direction.z, half.z);
}

/* In half extents, a tetrahedron's faces look along these, and an octahedron's along and against them. */
static bool clip_to_shell(stretch *inside, const tac_local_ray *ray, tac_dvec3 half, bool is_octahedron) {
    static const tac_dvec3 diagonals[4] = {{-1, -1, -1}, {-1, 1, 1}, {1, -1, 1}, {1, 1, -1}};
    tac_dvec3 scale = {1 / half.x, 1 / half.y, 1 / half.z};
    for (int i = 0; i < 4; i++) {
        tac_dvec3 slope = {diagonals[i].x * scale.x, diagonals[i].y * scale.y, diagonals[i].z * scale.z};
        if (!clip_to_plane(inside, ray, slope, 1)) return false;
        if (is_octahedron && !clip_to_plane(inside, ray, dvec3_negate(slope), 1)) return false;
    }
    return true;
}

static bool clip_to_hull(stretch *inside, const tac_local_ray *ray, const tac_hull *hull) {
    for (int face = 0; face < hull->topology.face_count; face++) {
        if (!clip_to_plane(inside, ray, hull->normals[face], hull->offsets[face])) return false;
    }
    return true;
}

static inline bool clip_to_polytope(stretch *inside, const tac_local_ray *ray, const tac_convex *convex) {
    if (convex->kind == TAC_CONVEX_CUBOID) return clip_to_cuboid(inside, ray, dvec3_widen(convex->half));
    if (convex->kind == TAC_CONVEX_HULL) return clip_to_hull(inside, ray, convex->hull);
    return clip_to_shell(inside, ray, dvec3_widen(convex->half), convex->kind == TAC_CONVEX_OCTAHEDRON);
}

bool tac_convex_cast_ray(const tac_convex *convex, const tac_local_ray *ray, tac_ray_hit *hit) {
    assert(convex->kind != TAC_CONVEX_TRIANGLE);
    if (convex_is_round(convex)) return cast_at_round(convex, ray, hit);
    stretch inside = {.leave = ray->length};
    if (!clip_to_polytope(&inside, ray, convex)) return false;
    return inside.enter == 0 ? hit_from_inside(ray, hit) : hit_at(ray, inside.enter, inside.outward, hit);
}
