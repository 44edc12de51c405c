/* The lists that pairs and joints are on, one for each of their two bodies. Only the way forward is stored. A
 * reader works out the way back, and in doing so proves that each edge is on its own body's list, once. */
#pragma once

#include "physics/snapshot/snapshot.h"

/* What a reader puts in `previous` before it links. */
#define TAC_UNLINKED (TAC_NONE - 1)

typedef struct tac_edge_table {
    unsigned char *records;
    uint32_t count;
    size_t size, slots, next, previous; /* of a record, and the offsets of its three pairs of numbers */
} tac_edge_table;

#define TAC_EDGE_TABLE(type, array)                                                                       \
    ((tac_edge_table){(unsigned char *)(array).items, (array).count, sizeof(type), offsetof(type, slots), \
                      offsetof(type, next), offsetof(type, previous)})

static inline uint32_t *edge_field(const tac_edge_table *table, uint32_t edge, size_t offset) {
    return (uint32_t *)(void *)(table->records + edge / 2 * table->size + offset) + edge % 2;
}

/* Codes the first edge of a body's list. A reader links the list, and returns its length. */
static inline uint32_t code_edges(tac_codec *codec, const tac_edge_table *table, uint32_t slot,
                                  uint32_t *first) {
    tac_code_u32(codec, first);
    uint32_t length = 0, previous = TAC_NONE;
    for (uint32_t edge = *first; codec_reads(codec) && edge != TAC_NONE; length++) {
        bool fits = codec_is_sound(codec) && edge / 2 < table->count &&
                    *edge_field(table, edge, table->previous) == TAC_UNLINKED &&
                    *edge_field(table, edge, table->slots) == slot;
        if (!tac_codec_require(codec, fits, "a body's list leads astray")) break;
        *edge_field(table, edge, table->previous) = previous;
        previous = edge;
        edge = *edge_field(table, edge, table->next);
    }
    return length;
}
