/* The command line. */
#pragma once

#include "cli/command.h"

typedef struct arguments {
    bool help, version;
    const char *scene; /* The file to run, or "-". NULL only with `help` or `version`. */
    bool json, states, quiet, profile;
    bool has_ticks;
    uint32_t ticks;
} arguments;

/* Complains and returns false if they are bad. */
bool parse_arguments(int count, char **words, arguments *parsed);

extern const char HELP[];
