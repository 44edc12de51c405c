/* Looking at a mesh or a heightfield through its searches and rays. */
#pragma once

#include <tactus/limits.h>

#include "physics/shapes/shapes.h"
#include "support/test.h"

typedef struct wanted_piece {
    uint32_t feature;
    int visits;
    tac_triangle triangle; /* with its corners in the geometry's axes */
} wanted_piece;

static inline float keep_wanted_piece(void *context, const tac_piece *found) {
    wanted_piece *wanted = context;
    if (found->feature != wanted->feature) return 1;
    wanted->visits++;
    wanted->triangle = *found->convex.triangle;
    for (int i = 0; i < 3; i++) {
        wanted->triangle.corners[i] = vec3_add(found->position, found->convex.triangle->corners[i]);
    }
    return 1;
}

static inline wanted_piece look_for(const tac_geometry *geometry, uint32_t feature) {
    wanted_piece wanted = {.feature = feature};
    tac_region everything = {.centre = geometry->centre, .half = geometry->half};
    tac_geometry_search(geometry, &everything, keep_wanted_piece, &wanted);
    return wanted;
}

static inline tac_triangle find_triangle(const tac_geometry *geometry, uint32_t feature) {
    wanted_piece wanted = look_for(geometry, feature);
    assert_int_equal(wanted.visits, 1);
    return wanted.triangle;
}

typedef struct shot {
    uint32_t feature; /* TAC_NO_FEATURE for a miss */
    tac_ray_hit hit;
} shot;

static inline shot shoot(const tac_geometry *geometry, tac_local_ray ray) {
    shot result = {0};
    if (!tac_geometry_cast_ray(geometry, &ray, &result.hit, &result.feature)) result.feature = TAC_NO_FEATURE;
    return result;
}

/* From a height of 100 m. */
static inline shot shoot_down(const tac_geometry *geometry, double x, double z) {
    return shoot(geometry, (tac_local_ray){{x, 100, z}, {0, -1, 0}, 1000});
}

/* A ray that comes to `target` after `distance`. */
static inline tac_local_ray ray_at(tac_dvec3 target, tac_dvec3 way, double distance) {
    tac_dvec3 direction = dvec3_unit(way);
    return (tac_local_ray){dvec3_add_scaled(target, direction, -distance), direction, TAC_MAX_CAST_DISTANCE};
}
