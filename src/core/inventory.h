/* Where a world's lasting state lies in memory, as a list that each owner adds its lines to. A rollback
 * copies what is listed, and nothing else. The list is the same for the whole life of a world and its
 * simulation. */
#pragma once

#include "support/marks.h"

/* For items that point at something counted: a copy of them becomes a holder of that, and later lets go. */
typedef struct tac_custody {
    void (*hold)(const void *items, uint32_t count);
    void (*drop)(const tac_allocator *allocator, const void *items, uint32_t count);
    /* Or NULL. Knowing that a copy holds nothing spares reading it again when it is cold. */
    bool (*holds_any)(const void *items, uint32_t count);
} tac_custody;

typedef enum tac_holding_kind {
    TAC_HOLDING_VALUE,
    TAC_HOLDING_ARRAY,   /* a TAC_ARRAY */
    TAC_HOLDING_ENTITIES /* the pages of a tac_store */
} tac_holding_kind;

typedef struct tac_holding {
    tac_holding_kind kind;
    void *place;
    size_t item_size;
    tac_marks *marks;           /* or NULL, to be copied whole each time; arrays may share them */
    const tac_custody *custody; /* or NULL */
    const char *name;
} tac_holding;

enum { TAC_MOST_HOLDINGS = 128 };

typedef struct tac_inventory {
    tac_holding holdings[TAC_MOST_HOLDINGS];
    uint32_t count;
} tac_inventory;

static inline void inventory_add(tac_inventory *inventory, tac_holding holding) {
    assert(inventory->count < TAC_MOST_HOLDINGS);
    inventory->holdings[inventory->count++] = holding;
}

#define TAC_LIST_VALUE(inventory, value) \
    inventory_add(inventory, (tac_holding){TAC_HOLDING_VALUE, &(value), sizeof(value), NULL, NULL, #value})

#define TAC_LIST_HELD(inventory, array, marks, custody) \
    inventory_add(inventory,                            \
                  (tac_holding){TAC_HOLDING_ARRAY, &(array), sizeof *(array).items, marks, custody, #array})

#define TAC_LIST_ARRAY(inventory, array) TAC_LIST_HELD(inventory, array, NULL, NULL)
#define TAC_LIST_MARKED(inventory, array, marks) TAC_LIST_HELD(inventory, array, &(marks), NULL)
