/* Linear probing. A cell keeps part of its id's hash, so that probing and growing read no entities. */
#include "core/id_index.h"

#include "support/hash.h"

typedef struct tac_id_cell {
    uint32_t hash; /* never zero, except in an empty cell */
    uint32_t slot;
} cell;

enum { FIRST_CAPACITY = 64 };

static uint32_t hash_of(tac_id id) {
    return (uint32_t)hash_id(TAC_HASH_SEED, id) | UINT32_C(1) << 31;
}

static void put(tac_id_index *index, cell added) {
    uint32_t mask = index->cells.count - 1;
    uint32_t at = added.hash & mask;
    while (index->cells.items[at].hash) at = (at + 1) & mask;
    index->cells.items[at] = added;
    marks_note(&index->marks, at);
}

tac_entity *tac_store_find(const tac_store *store, tac_id id) {
    const tac_id_index *index = &store->index;
    if (index->cells.count == 0) return NULL;
    uint32_t hash = hash_of(id), mask = index->cells.count - 1;
    for (uint32_t at = hash & mask; index->cells.items[at].hash; at = (at + 1) & mask) {
        if (index->cells.items[at].hash != hash) continue;
        tac_entity *entity = store_entity(store, index->cells.items[at].slot);
        if (tac_id_equal(entity->id, id)) return entity;
    }
    return NULL;
}

/* Moves the cells of a table that had `old_count` to where they now belong. One that had wrapped around may
 * be put past the old end, behind cells that are moved later, so that run is done again. */
static void spread_cells(tac_id_index *index, uint32_t old_count) {
    cell *cells = index->cells.items;
    for (uint32_t at = 0; at < old_count || (at < index->cells.count && cells[at].hash); at++) {
        cell moved = cells[at];
        cells[at] = (cell){0};
        if (moved.hash) put(index, moved);
    }
}

/* It grows in place. Freeing a large table would make glibc keep other large arrays on its heap, where each
 * leaves a hole as it grows. */
bool tac_id_index_reserve(tac_store *store, uint32_t more) {
    tac_id_index *index = &store->index;
    uint32_t entities = store->alive_count + more, wanted = entities + entities / 4 + 1;
    uint32_t old_count = index->cells.count;
    if (wanted <= old_count) return true;
    uint32_t count = FIRST_CAPACITY;
    while (count < wanted) count *= 2;
    if (!TAC_RESERVE(&store->allocator, index->cells, count)) return false;
    memset(index->cells.items + old_count, 0, (count - old_count) * sizeof(cell));
    index->cells.count = count;
    marks_set_all(&index->marks, 1);
    spread_cells(index, old_count);
    return true;
}

void tac_id_index_add(tac_store *store, const tac_entity *entity) {
    put(&store->index, (cell){hash_of(entity->id), entity->slot});
}

void tac_id_index_remove(tac_store *store, const tac_entity *entity) {
    cell *cells = store->index.cells.items;
    uint32_t mask = store->index.cells.count - 1;
    uint32_t hole = hash_of(entity->id) & mask;
    while (cells[hole].slot != entity->slot) hole = (hole + 1) & mask;

    /* Pull back each later cell whose probe would otherwise end at the hole. */
    for (uint32_t at = (hole + 1) & mask; cells[at].hash; at = (at + 1) & mask) {
        uint32_t from_home = (at - cells[at].hash) & mask;
        if (from_home < ((at - hole) & mask)) continue;
        cells[hole] = cells[at];
        marks_note(&store->index.marks, hole);
        hole = at;
    }
    cells[hole] = (cell){0};
    marks_note(&store->index.marks, hole);
}

void tac_id_index_list(tac_store *store, tac_inventory *inventory) {
    TAC_LIST_MARKED(inventory, store->index.cells, store->index.marks);
}

void tac_id_index_release(tac_store *store) {
    TAC_RELEASE(&store->allocator, store->index.cells);
}
