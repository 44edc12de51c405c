/* Keeps an index under a 64-bit key, for sets whose members come and go. It starts as all zeros. */
#pragma once

#include "support/memory.h"

typedef struct tac_map_cell {
    uint64_t key;
    uint32_t value;
    bool taken;
} tac_map_cell;

/* Open addressing, at most half full. To walk it, look at each cell up to the capacity. */
typedef struct tac_map {
    tac_map_cell *cells;
    uint32_t count, capacity;
} tac_map;

/* TAC_NONE if the key is not there. */
uint32_t tac_map_find(const tac_map *map, uint64_t key);

/* Adds or replaces. False if out of memory, which replacing never is. */
bool tac_map_put(tac_map *map, uint64_t key, uint32_t value);

void tac_map_remove(tac_map *map, uint64_t key);

/* Leaves it empty and ready for use. */
void tac_map_release(tac_map *map);
