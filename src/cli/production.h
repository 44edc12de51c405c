/* What a subcommand is asked to play: a game, a scene, or the game in the scene, as one module. */
#pragma once

#include <tactus/node.h>

#include "cli/subcommand.h"
#include "node/match.h"

typedef struct production_arguments {
    const char *scene, *game, *options; /* each may be NULL */
    uint32_t threads;                   /* 0 for one on each processor */
} production_arguments;

/* For arguments that hold those as `production`. */
#define PRODUCTION_OPTIONS(type, default_threads)                                                \
    TEXT_OPTION(type, production.game, "--game", "MODULE", "the game: a shared object"),         \
        TEXT_OPTION(type, production.options, "--options", "TEXT", "text for the game to read"), \
        COUNT_OPTION(type, production.threads, "--threads", "N", 0, TAC_MAX_THREADS,             \
                     "threads for physics, or 0 for one on each processor; default " default_threads)

/* It starts as zeros, and must not move once it is open. */
typedef struct production {
    tac_match_def match; /* makes it; its module is `whole` */
    tac_module whole;
    const tac_module *game; /* or NULL */
    const char *scene_path; /* or NULL */
    tac_buffer scene_text;  /* read once, so that every match is of the same scene */

    /* The caller's to set, before it makes a match. */
    tac_logger logger; /* for the warnings of the scene's actions */
    bool profile;
    bool always_has_scene; /* a game with physics then gets an empty one if none is given */

    struct tac_scene *scene; /* of the match that was made last, or NULL */
} production;

/* Complains if it fails. Close it in any case, after its matches are destroyed. */
exit_status open_production(production *self, const production_arguments *given);
void close_production(production *self);

/* For `--threads`, in a build with physics. One thread needs none, and leaves `workers` alone. */
exit_status start_workers(uint32_t threads, struct tac_workers **workers);

/* Complains of the last error, and returns the exit status that goes with this one. */
exit_status complain_of_status(tac_status status);
