/* The options and the help of `tactus cluster`. */
#include "cli/cluster/cluster.h"

#include <string.h>

#include "cli/cluster/flags.h"

/* An audit of a large world is one long answer. */
enum { TIMEOUT_MS = 10000 };

typedef struct cluster_arguments {
    cluster_flags flags;
    bool json;
} cluster_arguments;

static const option OPTIONS[] = {
    WORLD_OPTIONS(cluster_arguments, flags),
    SWITCH_OPTION(cluster_arguments, json, "--json", "print one JSON object, for programs"),
    {0},
};

static exit_status run(char **words) {
    cluster_arguments given = {0};
    const char *action = "";
    if (!parse_words(&CLUSTER_COMMAND, words, &given, &action)) return EXIT_BAD_INPUT;
    bool audits = strcmp(action, "audit") == 0;
    if ((!audits && strcmp(action, "status") != 0) || !given.flags.url) {
        complain("use: tactus cluster status|audit --cluster URL --world NAME");
        return EXIT_BAD_INPUT;
    }
    tac_redis_address address;
    if (!read_world_address(&given.flags, &address)) return EXIT_BAD_INPUT;

    tac_redis *redis = tac_redis_create(TAC_HEAP, &address, TIMEOUT_MS);
    if (!redis) {
        complain("%s", tac_last_error());
        return EXIT_FAILED;
    }
    exit_status status =
        audits ? run_audit(redis, given.json) : print_status(redis, address.world, given.json);
    tac_redis_destroy(redis);
    return status;
}

const subcommand CLUSTER_COMMAND = {
    .name = "cluster",
    .usage = "status|audit --cluster URL --world NAME [--json]",
    .summary = "show a clustered world's regions, or check its guarantees",
    .about = "status  shows each region: its holder, how many entities it owns, and its tick.\n"
             "audit   checks that no entity or command is lost or doubled, and no contact unpaired.\n"
             "        It exits with 0 if all is well, and with 1 if not.\n",
    .options = OPTIONS,
    .notes = "Both only read, and the world may be running. docs/cluster.md has the details.\n",
    .takes = "status or audit",
    .max_operands = 1,
    .run = run,
};
