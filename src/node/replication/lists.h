/* Two more ways to grow an array of support/memory.h. Both return false if out of memory. */
#pragma once

#include <string.h>

#include "support/memory.h"

/* Adds a last item. */
#define TAC_APPEND(allocator, array, ...) \
    (TAC_RESERVE_ONE(allocator, array) && ((array).items[(array).count++] = (__VA_ARGS__), true))

/* Adds items of zeros until there are at least `wanted`. */
#define TAC_EXTEND(allocator, array, wanted)                                                         \
    ((wanted) <= (array).count ||                                                                    \
     (TAC_RESERVE(allocator, array, wanted) &&                                                       \
      (memset((array).items + (array).count, 0, ((wanted) - (array).count) * sizeof *(array).items), \
       (array).count = (wanted), true)))
