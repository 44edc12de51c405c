/* Parses a piece with Jansson, and leads from an offset or a path in it back to a line of the file. */
#include "scene/json/piece.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

#include "scene/json/guard.h"

enum { PARSE_FLAGS = JSON_DECODE_ANY | JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL };

#define STAND_IN_FORMAT "[%10" PRIu32 "]"
enum { STAND_IN_SIZE = 12 };

static uint32_t line_at(const tac_piece *piece, size_t offset) {
    uint32_t line = 0;
    for (uint32_t i = 0; i < piece->lines.count && piece->lines.items[i].offset <= offset; i++) {
        line = piece->lines.items[i].line;
    }
    return line;
}

/* Whether the text before `end` reads like "0,5". */
static bool ends_with_decimal_comma(const char *text, size_t end) {
    size_t start = end;
    while (start > 0 && isdigit((unsigned char)text[start - 1])) start--;
    return start < end && start >= 2 && text[start - 1] == ',' && isdigit((unsigned char)text[start - 2]);
}

static void state_mistake(const tac_piece *piece, const json_error_t *error, tac_fault *fault) {
    size_t end = (size_t)error->position; /* of the token that Jansson stopped at */
    if (error->text[0] == '\0') {
        tac_fault_out_of_memory(fault);
    } else if (ends_with_decimal_comma(piece->text.items, end) && strstr(error->text, "string or '}'")) {
        tac_refuse(fault, "has a number with a decimal comma; write a point, as in 0.5");
    } else {
        tac_refuse(fault, "%s", error->text);
    }
    tac_fault_on_line(fault, line_at(piece, end > 0 ? end - 1 : 0));
}

/* The text with a stand-in for each table. */
static bool write_outline(const tac_piece *piece, tac_chars *outline) {
    uint32_t copied = 0;
    for (uint32_t i = 0; i < piece->tables.count; i++) {
        tac_piece_table table = piece->tables.items[i];
        char stand_in[STAND_IN_SIZE + 1];
        (void)snprintf(stand_in, sizeof stand_in, STAND_IN_FORMAT, i);
        if (chars_append(outline, piece->text.items + copied, table.start - copied) == TAC_NONE ||
            chars_append(outline, stand_in, STAND_IN_SIZE) == TAC_NONE) {
            return false;
        }
        copied = table.end;
    }
    return chars_append(outline, piece->text.items + copied, piece->text.count - copied) != TAC_NONE;
}

/* From an offset in the outline to the same place in the text. */
static int offset_in_text(const tac_piece *piece, int offset) {
    for (uint32_t i = 0; i < piece->tables.count; i++) {
        int start = (int)piece->tables.items[i].start, end = (int)piece->tables.items[i].end;
        if (offset > start)
            offset = offset < start + STAND_IN_SIZE ? end : offset - STAND_IN_SIZE + (end - start);
    }
    return offset;
}

/* An error with no text means that memory ran out. */
static json_t *parse(const tac_piece *piece, json_error_t *error) {
    if (piece->tables.count == 0)
        return tac_json_load(piece->text.items, piece->text.count, PARSE_FLAGS, error);
    tac_chars outline = {0};
    json_t *value = NULL;
    *error = (json_error_t){0};
    if (write_outline(piece, &outline))
        value = tac_json_load(outline.items, outline.count, PARSE_FLAGS, error);
    error->position = offset_in_text(piece, error->position);
    TAC_RELEASE(TAC_HEAP, outline);
    return value;
}

json_t *tac_piece_parse(const tac_piece *piece, tac_fault *fault) {
    json_error_t error;
    json_t *value = parse(piece, &error);
    if (!value) state_mistake(piece, &error, fault);
    return value;
}

void tac_piece_find_mistake(const tac_piece *piece, tac_fault *fault) {
    if (piece->text.count == 0) return;
    json_error_t error;
    json_t *value = parse(piece, &error);
    if (!value && (size_t)error.position < piece->text.count) state_mistake(piece, &error, fault);
    json_decref(value);
}

const tac_piece_table *tac_piece_table_of(const tac_piece *piece, const json_t *list) {
    const json_t *index = json_array_get(list, 0);
    bool is_stand_in = json_is_integer(index) && (uint64_t)json_integer_value(index) < piece->tables.count;
    return is_stand_in ? &piece->tables.items[json_integer_value(index)] : NULL;
}

const char *tac_closing_quote(const char *opening) {
    const char *at = opening + 1;
    while (*at != '"') at += *at == '\\' ? 2 : 1;
    return at;
}

/* From the start of a member or item, to the start of the next one; NULL after the last. */
static const char *next_sibling(const char *at) {
    for (int depth = 0; depth >= 0; at++) {
        if (*at == '"') at = tac_closing_quote(at);
        if (*at == ',' && depth == 0) return at + 1;
        depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
    }
    return NULL;
}

static const char *find_item(const char *list, unsigned long index) {
    const char *item = *list == '[' ? list + 1 : NULL;
    for (; item && index > 0; index--) item = next_sibling(item);
    return item;
}

/* The value under a key, in an object whose text ends before `end`. */
static const char *find_member(const char *object, const char *end, const char *key, size_t key_size) {
    for (const char *member = *object == '{' ? object + 1 : NULL; member; member = next_sibling(member)) {
        if ((size_t)(end - member) <= key_size + 3) break;
        const char *after_key = member + 1 + key_size;
        if (memcmp(member + 1, key, key_size) == 0 && memcmp(after_key, "\":", 2) == 0) return after_key + 2;
    }
    return NULL;
}

uint32_t tac_piece_line_of(const tac_piece *piece, const char *path) {
    const char *text = piece->text.items;
    const char *at = text;
    /* A step of the path can be any key that the file has, so one that could be taken for syntax ends it. */
    while (*path != '\0') {
        size_t step_size = 1 + strcspn(path + 1, ".[\"\\");
        const char *found = *path == '[' ? find_item(at, strtoul(path + 1, NULL, 10))
                                         : find_member(at, text + piece->text.count, path, step_size);
        if (!found || *path == '"' || *path == '\\') break;
        at = found;
        path += step_size + (path[step_size] == '.');
    }
    return line_at(piece, (size_t)(at - text));
}

void tac_piece_release(tac_piece *piece) {
    TAC_RELEASE(TAC_HEAP, piece->text);
    TAC_RELEASE(TAC_HEAP, piece->lines);
    TAC_RELEASE(TAC_HEAP, piece->tables);
}
