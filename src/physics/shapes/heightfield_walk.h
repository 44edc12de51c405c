/* A heightfield as a tree of boxes whose nodes are made on the way. A node is any square of 2 × 2 blocks of
 * one level, so a walk starts at the smallest that covers its path: for a ray straight down, at the very
 * cells.
 *
 * A node is numbered by its level and by the row and column of its first block. An item is a cell. */
#pragma once

#include "physics/shapes/bvh.h"
#include "physics/shapes/heightfield.h"

/* The bit of a node's number at which its level starts. A row and a column need at most 24 together. */
enum { TAC_HEIGHTFIELD_LEVEL_BIT = 26 };

typedef struct tac_cell {
    uint32_t column, row;
} tac_cell;

static inline uint32_t heightfield_number(const tac_heightfield *field, uint32_t level, tac_cell first) {
    return level << TAC_HEIGHTFIELD_LEVEL_BIT | first.row << field->column_bits | first.column;
}

static inline tac_cell heightfield_cell(const tac_heightfield *field, uint32_t number) {
    uint32_t place = number & ((1U << TAC_HEIGHTFIELD_LEVEL_BIT) - 1);
    return (tac_cell){place & ((1U << field->column_bits) - 1), place >> field->column_bits};
}

/* A stretch along x or z. */
typedef struct tac_stretch {
    double from, shift, half;
} tac_stretch;

/* Ends included. */
typedef struct tac_cell_span {
    tac_cell first, last;
} tac_cell_span;

static inline bool heightfield_cells_along(tac_stretch stretch, float cells_per_metre, uint32_t cell_count,
                                           uint32_t *first, uint32_t *last) {
    double to = stretch.from + stretch.shift, wide = stretch.half + (double)TAC_SWEEP_MARGIN;
    double low = (to < stretch.from ? to : stretch.from) - wide,
           high = (to > stretch.from ? to : stretch.from) + wide;
    low *= (double)cells_per_metre * (1 - (double)FLT_EPSILON);
    high *= (double)cells_per_metre * (1 + (double)FLT_EPSILON);
    *first = (uint32_t)double_clamp(low, 0, cell_count - 1);
    *last = (uint32_t)double_clamp(high, 0, cell_count - 1);
    return high >= 0 && low <= cell_count;
}

/* The cells that may lie under a path. Returns false if there are none. */
static inline bool heightfield_cells_under(const tac_heightfield *field, tac_stretch x, tac_stretch z,
                                           tac_cell_span *span) {
    return heightfield_cells_along(x, field->cells_per_metre_x, field->cells_x, &span->first.column,
                                   &span->last.column) &&
           heightfield_cells_along(z, field->cells_per_metre_z, field->cells_z, &span->first.row,
                                   &span->last.row);
}

static inline uint32_t heightfield_root(const tac_heightfield *field, tac_cell_span span) {
    tac_cell first = span.first, last = span.last;
    uint32_t level = 0;
    for (; last.column > first.column + 1 || last.row > first.row + 1; level++) {
        first = (tac_cell){first.column / 2, first.row / 2};
        last = (tac_cell){last.column / 2, last.row / 2};
    }
    return heightfield_number(field, level, first);
}

/* The heights at the corners of 2 × 2 cells. Lanes go along x, and then along z. */
typedef struct tac_four_cells {
    tac_four first, along_x, along_z, opposite;
} tac_four_cells;

/* The lanes of cells past the edge hold heights of no meaning. */
static inline tac_four_cells heightfield_four_cells(const tac_heightfield *field, tac_cell first) {
    const float *near = heightfield_sample(field, first.column, first.row);
    const float *middle = near + field->geometry.view.columns;
    const float *far = first.row + 1 < field->cells_z ? middle + field->geometry.view.columns : middle;
    int last = first.column + 1 < field->cells_x ? 2 : 1;
    return (tac_four_cells){{near[0], near[1], middle[0], middle[1]},
                            {near[1], near[last], middle[1], middle[last]},
                            {middle[0], middle[1], far[0], far[1]},
                            {middle[1], middle[last], far[1], far[last]}};
}

static inline void heightfield_read_cells(const tac_heightfield *field, tac_cell first,
                                          tac_four_boxes *boxes) {
    bool has_column = first.column + 1 < field->cells_x, has_row = first.row + 1 < field->cells_z;
    tac_four_cells cells = heightfield_four_cells(field, first);
    tac_four low = four_min(four_min(cells.first, cells.along_x), four_min(cells.along_z, cells.opposite));
    tac_four high = four_max(four_max(cells.first, cells.along_x), four_max(cells.along_z, cells.opposite));
    if (!has_column || !has_row) {
        float beyond_x = has_column ? -FLT_MAX : FLT_MAX, beyond_z = has_row ? -FLT_MAX : FLT_MAX;
        tac_four beyond = {-FLT_MAX, beyond_x, beyond_z, FLT_MAX};
        low = four_max(low, beyond);
        high = four_min(high, -beyond);
    }
    boxes->sides[0][1] = low;
    boxes->sides[1][1] = high;
}

static inline void heightfield_read_blocks(const tac_height_level *level, tac_cell first,
                                           tac_four_boxes *boxes) {
    const tac_height_range *near = &level->blocks[first.row * level->stride + first.column];
    const tac_height_range *far = near + level->stride;
    boxes->sides[0][1] = (tac_four){near[0].low, near[1].low, far[0].low, far[1].low};
    boxes->sides[1][1] = (tac_four){near[0].high, near[1].high, far[0].high, far[1].high};
}

/* `steps` counts blocks of this width from the origin. The sides are rounded outwards. */
static inline void heightfield_place_blocks(tac_four_boxes *boxes, int axis, tac_four steps, float width) {
    boxes->sides[0][axis] = steps * (width * (1 - 2 * FLT_EPSILON));
    boxes->sides[1][axis] = (steps + 1) * (width * (1 + 2 * FLT_EPSILON));
}

TAC_ALWAYS_INLINE const tac_bvh_node *heightfield_open(const void *tree, uint32_t number,
                                                       tac_bvh_node *node) {
    const tac_heightfield *field = tree;
    uint32_t level = number >> TAC_HEIGHTFIELD_LEVEL_BIT;
    tac_cell first = heightfield_cell(field, number);
    float cells = (float)(1 << level);
    heightfield_place_blocks(&node->boxes, 0, (tac_four){0, 1, 0, 1} + (float)first.column,
                             cells * field->geometry.view.cell_x);
    heightfield_place_blocks(&node->boxes, 2, (tac_four){0, 0, 1, 1} + (float)first.row,
                             cells * field->geometry.view.cell_z);

    uint32_t child, next_column;
    if (level == 0) {
        heightfield_read_cells(field, first, &node->boxes);
        child = number | TAC_BVH_ITEM;
        next_column = 1;
    } else {
        heightfield_read_blocks(&field->levels[level], first, &node->boxes);
        child = heightfield_number(field, level - 1, (tac_cell){2 * first.column, 2 * first.row});
        next_column = 2;
    }
    uint32_t next_row = next_column << field->column_bits;
    node->children[0] = child;
    node->children[1] = child + next_column;
    node->children[2] = child + next_row;
    node->children[3] = child + next_row + next_column;
    return node;
}
