/* Sorting and selection in place. qsort may allocate, and would call the comparison through a pointer; these
 * are inlined with theirs. They are not stable, so an order that matters must have no ties. */
#pragma once

#include <assert.h>
#include <string.h>

#include "support/hash.h"
#include "support/inline.h"

typedef struct tac_sorting {
    void *items;
    size_t item_size; /* at most SORT_ITEM_LIMIT */
    bool (*less)(const void *a, const void *b);
} tac_sorting;

enum { SORT_ITEM_LIMIT = 64, SORT_SHORT_RUN = 12 };

TAC_ALWAYS_INLINE char *sort_item(tac_sorting sorting, size_t index) {
    return (char *)sorting.items + index * sorting.item_size;
}

TAC_ALWAYS_INLINE void sort_by_insertion(tac_sorting sorting, size_t first, size_t end) {
    _Alignas(max_align_t) char held[SORT_ITEM_LIMIT];
    for (size_t i = first + 1; i < end; i++) {
        memcpy(held, sort_item(sorting, i), sorting.item_size);
        size_t at = i;
        for (; at > first && sorting.less(held, sort_item(sorting, at - 1)); at--) {
            memcpy(sort_item(sorting, at), sort_item(sorting, at - 1), sorting.item_size);
        }
        memcpy(sort_item(sorting, at), held, sorting.item_size);
    }
}

/* Splits a run of two or more into two that are not empty, and returns where the second starts.
 * The pivot is picked by hash, so no ordinary pattern in the input is a bad case. */
TAC_ALWAYS_INLINE size_t sort_partition(tac_sorting sorting, size_t first, size_t end) {
    _Alignas(max_align_t) char pivot[SORT_ITEM_LIMIT], held[SORT_ITEM_LIMIT];
    size_t pick = first + ((hash_word(first, end << 32) >> 32) * (end - first - 1) >> 32);
    memcpy(pivot, sort_item(sorting, pick), sorting.item_size);
    memmove(sort_item(sorting, pick), sort_item(sorting, first), sorting.item_size);
    memcpy(sort_item(sorting, first), pivot, sorting.item_size);
    for (size_t low = first, high = end - 1;; low++, high--) {
        while (sorting.less(sort_item(sorting, low), pivot)) low++;
        while (sorting.less(pivot, sort_item(sorting, high))) high--;
        if (low >= high) return high + 1;
        memcpy(held, sort_item(sorting, low), sorting.item_size);
        memcpy(sort_item(sorting, low), sort_item(sorting, high), sorting.item_size);
        memcpy(sort_item(sorting, high), held, sorting.item_size);
    }
}

TAC_ALWAYS_INLINE void sort_items(tac_sorting sorting, size_t count) {
    assert(sorting.item_size <= SORT_ITEM_LIMIT);
    /* The longer half waits while the shorter is sorted, so few ever wait. */
    struct run {
        size_t first, end;
    } waiting[64];
    int waiting_count = 0;
    waiting[waiting_count++] = (struct run){0, count};
    while (waiting_count > 0) {
        struct run run = waiting[--waiting_count];
        while (run.end - run.first > SORT_SHORT_RUN) {
            size_t split = sort_partition(sorting, run.first, run.end);
            struct run low = {run.first, split}, high = {split, run.end};
            bool low_is_shorter = split - run.first < run.end - split;
            waiting[waiting_count++] = low_is_shorter ? high : low;
            run = low_is_shorter ? low : high;
        }
        sort_by_insertion(sorting, run.first, run.end);
    }
}

/* Moves the `wanted` least items to the front, in any order. */
TAC_ALWAYS_INLINE void select_least(tac_sorting sorting, size_t count, size_t wanted) {
    size_t first = 0, end = count;
    while (first < wanted && wanted < end) {
        size_t split = sort_partition(sorting, first, end);
        if (split <= wanted) {
            first = split;
        } else {
            end = split;
        }
    }
}

static inline bool index_less(const void *a, const void *b) {
    return *(const uint32_t *)a < *(const uint32_t *)b;
}

static inline void sort_indices(uint32_t *indices, size_t count) {
    if (count > 1) sort_items((tac_sorting){indices, sizeof *indices, index_less}, count);
}
