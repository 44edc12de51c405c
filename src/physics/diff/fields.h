/* Comparing two structs by a table of their fields, bit for bit. */
#pragma once

#include "support/error.h"

/* The line that is being written. It has room for two names and their ids. */
typedef struct tac_line {
    void (*print)(void *user, const char *line); /* or NULL */
    void *user;
    size_t length;
    char text[4096];
} tac_line;

TAC_PRINTF(2, 3) void tac_line_add(tac_line *line, const char *format, ...);
void tac_line_end(tac_line *line);

typedef enum tac_field_type {
    FIELD_BOOL,
    FIELD_U32,
    FIELD_U64,
    FIELD_FLOAT,  /* one, or a vector or rotation */
    FIELD_DOUBLE, /* likewise */
    FIELD_ID,
    FIELD_WORD, /* a uint32_t that stands for one of `words` */
    FIELD_TEXT, /* a const char *, or NULL */
    FIELD_BYTES /* a tac_span */
} tac_field_type;

typedef struct tac_field {
    const char *name; /* NULL ends a table */
    tac_field_type type;
    size_t offset, size;
    const char *const *words; /* ended by NULL */
} tac_field;

#define WORD_FIELD(type, name, member, words) \
    { name, FIELD_WORD, offsetof(type, member), sizeof(((type *)0)->member), words }
#define FIELD(type, name, member, kind) \
    { name, FIELD_##kind, offsetof(type, member), sizeof(((type *)0)->member), NULL }

bool tac_fields_differ(const tac_field *table, const void *a, const void *b);

/* A line for each field that differs, with both values, to as many digits as tell them apart. */
void tac_print_differing_fields(tac_line *line, const tac_field *table, const void *a, const void *b);
