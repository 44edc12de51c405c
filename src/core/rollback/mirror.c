#include "core/rollback/mirror.h"

#include <string.h>

#include "core/store.h"

/* Of the chunks of what is copied whole. Even the shortest list takes one in every save. */
enum { WHOLE_CHUNK_SIZE = 1024 };

_Static_assert(TAC_PAGE_SIZE % TAC_CHUNK_ITEMS == 0, "a chunk of entities lies in one page");

typedef TAC_ARRAY(unsigned char) any_array;

static any_array array_of(const tac_holding *holding) {
    any_array array;
    memcpy(&array, holding->place, sizeof array);
    return array;
}

static uint32_t live_count(const tac_holding *holding) {
    if (holding->kind == TAC_HOLDING_ENTITIES) return ((const tac_store *)holding->place)->slot_count;
    return holding->kind == TAC_HOLDING_ARRAY ? array_of(holding).count : 1;
}

static void set_live_count(const tac_holding *holding, uint32_t count) {
    if (holding->kind == TAC_HOLDING_ENTITIES) ((tac_store *)holding->place)->slot_count = count;
    if (holding->kind == TAC_HOLDING_ARRAY)
        memcpy((unsigned char *)holding->place + offsetof(any_array, count), &count, sizeof count);
}

static size_t block_size(const tac_mirror *mirror) {
    return mirror->chunk_items * mirror->holding.item_size;
}

static unsigned char *live_chunk(const tac_mirror *mirror, uint32_t chunk) {
    const tac_holding *holding = &mirror->holding;
    if (holding->kind == TAC_HOLDING_ENTITIES)
        return (unsigned char *)store_entity(holding->place, chunk * TAC_CHUNK_ITEMS);
    return holding->kind == TAC_HOLDING_ARRAY ? array_of(holding).items + chunk * block_size(mirror)
                                              : holding->place;
}

/* How many of `count` items are in a chunk. */
static uint32_t fill_of(const tac_mirror *mirror, uint32_t chunk, uint32_t count) {
    uint32_t first = chunk * mirror->chunk_items;
    if (count <= first) return 0;
    return count - first < mirror->chunk_items ? count - first : mirror->chunk_items;
}

static unsigned char *block_at(const tac_mirror *mirror, uint32_t block) {
    return mirror->blocks.items + block * block_size(mirror);
}

static tac_marks *marks_of(tac_mirror *mirror) {
    return mirror->holding.marks ? mirror->holding.marks : &mirror->own_marks;
}

/* The first marked chunk from this one on, or TAC_NONE. */
static uint32_t next_marked(tac_mirror *mirror, uint32_t chunk) {
    if (chunk >= mirror->table.count) return TAC_NONE;
    const uint8_t *marks = marks_of(mirror)->items;
    const uint8_t *found =
        marks[chunk] ? marks + chunk : memchr(marks + chunk, 1, mirror->table.count - chunk);
    return found ? (uint32_t)(found - marks) : TAC_NONE;
}

tac_mirror tac_mirror_of(tac_holding holding) {
    uint32_t chunk_items =
        holding.marks ? TAC_CHUNK_ITEMS : (uint32_t)(WHOLE_CHUNK_SIZE / holding.item_size + 1);
    return (tac_mirror){.holding = holding,
                        .chunk_items = holding.kind == TAC_HOLDING_VALUE ? 1 : chunk_items};
}

void tac_mirror_release(tac_mirror *mirror, const tac_allocator *allocator) {
    for (uint32_t chunk = 0; chunk < mirror->table.count; chunk++)
        tac_mirror_free_block(mirror, allocator, mirror->table.items[chunk]);
    TAC_RELEASE(allocator, *marks_of(mirror));
    TAC_RELEASE(allocator, mirror->table);
    tac_array_release(allocator, &mirror->blocks, block_size(mirror));
    TAC_RELEASE(allocator, mirror->fills);
    TAC_RELEASE(allocator, mirror->free_blocks);
}

bool tac_mirror_complete_marks(tac_mirror *mirror, const tac_allocator *allocator) {
    tac_marks *marks = marks_of(mirror);
    uint32_t live = live_count(&mirror->holding), saved = mirror->count;
    uint32_t chunks = ((live > saved ? live : saved) + mirror->chunk_items - 1) / mirror->chunk_items;
    if (!TAC_RESERVE(allocator, *marks, chunks) || !TAC_RESERVE(allocator, mirror->table, chunks))
        return false;
    while (marks->count < chunks) *TAC_PUSH(*marks) = 1;
    while (mirror->table.count < chunks) *TAC_PUSH(mirror->table) = TAC_NONE;

    uint32_t unchanged = live == saved ? chunks : (live < saved ? live : saved) / mirror->chunk_items;
    for (uint32_t chunk = mirror->holding.marks ? unchanged : 0; chunk < chunks; chunk++)
        marks->items[chunk] = 1;
    return true;
}

