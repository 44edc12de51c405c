/* The tactus command: picks what to do, and makes sure that its output arrived. */
#include <signal.h>
#include <stdio.h>
#include <tactus/core.h>

#include "cli/arguments.h"

#if TACTUS_PHYSICS
#include <tactus/physics.h>

#include "cli/run/run.h"

/* The instruction set that physics will use; or NULL, after a complaint. */
static const char *select_simd(void) {
    const char *name = NULL;
    if (tac_simd_select(NULL, &name) == TAC_OK) return name;
    complain("%s", tac_last_error());
    return NULL;
}

static exit_status print_version(void) {
    const char *simd = select_simd();
    if (!simd) return EXIT_BAD_INPUT;
    (void)printf("tactus %s (SIMD: %s)\n", tac_version(), simd);
    return EXIT_DONE;
}

static exit_status run(const arguments *given) {
    return select_simd() ? run_scene(given) : EXIT_BAD_INPUT;
}
#else
static exit_status print_version(void) {
    (void)printf("tactus %s (without physics)\n", tac_version());
    return EXIT_DONE;
}

static exit_status run(const arguments *given) {
    complain("%s: a scene needs physics, and this tactus was built with TACTUS_PHYSICS=OFF", given->scene);
    return EXIT_BAD_INPUT;
}
#endif

int main(int count, char **words) {
    /* So that a closed pipe, or a file at its size limit, is a failed write and not a sudden death. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    (void)setvbuf(stderr, NULL, _IOLBF, BUFSIZ);

    arguments given;
    if (!parse_arguments(count, words, &given)) return EXIT_BAD_INPUT;
    exit_status status = EXIT_DONE;
    if (given.help) {
        (void)fputs(HELP, stdout);
    } else {
        status = given.version ? print_version() : run(&given);
    }
    if (status == EXIT_DONE && (fflush(stdout) != 0 || ferror(stdout))) status = complain_of_output();
    return (int)status;
}
