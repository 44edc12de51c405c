/* Finds the indices of a caller's items by their hashes. It may offer some with other hashes too, so the
 * caller compares. A tac_lookup of all zeros is empty. */
#pragma once

#include "support/memory.h"

typedef struct tac_lookup_cell {
    uint32_t hash;
    uint32_t number; /* the index plus one, or 0 in an empty cell */
} tac_lookup_cell;

typedef struct tac_lookup {
    TAC_ARRAY(tac_lookup_cell) cells; /* a power of two, at most half full */
    uint32_t count;
} tac_lookup;

bool tac_lookup_reserve_one(tac_lookup *lookup, const tac_allocator *allocator);

/* There must be room. Clearing keeps the room. */
void tac_lookup_add(tac_lookup *lookup, uint64_t hash, uint32_t index);
void tac_lookup_clear(tac_lookup *lookup);
void tac_lookup_release(tac_lookup *lookup, const tac_allocator *allocator);

typedef struct tac_probe {
    const tac_lookup *lookup;
    uint32_t hash, at;
} tac_probe;

static inline tac_probe lookup_begin(const tac_lookup *lookup, uint64_t hash) {
    return (tac_probe){lookup, (uint32_t)hash, (uint32_t)hash};
}

/* TAC_NONE after the last. */
static inline uint32_t lookup_next(tac_probe *probe) {
    while (probe->lookup->count > 0) {
        tac_lookup_cell cell = probe->lookup->cells.items[probe->at++ & (probe->lookup->cells.count - 1)];
        if (cell.number == 0) break;
        if (cell.hash == probe->hash) return cell.number - 1;
    }
    return TAC_NONE;
}
