#include "physics/shapes/triangles.h"

#include <tactus/limits.h>

#include "support/memory.h"

void *tac_triangles_allocate(const tac_allocator *allocator, size_t size, tac_shape_type type,
                             void (*destroy)(tac_geometry *geometry)) {
    tac_allocator kept = allocator ? *allocator : (tac_allocator){0};
    tac_geometry *geometry = tac_allocate(&kept, size);
    if (!geometry) return NULL;
    geometry->type = type;
    atomic_init(&geometry->holders, 1);
    geometry->allocator = kept;
    geometry->destroy = destroy;
    geometry->thickness = TAC_MAX_SIZE;
    geometry->principal_axes.w = 1;
    return geometry;
}

void tac_triangles_set_bounds(tac_geometry *geometry, tac_box bounds, double reach_squared) {
    tac_vec3 centre = vec3_midpoint(bounds.min, bounds.max);
    tac_vec3 half = vec3_max(vec3_sub(bounds.max, centre), vec3_sub(centre, bounds.min));
    geometry->centre = centre;
    geometry->half = vec3(round_up(half.x), round_up(half.y), round_up(half.z));
    geometry->reach = round_up(sqrt(reach_squared));
}
