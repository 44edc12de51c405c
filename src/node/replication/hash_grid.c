#include "node/replication/hash_grid.h"

#include <string.h>

#include "support/hash.h"

/* How far a box may reach from its centre, in cells. A search must look that much farther. */
static const double OVERHANG = 1.0 / 8;

/* Farther cells count as this one, so that any position has a cell. */
static const double LAST_CELL = 1e15;

static double cell_size_at(const tac_hash_grid *grid, int level) {
    return grid->cell_size * (double)(1U << level);
}

static int64_t cell_along(double coordinate, double cell_size) {
    double cell = floor(coordinate / cell_size);
    return (int64_t)(fabs(cell) < LAST_CELL ? cell : copysign(LAST_CELL, cell));
}

static uint64_t key_of(int level, int64_t x, int64_t y, int64_t z) {
    uint64_t key = hash_word(TAC_HASH_SEED, (uint64_t)level);
    return hash_word(hash_word(hash_word(key, (uint64_t)x), (uint64_t)y), (uint64_t)z);
}

static uint64_t key_at(const tac_hash_grid *grid, int level, tac_position at) {
    double size = cell_size_at(grid, level);
    return key_of(level, cell_along(at.x, size), cell_along(at.y, size), cell_along(at.z, size));
}

void tac_hash_grid_remove(tac_hash_grid *grid, uint32_t index) {
    if (!grid_extent(grid, index)) return;
    tac_hash_grid_item *items = grid->items.items, *item = &items[index];
    if (item->next != TAC_NONE) items[item->next].previous = item->previous;
    if (item->previous != TAC_NONE) {
        items[item->previous].next = item->next;
    } else if (item->next != TAC_NONE) {
        tac_map_put(&grid->first_in_cell, key_at(grid, item->level, item->extent.centre), item->next);
    } else {
        tac_map_remove(&grid->first_in_cell, key_at(grid, item->level, item->extent.centre));
    }
    grid->level_counts[item->level]--;
    item->placed = false;
}

bool tac_hash_grid_place(tac_hash_grid *grid, uint32_t index, tac_extent extent) {
    if (!TAC_EXTEND(TAC_HEAP, grid->items, index + 1)) return false;
    double largest = fmaxf(extent.half.x, fmaxf(extent.half.y, extent.half.z));
    uint8_t level = 0;
    while (level + 1 < TAC_HASH_GRID_LEVELS && largest > OVERHANG * cell_size_at(grid, level)) level++;
    uint64_t key = key_at(grid, level, extent.centre);

    tac_hash_grid_item *item = &grid->items.items[index];
    if (item->placed && key == key_at(grid, item->level, item->extent.centre)) {
        item->extent = extent;
        return true;
    }
    tac_hash_grid_remove(grid, index);
    uint32_t first = tac_map_find(&grid->first_in_cell, key);
    if (!tac_map_put(&grid->first_in_cell, key, index)) return false;
    *item = (tac_hash_grid_item){
        .extent = extent, .level = level, .placed = true, .next = first, .previous = TAC_NONE};
    if (first != TAC_NONE) grid->items.items[first].previous = index;
    grid->level_counts[level]++;
    return true;
}

typedef struct grid_search {
    const tac_hash_grid *grid;
    const tac_extent *extent;
    double reach;
    tac_indices *found;
} grid_search;

static void consider(const grid_search *search, int level, uint32_t index) {
    const tac_hash_grid_item *item = &search->grid->items.items[index];
    if (!item->placed || item->level != level) return;
    /* No branch, as none could be predicted. */
    tac_indices *found = search->found;
    found->items[found->count] = index;
    found->count += extents_are_within(&item->extent, search->extent, search->reach);
}

static void search_cell(const grid_search *search, int level, uint64_t key) {
    const tac_hash_grid *grid = search->grid;
    for (uint32_t i = tac_map_find(&grid->first_in_cell, key); i != TAC_NONE; i = grid->items.items[i].next)
        consider(search, level, i);
}

static void search_level(const grid_search *search, int level) {
    const tac_extent *extent = search->extent;
    const double centre[] = {extent->centre.x, extent->centre.y, extent->centre.z};
    const double half[] = {extent->half.x, extent->half.y, extent->half.z};
    double size = cell_size_at(search->grid, level), cell_count = 1;
    int64_t low[3], high[3];
    for (int axis = 0; axis < 3; axis++) {
        double span = half[axis] + search->reach + OVERHANG * size;
        low[axis] = cell_along(centre[axis] - span, size);
        high[axis] = cell_along(centre[axis] + span, size);
        cell_count *= (double)(high[axis] - low[axis] + 1);
    }
    /* A terrain that looks for its viewers covers more cells than there are viewers. */
    if (cell_count > search->grid->items.count) {
        for (uint32_t i = 0; i < search->grid->items.count; i++) consider(search, level, i);
        return;
    }
    for (int64_t x = low[0]; x <= high[0]; x++) {
        for (int64_t y = low[1]; y <= high[1]; y++) {
            for (int64_t z = low[2]; z <= high[2]; z++) search_cell(search, level, key_of(level, x, y, z));
        }
    }
}

bool tac_hash_grid_search(const tac_hash_grid *grid, const tac_extent *extent, double reach,
                          tac_indices *found) {
    if (!TAC_RESERVE(TAC_HEAP, *found, (size_t)found->count + grid->items.count + 1)) return false;
    for (int level = 0; level < TAC_HASH_GRID_LEVELS; level++) {
        if (grid->level_counts[level] > 0) search_level(&(grid_search){grid, extent, reach, found}, level);
    }
    return true;
}

void tac_hash_grid_release(tac_hash_grid *grid) {
    TAC_RELEASE(TAC_HEAP, grid->items);
    tac_map_release(&grid->first_in_cell);
    memset(grid->level_counts, 0, sizeof grid->level_counts);
}
