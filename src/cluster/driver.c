/* A node's life: it stands by until it acquires a region, serves that, and after any error stands by again.
 */
#include <stdio.h>

#include "cluster/state.h"
#include "node/log.h"
#include "support/error.h"
#include "support/pace.h"

enum { DEFAULT_LEASE_MS = 1000, LEAST_TIMEOUT_MS = 1000, CHECKPOINT_SECONDS = 5 };
static const double DEFAULT_BORDER = 8;

/* Between a standby's attempts to acquire. */
static const uint64_t STANDBY_PERIOD = TAC_NANOSECONDS / 20;

static bool check_def(const tac_cluster_def *def) {
    return tac_check_range((double)def->columns * def->rows, 1, TAC_MAX_REGIONS, "regions") &&
           tac_check_range(def->region_size, TAC_MIN_SIZE, TAC_MAX_COORDINATE, "region_size") &&
           tac_check_range(def->border, TAC_MIN_SIZE, TAC_MAX_COORDINATE, "border");
}

/* A game is made once here, so that one which cannot be is refused before it holds up a region. */
static tac_status listen_for_game(tac_cluster_node *node, const tac_node_def *def) {
    tac_match *match = NULL;
    TAC_TRY(tac_match_create(&node->region_def.match, &match));
    tac_status status = tac_reception_open(&node->reception, def, match);
    tac_match_destroy(match);
    return status;
}

static tac_status check_redis(tac_cluster_node *node, const tac_logger *logger) {
    const tac_cluster_def *def = &node->def;
    node->redis = tac_redis_create(TAC_HEAP, &def->address,
                                   def->lease_ms > LEAST_TIMEOUT_MS ? def->lease_ms : LEAST_TIMEOUT_MS);
    if (!node->redis) return TAC_ERR_MEMORY;
    const char *warning = "";
    if (tac_redis_check_settings(node->redis, &warning) != TAC_REDIS_OK) return TAC_ERR_SYSTEM;
    if (*warning) tac_log(logger, TAC_LOG_WARNING, "unsafe_redis", "%s", warning);
    return TAC_OK;
}

static tac_status start(tac_cluster_node *node, const tac_node_def *def) {
    tac_cluster_def *cluster = &node->def;
    if (cluster->border == 0) cluster->border = DEFAULT_BORDER;
    if (cluster->lease_ms == 0) cluster->lease_ms = DEFAULT_LEASE_MS;
    if (!check_def(cluster)) return TAC_ERR_ARGUMENT;
    node->region_def =
        (tac_region_def){.match = {.module = def->module, .options = def->options, .workers = def->workers},
                         .grid = {cluster->columns, cluster->rows, cluster->region_size}};
    TAC_TRY(check_redis(node, &def->logger));
    TAC_TRY(listen_for_game(node, def));
    if (cluster->checkpoint_ticks == 0)
        cluster->checkpoint_ticks = CHECKPOINT_SECONDS * node->reception.tick_rate;
    tac_doorman_init(&node->doorman, node->reception.gateway, node->region_def.grid);
    node->candidate = (tac_candidate){.identity = {cluster->scene_digest, def->module->name, tac_version(),
                                                   cluster->columns, cluster->rows, cluster->region_size},
                                      .url = cluster->advertise ? cluster->advertise : node->reception.url,
                                      .lease_ms = cluster->lease_ms};
    return TAC_OK;
}

tac_status tac_cluster_node_create(const tac_node_def *node, const tac_cluster_def *cluster,
                                   tac_cluster_node **created) {
    *created = NULL;
    tac_node_def taken;
    if (!tac_check_node_def(node, &taken)) return TAC_ERR_ARGUMENT;
    tac_cluster_node *made = tac_allocate(TAC_HEAP, sizeof *made);
    if (!made) return TAC_ERR_MEMORY;
    made->def = *cluster;
    pthread_mutex_init(&made->redis_lock, NULL);
    tac_status status = start(made, &taken);
    if (status == TAC_OK) {
        *created = made;
    } else {
        tac_cluster_node_destroy(made);
    }
    return status;
}

