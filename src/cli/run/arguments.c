/* The options and the help of `tactus run`. */
#include "cli/run/arguments.h"

#include "cli/run/game.h"
#include "cli/run/run.h"
#include "cli/simd.h"
#include "scene/limits.h"

static const option OPTIONS[] = {
    SWITCH_OPTION(arguments, json, "--json", "print JSON Lines, for programs"),
    COUNT_OPTION(arguments, ticks, "--ticks", "N", 0, TAC_MAX_SCENE_TICKS,
                 "end after tick N, whatever the scene says"),
    SWITCH_OPTION(arguments, states, "--states", "print every entity's final state"),
    SWITCH_OPTION(arguments, quiet, "--quiet", "print no events; they are still made and counted"),
    SWITCH_OPTION(arguments, profile, "--profile", "print where the time went, and the engine's counters"),
    TEXT_OPTION(arguments, save, "--save", "FILE", "write a snapshot after the last tick"),
    TEXT_OPTION(arguments, resume, "--resume", "FILE", "start from a snapshot of this scene, and carry on"),
    PRODUCTION_OPTIONS(arguments, "0"),
    {0},
};

static exit_status run(char **words) {
    arguments given = {.ticks = UINT32_MAX};
    if (!parse_words(&RUN_COMMAND, words, &given, &given.production.scene)) return EXIT_BAD_INPUT;
    given.has_ticks = given.ticks != UINT32_MAX;
#if TACTUS_PHYSICS
    if (given.production.scene && !given.production.game)
        return select_simd() ? run_scene(&given) : EXIT_BAD_INPUT;
#endif
    return run_game(&given);
}

const subcommand RUN_COMMAND = {
    .name = "run",
    .usage = "SCENE [OPTION]...",
    .summary = "step a scene as fast as it can, and print what happens",
    .about = "Steps a scene as fast as it can, and prints each contact that starts or stops.\n"
             "SCENE is a JSON file, or - for standard input. With --game it may be left out.\n",
    .options = OPTIONS,
    .notes = "Save this as drop.json, then try: tactus run drop.json --states\n"
             "\n"
             "  {\"version\": 1, \"ticks\": 180, \"entities\": [\n"
             "    {\"id\": \"floor\", \"body\": \"static\",\n"
             "     \"shape\": {\"type\": \"cuboid\", \"half_extents\": [10, 0.5, 10]}},\n"
             "    {\"id\": \"ball\", \"position\": [0, 3, 0], \"restitution\": 0.5,\n"
             "     \"shape\": {\"type\": \"ball\", \"radius\": 0.5}}]}\n"
             "\n"
             "Units are metres, seconds, kilograms and radians; Y is up. There are more scenes\n"
             "in examples/scenes/, and docs/scenes.md has every key and action.\n",
    .takes = "one scene",
    .max_operands = 1,
    .run = run,
};
