/* Finds where a value ends, and copies it without spaces, comments and trailing commas. Judging its syntax is
 * left to Jansson, but for the tables of a shape, which it marks. */
#include "scene/json/scanner.h"

#include "scene/limits.h"

enum {
    NO_BREAK_SPACE = 0xA0,
    BYTE_ORDER_MARK = 0xFEFF,
    FIRST_CURLY_QUOTE = 0x2018,
    LAST_CURLY_QUOTE = 0x201F
};
enum { MAX_UTF8_SIZE = 4 };

/* Room for the deepest data, inside an entity, inside an action, and for telling that data is too deep. */
enum { MAX_DEPTH = 2 * TAC_MAX_DATA_DEPTH };

static bool is_space(int32_t character) {
    return character == ' ' || (character >= '\t' && character <= '\r') || character == NO_BREAK_SPACE ||
           character == BYTE_ORDER_MARK;
}

static bool is_punctuation(int32_t character) {
    return character == ',' || character == ':' || character == '[' || character == ']' || character == '{' ||
           character == '}';
}

static bool is_wrong_quote(int32_t character) {
    return character == '\'' || (character >= FIRST_CURLY_QUOTE && character <= LAST_CURLY_QUOTE);
}

/* Whether it continues a number, or a word such as `true`. */
static bool is_in_word(int32_t character) {
    return character != TAC_TEXT_END && character != '"' && character != '/' && !is_space(character) &&
           !is_punctuation(character);
}

static void skip_comment(tac_text *text) {
    uint32_t first_line = text->line;
    tac_text_advance(text);
    if (text->current == '/') {
        while (!is_line_end(text->current)) tac_text_advance(text);
    } else if (text->current == '*') {
        tac_text_advance(text);
        for (int32_t previous = ' '; previous != '*' || text->current != '/'; tac_text_advance(text)) {
            previous = text->current;
            if (previous != TAC_TEXT_END) continue;
            tac_text_fail(text, first_line, "the comment that starts here is never closed with */");
            return;
        }
        tac_text_advance(text);
    } else {
        tac_text_fail(text, first_line, "has a stray /; a comment starts with // or /*");
    }
}

int32_t tac_scanner_peek(tac_scanner *scanner) {
    tac_text *text = &scanner->text;
    for (;;) {
        if (is_space(text->current)) {
            tac_text_advance(text);
        } else if (text->current == '/') {
            skip_comment(text);
        } else {
            return text->current;
        }
    }
}

bool tac_scanner_accept(tac_scanner *scanner, char wanted) {
    if (tac_scanner_peek(scanner) != wanted) return false;
    tac_text_advance(&scanner->text);
    return true;
}

