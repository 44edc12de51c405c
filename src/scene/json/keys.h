/* Reading a JSON object into a struct, by a table with a row for each key. */
#pragma once

#include <jansson.h>
#include <tactus/id.h>

#include "scene/json/piece.h"
#include "scene/json/words.h"

typedef struct tac_key tac_key;

/* What every reader of a value is given. */
typedef struct tac_reading {
    tac_fault *fault;
    const tac_piece *piece;         /* That the values were parsed from. */
    struct tac_cast *cast, *joints; /* Receive the ids of the entities and joints that are met. */
    struct tac_shape_store *shapes; /* Receives the geometries. */
    struct tac_script *script;      /* Receives the texts and lists that are met. */
    tac_id_text own_id;             /* Room for the id of the entity that is being read. */
} tac_reading;

/* Reads a value into its field, or states a fault and returns false. */
typedef bool tac_value_reader(tac_reading *reading, const json_t *value, const tac_key *key, void *field);

typedef struct tac_keyword {
    const char *name;
    uint32_t value;
} tac_keyword;

/* A table of these ends with TAC_NO_MORE_KEYS. */
struct tac_key {
    const char *name;
    tac_value_reader *read;
    size_t offset;               /* Of its field. */
    double low, high;            /* The range of a number, or of each of a list of numbers. */
    const tac_keyword *keywords; /* For tac_read_keyword. */
    const tac_key *keys;         /* For tac_read_nested. */
    const char *limit;           /* `most_numbers` in words, such as "10000 points". */
    uint32_t most_numbers;       /* In a table. */
    bool required;               /* If not, the field stays as it is when the key is absent or null. */
    bool nullable;               /* A required key for which null is a value. */
};

/* A row: the key, the struct and field that it goes to, its reader, and any other fields of tac_key. */
#define TAC_KEY(key, type, field, ...) \
    { .name = (key), .offset = offsetof(type, field), .read = __VA_ARGS__ }
#define TAC_NO_MORE_KEYS \
    { .name = NULL }
#define TAC_BETWEEN(least, most) .low = (least), .high = (most)
#define TAC_WITHIN(limit) TAC_BETWEEN(-(limit), limit)

bool tac_read_object(tac_reading *reading, const json_t *object, const tac_key *keys, void *record);

/* For an object whose other keys depend on the keyword under `key`: the row of `variants` that it names, or
 * NULL after a fault. That key's own row in each variant reads with tac_read_nothing. */
const void *tac_read_variant(tac_reading *reading, const json_t *object, const char *key, tac_words variants);

/* Whether an object gives a key a value other than null. */
bool tac_has_key(const json_t *object, const char *key);

/* The text of a value, or NULL after a fault. */
const char *tac_text_of(tac_reading *reading, const json_t *value);

/* Refuses a value for not being `wanted`, such as "a list". */
bool tac_refuse_type(tac_fault *fault, const json_t *value, const char *wanted);

/* Checks that a value is a list of `count` items. */
bool tac_check_list(tac_fault *fault, const json_t *value, size_t count);

/* The parts of the readers' checks that need no JSON value. */
bool tac_check_count(tac_fault *fault, size_t given, size_t count);
bool tac_check_number(tac_fault *fault, double number, const tac_key *range);
bool tac_check_whole(tac_fault *fault, double number);

/* Readers, and the type of their field. */
tac_value_reader tac_read_nothing;  /* none */
tac_value_reader tac_read_nested;   /* a struct, by the row's `keys` */
tac_value_reader tac_read_keyword;  /* uint32_t, by the row's `keywords` */
tac_value_reader tac_read_flag;     /* bool */
tac_value_reader tac_read_whole;    /* uint32_t */
tac_value_reader tac_read_counts;   /* uint32_t[3] */
tac_value_reader tac_read_float;    /* float */
tac_value_reader tac_read_checked;  /* float, whose range the library checks later */
tac_value_reader tac_read_nonzero;  /* the same, where the library takes 0 for none: 0 becomes FLT_MIN */
tac_value_reader tac_read_pair;     /* float[2], whose range the library checks later */
tac_value_reader tac_read_extents;  /* tac_vec3, the same */
tac_value_reader tac_read_vec3;     /* tac_vec3 */
tac_value_reader tac_read_position; /* tac_position */
tac_value_reader tac_read_rotation; /* tac_quat */
