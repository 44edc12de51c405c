/* Where the scene layer's own arrays get their memory: from the C library. */
#pragma once

#include <string.h>

#include "support/memory.h"

typedef TAC_ARRAY(char) tac_bytes;

/* Returns where the copy starts, or TAC_NONE if there is no memory for it. */
static inline uint32_t bytes_append(tac_bytes *bytes, const void *added, size_t size) {
    if (!TAC_RESERVE(TAC_HEAP, *bytes, bytes->count + size)) return TAC_NONE;
    uint32_t start = bytes->count;
    if (size > 0) memcpy(bytes->items + start, added, size);
    bytes->count += (uint32_t)size;
    return start;
}

/* The same for a string, with its final zero. */
static inline uint32_t bytes_append_text(tac_bytes *bytes, const char *text) {
    return bytes_append(bytes, text, strlen(text) + 1);
}
