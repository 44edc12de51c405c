/* Blocks and growing arrays, from the caller's allocator. Whatever fails here has set the last error. */
#pragma once

#include <assert.h>
#include <string.h>
#include <tactus/base.h>

/* No index. */
#define TAC_NONE UINT32_MAX

enum { TAC_CACHE_LINE = 64 };

#define TAC_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* The C library's allocator. */
#define TAC_HEAP (&TAC_HEAP_ALLOCATOR)
static const tac_allocator TAC_HEAP_ALLOCATOR = {NULL, NULL};

/* Zeroed, or NULL. */
void *tac_allocate(const tac_allocator *allocator, size_t size);
void tac_release(const tac_allocator *allocator, void *block, size_t size);

/* An array that starts as all zeros. Its items start on a cache line, and move when it grows. */
#define TAC_ARRAY(type)           \
    struct {                      \
        type *items;              \
        uint32_t count, capacity; \
    }

typedef TAC_ARRAY(uint32_t) tac_indices;

bool tac_array_grow(const tac_allocator *allocator, void *array, size_t item_size, size_t wanted);
bool tac_array_copy(const tac_allocator *allocator, void *to, const void *from, size_t item_size);
void tac_array_release(const tac_allocator *allocator, void *array, size_t item_size);

/* Makes room for `wanted` items in all, or returns false. Room that is never written costs address space
 * only, so reserving for the worst case is the cheap way to make a later push unable to fail. */
#define TAC_RESERVE(allocator, array, wanted) \
    ((size_t)(wanted) <= (array).capacity ||  \
     tac_array_grow((allocator), &(array), sizeof *(array).items, (size_t)(wanted)))

#define TAC_RESERVE_ONE(allocator, array) TAC_RESERVE(allocator, array, (size_t)(array).count + 1)

/* The place of a new last item, for which there must be room. */
#define TAC_PUSH(array) (assert((array).count < (array).capacity), &(array).items[(array).count++])

/* Replaces the items of `to`, or returns false and leaves them. */
#define TAC_COPY(allocator, to, from) tac_array_copy((allocator), &(to), &(from), sizeof *(to).items)

#define TAC_RELEASE(allocator, array) tac_array_release((allocator), &(array), sizeof *(array).items)

#define TAC_SWAP(type, a, b) \
    do {                     \
        type swapped = (a);  \
        (a) = (b);           \
        (b) = swapped;       \
    } while (0)

/* Two more ways to grow an array. Both return false if out of memory. */

/* Adds a last item. */
#define TAC_APPEND(allocator, array, ...) \
    (TAC_RESERVE_ONE(allocator, array) && ((array).items[(array).count++] = (__VA_ARGS__), true))

/* Adds items of zeros until there are at least `wanted`. */
#define TAC_EXTEND(allocator, array, wanted)                                                         \
    ((wanted) <= (array).count ||                                                                    \
     (TAC_RESERVE(allocator, array, wanted) &&                                                       \
      (memset((array).items + (array).count, 0, ((wanted) - (array).count) * sizeof *(array).items), \
       (array).count = (wanted), true)))