void tac_mirror_mark(tac_mirror *mirror, uint32_t chunk) {
    marks_of(mirror)->items[chunk] = 1;
}

void tac_mirror_clear_marks(tac_mirror *mirror) {
    marks_set_all(marks_of(mirror), 0);
}

bool tac_mirror_reserve_save(tac_mirror *mirror, const tac_allocator *allocator, size_t *total) {
    size_t marked = 0;
    for (uint32_t chunk = 0; (chunk = next_marked(mirror, chunk)) != TAC_NONE; chunk++) marked++;
    *total += marked;
    size_t wanted = mirror->blocks.count - mirror->free_blocks.count + marked;
    return (wanted <= mirror->blocks.capacity ||
            tac_array_grow(allocator, &mirror->blocks, block_size(mirror), wanted)) &&
           TAC_RESERVE(allocator, mirror->fills, mirror->blocks.capacity) &&
           TAC_RESERVE(allocator, mirror->free_blocks, mirror->blocks.capacity);
}

static uint32_t copy_chunk(tac_mirror *mirror, uint32_t chunk) {
    uint32_t fill = fill_of(mirror, chunk, mirror->count);
    if (fill == 0) return TAC_NONE;
    tac_indices *free_blocks = &mirror->free_blocks;
    uint32_t block = free_blocks->count ? free_blocks->items[--free_blocks->count] : mirror->blocks.count++;
    assert(block < mirror->blocks.capacity);
    mirror->fills.count = mirror->blocks.count;
    const unsigned char *items = live_chunk(mirror, chunk);
    memcpy(block_at(mirror, block), items, fill * mirror->holding.item_size);
    const tac_custody *custody = mirror->holding.custody;
    bool holds = custody && (!custody->holds_any || custody->holds_any(items, fill));
    mirror->fills.items[block] = holds ? fill : 0;
    if (holds) custody->hold(items, fill);
    return block;
}

void tac_mirror_save(tac_mirror *mirror, uint32_t number, tac_revisions *revisions) {
    mirror->count = live_count(&mirror->holding);
    for (uint32_t chunk = 0; (chunk = next_marked(mirror, chunk)) != TAC_NONE; chunk++) {
        *TAC_PUSH(*revisions) = (tac_revision){number, chunk, mirror->table.items[chunk]};
        mirror->table.items[chunk] = copy_chunk(mirror, chunk);
    }
}

bool tac_mirror_reserve_restore(tac_mirror *mirror, const tac_allocator *allocator, uint32_t count) {
    const tac_holding *holding = &mirror->holding;
    return holding->kind != TAC_HOLDING_ARRAY || count <= array_of(holding).capacity ||
           tac_array_grow(allocator, holding->place, holding->item_size, count);
}

void tac_mirror_restore(tac_mirror *mirror, const tac_allocator *allocator, uint32_t count) {
    const tac_custody *custody = mirror->holding.custody;
    uint32_t live = live_count(&mirror->holding);
    for (uint32_t chunk = 0; (chunk = next_marked(mirror, chunk)) != TAC_NONE; chunk++) {
        uint32_t old_fill = fill_of(mirror, chunk, live), fill = fill_of(mirror, chunk, count);
        if (custody && old_fill > 0) custody->drop(allocator, live_chunk(mirror, chunk), old_fill);
        if (fill == 0) continue;
        unsigned char *items = live_chunk(mirror, chunk);
        memcpy(items, block_at(mirror, mirror->table.items[chunk]), fill * mirror->holding.item_size);
        if (custody) custody->hold(items, fill);
    }
    mirror->count = count;
    set_live_count(&mirror->holding, count);
}

void tac_mirror_free_block(tac_mirror *mirror, const tac_allocator *allocator, uint32_t block) {
    if (block == TAC_NONE) return;
    if (mirror->fills.items[block] > 0)
        mirror->holding.custody->drop(allocator, block_at(mirror, block), mirror->fills.items[block]);
    *TAC_PUSH(mirror->free_blocks) = block;
}

void tac_mirror_revert(tac_mirror *mirror, const tac_allocator *allocator, tac_revision revision) {
    tac_mirror_free_block(mirror, allocator, mirror->table.items[revision.chunk]);
    mirror->table.items[revision.chunk] = revision.block;
}

uint32_t tac_mirror_audit(tac_mirror *mirror) {
    size_t size = mirror->holding.item_size;
    for (uint32_t item = 0; item < mirror->count; item++) {
        uint32_t chunk = item / mirror->chunk_items;
        size_t at = item % mirror->chunk_items * size;
        if (marks_of(mirror)->items[chunk]) continue;
        if (memcmp(live_chunk(mirror, chunk) + at, block_at(mirror, mirror->table.items[chunk]) + at, size) !=
            0)
            return item;
    }
    return TAC_NONE;
}
