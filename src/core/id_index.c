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
    uint32_t mask = index->capacity - 1;
    uint32_t at = added.hash & mask;
    while (index->cells[at].hash) at = (at + 1) & mask;
    index->cells[at] = added;
}

tac_entity *tac_store_find(const tac_store *store, tac_id id) {
    const tac_id_index *index = &store->index;
    if (!index->cells) return NULL;
    uint32_t hash = hash_of(id), mask = index->capacity - 1;
    for (uint32_t at = hash & mask; index->cells[at].hash; at = (at + 1) & mask) {
        if (index->cells[at].hash != hash) continue;
        tac_entity *entity = store_entity(store, index->cells[at].slot);
        if (tac_id_equal(entity->id, id)) return entity;
    }
    return NULL;
}

bool tac_id_index_reserve(tac_store *store, uint32_t more) {
    const tac_id_index *old = &store->index;
    uint32_t wanted = 2 * (store->alive_count + more);
    if (wanted <= old->capacity) return true;
    tac_id_index grown = {.capacity = FIRST_CAPACITY};
    while (grown.capacity < wanted) grown.capacity *= 2;
    grown.cells = tac_allocate(&store->allocator, grown.capacity * sizeof(cell));
    if (!grown.cells) return false;
    for (uint32_t at = 0; at < old->capacity; at++) {
        if (old->cells[at].hash) put(&grown, old->cells[at]);
    }
    tac_id_index_release(store);
    store->index = grown;
    return true;
}

void tac_id_index_add(tac_store *store, const tac_entity *entity) {
    put(&store->index, (cell){hash_of(entity->id), entity->slot});
}

void tac_id_index_remove(tac_store *store, const tac_entity *entity) {
    cell *cells = store->index.cells;
    uint32_t mask = store->index.capacity - 1;
    uint32_t hole = hash_of(entity->id) & mask;
    while (cells[hole].slot != entity->slot) hole = (hole + 1) & mask;

    /* Pull back each later cell whose probe would otherwise end at the hole. */
    for (uint32_t at = (hole + 1) & mask; cells[at].hash; at = (at + 1) & mask) {
        uint32_t from_home = (at - cells[at].hash) & mask;
        if (from_home < ((at - hole) & mask)) continue;
        cells[hole] = cells[at];
        hole = at;
    }
    cells[hole] = (cell){0};
}

void tac_id_index_release(tac_store *store) {
    tac_release(&store->allocator, store->index.cells, store->index.capacity * sizeof(cell));
    store->index = (tac_id_index){0};
}
