/* The options and the help of `tactus serve`, and the node that they make. */
#include "cli/serve/serve.h"

#include <stdlib.h>
#include <string.h>

#include "cli/production.h"
#include "cli/serve/clustered.h"
#include "cli/serve/service.h"
#include "node/reception.h"

enum { DAY = 86400, MAX_CLIENTS = 100000 };

typedef struct arguments {
    production_arguments production;
    tac_node_def node;
    cluster_flags cluster;
    bool json_log;
} arguments;

static const option OPTIONS[] = {
    PRODUCTION_OPTIONS(arguments, "1"),
    COUNT_OPTION(arguments, node.port, "--port", "N", 0, UINT16_MAX, "default 8080; 0 takes any free one"),
    TEXT_OPTION(arguments, node.bind, "--bind", "ADDR", "the IP address to listen on; default 127.0.0.1"),
    TEXT_OPTION(arguments, node.state_file, "--state", "FILE",
                "keep the match here, and resume it from here"),
    TEXT_OPTION(arguments, node.record_file, "--record", "FILE",
                "append the match to this, for tactus replay"),
    COUNT_OPTION(arguments, node.checkpoint_seconds, "--checkpoint-seconds", "S", 1, DAY,
                 "seconds between checkpoints; default 10"),
    COUNT_OPTION(arguments, node.reconnect_seconds, "--reconnect-seconds", "S", 0, DAY,
                 "seconds that a disconnected player stays; default 15"),
    TEXT_OPTION(arguments, node.operator_token, "--operator-token", "TEXT",
                "what operators present; see below"),
    TEXT_OPTION(arguments, node.origins, "--origins", "A,B",
                "other pages that may connect, as https://a.example"),
    LENGTH_OPTION(arguments, node.view_radius, "--view-radius", "METRES", (uint32_t)TAC_MAX_LOD_RADIUS,
                  "metres that a client sees; default 100"),
    COUNT_OPTION(arguments, node.max_clients, "--max-clients", "N", 1, MAX_CLIENTS, "default 2000"),
    COUNT_OPTION(arguments, node.idle_seconds, "--idle-seconds", "S", 1, DAY,
                 "seconds that a client may be silent; default 30"),
    SWITCH_OPTION(arguments, node.no_watchers, "--no-watchers", "only operators may watch without playing"),
    SWITCH_OPTION(arguments, json_log, "--json-log", "log JSON Lines, for programs"),
    NODE_OPTIONS(arguments, cluster),
    {0},
};

static tac_status run_node(void *node) {
    return tac_node_run(node);
}

static void stop_node(void *node) {
    tac_node_stop(node);
}

static exit_status serve_alone(service *host, const tac_node_def *def) {
    tac_node *node = NULL;
    tac_status created = tac_node_create(def, &node);
    if (created != TAC_OK) return complain_of_status(created);
    exit_status status =
        run_service(host, &(served_node){node, def->module->name, tac_node_url(node), run_node, stop_node});
    tac_node_destroy(node);
    return status;
}

static exit_status serve(service *host, arguments *given, production *played) {
    tac_node_def *def = &given->node, checked;
    def->module = played->match.module;
    def->options = played->match.options;
    def->workers = played->match.workers;
    def->logger = played->logger = host->logger;
    if (!def->operator_token) def->operator_token = getenv("TACTUS_OPERATOR_TOKEN");
    if (!tac_check_node_def(def, &checked)) {
        bool is_token = strncmp(tac_last_error(), "operator_token", strlen("operator_token")) == 0;
        complain("%s%s", tac_last_error(), is_token ? "; set TACTUS_OPERATOR_TOKEN" : "");
        return EXIT_BAD_INPUT;
    }
    tac_cluster_def cluster;
    if (!read_cluster_def(&given->cluster, &cluster)) return EXIT_BAD_INPUT;
    return given->cluster.url ? serve_clustered(host, def, cluster, played) : serve_alone(host, def);
}

static exit_status run(char **words) {
    arguments given = {.production.threads = 1, .node = tac_node_def_default()};
    given.node.may_fork = true;
    if (!parse_words(&SERVE_COMMAND, words, &given, &given.production.scene)) return EXIT_BAD_INPUT;
    service host;
    exit_status status = open_service(&host, given.json_log);
    if (status != EXIT_DONE) return status;
    production played = {0};
    status = open_production(&played, &given.production);
    if (status == EXIT_DONE) status = serve(&host, &given, &played);
    close_production(&played);
    close_service(&host);
    return status;
}

const subcommand SERVE_COMMAND = {
    .name = "serve",
    .usage = "[SCENE] [--game MODULE] [OPTION]...",
    .summary = "serve a game or a scene to players and browsers",
    .about = "Runs a game, a scene, or the game in the scene, at its tick rate, and prints the URL\n"
             "at which to watch or play. It logs to standard error, and ends on SIGTERM or Ctrl-C.\n",
    .options = OPTIONS,
    .notes = "Operators may pause, step, restart and see everything. On a loopback address without\n"
             "a token, everyone is one; any other address needs a token. Prefer the environment's\n"
             "TACTUS_OPERATOR_TOKEN to the option, which other users of the machine can see.\n"
             "docs/node.md is the manual, and docs/cluster.md tells how nodes share a world.\n",
    .takes = "one scene",
    .max_operands = 1,
    .run = run,
};
