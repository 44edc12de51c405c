/* The tactus command: picks the subcommand, and makes sure that its output arrived. */
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <tactus/core.h>

#include "cli/cluster/cluster.h"
#include "cli/diff.h"
#include "cli/new.h"
#include "cli/replay.h"
#include "cli/run/arguments.h"
#include "cli/serve/serve.h"
#include "cli/simd.h"

static const subcommand *const SUBCOMMANDS[] = {
    &RUN_COMMAND,  &SERVE_COMMAND,   &REPLAY_COMMAND,
#if TACTUS_PHYSICS
    &DIFF_COMMAND,
#endif
    &NEW_COMMAND,  &CLUSTER_COMMAND, NULL,
};

static exit_status print_version(void) {
#if TACTUS_PHYSICS
    const char *simd = select_simd();
    if (!simd) return EXIT_BAD_INPUT;
    (void)printf("tactus %s (SIMD: %s)\n", tac_version(), simd);
#else
    (void)printf("tactus %s (without physics)\n", tac_version());
#endif
    return EXIT_DONE;
}

/* The first subcommand's help follows the list, so that a newcomer has something to try. */
static exit_status print_overview(void) {
    (void)puts("Tactus: 3D physics for game servers.\n");
    for (const subcommand *const *command = SUBCOMMANDS; *command; command++)
        (void)printf("  tactus %-9s  %s\n", (*command)->name, (*command)->summary);
    (void)puts(
        "  tactus --version  print the version and the instruction set in use\n"
        "\n"
        "Each has its own --help. TACTUS_SIMD=scalar|sse2|neon|avx2|avx512 forces an instruction set.\n"
        "Exit status: 0 done, 2 bad arguments or a bad file, 1 anything else.\n");
    print_help(SUBCOMMANDS[0]);
    return EXIT_DONE;
}

static bool has_option(char **words, const char *name) {
    for (; *words && strcmp(*words, "--") != 0; words++) {
        if (strcmp(*words, name) == 0) return true;
    }
    return false;
}

static exit_status dispatch(char **words) {
    bool wants_help = !*words || has_option(words, "--help") || has_option(words, "-h");
    if (*words && strcmp(*words, "help") == 0) {
        wants_help = true;
        words++;
    }
    if (!wants_help && has_option(words, "--version")) return print_version();
    if (!*words || (wants_help && **words == '-')) return print_overview();
    for (const subcommand *const *command = SUBCOMMANDS; *command; command++) {
        if (strcmp(*words, (*command)->name) != 0) continue;
        if (!wants_help) return (*command)->run(words + 1);
        print_help(*command);
        return EXIT_DONE;
    }
    complain("unknown command \"%s\"; to run a scene, use: tactus run SCENE; or see tactus --help", *words);
    return EXIT_BAD_INPUT;
}

int main(int count, char **words) {
    /* So that a closed pipe, or a file at its size limit, is a failed write and not a sudden death. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    (void)setvbuf(stderr, NULL, _IOLBF, BUFSIZ);

    exit_status status = dispatch(count > 0 ? words + 1 : words);
    return (int)(status == EXIT_DONE ? flush_output() : status);
}
