/* The contacts that clients have been told are open, or would be if they saw both entities. */
#pragma once

#include "node/replication/map.h"

/* Each entity has a list of them. An edge of that list is a contact's index times two, plus the entity's
 * side. */
typedef struct tac_open_contact {
    uint32_t slots[2]; /* the smaller id first; a free record has TAC_NONE */
    uint32_t next[2], previous[2];
    uint8_t flags;
    bool is_borrowed;     /* a neighbour keeps it, or last did */
    uint8_t missed_rolls; /* sweeps since that neighbour last listed it */
} tac_open_contact;

/* It starts as all zeros. */
typedef struct tac_open_contacts {
    TAC_ARRAY(tac_open_contact) records;
    tac_indices free_records;
    tac_indices first_edges; /* by slot, plus 1 */
    tac_map by_pair;
} tac_open_contacts;

/* An index, or TAC_NONE. */
uint32_t tac_open_contacts_find(const tac_open_contacts *contacts, const uint32_t slots[2]);

/* TAC_NONE if out of memory. */
uint32_t tac_open_contacts_add(tac_open_contacts *contacts, const uint32_t slots[2], uint8_t flags);

void tac_open_contacts_remove(tac_open_contacts *contacts, uint32_t index);
void tac_open_contacts_release(tac_open_contacts *contacts);

/* These two give TAC_NONE at the end. */
static inline uint32_t first_open_edge(const tac_open_contacts *contacts, uint32_t slot) {
    return slot < contacts->first_edges.count ? contacts->first_edges.items[slot] - 1 : TAC_NONE;
}

static inline uint32_t next_open_edge(const tac_open_contacts *contacts, uint32_t edge) {
    return contacts->records.items[edge / 2].next[edge % 2];
}
