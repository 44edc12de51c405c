#include "support/lookup.h"

#include <string.h>

enum { FIRST_CELL_COUNT = 16 };

bool tac_lookup_reserve_one(tac_lookup *lookup, const tac_allocator *allocator) {
    if (lookup->count < lookup->cells.count / 2) return true;
    tac_lookup grown = {0};
    size_t count = lookup->cells.count ? 2 * (size_t)lookup->cells.count : FIRST_CELL_COUNT;
    if (!tac_array_grow(allocator, &grown.cells, sizeof *grown.cells.items, count)) return false;
    grown.cells.count = (uint32_t)count;
    memset(grown.cells.items, 0, count * sizeof *grown.cells.items);
    for (uint32_t at = 0; at < lookup->cells.count; at++) {
        tac_lookup_cell cell = lookup->cells.items[at];
        if (cell.number != 0) tac_lookup_add(&grown, cell.hash, cell.number - 1);
    }
    tac_lookup_release(lookup, allocator);
    *lookup = grown;
    return true;
}

void tac_lookup_add(tac_lookup *lookup, uint64_t hash, uint32_t index) {
    uint32_t mask = lookup->cells.count - 1, at = (uint32_t)hash & mask;
    while (lookup->cells.items[at].number != 0) at = (at + 1) & mask;
    lookup->cells.items[at] = (tac_lookup_cell){(uint32_t)hash, index + 1};
    lookup->count++;
}

void tac_lookup_clear(tac_lookup *lookup) {
    if (lookup->cells.items)
        memset(lookup->cells.items, 0, lookup->cells.count * sizeof *lookup->cells.items);
    lookup->count = 0;
}

void tac_lookup_release(tac_lookup *lookup, const tac_allocator *allocator) {
    TAC_RELEASE(allocator, lookup->cells);
    lookup->count = 0;
}
