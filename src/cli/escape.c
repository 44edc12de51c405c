/* Walks UTF-8 text, and escapes the characters that are not safe to print. */
#include "cli/escape.h"

#include <inttypes.h>
#include <stdbool.h>

#include "support/utf8.h"

enum { REPLACEMENT_CHARACTER = 0xFFFD, ESCAPE_COLUMNS = sizeof "\\u0000" - 1 };

typedef struct character {
    uint32_t code;
    size_t size; /* In bytes. */
    bool valid;
} character;

static character first_character(const char *text) {
    uint32_t code = 0;
    size_t size = utf8_read((const unsigned char *)text, SIZE_MAX, &code);
    return size ? (character){code, size, true} : (character){REPLACEMENT_CHARACTER, 1, false};
}

static bool is_between(uint32_t code, uint32_t first, uint32_t last) {
    return code >= first && code <= last;
}

/* The C0 and C1 controls, the line and paragraph separators, and the marks that reorder a line. */
static bool needs_escape(character c) {
    return !c.valid || c.code < ' ' || is_between(c.code, 0x7F, 0x9F) || is_between(c.code, 0x2028, 0x202E) ||
           is_between(c.code, 0x2066, 0x2069);
}

/* Covers combining accents, and the large blocks of East Asian scripts and of emoji. */
static size_t columns_of(character c) {
    if (needs_escape(c)) return ESCAPE_COLUMNS;
    if (is_between(c.code, 0x300, 0x36F)) return 0;
    bool wide = is_between(c.code, 0x2E80, 0xA4CF) || is_between(c.code, 0xAC00, 0xD7A3) ||
                is_between(c.code, 0xFF01, 0xFF60) || is_between(c.code, 0x1F300, 0x3FFFD);
    return wide ? 2 : 1;
}

static void write_character(FILE *stream, const char *text, character c) {
    if (needs_escape(c)) {
        (void)fprintf(stream, "\\u%04" PRIx32, c.code);
    } else {
        for (size_t i = 0; i < c.size; i++) (void)putc(text[i], stream);
    }
}

size_t write_for_terminal(FILE *stream, const char *text) {
    size_t columns = 0;
    while (*text != '\0') {
        character c = first_character(text);
        write_character(stream, text, c);
        columns += columns_of(c);
        text += c.size;
    }
    return columns;
}

void write_json_string(FILE *stream, const char *text) {
    (void)putc('"', stream);
    while (*text != '\0') {
        character c = first_character(text);
        if (c.code == '"' || c.code == '\\') (void)putc('\\', stream);
        write_character(stream, text, c);
        text += c.size;
    }
    (void)putc('"', stream);
}
