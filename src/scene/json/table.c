/* Walks a table's text. The scanner has matched its brackets and quotes; all other syntax is judged here. */
#include "scene/json/table.h"

#include <ctype.h>

#include "scene/json/guard.h"
#include "scene/reading/decimal.h"

typedef struct table_reader {
    tac_fault *fault;
    const tac_key *key;
    const char *at, *end;
    bool wants_whole;
    tac_table *table;
} table_reader;

/* Reads the item under the cursor, and passes over it. */
typedef bool item_reader(table_reader *reader);

static bool refuse_item(const table_reader *reader, const char *wanted) {
    json_error_t error;
    json_t *value = tac_json_load(reader->at, (size_t)(reader->end - reader->at),
                                  JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL, &error);
    if (!value && error.text[0] == '\0') return tac_fault_out_of_memory(reader->fault);
    if (!value) return tac_refuse(reader->fault, "%s", error.text);
    tac_refuse_type(reader->fault, value, wanted);
    json_decref(value);
    return false;
}

static bool read_list(table_reader *reader, item_reader *read_item, size_t *count) {
    reader->at++;
    for (*count = 0; *reader->at != ']'; ++*count) {
        if (*count > 0 && *reader->at++ != ',') {
            tac_refuse(reader->fault, "must be followed by ',' or ']'");
            return tac_fault_in_item(reader->fault, *count - 1);
        }
        if (!read_item(reader)) return tac_fault_in_item(reader->fault, *count);
    }
    reader->at++;
    return true;
}

/* JSON has no +1, .5, 5. or 05. The last would hide a decimal comma, as in 1,05. */
static bool is_json_number(const char *text, const char *end) {
    const char *digits = text + (*text == '-');
    if (!isdigit((unsigned char)digits[0])) return false;
    if (digits[0] == '0' && isdigit((unsigned char)digits[1])) return false;
    const char *point = memchr(digits, '.', (size_t)(end - digits));
    return !point || isdigit((unsigned char)point[1]);
}

static bool read_number(table_reader *reader) {
    double number = 0;
    const char *end = tac_read_decimal(reader->at, &number);
    if (!end || !is_json_number(reader->at, end)) return refuse_item(reader, "a number");
    if (!tac_check_number(reader->fault, number, reader->key)) return false;
    if (reader->wants_whole && !tac_check_whole(reader->fault, number)) return false;

    tac_floats *numbers = &reader->table->numbers;
    if (numbers->count == reader->key->most_numbers) {
        return tac_refuse(reader->fault, "is past the limit of %s", reader->key->limit);
    }
    if (!TAC_RESERVE_ONE(TAC_HEAP, *numbers)) return tac_fault_out_of_memory(reader->fault);
    *TAC_PUSH(*numbers) = (float)number;
    reader->at = end;
    return true;
}

static bool read_row(table_reader *reader) {
    tac_table *table = reader->table;
    size_t count = 0;
    if (*reader->at != '[') return refuse_item(reader, "a list of numbers");
    if (!read_list(reader, read_number, &count)) return false;
    if (table->rows++ == 0 && table->columns == 0) table->columns = (uint32_t)count;
    return tac_check_count(reader->fault, count, table->columns);
}

static bool read_table(const tac_reading *reading, const json_t *value, table_reader reader) {
    if (!json_is_array(value)) return tac_refuse_type(reading->fault, value, "a list of lists of numbers");
    const tac_piece_table *text = tac_piece_table_of(reading->piece, value);
    if (!text) return tac_refuse(reading->fault, "this key and those above it must be written without \\u");
    reader.fault = reading->fault;
    reader.at = reading->piece->text.items + text->start;
    reader.end = reading->piece->text.items + text->end;
    size_t rows = 0;
    return read_list(&reader, read_row, &rows);
}

bool tac_read_grid(tac_reading *reading, const json_t *value, const tac_key *key, void *field) {
    return read_table(reading, value, (table_reader){.key = key, .table = field});
}

bool tac_read_points(tac_reading *reading, const json_t *value, const tac_key *key, void *field) {
    ((tac_table *)field)->columns = 3;
    return tac_read_grid(reading, value, key, field);
}

bool tac_read_triples(tac_reading *reading, const json_t *value, const tac_key *key, void *field) {
    ((tac_table *)field)->columns = 3;
    return read_table(reading, value, (table_reader){.key = key, .table = field, .wants_whole = true});
}
