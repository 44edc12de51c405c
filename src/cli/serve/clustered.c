#include "cli/serve/clustered.h"

#include <sha2.h>
#include <string.h>

enum { DIGEST_DIGITS = 16 };

/* Of all that a game builds its level from. Stored worlds hold it, so it must never change. */
static void digest_scene(const production *played, char digest[SHA256_DIGEST_STRING_LENGTH]) {
    const char *options = played->match.options ? played->match.options : "";
    SHA2_CTX context;
    SHA256Init(&context);
    SHA256Update(&context, (const uint8_t *)options, strlen(options) + 1);
    if (played->scene_path) SHA256Update(&context, played->scene_text.items, played->scene_text.count);
    SHA256End(&context, digest);
    digest[DIGEST_DIGITS] = '\0';
}

static tac_status run_node(void *node) {
    return tac_cluster_node_run(node);
}

static void stop_node(void *node) {
    tac_cluster_node_stop(node);
}

exit_status serve_clustered(service *host, const tac_node_def *def, tac_cluster_def cluster,
                            const production *played) {
    if (def->state_file || def->record_file) {
        complain("--state and --record do not go with --cluster, which keeps the world in Redis");
        return EXIT_BAD_INPUT;
    }
    if (def->checkpoint_seconds != tac_node_def_default().checkpoint_seconds) {
        complain("--checkpoint-seconds does not go with --cluster: use --checkpoint-ticks");
        return EXIT_BAD_INPUT;
    }
    if (!cluster.advertise && (strcmp(def->bind, "0.0.0.0") == 0 || strcmp(def->bind, "::") == 0)) {
        complain("--bind %s is no address to which other nodes can send clients: add --advertise URL",
                 def->bind);
        return EXIT_BAD_INPUT;
    }
    char digest[SHA256_DIGEST_STRING_LENGTH];
    digest_scene(played, digest);
    cluster.scene_digest = digest;

    tac_cluster_node *node = NULL;
    tac_status created = tac_cluster_node_create(def, &cluster, &node);
    if (created != TAC_OK) return complain_of_status(created);
    exit_status status = run_service(
        host, &(served_node){node, def->module->name, tac_cluster_node_url(node), run_node, stop_node});
    tac_cluster_node_destroy(node);
    return status;
}
