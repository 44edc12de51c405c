/* Filling a caller's array with the records that have the smallest ids, in order, however many are offered.
 * It uses no memory but the array, which it keeps as a heap until the end. Each record starts with its id. */
#pragma once

#include <tactus/id.h>

typedef struct tac_shortlist {
    unsigned char *records;
    size_t record_size, capacity;
    size_t offered;
} tac_shortlist;

/* Checks the caller's array, which has this name, and the place for the count. */
bool tac_shortlist_begin(tac_shortlist *list, void *records, size_t record_size, size_t capacity,
                         const size_t *count, const char *name);

void tac_shortlist_offer(tac_shortlist *list, const void *record, size_t our_size);

/* Sorts the array, and returns how many records were offered. */
size_t tac_shortlist_finish(tac_shortlist *list);
