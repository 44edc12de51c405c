/* Parses a piece with Jansson, and leads from an offset or a path in it back to a line of the file. */
#include "scene/json/piece.h"

#include <ctype.h>
#include <stdlib.h>

enum { PARSE_FLAGS = JSON_DECODE_ANY | JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL };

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
    if (error->text[0] == '\0' || json_error_code(error) == json_error_out_of_memory) {
        tac_fault_out_of_memory(fault);
    } else if (ends_with_decimal_comma(piece->text.items, end) && strstr(error->text, "string or '}'")) {
        tac_refuse(fault, "has a number with a decimal comma; write a point, as in 0.5");
    } else {
        tac_refuse(fault, "%s", error->text);
    }
    tac_fault_on_line(fault, line_at(piece, end > 0 ? end - 1 : 0));
}

json_t *tac_piece_parse(const tac_piece *piece, tac_fault *fault) {
    json_error_t error;
    json_t *value = json_loadb(piece->text.items, piece->text.count, PARSE_FLAGS, &error);
    if (!value) state_mistake(piece, &error, fault);
    return value;
}

void tac_piece_find_mistake(const tac_piece *piece, tac_fault *fault) {
    if (piece->text.count == 0) return;
    json_error_t error;
    json_t *value = json_loadb(piece->text.items, piece->text.count, PARSE_FLAGS, &error);
    if (!value && (size_t)error.position < piece->text.count) state_mistake(piece, &error, fault);
    json_decref(value);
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
}
