/* Finds boxes of any size near a place, in a world of any extent.
 *
 * It is a stack of hashed grids, each with cells twice as wide as the one below. A box is in one cell: that
 * of its centre, at the lowest level whose cells dwarf it. So a floor costs no more than a pebble. */
#pragma once

#include <math.h>

#include "node/replication/map.h"

typedef struct tac_extent {
    tac_position centre;
    tac_vec3 half;
} tac_extent;

typedef struct tac_hash_grid_item {
    tac_extent extent;
    uint8_t level;
    bool placed;
    uint32_t next, previous; /* in its cell */
} tac_hash_grid_item;

/* Enough for the largest shape over the smallest view. */
enum { TAC_HASH_GRID_LEVELS = 24 };

/* Set `cell_size`, in metres, and leave the rest zero. Items are named by the caller's small indices. */
typedef struct tac_hash_grid {
    double cell_size;
    TAC_ARRAY(tac_hash_grid_item) items;
    tac_map first_in_cell;
    uint32_t level_counts[TAC_HASH_GRID_LEVELS];
} tac_hash_grid;

/* Adds or moves an item. False if out of memory; it is then in no cell. */
bool tac_hash_grid_place(tac_hash_grid *grid, uint32_t index, tac_extent extent);

/* The item need not be there. */
void tac_hash_grid_remove(tac_hash_grid *grid, uint32_t index);

/* Appends the items that are within `reach` of the extent, in no order. False if out of memory. */
bool tac_hash_grid_search(const tac_hash_grid *grid, const tac_extent *extent, double reach,
                          tac_indices *found);

/* Leaves it empty and ready for use. */
void tac_hash_grid_release(tac_hash_grid *grid);

/* NULL if the item is not there. */
static inline const tac_extent *grid_extent(const tac_hash_grid *grid, uint32_t index) {
    return index < grid->items.count && grid->items.items[index].placed ? &grid->items.items[index].extent
                                                                        : NULL;
}

static inline double squared_axis_gap(double offset, float half) {
    double gap = fabs(offset) - half;
    return gap > 0 ? gap * gap : 0;
}

static inline double squared_extent_gap(const tac_extent *a, const tac_extent *b) {
    return squared_axis_gap(a->centre.x - b->centre.x, a->half.x + b->half.x) +
           squared_axis_gap(a->centre.y - b->centre.y, a->half.y + b->half.y) +
           squared_axis_gap(a->centre.z - b->centre.z, a->half.z + b->half.z);
}

static inline bool extents_are_within(const tac_extent *a, const tac_extent *b, double reach) {
    return squared_extent_gap(a, b) <= reach * reach;
}
