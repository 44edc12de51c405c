/* Checks an object's keys against its table, and the type and range of each value. */
#include "scene/json/keys.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "support/error.h"

/* For numbers that only have to fit a float. */
static const tac_key ANY_FLOAT = {TAC_WITHIN(FLT_MAX)};

bool tac_refuse_type(tac_fault *fault, const json_t *value, const char *wanted) {
    switch (json_typeof(value)) {
    case JSON_OBJECT: return tac_refuse(fault, "must be %s, not an object", wanted);
    case JSON_ARRAY: return tac_refuse(fault, "must be %s, not a list", wanted);
    case JSON_TRUE: return tac_refuse(fault, "must be %s, not true", wanted);
    case JSON_FALSE: return tac_refuse(fault, "must be %s, not false", wanted);
    case JSON_NULL: return tac_refuse(fault, "must be %s, not null", wanted);
    case JSON_STRING:
        return tac_refuse(fault, "must be %s, not text in quotes (\"%.80s\")", wanted,
                          json_string_value(value));
    default: return tac_refuse(fault, "must be %s, not the number %.15g", wanted, json_number_value(value));
    }
}

bool tac_check_count(tac_fault *fault, size_t given, size_t count) {
    return given == count ||
           tac_refuse(fault, "must have %zu numbers, not %zu%s", count, given,
                      given > count ? "; is there a decimal comma in place of a point?" : "");
}

bool tac_check_list(tac_fault *fault, const json_t *value, size_t count) {
    if (!json_is_array(value)) return tac_refuse_type(fault, value, "a list of numbers");
    return tac_check_count(fault, json_array_size(value), count);
}

bool tac_has_key(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    return value && !json_is_null(value);
}

const char *tac_text_of(tac_reading *reading, const json_t *value) {
    const char *text = json_string_value(value);
    if (!text) {
        tac_refuse_type(reading->fault, value, "text in quotes");
    } else if (strlen(text) != json_string_length(value)) {
        tac_refuse(reading->fault, "must not contain \\u0000");
        return NULL;
    }
    return text;
}

static const void *find_keyword(tac_reading *reading, const json_t *value, const char *kind,
                                tac_words words) {
    const char *word = tac_text_of(reading, value);
    if (!word) return NULL;
    const void *row = tac_find_keyword(words, word);
    if (!row) tac_refuse_word(reading->fault, words, kind, word);
    return row;
}

static bool read_member(tac_reading *reading, const char *name, const json_t *value, const tac_key *keys,
                        void *record) {
    const tac_key *key = tac_find_key(TAC_WORDS(keys), name);
    if (!key) return tac_refuse_word(reading->fault, TAC_WORDS(keys), "key", name);
    if (json_is_null(value) && (!key->required || key->nullable)) return true;
    return key->read(reading, value, key, (char *)record + key->offset);
}

bool tac_read_object(tac_reading *reading, const json_t *object, const tac_key *keys, void *record) {
    if (!json_is_object(object)) return tac_refuse_type(reading->fault, object, "an object");
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach((json_t *)object, name, value) {
        if (!read_member(reading, name, value, keys, record)) return tac_fault_in_key(reading->fault, name);
    }
    for (const tac_key *key = keys; key->name; key++) {
        if (key->required && !json_object_get(object, key->name)) {
            return tac_refuse_key(reading->fault, key->name, "is missing");
        }
    }
    return true;
}

const void *tac_read_variant(tac_reading *reading, const json_t *object, const char *key,
                             tac_words variants) {
    if (!json_is_object(object)) {
        tac_refuse_type(reading->fault, object, "an object");
        return NULL;
    }
    const json_t *value = json_object_get(object, key);
    const void *row = value ? find_keyword(reading, value, key, variants) : NULL;
    if (!row) tac_refuse_key(reading->fault, key, "is missing");
    return row;
}

bool tac_read_nothing(tac_reading *reading, const json_t *value, const tac_key *key, void *field) {
    (void)reading, (void)value, (void)key, (void)field;
    return true;
}

bool tac_read_nested(tac_reading *reading, const json_t *value, const tac_key *key, void *field) {
    return tac_read_object(reading, value, key->keys, field);
}

bool tac_read_keyword(tac_reading *reading, const json_t *value, const tac_key *key, void *field) {
    const tac_keyword *keyword = find_keyword(reading, value, key->name, TAC_WORDS(key->keywords));
    if (keyword) *(uint32_t *)field = keyword->value;
    return keyword != NULL;
}

