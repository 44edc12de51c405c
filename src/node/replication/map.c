#include "node/replication/map.h"

enum { FIRST_CAPACITY = 16 };

static uint32_t home_of(const tac_map *map, uint64_t key) {
    uint64_t mixed = (key ^ key >> 29) * UINT64_C(0x9E3779B97F4A7C15);
    return (uint32_t)((mixed >> 32) * map->capacity >> 32);
}

/* The key's cell, or the free one where it would go. */
static tac_map_cell *cell_for(const tac_map *map, uint64_t key) {
    uint32_t at = home_of(map, key);
    while (map->cells[at].taken && map->cells[at].key != key) at = (at + 1) & (map->capacity - 1);
    return &map->cells[at];
}

uint32_t tac_map_find(const tac_map *map, uint64_t key) {
    if (map->count == 0) return TAC_NONE;
    const tac_map_cell *cell = cell_for(map, key);
    return cell->taken ? cell->value : TAC_NONE;
}

static bool grow(tac_map *map) {
    tac_map grown = {.count = map->count, .capacity = map->capacity ? 2 * map->capacity : FIRST_CAPACITY};
    grown.cells = tac_allocate(TAC_HEAP, grown.capacity * sizeof *grown.cells);
    if (!grown.cells) return false;
    for (uint32_t i = 0; i < map->capacity; i++) {
        if (map->cells[i].taken) *cell_for(&grown, map->cells[i].key) = map->cells[i];
    }
    tac_map_release(map);
    *map = grown;
    return true;
}

bool tac_map_put(tac_map *map, uint64_t key, uint32_t value) {
    bool is_full = 2 * map->count >= map->capacity;
    if (is_full && tac_map_find(map, key) == TAC_NONE && !grow(map)) return false;
    tac_map_cell *cell = cell_for(map, key);
    map->count += !cell->taken;
    *cell = (tac_map_cell){key, value, true};
    return true;
}

void tac_map_remove(tac_map *map, uint64_t key) {
    if (tac_map_find(map, key) == TAC_NONE) return;
    uint32_t mask = map->capacity - 1, hole = (uint32_t)(cell_for(map, key) - map->cells);
    /* Later cells of the run move back, unless that would put them before their home. */
    for (uint32_t at = (hole + 1) & mask; map->cells[at].taken; at = (at + 1) & mask) {
        if (((at - home_of(map, map->cells[at].key)) & mask) < ((at - hole) & mask)) continue;
        map->cells[hole] = map->cells[at];
        hole = at;
    }
    map->cells[hole].taken = false;
    map->count--;
}

void tac_map_release(tac_map *map) {
    tac_release(TAC_HEAP, map->cells, map->capacity * sizeof *map->cells);
    *map = (tac_map){0};
}