static size_t encode_utf8(int32_t character, char *bytes) {
    static const int32_t lead_by_size[] = {0, 0x00, 0xC0, 0xE0, 0xF0};
    size_t size = 1U + (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    for (size_t i = size - 1; i > 0; i--, character >>= 6) bytes[i] = (char)(0x80 | (character & 0x3F));
    bytes[0] = (char)(lead_by_size[size] | character);
    return size;
}

bool tac_scanner_refuse(tac_scanner *scanner, const char *expected) {
    int32_t found = tac_scanner_peek(scanner);
    if (scanner->text.failed) return false;
    if (found == TAC_TEXT_END) {
        tac_refuse(scanner->fault, "the file ends too soon: expected %s", expected);
    } else if (is_wrong_quote(found)) {
        tac_refuse(scanner->fault, "text must be in straight double quotes, as in \"text\"");
    } else {
        char shown[MAX_UTF8_SIZE + 1] = "";
        encode_utf8(found, shown);
        tac_refuse(scanner->fault, "expected %s, not '%s'", expected, shown);
    }
    return tac_fault_on_line(scanner->fault, scanner->text.line);
}

bool tac_scanner_end_item(tac_scanner *scanner, char closing) {
    return tac_scanner_accept(scanner, ',') || tac_scanner_peek(scanner) == closing ||
           tac_scanner_refuse(scanner, closing == ']' ? "',' or ']'" : "',' or '}'");
}

static void end_table(tac_scanner *scanner) {
    tac_piece *piece = &scanner->piece;
    tac_piece_table *table = &piece->tables.items[piece->tables.count - 1];
    table->end = piece->text.count;
    scanner->table_bytes += table->end - table->start;
    scanner->in_table = false;
}

/* A piece usually fails to end because of a slip further up, such as a missing quote, so that is told first.
 */
static bool blame_earlier_mistake(tac_scanner *scanner) {
    if (scanner->in_table) end_table(scanner);
    if (!scanner->text.failed) tac_piece_find_mistake(&scanner->piece, scanner->fault);
    return false;
}

static bool append(tac_scanner *scanner, int32_t character) {
    tac_chars *text = &scanner->piece.text;
    uint32_t limit = scanner->has_compound ? TAC_MAX_COMPOUND_PIECE_SIZE : TAC_MAX_PIECE_SIZE;
    if (!scanner->in_table && text->count - scanner->table_bytes >= limit) {
        blame_earlier_mistake(scanner);
        tac_refuse(scanner->fault, "is longer than the limit of %u MiB (an entity's data may have 64 KiB)",
                   limit >> 20);
        return tac_fault_on_line(scanner->fault, scanner->piece.lines.items[0].line);
    }
    if (!TAC_RESERVE(TAC_HEAP, *text, text->count + MAX_UTF8_SIZE)) {
        return tac_fault_out_of_memory(scanner->fault);
    }
    text->count += (uint32_t)encode_utf8(character, text->items + text->count);
    return true;
}

static bool copy_character(tac_scanner *scanner) {
    if (!append(scanner, scanner->text.current)) return false;
    tac_text_advance(&scanner->text);
    return true;
}

static bool note_line(tac_scanner *scanner) {
    tac_piece *piece = &scanner->piece;
    uint32_t count = piece->lines.count;
    if (count > 0 && piece->lines.items[count - 1].line == scanner->text.line) return true;
    if (!TAC_RESERVE_ONE(TAC_HEAP, piece->lines)) return tac_fault_out_of_memory(scanner->fault);
    *TAC_PUSH(piece->lines) = (tac_line_start){piece->text.count, scanner->text.line};
    return true;
}

static bool copy_string(tac_scanner *scanner) {
    const tac_text *text = &scanner->text;
    bool escaped = true; /* so that the opening quote does not close it */
    while (escaped || text->current != '"') {
        if (is_line_end(text->current)) {
            if (text->failed) return false;
            blame_earlier_mistake(scanner);
            tac_refuse(scanner->fault, "the %s ends inside quotes",
                       text->current == TAC_TEXT_END ? "file" : "line");
            return tac_fault_on_line(scanner->fault, text->line);
        }
        escaped = !escaped && text->current == '\\';
        if (!copy_character(scanner)) return false;
    }
    return copy_character(scanner);
}

static bool copy_word(tac_scanner *scanner) {
    const tac_chars *copied = &scanner->piece.text;
    /* "1 2" must not become 12. */
    if (copied->count > 0 && !is_punctuation(copied->items[copied->count - 1]) && !append(scanner, ' ')) {
        return false;
    }
    while (is_in_word(scanner->text.current)) {
        if (!copy_character(scanner)) return false;
    }
    return true;
}

static void drop_trailing_comma(tac_piece *piece) {
    const char *end = piece->text.items + piece->text.count;
    if (end[-1] == ',' && end[-2] != ',' && end[-2] != '[' && end[-2] != '{') piece->text.count--;
}

/* The brackets that are open, each by the character that will close it. */
typedef struct open_brackets {
    size_t depth;
    char closing[MAX_DEPTH];
    size_t shape_depth; /* How many of them, from the outermost on, lead towards a shape's keys. */
} open_brackets;

/* Whether the value that comes next is under this key, which is given with its quotes and colon. */
static bool follows(const tac_chars *text, const char *key) {
    size_t size = strlen(key);
    return text->count >= size && memcmp(text->items + text->count - size, key, size) == 0;
}

/* Looks out for tables. The same keys in an entity's data are the game's own. */
static bool follow_shape(tac_scanner *scanner, open_brackets *open) {
    tac_piece *piece = &scanner->piece;
    const tac_chars *text = &piece->text;
    bool is_children = follows(text, "\"children\":");
    if (!follows(text, ":") || follows(text, "\"entity\":") || follows(text, "\"shape\":") || is_children) {
        scanner->has_compound |= is_children;
        open->shape_depth++;
        return true;
    }
    bool is_table = follows(text, "\"points\":") || follows(text, "\"vertices\":") ||
                    follows(text, "\"triangles\":") || follows(text, "\"heights\":");
    if (!is_table || scanner->text.current != '[') return true;
    if (!TAC_RESERVE_ONE(TAC_HEAP, piece->tables)) return tac_fault_out_of_memory(scanner->fault);
    *TAC_PUSH(piece->tables) = (tac_piece_table){text->count, text->count};
    scanner->in_table = true;
    return true;
}

static bool copy_opening(tac_scanner *scanner, open_brackets *open) {
    if (open->depth == MAX_DEPTH) {
        blame_earlier_mistake(scanner);
        tac_refuse(scanner->fault, "is nested too deep: data may have %d levels", TAC_MAX_DATA_DEPTH);
        return tac_fault_on_line(scanner->fault, scanner->text.line);
    }
    if (open->shape_depth == open->depth && !follow_shape(scanner, open)) return false;
    open->closing[open->depth++] = scanner->text.current == '[' ? ']' : '}';
    return copy_character(scanner);
}

static bool copy_closing(tac_scanner *scanner, open_brackets *open) {
    open->depth--;
    if (open->shape_depth > open->depth) open->shape_depth = open->depth;
    drop_trailing_comma(&scanner->piece);
    if (!note_line(scanner) || !copy_character(scanner)) return false;
    if (scanner->in_table && open->depth == open->shape_depth) end_table(scanner);
    return true;
}

static bool refuse_token(tac_scanner *scanner, const open_brackets *open) {
    if (open->depth == 0) return tac_scanner_refuse(scanner, "a value");
    blame_earlier_mistake(scanner);
    return tac_scanner_refuse(scanner, open->closing[open->depth - 1] == ']' ? "']'" : "'}'");
}

static bool copy_token(tac_scanner *scanner, open_brackets *open) {
    int32_t first = tac_scanner_peek(scanner);
    if (open->depth > 0 && first == open->closing[open->depth - 1]) return copy_closing(scanner, open);
    if (!note_line(scanner)) return false;
    if (first == '"') return copy_string(scanner);
    if (first == '[' || first == '{') return copy_opening(scanner, open);
    if (open->depth > 0 && (first == ',' || first == ':')) return copy_character(scanner);
    if (is_in_word(first) && !is_wrong_quote(first)) return copy_word(scanner);
    return refuse_token(scanner, open);
}

json_t *tac_scanner_read(tac_scanner *scanner) {
    open_brackets open = {0};
    scanner->piece.text.count = 0;
    scanner->piece.lines.count = 0;
    scanner->piece.tables.count = 0;
    scanner->table_bytes = 0;
    scanner->has_compound = false;
    do {
        if (!copy_token(scanner, &open)) return NULL;
    } while (open.depth > 0);
    return scanner->text.failed ? NULL : tac_piece_parse(&scanner->piece, scanner->fault);
}

void tac_scanner_open(tac_scanner *scanner, FILE *file, tac_fault *fault) {
    scanner->piece = (tac_piece){0};
    scanner->in_table = false;
    scanner->fault = fault;
    tac_text_open(&scanner->text, file, TAC_TEXT_UTF8, fault);
}

void tac_scanner_release(tac_scanner *scanner) {
    tac_piece_release(&scanner->piece);
}
