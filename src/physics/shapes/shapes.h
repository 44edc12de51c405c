/* A geometry, as the rest of physics sees it: convex pieces that can be searched for by place.
 * A hull is a compound of one piece. Everything here is in the geometry's own axes, and only reads. */
#pragma once

#include <stdatomic.h>
#include <tactus/geometry.h>

#include "physics/geometry/mass.h"
#include "physics/geometry/ray.h"

/* Each type's own struct starts with this one. */
struct tac_geometry {
    tac_shape_type type;
    atomic_uint holders;
    tac_allocator allocator;
    void (*destroy)(tac_geometry *geometry);
    tac_geometry_view view;

    tac_vec3 centre, half; /* of its bounds */
    float reach;           /* of its farthest point, from the origin */
    float thickness;       /* the least half width of any piece; for triangles, TAC_MAX_SIZE */

    /* Hulls and compounds only. */
    tac_vec3 centre_of_mass;
    tac_quat principal_axes; /* takes the axes of `unit_mass.inertia` to the geometry's */
    tac_mass unit_mass;      /* at a density of 1, about the centre of mass */
};

static inline bool geometry_is_triangles(const tac_geometry *geometry) {
    return geometry->type == TAC_SHAPE_MESH || geometry->type == TAC_SHAPE_HEIGHTFIELD;
}

/* A piece is centred on its own origin, which is inside it. It may point into itself, so it is not copied. */
typedef struct tac_piece {
    tac_convex convex;
    tac_vec3 position;
    tac_quat rotation;     /* the identity for a triangle */
    uint32_t feature;      /* the number of the child or triangle; TAC_NO_FEATURE for a hull */
    tac_triangle triangle; /* what `convex` points at, if it is one */
} tac_piece;

/* A box that moves from `centre` by `shift`, which may be zero. */
typedef struct tac_region {
    tac_vec3 centre, half, shift;
} tac_region;

/* Returns how much of the region's shift is still of interest, from 1 down to 0, or a negative number to end
 * the search. */
typedef float tac_piece_visitor(void *context, const tac_piece *piece);

/* Visits, once each, every piece whose bounds meet the region, and perhaps a few more. The order depends on
 * the geometry and the region alone; pieces early along the shift tend to come first. */
void tac_geometry_search(const tac_geometry *geometry, const tac_region *region, tac_piece_visitor *visit,
                         void *context);

/* The nearest hit within the ray's length, and of equal ones the lowest feature. Triangles are hit from the
 * front only, and no ray slips between two that share an edge. */
bool tac_geometry_cast_ray(const tac_geometry *geometry, const tac_local_ray *ray, tac_ray_hit *hit,
                           uint32_t *feature);

/* Where a piece stands when its geometry stands in `frame`. */
static inline tac_frame piece_frame(const tac_piece *piece, const tac_frame *frame) {
    tac_frame placed = {frame_to_outer(frame, piece->position), frame->axes};
    if (piece->convex.kind == TAC_CONVEX_TRIANGLE) return placed;
    tac_axes own = axes_from_quat(piece->rotation);
    placed.axes = (tac_axes){axes_to_outer(&frame->axes, own.x), axes_to_outer(&frame->axes, own.y),
                             axes_to_outer(&frame->axes, own.z)};
    return placed;
}
