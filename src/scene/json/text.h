/* A file as a stream of Unicode characters with line numbers, however it is encoded and its lines end. It is
 * read once, a block at a time, so a pipe serves as well as a file and neither is held in memory. */
#pragma once

#include <stdio.h>

#include "scene/reading/fault.h"

enum { TAC_TEXT_END = -1, TAC_TEXT_BLOCK_SIZE = 16384 };

/* How to take a file that is not UTF-16 or UTF-32. */
typedef enum tac_text_rule {
    TAC_TEXT_UTF8,
    TAC_TEXT_ANY_BYTES /* Each byte is a character, for files in which only the ASCII matters. */
} tac_text_rule;

typedef struct tac_text {
    /* The character under the cursor. After the last one, or after a fault, it is TAC_TEXT_END. */
    int32_t current;
    uint32_t line;
    bool failed;
    uint64_t digest; /* Of the characters passed since it was last cleared, less white space. */

    FILE *file;
    tac_fault *fault;
    size_t unit_size; /* In bytes: 1 for UTF-8, 2 for UTF-16, 4 for UTF-32. */
    bool big_endian;
    tac_text_rule rule;
    size_t bytes_read;
    size_t block_used, block_size;
    unsigned char block[TAC_TEXT_BLOCK_SIZE];
} tac_text;

/* Puts the cursor on the first character. */
void tac_text_open(tac_text *text, FILE *file, tac_text_rule rule, tac_fault *fault);

void tac_text_advance(tac_text *text);

/* Ends the text here, with this fault. */
void tac_text_fail(tac_text *text, uint32_t line, const char *cause);

static inline bool is_line_end(int32_t character) {
    return character == '\n' || character == '\r' || character == TAC_TEXT_END;
}
