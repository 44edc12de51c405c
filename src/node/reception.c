#include "node/reception.h"

#include <sha2.h>
#include <string.h>

#include "node/gateway/listener.h"
#include "node/log.h"
#include "support/error.h"
#include "support/pace.h"
#include "support/sized.h"

enum { SECONDS_A_DAY = 86400 };

void tac_node_def_init(tac_node_def *def, size_t size) {
    static const tac_node_def defaults = {
        .bind = "127.0.0.1", .port = 8080, .checkpoint_seconds = 10, .reconnect_seconds = 15};
    tac_def_give(def, size, &defaults, sizeof defaults);
}

static bool check_address(const tac_node_def *def) {
    bool is_loopback = false;
    if (!tac_check_address(def->bind, &is_loopback)) return false;
    if (is_loopback || def->operator_token) return true;
    tac_fail(TAC_ERR_ARGUMENT, "operator_token: is required, as other machines can reach %s", def->bind);
    return false;
}

bool tac_check_node_def(const tac_node_def *given, tac_node_def *def) {
    *def = tac_node_def_default();
    if (!TAC_DEF_TAKE(def, given, "def")) return false;
    if (def->operator_token && !*def->operator_token) def->operator_token = NULL;
    if (def->operator_token && strlen(def->operator_token) > TAC_MAX_TOKEN_SIZE) {
        tac_fail(TAC_ERR_ARGUMENT, "operator_token: must be at most %d bytes", TAC_MAX_TOKEN_SIZE);
        return false;
    }
    return tac_module_check(def->module) == TAC_OK && tac_check_given(def->bind, "bind") &&
           check_address(def) && tac_check_range(def->port, 0, UINT16_MAX, "port") &&
           tac_check_range(def->checkpoint_seconds, 1, SECONDS_A_DAY, "checkpoint_seconds") &&
           tac_check_range(def->reconnect_seconds, 0, SECONDS_A_DAY, "reconnect_seconds") &&
           tac_check_range(def->view_radius, 0, TAC_MAX_LOD_RADIUS, "view_radius");
}

static void write_metrics(void *user, FILE *page) {
    tac_metrics_write(&((tac_reception *)user)->metrics, page);
}

static bool write_health(void *user, FILE *page) {
    const char *ailment = tac_metrics_ailment(&((tac_reception *)user)->metrics);
    (void)fprintf(page, "%s\n", ailment ? ailment : "ok");
    return !ailment;
}

static void log_for_gateway(void *user, bool is_warning, const char *message) {
    tac_log(&((tac_reception *)user)->logger, is_warning ? TAC_LOG_WARNING : TAC_LOG_INFO, "gateway", "%s",
            message);
}

/* Browsers refuse the addresses that stand for all of a machine's. */
static void write_url(tac_reception *reception, const char *bind) {
    const char *host = strcmp(bind, "0.0.0.0") == 0 ? "127.0.0.1" : strcmp(bind, "::") == 0 ? "::1" : bind;
    bool is_six = strchr(host, ':') != NULL;
    (void)snprintf(reception->url, sizeof reception->url, "http://%s%s%s:%d/", is_six ? "[" : "", host,
                   is_six ? "]" : "", tac_gateway_port(reception->gateway));
}

tac_status tac_reception_open(tac_reception *reception, const tac_node_def *def, const tac_match *match) {
    reception->logger = def->logger;
    reception->tick_rate = tac_match_tick_rate(match);
    reception->reconnect_ticks = def->reconnect_seconds * reception->tick_rate;
    tac_reception_take_stock(reception, match);
    tac_gateway_def gateway = {.bind = def->bind,
                               .port = (uint16_t)def->port,
                               .operator_token = def->operator_token,
                               .origins = def->origins,
                               .title = tac_match_name(match),
                               .tick_rate = reception->tick_rate,
                               .view_radius = def->view_radius,
                               .max_clients = def->max_clients,
                               .idle_seconds = def->idle_seconds,
                               .no_watchers = def->no_watchers,
                               .user = reception,
                               .write_metrics = write_metrics,
                               .write_health = write_health,
                               .log = log_for_gateway};
    TAC_TRY(tac_gateway_create(&gateway, &reception->gateway));
    write_url(reception, def->bind);
    return TAC_OK;
}

void tac_reception_close(tac_reception *reception) {
    tac_gateway_destroy(reception->gateway);
    reception->gateway = NULL;
}

static tac_digest digest_of(const tac_secret *secret) {
    tac_digest digest;
    SHA2_CTX context;
    SHA256Init(&context);
    SHA256Update(&context, secret->bytes, sizeof secret->bytes);
    SHA256Final(digest.bytes, &context);
    return digest;
}

/* A UUID of version 4. The digest is as random as the secret, and does not give it away. */
static tac_id id_from(const tac_digest *digest) {
    tac_id id = {0, 0};
    tac_codec reader = codec_reader(TAC_HEAP, (tac_span){digest->bytes, sizeof digest->bytes});
    tac_code_id(&reader, &id);
    return (tac_id){(id.high & ~UINT64_C(0xF000)) | 0x4000, id.low >> 2 | UINT64_C(1) << 63};
}

