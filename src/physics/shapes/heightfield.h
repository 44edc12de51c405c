/* A heightfield: the heights, and the range of height in ever larger blocks of cells. Triangles are made when
 * they are asked for.
 *
 * A block of level n is a square of 2^n cells a side. Level 0, the cells themselves, is not stored. */
#pragma once

#include "physics/geometry/bounds.h"
#include "physics/shapes/shapes.h"

/* Enough for a single row of TAC_MAX_TRIANGLES. */
enum { TAC_HEIGHTFIELD_LEVELS = 22 };

typedef struct tac_height_range {
    float low, high;
} tac_height_range;

/* Blocks, row by row. A further column and row of empty ones let any block be read with its neighbours. */
typedef struct tac_height_level {
    tac_height_range *blocks;
    uint32_t stride;
} tac_height_level;

typedef struct tac_heightfield {
    tac_geometry geometry;
    tac_box bounds;
    uint32_t cells_x, cells_z;
    uint32_t column_bits; /* enough to number the columns of samples */
    float cells_per_metre_x, cells_per_metre_z;
    float diagonal_x, diagonal_z; /* the level unit vector out of a first triangle, across its long side */
    tac_height_level levels[TAC_HEIGHTFIELD_LEVELS]; /* up to the first that has at most 2 × 2 blocks */
    float heights[];                                 /* followed by the blocks */
} tac_heightfield;

/* The height at a cell's first corner. The next row is `geometry.view.columns` further on. */
static inline const float *heightfield_sample(const tac_heightfield *field, uint32_t column, uint32_t row) {
    return &field->heights[row * field->geometry.view.columns + column];
}

/* A cell's second triangle has the next number. */
static inline uint32_t heightfield_first_feature(const tac_heightfield *field, uint32_t column,
                                                 uint32_t row) {
    return 2 * (row * field->cells_x + column);
}

/* As tac_geometry_search and tac_geometry_cast_ray. */
void tac_heightfield_search(const tac_geometry *geometry, const tac_region *region, tac_piece_visitor *visit,
                            void *context);
bool tac_heightfield_cast_ray(const tac_geometry *geometry, const tac_local_ray *ray, tac_ray_hit *hit,
                              uint32_t *feature);
