#include "physics/queries/shortlist.h"

#include <string.h>

#include "support/error.h"
#include "support/sized.h"

bool tac_shortlist_begin(tac_shortlist *list, void *records, size_t record_size, size_t capacity,
                         const size_t *count, const char *name) {
    *list = (tac_shortlist){records, record_size, capacity, 0};
    if (!tac_check_given(count, "count")) return false;
    if (capacity == 0) return true;
    if (record_size >= sizeof(tac_id)) return tac_check_given(records, name);
    tac_fail(TAC_ERR_ARGUMENT, "%s: the size of one is given as %zu, which is too small", name, record_size);
    return false;
}

static unsigned char *record_at(const tac_shortlist *list, size_t index) {
    return list->records + index * list->record_size;
}

static tac_id id_of(const void *record) {
    tac_id id;
    memcpy(&id, record, sizeof id);
    return id;
}

static bool is_less(const tac_shortlist *list, size_t a, size_t b) {
    return tac_id_less(id_of(record_at(list, a)), id_of(record_at(list, b)));
}

static void swap(const tac_shortlist *list, size_t a, size_t b) {
    unsigned char *restrict first = record_at(list, a), *restrict second = record_at(list, b);
    for (size_t i = 0, size = list->record_size; i < size; i++) {
        unsigned char held = first[i];
        first[i] = second[i];
        second[i] = held;
    }
}

/* The largest id is on top. */
static void sink_top(const tac_shortlist *list, size_t count) {
    for (size_t at = 0, child; (child = 2 * at + 1) < count; at = child) {
        if (child + 1 < count && is_less(list, child, child + 1)) child++;
        if (!is_less(list, at, child)) return;
        swap(list, at, child);
    }
}

void tac_shortlist_offer(tac_shortlist *list, const void *record, size_t our_size) {
    size_t at = list->offered++;
    if (at < list->capacity) {
        tac_sized_give(record_at(list, at), list->record_size, record, our_size);
        for (; at > 0 && is_less(list, (at - 1) / 2, at); at = (at - 1) / 2) swap(list, at, (at - 1) / 2);
    } else if (list->capacity > 0 && tac_id_less(id_of(record), id_of(list->records))) {
        tac_sized_give(list->records, list->record_size, record, our_size);
        sink_top(list, list->capacity);
    }
}

size_t tac_shortlist_finish(tac_shortlist *list) {
    for (size_t count = list->offered < list->capacity ? list->offered : list->capacity; count > 1; count--) {
        swap(list, 0, count - 1);
        sink_top(list, count - 1);
    }
    return list->offered;
}
