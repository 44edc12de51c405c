/* Arrays that are kept in order of the id with which each item starts. */
#pragma once

#include <string.h>
#include <tactus/id.h>

#include "support/memory.h"

/* Whether the id is there. `items` points at the first item's id. `place` receives its index, or the index
 * that it would take. */
static inline bool tac_ids_search(const void *items, uint32_t count, size_t item_size, tac_id id,
                                  uint32_t *place) {
    uint32_t low = 0, high = count;
    while (low < high) {
        *place = low + (high - low) / 2;
        const tac_id *met = (const void *)((const char *)items + *place * item_size);
        if (tac_id_equal(*met, id)) return true;
        if (tac_id_less(*met, id)) {
            low = *place + 1;
        } else {
            high = *place;
        }
    }
    *place = low;
    return false;
}

/* There must be room. */
#define TAC_INSERT(array, place, item)                             \
    (assert((array).items && (array).count < (array).capacity),    \
     memmove((array).items + (place) + 1, (array).items + (place), \
             ((array).count++ - (place)) * sizeof *(array).items), \
     (array).items[place] = (item))

#define TAC_REMOVE(array, place)                                  \
    memmove((array).items + (place), (array).items + (place) + 1, \
            (--(array).count - (place)) * sizeof *(array).items)
