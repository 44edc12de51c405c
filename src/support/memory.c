#include "support/memory.h"

#include <stdlib.h>
#include <string.h>

#include "support/error.h"

enum { FIRST_CAPACITY = 8 };

typedef TAC_ARRAY(unsigned char) any_array;

static void *resize(const tac_allocator *allocator, void *block, size_t old_size, size_t new_size) {
    void *resized = allocator->resize ? allocator->resize(allocator->user, block, old_size, new_size)
                                      : realloc(block, new_size ? new_size : 1);
    if (!resized) tac_fail(TAC_ERR_MEMORY, "out of memory: could not get %zu bytes", new_size);
    return resized;
}

void *tac_allocate(const tac_allocator *allocator, size_t size) {
    void *block = resize(allocator, NULL, 0, size);
    return block ? memset(block, 0, size) : NULL;
}

void tac_release(const tac_allocator *allocator, void *block, size_t size) {
    if (!block) return;
    if (allocator->resize) {
        allocator->resize(allocator->user, block, size, 0);
    } else {
        free(block);
    }
}

/* The byte before the items says how far into their block they start. */
static size_t lead_of(const any_array *array) {
    return array->items ? array->items[-1] : 0;
}

static size_t block_size(size_t capacity, size_t item_size) {
    return capacity ? capacity * item_size + TAC_CACHE_LINE : 0;
}

bool tac_array_grow(const tac_allocator *allocator, void *array, size_t item_size, size_t wanted) {
    any_array old;
    memcpy(&old, array, sizeof old);
    size_t capacity = (size_t)old.capacity + old.capacity / 2 + FIRST_CAPACITY;
    if (capacity >= TAC_NONE) capacity = TAC_NONE - 1;
    if (capacity < wanted) capacity = wanted;
    if (capacity >= TAC_NONE) {
        tac_fail(TAC_ERR_MEMORY, "out of memory: a list would have %zu items", wanted);
        return false;
    }

    size_t old_lead = lead_of(&old);
    unsigned char *block = resize(allocator, old.items ? old.items - old_lead : NULL,
                                  block_size(old.capacity, item_size), block_size(capacity, item_size));
    if (!block) return false;
    size_t lead = TAC_CACHE_LINE - (uintptr_t)block % TAC_CACHE_LINE;
    if (lead != old_lead) memmove(block + lead, block + old_lead, old.count * item_size);
    block[lead - 1] = (unsigned char)lead;

    any_array grown = {block + lead, old.count, (uint32_t)capacity};
    memcpy(array, &grown, sizeof grown);
    return true;
}

bool tac_array_copy(const tac_allocator *allocator, void *to, const void *from, size_t item_size) {
    any_array copy, original;
    memcpy(&copy, to, sizeof copy);
    memcpy(&original, from, sizeof original);
    if (copy.capacity < original.count && !tac_array_grow(allocator, &copy, item_size, original.count))
        return false;
    copy.count = original.count;
    if (copy.count > 0) memcpy(copy.items, original.items, copy.count * item_size);
    memcpy(to, &copy, sizeof copy);
    return true;
}

void tac_array_release(const tac_allocator *allocator, void *array, size_t item_size) {
    any_array old;
    memcpy(&old, array, sizeof old);
    if (old.items) tac_release(allocator, old.items - lead_of(&old), block_size(old.capacity, item_size));
    memset(array, 0, sizeof old);
}
