/* A triangle mesh: the arrays as they were given, a tree over the triangles that have an area, and for each
 * triangle its normal and its neighbours. */
#pragma once

#include "physics/shapes/bvh.h"

typedef struct tac_mesh_face {
    tac_vec3 normal; /* zero for a triangle that is left out */
    /* The face across the edge from each corner to the next. Where there is none it is the blank one that
     * follows the last triangle's. */
    uint32_t across[3];
} tac_mesh_face;

typedef struct tac_mesh {
    tac_geometry geometry;
    tac_bvh tree;
    tac_mesh_face faces[]; /* followed by the view's vertices and indices */
} tac_mesh;

/* Corners, and the edges that start at them, are numbered three to a triangle. */
static inline tac_vec3 mesh_corner(const tac_mesh *mesh, uint32_t corner) {
    return mesh->geometry.view.vertices[mesh->geometry.view.indices[corner]];
}

/* Fills in `across` for faces that have their normals. Returns false if it is out of memory. */
bool tac_mesh_find_neighbours(tac_mesh *mesh);

/* As tac_geometry_search and tac_geometry_cast_ray. */
void tac_mesh_search(const tac_geometry *geometry, const tac_region *region, tac_piece_visitor *visit,
                     void *context);
bool tac_mesh_cast_ray(const tac_geometry *geometry, const tac_local_ray *ray, tac_ray_hit *hit,
                       uint32_t *feature);