bool tac_read_flag(tac_reading *reading, const json_t *value, const tac_key *key, void *field) {
    (void)key;
    *(bool *)field = json_is_true(value);
    return json_is_boolean(value) || tac_refuse_type(reading->fault, value, "true or false");
}

bool tac_check_number(tac_fault *fault, double number, const tac_key *range) {
    return (number >= range->low && number <= range->high) ||
           tac_refuse(fault, "must be from %.10g to %.10g, not %.15g", range->low, range->high, number);
}

bool tac_check_whole(tac_fault *fault, double number) {
    return number == floor(number) || tac_refuse(fault, "must be a whole number, not %.15g", number);
}

static bool read_number(tac_fault *fault, const json_t *value, const tac_key *key, double *number) {
    if (!json_is_number(value)) return tac_refuse_type(fault, value, "a number");
    *number = json_number_value(value) + 0.0; /* -0.0 becomes 0, which is what -0 is read as */
    return tac_check_number(fault, *number, key);
}

static bool read_numbers(tac_fault *fault, const json_t *list, const tac_key *key, double *numbers,
                         size_t count) {
    if (!tac_check_list(fault, list, count)) return false;
    for (size_t i = 0; i < count; i++) {
        if (!read_number(fault, json_array_get(list, i), key, &numbers[i]))
            return tac_fault_in_item(fault, i);
    }
    return true;
}

bool tac_read_whole(tac_reading *reading, const json_t *value, const tac_key *key, void *field) {
    double number = 0;
    if (!read_number(reading->fault, value, key, &number) || !tac_check_whole(reading->fault, number))
        return false;
    *(uint32_t *)field = (uint32_t)number;
    return true;
}

bool tac_read_counts(tac_reading *reading, const json_t *value, const tac_key *key, void *field) {
    if (!tac_check_list(reading->fault, value, 3)) return false;
    for (size_t axis = 0; axis < 3; axis++) {
        if (!tac_read_whole(reading, json_array_get(value, axis), key, (uint32_t *)field + axis)) {
            return tac_fault_in_item(reading->fault, axis);
        }
    }
    return true;
}

bool tac_read_float(tac_reading *reading, const json_t *value, const tac_key *key, void *field) {
    double number = 0;
    if (!read_number(reading->fault, value, key, &number)) return false;
    *(float *)field = (float)number;
    return true;
}

bool tac_read_checked(tac_reading *reading, const json_t *value, const tac_key *key, void *field) {
    (void)key;
    return tac_read_float(reading, value, &ANY_FLOAT, field);
}

bool tac_read_nonzero(tac_reading *reading, const json_t *value, const tac_key *key, void *field) {
    float *number = field;
    if (!tac_read_checked(reading, value, key, number)) return false;
    if (*number == 0) *number = FLT_MIN;
    return true;
}

bool tac_read_pair(tac_reading *reading, const json_t *value, const tac_key *key, void *field) {
    (void)key;
    double numbers[2] = {0};
    if (!read_numbers(reading->fault, value, &ANY_FLOAT, numbers, 2)) return false;
    for (size_t i = 0; i < 2; i++) ((float *)field)[i] = (float)numbers[i];
    return true;
}

bool tac_read_vec3(tac_reading *reading, const json_t *value, const tac_key *key, void *field) {
    double v[3] = {0};
    if (!read_numbers(reading->fault, value, key, v, 3)) return false;
    *(tac_vec3 *)field = (tac_vec3){(float)v[0], (float)v[1], (float)v[2]};
    return true;
}

bool tac_read_extents(tac_reading *reading, const json_t *value, const tac_key *key, void *field) {
    (void)key;
    return tac_read_vec3(reading, value, &ANY_FLOAT, field);
}

bool tac_read_position(tac_reading *reading, const json_t *value, const tac_key *key, void *field) {
    double p[3] = {0};
    if (!read_numbers(reading->fault, value, key, p, 3)) return false;
    *(tac_position *)field = (tac_position){p[0], p[1], p[2]};
    return true;
}

bool tac_read_rotation(tac_reading *reading, const json_t *value, const tac_key *key, void *field) {
    double q[4] = {0};
    if (!read_numbers(reading->fault, value, &ANY_FLOAT, q, 4)) return false;
    tac_quat rotation = {(float)q[0], (float)q[1], (float)q[2], (float)q[3]};
    *(tac_quat *)field = rotation; /* as written: the library normalises it, and twice could change a bit */
    return tac_check_rotation(&rotation, key->name) ||
           tac_refuse(reading->fault, "must not be of length zero; [0, 0, 0, 1] is no turn");
}
