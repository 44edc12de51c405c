/* The command line of `tactus run`. */
#pragma once

#include "cli/production.h"

typedef struct arguments {
    production_arguments production;
    const char *save, *resume; /* or NULL */
    bool json, states, quiet, profile;
    bool has_ticks;
    uint32_t ticks;
} arguments;

extern const subcommand RUN_COMMAND;
