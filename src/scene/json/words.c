/* Searches tables of names, exactly and by likeness. */
#include "scene/json/words.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum {
    MAX_WORD_SIZE = 80, /* Bytes of a word that are compared and shown. */
    SHORT_TABLE = 8     /* A table of up to this many names is always listed. */
};

/* A word that is less like its nearest name than this is no slip of it, so a long table is listed too. */
static const double LIKENESS_OF_A_SLIP = 0.25;

static const char *const *row_at(tac_words words, size_t index) {
    return (const void *)((const char *)words.rows + index * words.row_size);
}

static const void *find(tac_words words, const char *word, int (*compare)(const char *, const char *)) {
    for (size_t i = 0; *row_at(words, i); i++) {
        if (compare(*row_at(words, i), word) == 0) return row_at(words, i);
    }
    return NULL;
}

const void *tac_find_key(tac_words words, const char *word) {
    return find(words, word, strcmp);
}

const void *tac_find_keyword(tac_words words, const char *word) {
    return find(words, word, strcasecmp);
}

/* How many letters the two have in the same order: their longest common subsequence. */
static size_t letters_in_common(const char *word, size_t word_size, const char *name) {
    size_t common[MAX_WORD_SIZE + 1] = {0};
    for (; *name != '\0'; name++) {
        size_t diagonal = 0;
        for (size_t i = 1; i <= word_size; i++) {
            size_t above = common[i];
            size_t without = above > common[i - 1] ? above : common[i - 1];
            common[i] = tolower((unsigned char)word[i - 1]) == *name ? diagonal + 1 : without;
            diagonal = above;
        }
    }
    return common[word_size];
}

/* The share of letters in common, from 0 to a half. Unlike a count of edits, it leads from "pos" to
 * "position" and not to some other short name. */
static double likeness(const char *word, const char *name) {
    size_t word_size = strnlen(word, MAX_WORD_SIZE);
    return (double)letters_in_common(word, word_size, name) / (double)(word_size + strlen(name));
}

static const char *nearest(tac_words words, const char *word) {
    const char *best = *row_at(words, 0);
    for (size_t i = 1; *row_at(words, i); i++) {
        if (likeness(word, *row_at(words, i)) > likeness(word, best)) best = *row_at(words, i);
    }
    return best;
}

static size_t count_names(tac_words words) {
    size_t count = 0;
    while (*row_at(words, count)) count++;
    return count;
}

/* Writes " (known here: a, b, c)". */
static void list_names(tac_words words, char *list, size_t capacity) {
    for (size_t i = 0; *row_at(words, i); i++) {
        size_t used = strlen(list);
        (void)snprintf(list + used, capacity - used, "%s%s%s", i == 0 ? " (known here: " : ", ",
                       *row_at(words, i), *row_at(words, i + 1) ? "" : ")");
    }
}

bool tac_refuse_word(tac_fault *fault, tac_words words, const char *kind, const char *word) {
    const char *meant = nearest(words, word);
    char list[TAC_CAUSE_SIZE] = "";
    if (count_names(words) <= SHORT_TABLE || likeness(word, meant) < LIKENESS_OF_A_SLIP)
        list_names(words, list, sizeof list);
    return tac_refuse(fault, "unknown %s \"%.*s\"; did you mean \"%s\"?%s", kind, MAX_WORD_SIZE, word, meant,
                      list);
}
