/* An allocator that counts its blocks and bytes, checks the sizes that it is told, and can refuse one
 * request. */
#pragma once

#include "support/test.h"

#include <stdlib.h>
#include <tactus/world.h>

typedef struct ledger {
    size_t requests;        /* To allocate or resize, so far. */
    size_t refused_request; /* Counts from 1; 0 refuses none. */
    size_t blocks;          /* Not yet freed. */
    size_t bytes, peak;     /* In those blocks, and the most that have been. */
} ledger;

typedef union ledger_header {
    size_t size;
    max_align_t alignment;
} ledger_header;

static inline void *ledger_resize(void *user, void *block, size_t old_size, size_t new_size) {
    ledger *books = user;
    ledger_header *header = block ? (ledger_header *)block - 1 : NULL;
    if (header && header->size != old_size)
        FAIL("a block of %zu bytes is said to have %zu", header->size, old_size);
    if (new_size == 0) {
        if (header) books->blocks--;
        if (header) books->bytes -= old_size;
        free(header);
        return NULL;
    }
    if (++books->requests == books->refused_request) return NULL;
    header = realloc(header, sizeof *header + new_size);
    EXPECT(header);
    header->size = new_size;
    if (!block) books->blocks++;
    books->bytes += new_size - (block ? old_size : 0);
    if (books->bytes > books->peak) books->peak = books->bytes;
    return header + 1;
}

static inline bool ledger_has_refused(const ledger *books) {
    return books->refused_request != 0 && books->requests >= books->refused_request;
}

static inline tac_world_def ledger_world_def(ledger *books) {
    tac_world_def def = tac_world_def_default();
    def.allocator = (tac_allocator){ledger_resize, books};
    return def;
}

/* Plays a story once for each allocation that it makes, with that one refused. It must free all it got. */
static inline void refuse_each_allocation(void (*story)(ledger *books)) {
    for (size_t request = 1;; request++) {
        ledger books = {.refused_request = request};
        story(&books);
        if (books.blocks != 0) FAIL("%zu blocks leak when request %zu is refused", books.blocks, request);
        if (ledger_has_refused(&books)) continue;
        EXPECT(request > 5);
        return;
    }
}

/* Gives a call a second try if it ran out of memory, which must have left `state` as it was. */
#define EXPECT_OK_OR_NO_CHANGE(state, call)                \
    do {                                                   \
        uint64_t before = (state);                         \
        tac_status first_try = (call);                     \
        if (first_try == TAC_OK) break;                    \
        EXPECT_ERROR(first_try, TAC_ERR_MEMORY, "memory"); \
        assert_int_equal(state, before);                   \
        EXPECT_OK(call);                                   \
    } while (0)
