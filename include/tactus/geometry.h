/** Geometry: the shapes that are too large to copy. Build one once and give it to any number of entities, in
 *  any number of worlds, with tac_shape_of. It never changes, and any thread may use it.
 *
 *  Coordinates are in metres along the entity's own axes, within ±TAC_MAX_SIZE of its position. Nothing that
 *  is passed in is kept. `allocator` is copied, and may be NULL for the C library's. Each `create` function
 *  makes you a holder, and after an error sets `*geometry` to NULL. limits.h has the counts that they
 *  take. */
#ifndef TACTUS_GEOMETRY_H
#define TACTUS_GEOMETRY_H

#include <tactus/shape.h>

/** The convex hull of some points. Of more than TAC_MAX_HULL_CORNERS corners it keeps those that matter most.
 *  @return TAC_ERR_ARGUMENT if it is thinner than TAC_MIN_SIZE in any direction. */
TAC_API tac_status tac_geometry_create_hull(const tac_allocator *allocator, const tac_vec3 *points,
                                            size_t count, tac_geometry **geometry);

/** A part of a compound. */
typedef struct tac_child {
    tac_shape shape;   /**< Required: a ball, capsule, cuboid or hull. */
    tac_vec3 position; /**< In the compound's axes. */
    tac_quat rotation; /**< Default: the identity. */
    uint32_t reserved;
} tac_child;

TAC_API void tac_child_init(tac_child *child, size_t child_size);

static inline tac_child tac_child_default(void) {
    tac_child child;
    tac_child_init(&child, sizeof child);
    return child;
}

/** Convex shapes fixed together. Its mass is the sum of theirs, overlaps included.
 *  @param child_size  sizeof(tac_child) */
TAC_API tac_status tac_geometry_create_compound(const tac_allocator *allocator, const tac_child *children,
                                                size_t child_size, size_t count, tac_geometry **geometry);

/** A triangle mesh, for static and kinematic bodies. It has no inside, and is solid from the front only.
 *  Triangles with no area are left out, and the others keep their numbers.
 *  @param indices  three vertices for each triangle, counter-clockwise seen from the front
 *  @return TAC_ERR_ARGUMENT for an index out of range, or if no triangle has an area. */
TAC_API tac_status tac_geometry_create_mesh(const tac_allocator *allocator, const tac_vec3 *vertices,
                                            size_t vertex_count, const uint32_t *indices,
                                            size_t triangle_count, tac_geometry **geometry);

/** A grid of heights, for static bodies; like a mesh that faces up. Sample (column, row) is
 *  heights[row × columns + column], and lies at x = column × cell_x, z = row × cell_z. The cell that starts
 *  there is cut from (column + 1, row) to (column, row + 1) into triangles 2 × (row × (columns − 1) + column)
 *  and the next. There are at least two columns and two rows. */
TAC_API tac_status tac_geometry_create_heightfield(const tac_allocator *allocator, const float *heights,
                                                   size_t columns, size_t rows, float cell_x, float cell_z,
                                                   tac_geometry **geometry);

/** A geometry is freed when its last holder lets go. Its creator is one; entities and compounds hold it by
 *  themselves, so you may release it as soon as they have it. NULL is allowed. */
TAC_API void tac_geometry_release(const tac_geometry *geometry);

/** Makes you a holder, as of a geometry that you have read back from an entity. */
TAC_API void tac_geometry_retain(const tac_geometry *geometry);

/** The shape that stands for a geometry. It is not a holder. */
TAC_API tac_shape tac_shape_of(const tac_geometry *geometry);

/** What a geometry is made of, as its `create` function would take it. Fields of other types are zero. */
typedef struct tac_geometry_view {
    const tac_vec3 *vertices; /**< A mesh's, or the corners that a hull kept. */
    size_t vertex_count;
    const uint32_t *indices; /**< A mesh's, or triangles that cover a hull. */
    size_t triangle_count;
    const tac_child *children; /**< They are `child_size` bytes apart, which may not be sizeof(tac_child). */
    size_t child_size, child_count;
    const float *heights;
    size_t columns, rows;
    float cell_x, cell_z;
} tac_geometry_view;

/** Valid as long as the geometry. NULL for NULL. */
TAC_API const tac_geometry_view *tac_geometry_read(const tac_geometry *geometry);

#endif
