/* Reading UTF-8 that may be anything. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* The size of the character that starts these bytes, of which there is at least one; or 0 if it is cut short,
 * longer than it need be, a surrogate or beyond Unicode. It reads no further than a zero byte. */
static inline size_t utf8_read(const unsigned char *bytes, size_t left, uint32_t *code) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    *code = bytes[0];
    if (bytes[0] < 0x80) return 1;
    size_t size = 2U + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    if (bytes[0] < 0xC2 || bytes[0] > 0xF4 || size > left) return 0;
    *code &= 0x7FU >> size;
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xC0) != 0x80) return 0;
        *code = *code << 6 | (bytes[i] & 0x3FU);
    }
    return *code >= least[size] && *code <= 0x10FFFF && (*code < 0xD800 || *code > 0xDFFF) ? size : 0;
}
