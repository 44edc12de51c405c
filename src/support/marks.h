/* Which chunks of an array have been written since a rollback last copied it. A chunk past the end of the
 * marks counts as written, so a mark needs no memory, and with no rollback it costs one comparison. */
#pragma once

#include <string.h>

#include "support/memory.h"

enum { TAC_CHUNK_ITEMS = 8 };

/* A byte for each chunk. The array's owner keeps it; the rollback sizes, clears and releases it. */
typedef TAC_ARRAY(uint8_t) tac_marks;

static inline void marks_note(const tac_marks *marks, uint32_t item) {
    if (item / TAC_CHUNK_ITEMS < marks->count) marks->items[item / TAC_CHUNK_ITEMS] = 1;
}

static inline void marks_set_all(const tac_marks *marks, uint8_t value) {
    if (marks->count > 0) memset(marks->items, value, marks->count);
}
