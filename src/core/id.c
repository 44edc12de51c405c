/* Ids as UUID text. */
#include <string.h>
#include <tactus/id.h>

#include "support/error.h"

enum { DIGITS = 32, HYPHENS = 4 };

static bool hyphen_precedes(int digit) {
    return digit == 8 || digit == 12 || digit == 16 || digit == 20;
}

static int digit_value(char c) {
    if (c >= '0' && c <= '9') return c - '0';
    if (c >= 'a' && c <= 'f') return c - 'a' + 10;
    if (c >= 'A' && c <= 'F') return c - 'A' + 10;
    return -1;
}

static bool read_uuid(const char *text, tac_id *id) {
    size_t length = strnlen(text, DIGITS + HYPHENS + sizeof "{}");
    if (length > 2 && text[0] == '{' && text[length - 1] == '}' && text[length] == '\0') {
        text++;
        length -= 2;
    }
    bool hyphens = length == DIGITS + HYPHENS;
    if (!hyphens && length != DIGITS) return false;

    for (int digit = 0; digit < DIGITS; digit++) {
        if (hyphens && hyphen_precedes(digit) && *text++ != '-') return false;
        int value = digit_value(*text++);
        if (value < 0) return false;
        uint64_t *half = digit < DIGITS / 2 ? &id->high : &id->low;
        *half = *half << 4 | (uint64_t)value;
    }
    return true;
}

tac_status tac_id_parse(const char *text, tac_id *id) {
    if (!tac_check_given(text, "text") || !tac_check_given(id, "id")) return TAC_ERR_ARGUMENT;
    tac_id read = {0, 0};
    if (!read_uuid(text, &read)) {
        return tac_fail(TAC_ERR_ARGUMENT,
                        "text: is not a UUID: 32 hexadecimal digits, as 8-4-4-4-12 or in one run");
    }
    *id = read;
    return TAC_OK;
}

tac_id_text tac_id_format(tac_id id) {
    tac_id_text formatted = {{0}};
    char *out = formatted.text;
    for (int digit = 0; digit < DIGITS; digit++) {
        if (hyphen_precedes(digit)) *out++ = '-';
        uint64_t *half = digit < DIGITS / 2 ? &id.high : &id.low;
        *out++ = "0123456789abcdef"[*half >> 60];
        *half <<= 4;
    }
    return formatted;
}
