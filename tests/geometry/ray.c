/* Rays against one convex piece (Q1). */
#include "geometry/support/pieces.h"

static tac_local_ray ray_along(tac_vec3 origin, tac_vec3 direction, double length) {
    return (tac_local_ray){dvec3_widen(origin), dvec3_unit(dvec3_widen(direction)), length};
}

static tac_ray_hit hit_on(piece target, tac_local_ray ray) {
    tac_ray_hit hit;
    EXPECT(tac_convex_cast_ray(&target.convex, &ray, &hit));
    return hit;
}

static bool misses(piece target, tac_local_ray ray) {
    tac_ray_hit hit;
    return !tac_convex_cast_ray(&target.convex, &ray, &hit);
}

static piece random_target(random_source *source, int round) {
    pair_family family = (pair_family)random_below(source, PAIR_FAMILIES);
    piece target =
        random_piece(source, family, (tac_convex_kind)(round % (TAC_CONVEX_HULL + 1)), round % 5 == 0);
    target.frame.axes = axes_from_quat((tac_quat){0, 0, 0, 1});
    return target;
}

/* Through the target's box, or past it. One in three is along an axis or a diagonal, and on a grid. */
static tac_local_ray random_ray(random_source *source, const piece *target) {
    tac_vec3 size = vec3_add(vec3_abs(target->convex.half), vec3_splat(target->convex.radius));
    tac_vec3 aim = random_vec3(source, -1.2F, 1.2F), way = random_vec3(source, -1, 1);
    if (random_below(source, 3) == 0) {
        aim = vec3_scale(vec3(roundf(2 * aim.x), roundf(2 * aim.y), roundf(2 * aim.z)), 0.5F);
        way = vec3(roundf(way.x), roundf(way.y), roundf(way.z));
        if (vec3_is_zero(way)) way.y = 1;
    }
    tac_local_ray ray =
        ray_along(vec3_multiply(aim, size), way, (double)(random_between(source, 0, 6) * vec3_largest(size)));
    ray.origin = dvec3_add_scaled(ray.origin, ray.direction,
                                  (double)(random_between(source, -3, 1) * vec3_largest(size)));
    return ray;
}

static piece dot_at(tac_dvec3 point) {
    return moved(ball(0), (float)point.x, (float)point.y, (float)point.z);
}

/* The first `length` metres of a ray, as a capsule with no radius. */
static piece stretch_of(const tac_local_ray *ray, double length) {
    piece line = capsule((float)(length / 2), 0);
    line.frame.origin = dvec3_narrow(dvec3_add_scaled(ray->origin, ray->direction, length / 2));
    line.frame.axes.y = dvec3_narrow(ray->direction);
    return line;
}

/* Returns whether the ray hit from outside. */
static bool check_ray(const piece *target, const tac_local_ray *ray) {
    tac_ray_hit hit;
    bool found = tac_convex_cast_ray(&target->convex, ray, &hit);
    piece_pair clear = {*target, stretch_of(ray, found ? hit.distance : ray->length)};
    double within = rounding_of(&clear);
    if (found && hit.distance == 0) {
        EXPECT_BETWEEN(&clear, true_gap(&clear), -INFINITY, within);
        EXPECT_VEC3(hit.normal, -ray->direction.x, -ray->direction.y, -ray->direction.z, 1e-7);
        return false;
    }
    EXPECT_BETWEEN(&clear, true_gap(&clear), -within, INFINITY);
    if (!found) return false;

    piece_pair landing = {*target, dot_at(dvec3_add_scaled(ray->origin, ray->direction, hit.distance))};
    EXPECT_BETWEEN(&clear, hit.distance, 0, ray->length);
    EXPECT_BETWEEN(&clear, true_gap(&landing), -within, within);
    EXPECT_BETWEEN(&clear, separation_along(&landing, hit.normal), -within, within);
    EXPECT_BETWEEN(&clear, vec3_length(hit.normal), 1 - 1e-6, 1 + 1e-6);
    EXPECT_BETWEEN(&clear, dvec3_dot(dvec3_widen(hit.normal), ray->direction), -1.001, 1e-6);
    return true;
}

TEST(rays_stop_where_an_exhaustive_search_finds_the_surface) {
    random_source source = {1};
    int hits = 0;
    for (int round = 0; round < 6000; round++) {
        piece target = random_target(&source, round);
        tac_local_ray ray = random_ray(&source, &target);
        hits += check_ray(&target, &ray);
    }
    EXPECT(hits > 1000);
}

TEST(a_small_piece_is_hit_as_precisely_from_the_other_side_of_the_world) {
    random_source source = {2};
    for (int round = 0; round < 600; round++) {
        piece target =
            random_piece(&source, PAIRS_TINY, (tac_convex_kind)(round % (TAC_CONVEX_HULL + 1)), false);
        tac_local_ray near = ray_along(vec3_splat(0), random_vec3(&source, -1, 1), 1e8), far = near;
        near.origin = dvec3_scale(near.direction, -1);
        far.origin = dvec3_scale(near.direction, -4e7);
        EXPECT_NEAR(hit_on(target, far).distance - 4e7, hit_on(target, near).distance - 1, 2e-7);
    }
}

TEST(a_capsule_is_hit_on_its_side_or_on_a_cap) {
    piece post = capsule(1, 0.5F);
    tac_ray_hit side = hit_on(post, ray_along(vec3(-3, 0.9F, 0.3F), vec3(1, 0, 0), 10));
    EXPECT_NEAR(side.distance, 2.6, 1e-6);
    EXPECT_VEC3(side.normal, -0.8, 0, 0.6, 1e-6);

    tac_ray_hit cap = hit_on(post, ray_along(vec3(0.3F, -4, 0), vec3(0, 1, 0), 10));
    EXPECT_NEAR(cap.distance, 2.6, 1e-6);
    EXPECT_VEC3(cap.normal, 0.6, -0.8, 0, 1e-6);
    EXPECT(misses(post, ray_along(vec3(0.3F, -4, 0), vec3(0, -1, 0), 10)));
    EXPECT(misses(post, ray_along(vec3(0.6F, -4, 0), vec3(0, 1, 0), 10)));
}

TEST(a_hit_at_the_very_end_of_a_ray_counts) {
    for (int kind = 0; kind < TAC_CONVEX_TETRAHEDRON; kind++) {
        piece target = piece_of((tac_convex_kind)kind, vec3_splat(1));
        EXPECT_NEAR(hit_on(target, ray_along(vec3(3, 0, 0), vec3(-1, 0, 0), 2)).distance, 2, 0);
        EXPECT(misses(target, ray_along(vec3(3, 0, 0), vec3(-1, 0, 0), 1.999)));
        EXPECT_NEAR(hit_on(target, ray_along(vec3(0.5F, 0, 0), vec3(1, 0, 0), 0)).distance, 0, 0);
    }
}
