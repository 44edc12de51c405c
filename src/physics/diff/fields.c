#include "physics/diff/fields.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "support/bytes.h"

void tac_line_add(tac_line *line, const char *format, ...) {
    va_list values;
    va_start(values, format);
    (void)vsnprintf(line->text + line->length, sizeof line->text - line->length, format, values);
    va_end(values);
    line->length += strlen(line->text + line->length);
}

void tac_line_end(tac_line *line) {
    if (line->print) line->print(line->user, line->text);
    line->text[0] = '\0';
    line->length = 0;
}

static size_t common_prefix(tac_span a, tac_span b) {
    size_t at = 0;
    while (at < a.size && at < b.size && a.bytes[at] == b.bytes[at]) at++;
    return at;
}

static const void *value_of(const tac_field *part, const void *record) {
    return (const unsigned char *)record + part->offset;
}

static bool differs(const tac_field *part, const void *a, const void *b) {
    if (part->type == FIELD_TEXT) {
        const char *first = *(const char *const *)a, *second = *(const char *const *)b;
        return first && second ? strcmp(first, second) != 0 : first != second;
    }
    if (part->type != FIELD_BYTES) return memcmp(a, b, part->size) != 0;
    const tac_span *first = a, *second = b;
    return first->size != second->size || common_prefix(*first, *second) < first->size;
}

bool tac_fields_differ(const tac_field *table, const void *a, const void *b) {
    for (const tac_field *part = table; part->name; part++) {
        if (differs(part, value_of(part, a), value_of(part, b))) return true;
    }
    return false;
}

static void print_numbers(tac_line *line, const tac_field *part, const void *value) {
    bool is_float = part->type == FIELD_FLOAT;
    size_t count = part->size / (is_float ? sizeof(float) : sizeof(double));
    for (size_t i = 0; i < count; i++) {
        if (count > 1) tac_line_add(line, "%s", i == 0 ? "[" : ", ");
        if (is_float) {
            tac_line_add(line, "%.9g", (double)((const float *)value)[i]);
        } else {
            tac_line_add(line, "%.17g", ((const double *)value)[i]);
        }
    }
    if (count > 1) tac_line_add(line, "]");
}

static void print_word(tac_line *line, const char *const *words, uint32_t number) {
    for (uint32_t i = 0; i < number && *words; i++) words++;
    if (*words) {
        tac_line_add(line, "%s", *words);
    } else {
        tac_line_add(line, "%" PRIu32, number);
    }
}

static void print_value(tac_line *line, const tac_field *part, const void *value) {
    switch (part->type) {
    case FIELD_BOOL: tac_line_add(line, "%s", *(const bool *)value ? "true" : "false"); break;
    case FIELD_U32: tac_line_add(line, "%" PRIu32, *(const uint32_t *)value); break;
    case FIELD_U64: tac_line_add(line, "%" PRIu64, *(const uint64_t *)value); break;
    case FIELD_ID: tac_line_add(line, "%s", tac_id_format(*(const tac_id *)value).text); break;
    case FIELD_WORD: print_word(line, part->words, *(const uint32_t *)value); break;
    case FIELD_TEXT:
        tac_line_add(line, "%s", *(const char *const *)value ? *(const char *const *)value : "(none)");
        break;
    case FIELD_BYTES: tac_line_add(line, "%zu bytes", ((const tac_span *)value)->size); break;
    default: print_numbers(line, part, value); break;
    }
}

void tac_print_differing_fields(tac_line *line, const tac_field *table, const void *a, const void *b) {
    for (const tac_field *part = table; part->name; part++) {
        const void *first = value_of(part, a), *second = value_of(part, b);
        if (!differs(part, first, second)) continue;
        tac_line_add(line, "  %s: ", part->name);
        print_value(line, part, first);
        tac_line_add(line, " | ");
        print_value(line, part, second);
        if (part->type == FIELD_BYTES)
            tac_line_add(line, ", which differ from byte %zu on",
                         common_prefix(*(const tac_span *)first, *(const tac_span *)second));
        tac_line_end(line);
    }
}
