/* Text that grows, in the C library's memory. */
#pragma once

#include <string.h>

#include "support/memory.h"

typedef TAC_ARRAY(char) tac_chars;

/* Returns where the copy starts, or TAC_NONE if there is no memory for it. */
static inline uint32_t chars_append(tac_chars *chars, const void *added, size_t size) {
    if (!TAC_RESERVE(TAC_HEAP, *chars, chars->count + size)) return TAC_NONE;
    uint32_t start = chars->count;
    if (size > 0) memcpy(chars->items + start, added, size);
    chars->count += (uint32_t)size;
    return start;
}

/* The same for a string, with its final zero. */
static inline uint32_t chars_append_text(tac_chars *chars, const char *text) {
    return chars_append(chars, text, strlen(text) + 1);
}
