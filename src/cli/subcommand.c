/* Parses a subcommand's words by its table, and prints its help from the same. */
#include "cli/subcommand.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const option *find_option(const subcommand *command, const char *word, size_t length) {
    for (const option *row = command->options; row && row->name; row++) {
        if (strlen(row->name) == length && strncmp(row->name, word, length) == 0) return row;
    }
    /* Without its value, which may be a secret. */
    complain("unknown option \"%.*s\"; see tactus %s --help", (int)length, word, command->name);
    return NULL;
}

/* Like a scene file, it takes 1e3 for 1000. Negative if the text is not a number. */
static double number_of(const char *text) {
    char *end = NULL;
    double number = strtod(text, &end);
    return end != text && *end == '\0' && text[strspn(text, "0123456789.eE+")] == '\0' ? number : -1;
}

static bool parse_value(const option *row, const char *text, void *field) {
    double number = number_of(text);
    if (row->kind == OPTION_TEXT) {
        *(const char **)field = text;
        if (*text != '\0') return true;
        complain("%s needs a value: %s %s", row->name, row->name, row->value);
    } else if (row->kind == OPTION_COUNT) {
        if (number >= row->least && number <= row->most && number == (uint32_t)number) {
            *(uint32_t *)field = (uint32_t)number;
            return true;
        }
        complain("%s needs a whole number from %" PRIu32 " to %" PRIu32 ", not \"%s\"", row->name, row->least,
                 row->most, text);
    } else {
        if (number > 0 && number <= row->most) {
            *(float *)field = (float)number;
            return true;
        }
        complain("%s needs a number above 0, up to %" PRIu32 ", not \"%s\"", row->name, row->most, text);
    }
    return false;
}

/* Moves `words` on to the option's value, if that is a word of its own. */
static bool parse_option(const subcommand *command, char ***words, void *arguments) {
    const char *word = **words;
    size_t length = strcspn(word, "=");
    const option *row = find_option(command, word, length);
    if (!row) return false;
    void *field = (char *)arguments + row->offset;
    bool has_value = word[length] == '=';
    if (row->kind == OPTION_SWITCH) {
        if (has_value) complain("%s takes no value", row->name);
        *(bool *)field = true;
        return !has_value;
    }
    if (has_value) return parse_value(row, word + length + 1, field);
    return parse_value(row, (*words)[1] ? *++*words : "", field);
}

bool parse_words(const subcommand *command, char **words, void *arguments, const char **operands) {
    size_t operand_count = 0;
    bool options_ended = false;
    for (; *words; words++) {
        const char *word = *words;
        if (!options_ended && strcmp(word, "--") == 0) {
            options_ended = true;
        } else if (!options_ended && word[0] == '-' && word[1] != '\0') {
            if (!parse_option(command, &words, arguments)) return false;
        } else if (operand_count < command->max_operands) {
            operands[operand_count++] = word;
        } else {
            complain("%s takes %s, but also got \"%s\"", command->name, command->takes, word);
            return false;
        }
    }
    return true;
}

static int width_of(const option *row) {
    return (int)(strlen(row->name) + (row->value ? 1 + strlen(row->value) : 0));
}

void print_help(const subcommand *command) {
    (void)printf("Usage: tactus %s %s\n\n%s", command->name, command->usage, command->about);
    int widest = 0;
    for (const option *row = command->options; row && row->name; row++) {
        if (width_of(row) > widest) widest = width_of(row);
    }
    if (widest > 0) (void)putchar('\n');
    for (const option *row = command->options; row && row->name; row++) {
        (void)printf("  %s%s%s%*s  %s\n", row->name, row->value ? " " : "", row->value ? row->value : "",
                     widest - width_of(row), "", row->help);
    }
    if (command->notes) (void)printf("\n%s", command->notes);
}
