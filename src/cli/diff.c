#include "cli/diff.h"

#include <tactus/tactus.h>

#include "cli/escape.h"
#include "core/simulation.h"

/* As diff(1). */
static const exit_status SAME = EXIT_DONE, DIFFERENT = EXIT_FAILED, TROUBLE = EXIT_BAD_INPUT;

typedef struct arguments {
    uint32_t limit;
} arguments;

static void print_line(void *user, const char *line) {
    (void)user;
    write_for_terminal(stdout, line);
    (void)putchar('\n');
}

/* The library calls the snapshots A and B. */
static void complain_of(const char *const paths[2]) {
    const char *cause = tac_last_error();
    if ((cause[0] == 'A' || cause[0] == 'B') && cause[1] == ':') {
        complain("%s%s", paths[cause[0] == 'B'], cause + 1);
    } else {
        complain("%s", cause);
    }
}

static exit_status compare(const char *const paths[2], uint32_t limit) {
    tac_buffer a = {0}, b = {0};
    tac_diff_def def = tac_diff_def_default();
    def.print = print_line;
    def.limit = limit;
    bool same = false;
    exit_status status = TROUBLE;
    if (tac_snapshot_read_file(TAC_HEAP, paths[0], &a) != TAC_OK ||
        tac_snapshot_read_file(TAC_HEAP, paths[1], &b) != TAC_OK) {
        complain("%s", tac_last_error());
    } else if (tac_snapshot_diff(a.items, a.count, b.items, b.count, &def, &same) != TAC_OK) {
        complain_of(paths);
    } else {
        status = same ? SAME : DIFFERENT;
    }
    TAC_RELEASE(TAC_HEAP, a);
    TAC_RELEASE(TAC_HEAP, b);
    return status;
}

static exit_status run(char **words) {
    arguments given = {tac_diff_def_default().limit};
    const char *paths[2] = {NULL, NULL};
    if (!parse_words(&DIFF_COMMAND, words, &given, paths)) return TROUBLE;
    if (!paths[1]) {
        complain("diff takes two snapshots: tactus diff A B");
        return TROUBLE;
    }
    exit_status status = compare(paths, given.limit);
    return flush_output() == EXIT_DONE ? status : TROUBLE;
}

static const option OPTIONS[] = {
    COUNT_OPTION(arguments, limit, "--limit", "N", 1, TAC_MAX_ENTITIES,
                 "how many entities, joints, contacts and events to show; default 10"),
    {0},
};

const subcommand DIFF_COMMAND = {
    .name = "diff",
    .usage = "A B [OPTION]...",
    .summary = "name the entities and fields in which two snapshots differ",
    .about = "Compares two snapshots bit for bit, and prints each field that differs as: A's value | B's.\n"
             "They come from tactus run --save, or from a game's tac_snapshot_write_file.\n",
    .options = OPTIONS,
    .notes = "Exit status: 0 if they are the same, 1 if they differ, 2 if there is trouble.\n",
    .takes = "two snapshots",
    .max_operands = 2,
    .run = run,
};
