/* The command line of `tactus run`. */
#pragma once

#include "cli/subcommand.h"

typedef struct arguments {
    const char *scene; /* The file to run, or "-". */
    bool json, states, quiet, profile;
    bool has_ticks;
    uint32_t ticks;
} arguments;

extern const subcommand RUN_COMMAND;
