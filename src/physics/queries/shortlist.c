#include "physics/queries/shortlist.h"

#include "support/error.h"
#include "support/sized.h"

bool tac_shortlist_begin(tac_shortlist *list, tac_results results, const tac_record_type *type) {
    *list = (tac_shortlist){results, type, 0};
    if (!tac_check_given(results.count, "count")) return false;
    if (results.capacity == 0) return true;
    if (results.record_size >= type->key_size && results.record_size % sizeof(uint64_t) == 0) {
        return tac_check_given(results.records, type->name);
    }
    tac_fail(TAC_ERR_ARGUMENT, "%s: the size of one is given as %zu, but it is %zu", type->name,
             results.record_size, type->size);
    return false;
}

static unsigned char *record_at(const tac_shortlist *list, size_t index) {
    return (unsigned char *)list->results.records + index * list->results.record_size;
}

static bool is_less(const tac_shortlist *list, size_t a, size_t b) {
    return list->type->less(record_at(list, a), record_at(list, b));
}

static void swap(const tac_shortlist *list, size_t a, size_t b) {
    unsigned char *restrict first = record_at(list, a), *restrict second = record_at(list, b);
    for (size_t i = 0, size = list->results.record_size; i < size; i++) {
        unsigned char held = first[i];
        first[i] = second[i];
        second[i] = held;
    }
}

/* The last in order is on top. */
static void sink_top(const tac_shortlist *list, size_t count) {
    for (size_t at = 0, child; (child = 2 * at + 1) < count; at = child) {
        if (child + 1 < count && is_less(list, child, child + 1)) child++;
        if (!is_less(list, at, child)) return;
        swap(list, at, child);
    }
}

void tac_shortlist_offer(tac_shortlist *list, const void *record) {
    const tac_results *results = &list->results;
    size_t at = list->offered++;
    if (at < results->capacity) {
        tac_sized_give(record_at(list, at), results->record_size, record, list->type->size);
        for (; at > 0 && is_less(list, (at - 1) / 2, at); at = (at - 1) / 2) swap(list, at, (at - 1) / 2);
    } else if (results->capacity > 0 && list->type->less(record, results->records)) {
        tac_sized_give(results->records, results->record_size, record, list->type->size);
        sink_top(list, results->capacity);
    }
}

void tac_shortlist_finish(tac_shortlist *list) {
    size_t capacity = list->results.capacity;
    for (size_t count = list->offered < capacity ? list->offered : capacity; count > 1; count--) {
        swap(list, 0, count - 1);
        sink_top(list, count - 1);
    }
    *list->results.count = list->offered;
}
