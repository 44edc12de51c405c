/* Reads blocks, tells the encoding from the first bytes, and decodes. */
#include "scene/json/text.h"

#include <errno.h>
#include <string.h>

#include "scene/limits.h"
#include "support/files.h"

enum { FIRST_SURROGATE = 0xD800, FIRST_LOW_SURROGATE = 0xDC00, LAST_SURROGATE = 0xDFFF };
enum { LAST_CHARACTER = 0x10FFFF, NOT_A_CHARACTER = LAST_CHARACTER + 1 };

void tac_text_fail(tac_text *text, uint32_t line, const char *cause) {
    if (!text->failed) {
        tac_refuse(text->fault, "%s", cause);
        tac_fault_on_line(text->fault, line);
    }
    text->failed = true;
    text->current = TAC_TEXT_END;
}

static bool read_block(tac_text *text) {
    text->block_used = 0;
    text->block_size = feof(text->file) ? 0 : fread(text->block, 1, sizeof text->block, text->file);
    text->bytes_read += text->block_size;
    if (ferror(text->file)) tac_text_fail(text, 0, strerror(errno));
    if (text->bytes_read > TAC_MAX_SCENE_FILE_SIZE) tac_text_fail(text, 0, TAC_FILE_TOO_LARGE);
    return text->block_size > 0 && !text->failed;
}

static int32_t read_byte(tac_text *text) {
    if (text->block_used == text->block_size && !read_block(text)) return TAC_TEXT_END;
    return text->block[text->block_used++];
}

static int32_t read_utf8(tac_text *text) {
    static const int32_t least_by_length[] = {0, 0x80, 0x800, 0x10000};
    int32_t lead = read_byte(text);
    if (lead < 0x80 || text->rule == TAC_TEXT_ANY_BYTES) return lead;
    if (lead < 0xC0 || lead >= 0xF8) return NOT_A_CHARACTER;
    int following = 1 + (lead >= 0xE0) + (lead >= 0xF0);
    int32_t character = lead & (0x3F >> following);
    for (int i = 0; i < following; i++) {
        int32_t byte = read_byte(text);
        if (byte < 0x80 || byte >= 0xC0) return NOT_A_CHARACTER;
        character = character << 6 | (byte & 0x3F);
    }
    return character >= least_by_length[following] ? character : NOT_A_CHARACTER;
}

static int32_t read_wide_unit(tac_text *text) {
    uint32_t unit = 0;
    for (size_t i = 0; i < text->unit_size; i++) {
        int32_t byte = read_byte(text);
        if (byte == TAC_TEXT_END) return i == 0 ? TAC_TEXT_END : NOT_A_CHARACTER;
        unit |= (uint32_t)byte << 8 * (text->big_endian ? text->unit_size - 1 - i : i);
    }
    return unit <= LAST_CHARACTER ? (int32_t)unit : NOT_A_CHARACTER;
}

static int32_t read_wide(tac_text *text) {
    int32_t high = read_wide_unit(text);
    if (high < FIRST_SURROGATE || high >= FIRST_LOW_SURROGATE) return high;
    int32_t low = read_wide_unit(text);
    if (low < FIRST_LOW_SURROGATE || low > LAST_SURROGATE) return NOT_A_CHARACTER;
    return 0x10000 + ((high - FIRST_SURROGATE) << 10) + (low - FIRST_LOW_SURROGATE);
}

static const uint64_t DIGEST_PRIME = 0x100000001B3; /* FNV's */

void tac_text_advance(tac_text *text) {
    int32_t previous = text->current;
    if (previous == TAC_TEXT_END) return;
    if (previous > ' ') text->digest = (text->digest + (uint64_t)previous) * DIGEST_PRIME;
    int32_t next = text->unit_size == 1 ? read_utf8(text) : read_wide(text);
    text->current = next;
    if (previous == '\n' || (previous == '\r' && next != '\n')) text->line++;
    if (next == 0) {
        tac_text_fail(text, text->line, "has a zero byte, so this is not a text file");
    } else if (next > LAST_CHARACTER || (next >= FIRST_SURROGATE && next <= LAST_SURROGATE)) {
        tac_text_fail(text, text->line, "has text that is not valid Unicode; save the file as UTF-8");
    }
}

/* A file starts with a byte-order mark or an ASCII character, so the zeros among its first bytes tell. */
static void detect_encoding(tac_text *text) {
    const unsigned char *first = text->block;
    if (text->block_size < 2) return;
    text->big_endian = first[0] == 0 || (first[0] == 0xFE && first[1] == 0xFF);
    bool little_endian = first[1] == 0 || (first[0] == 0xFF && first[1] == 0xFE);
    if (!text->big_endian && !little_endian) return;
    const unsigned char *upper_half = text->big_endian ? first : first + 2;
    text->unit_size = text->block_size >= 4 && upper_half[0] == 0 && upper_half[1] == 0 ? 4 : 2;
}

void tac_text_open(tac_text *text, FILE *file, tac_text_rule rule, tac_fault *fault) {
    *text = (tac_text){.current = ' ', .line = 1, .file = file, .fault = fault, .unit_size = 1, .rule = rule};
    if (tac_file_known_size(file) > TAC_MAX_SCENE_FILE_SIZE) {
        tac_text_fail(text, 0, TAC_FILE_TOO_LARGE);
    } else if (read_block(text)) {
        detect_encoding(text);
        if (text->block_size >= 3 && memcmp(text->block, "\xEF\xBB\xBF", 3) == 0) text->block_used = 3;
    }
    tac_text_advance(text);
}
