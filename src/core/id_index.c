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

bool tac_id_index_reserve(tac_store *store, uint32_t more) {
    const tac_id_index *old = &store->index;
    uint32_t wanted = 2 * (store->alive_count + more);
    if (wanted <= old->cells.count) return true;
    uint32_t count = FIRST_CAPACITY;
    while (count < wanted) count *= 2;
    tac_id_index grown = {.marks = old->marks};
    if (!TAC_RESERVE(&store->allocator, grown.cells, count)) return false;
    grown.cells.count = count;
    memset(grown.cells.items, 0, count * sizeof(cell));
    marks_set_all(&grown.marks, 1);
    for (uint32_t at = 0; at < old->cells.count; at++) {
        if (old->cells.items[at].hash) put(&grown, old->cells.items[at]);
    }
    tac_id_index_release(store);
    store->index = grown;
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
