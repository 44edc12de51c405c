#include "node/replication/contacts.h"

static uint64_t key_of(const uint32_t slots[2]) {
    return (uint64_t)slots[0] << 32 | slots[1];
}

uint32_t tac_open_contacts_find(const tac_open_contacts *contacts, const uint32_t slots[2]) {
    return tac_map_find(&contacts->by_pair, key_of(slots));
}

uint32_t tac_open_contacts_add(tac_open_contacts *contacts, const uint32_t slots[2], uint8_t flags) {
    tac_indices *spare = &contacts->free_records;
    uint32_t index = spare->count ? spare->items[spare->count - 1] : contacts->records.count;
    uint32_t slot_count = (slots[0] > slots[1] ? slots[0] : slots[1]) + 1;
    if (!TAC_RESERVE(TAC_HEAP, *spare, index + 1) ||
        !TAC_EXTEND(TAC_HEAP, contacts->first_edges, slot_count) ||
        !TAC_EXTEND(TAC_HEAP, contacts->records, index + 1) ||
        !tac_map_put(&contacts->by_pair, key_of(slots), index))
        return TAC_NONE;
    if (spare->count) spare->count--;

    tac_open_contact *records = contacts->records.items;
    records[index] =
        (tac_open_contact){.slots = {slots[0], slots[1]}, .previous = {TAC_NONE, TAC_NONE}, .flags = flags};
    for (uint32_t side = 0; side < 2; side++) {
        uint32_t edge = 2 * index + side, first = first_open_edge(contacts, slots[side]);
        records[index].next[side] = first;
        if (first != TAC_NONE) records[first / 2].previous[first % 2] = edge;
        contacts->first_edges.items[slots[side]] = edge + 1;
    }
    return index;
}

void tac_open_contacts_remove(tac_open_contacts *contacts, uint32_t index) {
    tac_open_contact *records = contacts->records.items, *removed = &records[index];
    for (uint32_t side = 0; side < 2; side++) {
        uint32_t next = removed->next[side], previous = removed->previous[side];
        if (next != TAC_NONE) records[next / 2].previous[next % 2] = previous;
        if (previous != TAC_NONE) {
            records[previous / 2].next[previous % 2] = next;
        } else {
            contacts->first_edges.items[removed->slots[side]] = next + 1;
        }
    }
    tac_map_remove(&contacts->by_pair, key_of(removed->slots));
    removed->slots[0] = TAC_NONE;
    *TAC_PUSH(contacts->free_records) = index;
}

void tac_open_contacts_release(tac_open_contacts *contacts) {
    TAC_RELEASE(TAC_HEAP, contacts->records);
    TAC_RELEASE(TAC_HEAP, contacts->free_records);
    TAC_RELEASE(TAC_HEAP, contacts->first_edges);
    tac_map_release(&contacts->by_pair);
}
