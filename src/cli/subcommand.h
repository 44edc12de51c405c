/* A subcommand is a table of its options, from which both its parser and its help come. */
#pragma once

#include <stddef.h>

#include "cli/command.h"

typedef enum option_kind {
    OPTION_SWITCH, /* sets a bool */
    OPTION_TEXT,   /* a const char *, which is not empty */
    OPTION_COUNT,  /* a uint32_t from `least` to `most` */
    OPTION_LENGTH  /* a float above 0, up to `most` */
} option_kind;

typedef struct option {
    const char *name;  /* with its dashes; NULL ends a table */
    const char *value; /* what the help calls it; NULL for a switch */
    const char *help;
    size_t offset; /* of its field in the subcommand's arguments */
    option_kind kind;
    uint32_t least, most;
} option;

#define SWITCH_OPTION(type, field, name, help) \
    { name, NULL, help, offsetof(type, field), OPTION_SWITCH, 0, 0 }
#define TEXT_OPTION(type, field, name, value, help) \
    { name, value, help, offsetof(type, field), OPTION_TEXT, 0, 0 }
#define COUNT_OPTION(type, field, name, value, least, most, help) \
    { name, value, help, offsetof(type, field), OPTION_COUNT, least, most }
#define LENGTH_OPTION(type, field, name, value, most, help) \
    { name, value, help, offsetof(type, field), OPTION_LENGTH, 0, most }

enum { MAX_OPERANDS = 2 };

typedef struct subcommand {
    const char *name;
    const char *usage;     /* what follows the name */
    const char *summary;   /* one line, for the list of subcommands */
    const char *about;     /* lines before the options */
    const option *options; /* or NULL */
    const char *notes;     /* lines after them, or NULL */
    const char *takes;     /* its operands, as in "run takes one scene" */
    size_t max_operands;
    exit_status (*run)(char **words); /* those after its name, ended by NULL */
} subcommand;

/* Sets the fields of the options that are given, and leaves the others. `operands` receives the remaining
 * words, up to the subcommand's most. Complains and returns false if the words are bad. */
bool parse_words(const subcommand *command, char **words, void *arguments, const char **operands);

void print_help(const subcommand *command);