void tac_cluster_node_destroy(tac_cluster_node *node) {
    if (!node) return;
    tac_reception_close(&node->reception);
    tac_doorman_release(&node->doorman);
    tac_redis_destroy(node->redis);
    pthread_mutex_destroy(&node->redis_lock);
    tac_release(TAC_HEAP, node, sizeof *node);
}

const char *tac_cluster_node_url(const tac_cluster_node *node) {
    return node->reception.url;
}

void tac_cluster_node_stop(tac_cluster_node *node) {
    node->stopping = true;
}

/* Sends every client on. Without Redis the last map is the best that there is. */
static tac_status stand_by(tac_cluster_node *node, bool has_redis) {
    tac_reception *reception = &node->reception;
    if (has_redis)
        (void)tac_doorman_ask(&node->doorman, node->redis); /* the next acquire meets any trouble again */
    TAC_TRY(tac_doorman_attend(&node->doorman, TAC_NONE, NULL, NULL));
    size_t count = 0;
    const tac_request *requests = tac_gateway_take(reception->gateway, &count);
    for (size_t i = 0; i < count; i++) {
        tac_arrival resume;
        if (requests[i].kind == TAC_REQUEST_RESUME &&
            tac_reception_translate(reception, &requests[i], 0, &resume))
            tac_doorman_hold(&node->doorman, &resume);
        if (requests[i].kind == TAC_REQUEST_JOIN || requests[i].kind == TAC_REQUEST_WATCH)
            tac_doorman_turn_away(&node->doorman, requests[i].connection);
    }
    tac_bulletin *bulletin = NULL;
    if (tac_gateway_compose(reception->gateway, &(tac_tick_news){.paused = true}, &bulletin) == TAC_OK)
        tac_gateway_release(reception->gateway, bulletin);
    return TAC_OK;
}

/* Why the node has no region, as the log last said. */
typedef struct idleness {
    tac_redis_result result;
    char cause[TAC_MESSAGE_SIZE];
} idleness;

/* One outage may have several causes in turn: Redis is unreachable, then loading, then out of memory. */
static void log_change(tac_cluster_node *node, idleness *logged, tac_redis_result result) {
    const tac_logger *logger = &node->reception.logger;
    const char *cause = result == TAC_REDIS_UNAVAILABLE ? tac_last_error() : "";
    if (result == logged->result && strcmp(cause, logged->cause) == 0) return;
    logged->result = result;
    (void)snprintf(logged->cause, sizeof logged->cause, "%s", cause);
    if (result == TAC_REDIS_NO_REGION)
        tac_log(logger, TAC_LOG_INFO, "standing_by", "every region is held; standing by");
    if (result == TAC_REDIS_DEPOSED) tac_log(logger, TAC_LOG_WARNING, "region_lost", "%s", tac_last_error());
    if (result == TAC_REDIS_UNAVAILABLE)
        tac_log(logger, TAC_LOG_ERROR, "redis_unavailable", "the world is paused: %s", tac_last_error());
}

tac_status tac_cluster_node_run(tac_cluster_node *node) {
    idleness logged = {.result = TAC_REDIS_OK};
    bool is_cut_off = false; /* from a region that it held, and Redis has not answered since */
    while (!node->stopping) {
        tac_tenure tenure;
        tac_redis_result result = tac_redis_acquire(node->redis, &node->candidate, &tenure);
        if (result == TAC_REDIS_OK) {
            logged.result = result;
            result = tac_serve_tenure(node, &tenure);
            is_cut_off = true;
        }
        is_cut_off &= result == TAC_REDIS_UNAVAILABLE;
        if (result == TAC_REDIS_REFUSED) return TAC_ERR_SYSTEM;
        log_change(node, &logged, result);
        node->reception.metrics.trouble = result == TAC_REDIS_UNAVAILABLE ? TAC_REDIS_TROUBLE : NULL;
        tac_reception_take_stock(&node->reception, NULL);
        if (node->stopping) break;
        TAC_TRY(stand_by(node, result == TAC_REDIS_NO_REGION));
        tac_sleep(STANDBY_PERIOD);
    }
    if (!is_cut_off) return TAC_OK;
    return tac_fail(TAC_ERR_SYSTEM, "could not leave its region with a last checkpoint: %s", logged.cause);
}
