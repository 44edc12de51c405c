/* Parses the command line, and holds the help that describes it. */
#include "cli/arguments.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "scene/limits.h"

const char HELP[] = "Tactus: 3D physics for game servers.\n"
                    "\n"
                    "Usage: tactus run SCENE [OPTION]...\n"
                    "       tactus --version | --help\n"
                    "\n"
                    "Steps a scene as fast as it can, and prints each contact that starts or stops.\n"
                    "SCENE is a JSON file, or - for standard input.\n"
                    "\n"
                    "  --json      print JSON Lines, for programs\n"
                    "  --ticks N   end after tick N, whatever the scene says\n"
                    "  --states    print every entity's final state\n"
                    "  --quiet     print no events; they are still made and counted\n"
                    "  --profile   print where the time went, and the engine's counters\n"
                    "  --version   print the version and the instruction set in use\n"
                    "  -h, --help  print this help\n"
                    "\n"
                    "Save this as drop.json, then try: tactus run drop.json --states\n"
                    "\n"
                    "  {\"version\": 1, \"ticks\": 180, \"entities\": [\n"
                    "    {\"id\": \"floor\", \"body\": \"static\",\n"
                    "     \"shape\": {\"type\": \"cuboid\", \"half_extents\": [10, 0.5, 10]}},\n"
                    "    {\"id\": \"ball\", \"position\": [0, 3, 0], \"restitution\": 0.5,\n"
                    "     \"shape\": {\"type\": \"ball\", \"radius\": 0.5}}]}\n"
                    "\n"
                    "Units are metres, seconds, kilograms and radians; Y is up. There are more scenes\n"
                    "in examples/scenes/, and docs/scenes.md has every key and action.\n"
                    "\n"
                    "TACTUS_SIMD=scalar|sse2|neon|avx2|avx512 forces an instruction set.\n"
                    "Exit status: 0 done, 2 bad arguments or a bad scene, 1 anything else.\n";

static const struct {
    const char *name;
    size_t offset;
} SWITCHES[] = {
    {"--json", offsetof(arguments, json)},       {"--states", offsetof(arguments, states)},
    {"--quiet", offsetof(arguments, quiet)},     {"--profile", offsetof(arguments, profile)},
    {"--version", offsetof(arguments, version)}, {"--help", offsetof(arguments, help)},
    {"-h", offsetof(arguments, help)},
};

static bool parse_switch(const char *word, arguments *parsed) {
    for (size_t i = 0; i < sizeof SWITCHES / sizeof SWITCHES[0]; i++) {
        if (strcmp(word, SWITCHES[i].name) != 0) continue;
        *(bool *)((char *)parsed + SWITCHES[i].offset) = true;
        return true;
    }
    complain("unknown option \"%s\"; see tactus --help", word);
    return false;
}

/* Like a scene file, it takes 1e3 for 1000. */
static bool parse_ticks(const char *text, arguments *parsed) {
    char *end = NULL;
    double ticks = strtod(text, &end);
    bool is_number = end != text && *end == '\0' && text[strspn(text, "0123456789.eE+")] == '\0';
    if (!is_number || ticks > TAC_MAX_SCENE_TICKS || ticks != (uint32_t)ticks) {
        complain("--ticks needs a whole number from 0 to %d, not \"%s\"", TAC_MAX_SCENE_TICKS, text);
        return false;
    }
    parsed->has_ticks = true;
    parsed->ticks = (uint32_t)ticks;
    return true;
}

/* The words that are not options: the subcommand, then its scene. */
static bool parse_operand(const char *word, int position, arguments *parsed) {
    if (position == 0 && strcmp(word, "help") == 0) {
        parsed->help = true;
    } else if (position == 0 && strcmp(word, "run") != 0) {
        complain("unknown command \"%s\"; to run a scene, use: tactus run SCENE", word);
        return false;
    } else if (position == 1) {
        parsed->scene = word;
    } else if (position > 1) {
        complain("run takes one scene, but got \"%s\" and \"%s\"", parsed->scene, word);
        return false;
    }
    return true;
}

bool parse_arguments(int count, char **words, arguments *parsed) {
    static const char ticks_with_value[] = "--ticks=";
    *parsed = (arguments){.help = count <= 1};
    int operands = 0;
    bool options_ended = false;
    for (int i = 1; i < count; i++) {
        const char *word = words[i];
        bool good = true;
        if (options_ended || word[0] != '-' || word[1] == '\0') {
            good = parse_operand(word, operands++, parsed);
        } else if (strcmp(word, "--") == 0) {
            options_ended = true;
        } else if (strcmp(word, "--ticks") == 0) {
            good = parse_ticks(++i < count ? words[i] : "", parsed);
        } else if (strncmp(word, ticks_with_value, strlen(ticks_with_value)) == 0) {
            good = parse_ticks(word + strlen(ticks_with_value), parsed);
        } else {
            good = parse_switch(word, parsed);
        }
        if (!good) return false;
    }
    if (parsed->help || parsed->version || parsed->scene) return true;
    complain("no scene is given; use: tactus run SCENE");
    return false;
}
