/* What every geometry does: beginning, counting its holders, and handing searches and rays to its type. */
#include <tactus/limits.h>

#include "physics/shapes/allocate.h"
#include "physics/shapes/compound.h"
#include "physics/shapes/heightfield.h"
#include "physics/shapes/mesh.h"
#include "support/memory.h"

void *tac_geometry_allocate(const tac_allocator *allocator, size_t size, tac_shape_type type,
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

/* The count of holders is the one thing about a geometry that changes. */
static tac_geometry *counted(const tac_geometry *geometry) {
    return (tac_geometry *)geometry;
}

void tac_geometry_retain(const tac_geometry *geometry) {
    if (geometry) atomic_fetch_add_explicit(&counted(geometry)->holders, 1, memory_order_relaxed);
}

void tac_geometry_release(const tac_geometry *geometry) {
    if (geometry && atomic_fetch_sub_explicit(&counted(geometry)->holders, 1, memory_order_acq_rel) == 1) {
        geometry->destroy(counted(geometry));
    }
}

/* NULL gives a shape that is refused where it is used, rather than one that passes for the default ball. */
tac_shape tac_shape_of(const tac_geometry *geometry) {
    return (tac_shape){.type = geometry ? geometry->type : TAC_SHAPE_HULL, .geometry = geometry};
}

const tac_geometry_view *tac_geometry_read(const tac_geometry *geometry) {
    return geometry ? &geometry->view : NULL;
}

void tac_geometry_search(const tac_geometry *geometry, const tac_region *region, tac_piece_visitor *visit,
                         void *context) {
    switch (geometry->type) {
    case TAC_SHAPE_MESH: tac_mesh_search(geometry, region, visit, context); break;
    case TAC_SHAPE_HEIGHTFIELD: tac_heightfield_search(geometry, region, visit, context); break;
    default: tac_compound_search(geometry, region, visit, context); break;
    }
}

bool tac_geometry_cast_ray(const tac_geometry *geometry, const tac_local_ray *ray, tac_ray_hit *hit,
                           uint32_t *feature) {
    switch (geometry->type) {
    case TAC_SHAPE_MESH: return tac_mesh_cast_ray(geometry, ray, hit, feature);
    case TAC_SHAPE_HEIGHTFIELD: return tac_heightfield_cast_ray(geometry, ray, hit, feature);
    default: return tac_compound_cast_ray(geometry, ray, hit, feature);
    }
}
