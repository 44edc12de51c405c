#include "node/replication/catalogue.h"

static uint32_t add_entry(tac_catalogue *catalogue, const void *source) {
    tac_wire_geometry *encoded = tac_allocate(TAC_HEAP, sizeof *encoded);
    if (!encoded) return TAC_NONE;
    atomic_init(&encoded->holders, 1);
    encoded->number = ++catalogue->last_number;
    tac_codec writer = codec_writer(TAC_HEAP, &encoded->bytes);
    catalogue->display->write_geometry(source, &writer);
    uint32_t index = catalogue->entries.count;
    if (!codec_is_sound(&writer) || !TAC_RESERVE_ONE(TAC_HEAP, catalogue->entries) ||
        !tac_map_put(&catalogue->by_source, (uintptr_t)source, index)) {
        tac_wire_geometry_drop(encoded);
        return TAC_NONE;
    }
    catalogue->display->hold_geometry(source);
    *TAC_PUSH(catalogue->entries) = (tac_catalogue_entry){.source = source, .encoded = encoded};
    return index;
}

tac_wire_geometry *tac_catalogue_use(tac_catalogue *catalogue, const void *source) {
    uint32_t index = tac_map_find(&catalogue->by_source, (uintptr_t)source);
    if (index == TAC_NONE) index = add_entry(catalogue, source);
    if (index == TAC_NONE) return NULL;
    tac_catalogue_entry *entry = &catalogue->entries.items[index];
    entry->users++;
    entry->was_idle = false;
    return entry->encoded;
}

void tac_catalogue_end_use(tac_catalogue *catalogue, const void *source) {
    if (source) catalogue->entries.items[tac_map_find(&catalogue->by_source, (uintptr_t)source)].users--;
}

static void remove_entry(tac_catalogue *catalogue, uint32_t index) {
    tac_catalogue_entry *entry = &catalogue->entries.items[index], removed = *entry;
    *entry = catalogue->entries.items[--catalogue->entries.count];
    tac_map_put(&catalogue->by_source, (uintptr_t)entry->source, index);
    tac_map_remove(&catalogue->by_source, (uintptr_t)removed.source);
    tac_wire_geometry_drop(removed.encoded);
    catalogue->display->drop_geometry(removed.source);
}

void tac_catalogue_sweep(tac_catalogue *catalogue, tac_bulletin *bulletin) {
    for (uint32_t i = catalogue->entries.count; i-- > 0;) {
        tac_catalogue_entry *entry = &catalogue->entries.items[i];
        if (entry->was_idle) {
            TAC_BULLETIN_ADD(bulletin, forgotten_geometries, entry->encoded->number);
            remove_entry(catalogue, i);
        } else {
            entry->was_idle = entry->users == 0;
        }
    }
}

void tac_catalogue_release(tac_catalogue *catalogue) {
    while (catalogue->entries.count > 0) remove_entry(catalogue, 0);
    TAC_RELEASE(TAC_HEAP, catalogue->entries);
    tac_map_release(&catalogue->by_source);
}