bool tac_reception_translate(const tac_reception *reception, const tac_request *request, uint64_t tick,
                             tac_arrival *arrival) {
    *arrival = (tac_arrival){.player = request->player, .connection = request->connection};
    switch (request->kind) {
    case TAC_REQUEST_JOIN:
        arrival->kind = TAC_ARRIVAL_JOIN;
        arrival->digest = digest_of(&request->secret);
        arrival->player = id_from(&arrival->digest);
        arrival->data = request->data;
        return true;
    case TAC_REQUEST_RESUME:
        arrival->kind = TAC_ARRIVAL_RESUME;
        arrival->digest = digest_of(&request->secret);
        return true;
    case TAC_REQUEST_INPUT:
        arrival->kind = TAC_ARRIVAL_INPUT;
        arrival->number = (uint32_t)request->number;
        arrival->data = request->data;
        if (request->seen_tick > 0 && request->seen_tick < (double)tick)
            arrival->ago = (float)((double)tick - request->seen_tick);
        return true;
    case TAC_REQUEST_LEAVE: arrival->kind = TAC_ARRIVAL_LEAVE; return true;
    case TAC_REQUEST_LOST:
        arrival->kind = TAC_ARRIVAL_ABSENCE;
        arrival->number = reception->reconnect_ticks;
        return true;
    default: return false;
    }
}

static void log_player(const tac_reception *reception, const char *event, tac_id player, const char *what) {
    tac_log(&reception->logger, TAC_LOG_INFO, event, "player %s %s", tac_id_format(player).text, what);
}

/* A refusal or a dismissal, either with the game's reason. */
static void send_away(tac_reception *reception, const tac_outcome *outcome) {
    char reason[TAC_MAX_TOKEN_SIZE + 1] = "";
    if (outcome->data.size && outcome->data.size < sizeof reason)
        memcpy(reason, outcome->data.bytes, outcome->data.size);
    bool refuses = outcome->kind == TAC_OUTCOME_REFUSED;
    if (refuses) {
        tac_gateway_refuse(reception->gateway, outcome->connection, TAC_GOODBYE_REFUSED,
                           *reason ? reason : NULL);
    } else {
        tac_gateway_dismiss(reception->gateway, outcome->player, TAC_GOODBYE_LEFT, *reason ? reason : NULL);
    }
    tac_log(&reception->logger, TAC_LOG_INFO, refuses ? "player_refused" : "player_dismissed",
            "player %s %s%s%s", tac_id_format(outcome->player).text,
            refuses ? "is refused by the game" : "was dismissed", *reason ? ": " : "", reason);
}

void tac_reception_answer(tac_reception *reception, const tac_outcome *outcome) {
    tac_gateway *gateway = reception->gateway;
    switch (outcome->kind) {
    case TAC_OUTCOME_ADMITTED:
        tac_gateway_admit(gateway, outcome->connection, outcome->player, outcome->number);
        log_player(reception, "player_admitted", outcome->player, "is admitted");
        break;
    case TAC_OUTCOME_REFUSED:
    case TAC_OUTCOME_DISMISSED: send_away(reception, outcome); break;
    case TAC_OUTCOME_UNKNOWN:
        tac_gateway_refuse(gateway, outcome->connection, TAC_GOODBYE_UNKNOWN_PLAYER, NULL);
        break;
    case TAC_OUTCOME_ACKNOWLEDGED: tac_gateway_acknowledge(gateway, outcome->player, outcome->number); break;
    case TAC_OUTCOME_MESSAGE: tac_gateway_tell(gateway, outcome->player, outcome->data); break;
    case TAC_OUTCOME_LEFT:
        tac_gateway_dismiss(gateway, outcome->player, TAC_GOODBYE_LEFT, NULL);
        log_player(reception, "player_left", outcome->player, "has left");
        break;
    case TAC_OUTCOME_MISTAKE:
        tac_log(&reception->logger, TAC_LOG_WARNING, "game_mistake", "%.*s", (int)outcome->data.size,
                (const char *)outcome->data.bytes);
        break;
    }
}

void tac_reception_count_tick(tac_reception *reception, uint64_t work) {
    tac_histogram_add(&reception->metrics.tick_time, work);
    if (work > TAC_NANOSECONDS / reception->tick_rate) reception->metrics.overruns++;
}

void tac_reception_take_stock(tac_reception *reception, const tac_match *match) {
    tac_metrics *metrics = &reception->metrics;
    tac_world *world = match ? tac_match_world(match) : NULL;
    const tac_simulation *simulation = world ? tac_world_simulation(world) : NULL;
    bool shows = simulation && simulation->display;
    tac_shown_counts counts = shows ? simulation->display->counts(simulation->self) : (tac_shown_counts){0};
    metrics->heartbeat = tac_clock_now();
    metrics->tick = tac_world_tick_count(world);
    metrics->entities = tac_world_entity_count(world);
    metrics->players = tac_world_player_count(world);
    metrics->awake = counts.awake;
    metrics->contacts = counts.open_contacts;
}
