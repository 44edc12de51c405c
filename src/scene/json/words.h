/* Looking a word up in a table, and suggesting the nearest when it is not there. */
#pragma once

#include "scene/reading/fault.h"

/* Any table whose rows start with a `const char *` name. A row with no name ends it. */
typedef struct tac_words {
    const void *rows;
    size_t row_size;
} tac_words;

#define TAC_WORDS(table) ((tac_words){(table), sizeof *(table)})

/* The row named `word`, or NULL. Keys are spelt exactly; keywords may be in any letter case. */
const void *tac_find_key(tac_words words, const char *word);
const void *tac_find_keyword(tac_words words, const char *word);

/* Refuses a word that is not in the table. `kind` says what it should have been, such as "key". */
bool tac_refuse_word(tac_fault *fault, tac_words words, const char *kind, const char *word);
