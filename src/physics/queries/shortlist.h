/* Filling a caller's array with the first records in some order, however many are offered.
 * It uses no memory but the array, which it keeps as a heap until the end. */
#pragma once

#include <tactus/base.h>

/* Where a caller wants the answer. */
typedef struct tac_results {
    void *records;
    size_t record_size, capacity;
    size_t *count;
} tac_results;

typedef struct tac_record_type {
    const char *name; /* of the caller's array */
    size_t size;
    size_t key_size; /* how much of a record `less` reads */
    bool (*less)(const void *a, const void *b);
} tac_record_type;

typedef struct tac_shortlist {
    tac_results results;
    const tac_record_type *type;
    size_t offered;
} tac_shortlist;

/* Checks the caller's arguments. */
bool tac_shortlist_begin(tac_shortlist *list, tac_results results, const tac_record_type *type);

void tac_shortlist_offer(tac_shortlist *list, const void *record);

/* Sorts the array, and gives the caller the number offered. */
void tac_shortlist_finish(tac_shortlist *list);
