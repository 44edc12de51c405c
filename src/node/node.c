/* The lone node: its life, and the loop that carries a match between the gateway and the files. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "node/log.h"
#include "node/reception.h"
#include "node/storage/archive.h"
#include "node/storage/recovery.h"
#include "support/error.h"
#include "support/pace.h"

enum {
    MAX_CATCH_UP = 5,
    MAX_HELD_KNOCKS = 4096,    /* joins and resumes that may wait in a pause */
    MAX_HELD_BYTES = 16 << 20, /* of all that waits in one, before inputs are left with their senders */
    LONGEST_SLEEP = 50000000   /* nanoseconds, so that a slow tick rate does not delay a stop */
};

/* The tick after a fork copies each page that it writes, and takes about this many times as long as the mean
 * of so many before it. */
enum { FORK_COST_IN_TICKS = 4, MEAN_OF = 16 };

struct tac_node {
    tac_match_def match_def; /* the options are the node's own copy */
    tac_match *match;
    tac_reception reception;
    tac_archive *state, *record; /* or NULL */
    uint64_t checkpoint_period, next_checkpoint;
    uint64_t checkpoint_cost; /* nanoseconds, of the last that this thread took itself */
    uint64_t usual_work;      /* nanoseconds: a running mean of the periods, without their checkpoints */
    bool may_fork, running;

    tac_arrival_list arrivals; /* for the next tick */
    tac_buffer arrival_data;   /* theirs, end to end */
    uint32_t knocks;           /* the joins and resumes among them */
    bool paused;
    uint32_t steps; /* that an operator has asked for */
    atomic_bool stopping;
};

static tac_status add_arrival(tac_node *node, tac_arrival arrival) {
    if (!TAC_RESERVE_ONE(TAC_HEAP, node->arrivals)) return TAC_ERR_MEMORY;
    if (!tac_buffer_append(TAC_HEAP, &node->arrival_data, arrival.data)) return TAC_ERR_MEMORY;
    *TAC_PUSH(node->arrivals) = arrival;
    return TAC_OK;
}

/* A nil id stands for every player. */
static tac_status add_absence(tac_node *node, tac_id player) {
    return add_arrival(node, (tac_arrival){.kind = TAC_ARRIVAL_ABSENCE,
                                           .player = player,
                                           .number = node->reception.reconnect_ticks});
}

static void clear_arrivals(tac_node *node) {
    node->arrivals.count = node->arrival_data.count = node->knocks = 0;
}

static void add_checkpoints(tac_node *node) {
    node->checkpoint_cost = tac_archive_add_checkpoint(node->state, node->match, false);
    tac_archive_add_checkpoint(node->record, node->match, false);
    node->next_checkpoint = tac_clock_now() + node->checkpoint_period;
}

static tac_status flush(tac_node *node) {
    tac_status record = tac_archive_flush(node->record);
    TAC_TRY(tac_archive_flush(node->state));
    return record;
}

/* The port comes before any write, so that a node which cannot start changes no file's content. */
static tac_status start(tac_node *node, const tac_node_def *def, tac_locked_file *state,
                        tac_locked_file *record) {
    tac_reception *reception = &node->reception;
    TAC_TRY(tac_match_create(&node->match_def, &node->match));
    if (def->state_file) TAC_TRY(tac_recover_state(def->state_file, &def->logger, node->match, state));
    if (def->record_file) TAC_TRY(tac_recover_record(def->record_file, &def->logger, record));
    TAC_TRY(tac_reception_open(reception, def, node->match));
    if (def->state_file)
        TAC_TRY(tac_archive_create(TAC_ARCHIVE_STATE, state, &reception->logger, &reception->metrics,
                                   &node->state));
    if (def->record_file)
        TAC_TRY(tac_archive_create(TAC_ARCHIVE_RECORD, record, &reception->logger, &reception->metrics,
                                   &node->record));
    add_checkpoints(node);
    TAC_TRY(flush(node));
    /* Whoever was playing before a restart has no connection now. */
    return add_absence(node, (tac_id){0, 0});
}

tac_status tac_node_create(const tac_node_def *def, tac_node **node) {
    if (!tac_check_given(node, "node")) return TAC_ERR_ARGUMENT;
    *node = NULL;
    tac_node_def taken;
    if (!tac_check_node_def(def, &taken)) return TAC_ERR_ARGUMENT;
    tac_node *made = tac_allocate(TAC_HEAP, sizeof *made);
    if (!made) return TAC_ERR_MEMORY;
    made->match_def = (tac_match_def){.module = taken.module,
                                      .options = strdup(taken.options ? taken.options : ""),
                                      .workers = taken.workers};
    made->may_fork = taken.may_fork;
    made->checkpoint_period = taken.checkpoint_seconds * TAC_NANOSECONDS;

    tac_locked_file state = {0}, record = {0};
    tac_status status = made->match_def.options ? start(made, &taken, &state, &record)
                                                : tac_fail(TAC_ERR_MEMORY, "out of memory");
    tac_locked_file_close(&state);
    tac_locked_file_close(&record);
    if (status == TAC_OK) {
        *node = made;
    } else {
        tac_node_destroy(made);
    }
    return status;
}

tac_status tac_node_destroy(tac_node *node) {
    if (!node) return TAC_OK;
    if (node->running) return tac_fail(TAC_ERR_BUSY, "a hook cannot destroy its node");
    tac_reception_close(&node->reception);
    tac_archive_destroy(node->state);
    tac_archive_destroy(node->record);
    tac_match_destroy(node->match);
    TAC_RELEASE(TAC_HEAP, node->arrivals);
    TAC_RELEASE(TAC_HEAP, node->arrival_data);
    free((void *)node->match_def.options);
    tac_release(TAC_HEAP, node, sizeof *node);
    return TAC_OK;
}

const char *tac_node_url(const tac_node *node) {
    return node ? node->reception.url : NULL;
}

void tac_node_stop(tac_node *node) {
    if (node) node->stopping = true;
}

/* The old match goes on if a new one cannot be made. */
static bool restart(tac_node *node) {
    tac_match *fresh = NULL;
    if (tac_match_create(&node->match_def, &fresh) != TAC_OK) {
        tac_log(&node->reception.logger, TAC_LOG_ERROR, "restart_failed", "cannot restart: %s",
                tac_last_error());
        return false;
    }
    tac_gateway_start_afresh(node->reception.gateway, TAC_GOODBYE_RESTARTED);
    tac_match_destroy(node->match);
    node->match = fresh;
    clear_arrivals(node);
    node->steps = 0;
    add_checkpoints(node);
    tac_log(&node->reception.logger, TAC_LOG_INFO, "restarted", "an operator has restarted the match");
    return true;
}

static void set_paused(tac_node *node, bool paused) {
    if (paused == node->paused) return;
    node->paused = paused;
    node->steps = 0;
    node->reception.metrics.paused = paused;
    tac_log(&node->reception.logger, TAC_LOG_INFO, paused ? "paused" : "unpaused",
            "an operator has %s at tick %" PRIu64, paused ? "paused" : "unpaused",
            tac_world_tick_count(tac_match_world(node->match)));
}

/* Returns whether the match has begun again, which leaves the other requests with nobody behind them. */
static bool obey_operators(tac_node *node, const tac_request *requests, size_t count) {
    bool restarts = false;
    for (size_t i = 0; i < count; i++) {
        if (requests[i].kind != TAC_REQUEST_OPERATE) continue;
        tac_operator_action action = requests[i].action;
        restarts |= action == TAC_OPERATE_RESTART;
        if (action != TAC_OPERATE_RESTART) set_paused(node, action != TAC_OPERATE_RESUME);
        node->steps += action == TAC_OPERATE_STEP;
    }
    return restarts && restart(node);
}

/* A pause holds everything for the next tick. One whose input finds no room is sent away, and sends it again
 * once it has resumed. */
static tac_status take_request(tac_node *node, const tac_request *request, bool ticks) {
    tac_gateway *gateway = node->reception.gateway;
    tac_arrival arrival;
    uint64_t tick = tac_world_tick_count(tac_match_world(node->match));
    if (!tac_reception_translate(&node->reception, request, tick, &arrival)) return TAC_OK;
    bool knocks = arrival.kind == TAC_ARRIVAL_JOIN || arrival.kind == TAC_ARRIVAL_RESUME;
    size_t held = node->arrivals.count * sizeof arrival + node->arrival_data.count;
    if (!ticks && arrival.kind == TAC_ARRIVAL_INPUT && held >= MAX_HELD_BYTES) {
        tac_gateway_refuse(gateway, arrival.connection, TAC_GOODBYE_UNAVAILABLE, "the node is paused");
        return add_absence(node, arrival.player);
    }
    if (!ticks && knocks && node->knocks >= MAX_HELD_KNOCKS) {
        tac_gateway_refuse(gateway, arrival.connection, TAC_GOODBYE_FULL, NULL);
        return TAC_OK;
    }
    node->knocks += knocks;
    return add_arrival(node, arrival);
}

static tac_status run_tick(tac_node *node) {
    for (size_t i = 0, at = 0; i < node->arrivals.count; i++) {
        tac_span *data = &node->arrivals.items[i].data;
        data->bytes = data->size ? node->arrival_data.items + at : NULL;
        at += data->size;
    }
    tac_entry entry = {.tick = tac_world_tick_count(tac_match_world(node->match)) + 1,
                       .elapsed = {1, node->reception.tick_rate},
                       .arrivals = node->arrivals.items,
                       .arrival_count = node->arrivals.count};
    tac_status status = tac_match_tick(node->match, entry.arrivals, entry.arrival_count, entry.elapsed);
    if (status != TAC_OK)
        return tac_fail(status, "tick %" PRIu64 " failed: %s", entry.tick, tac_last_error());
    entry.hash = tac_match_hash(node->match);
    tac_archive_add_entry(node->state, &entry);
    tac_archive_add_entry(node->record, &entry);
    clear_arrivals(node);

    size_t count = 0;
    const tac_outcome *outcomes = tac_match_outcomes(node->match, &count);
    for (size_t i = 0; i < count; i++) tac_reception_answer(&node->reception, &outcomes[i]);
    return TAC_OK;
}

static void publish(tac_node *node, uint64_t work) {
    tac_tick_news news = {.world = tac_match_world(node->match),
                          .game = tac_match_game(node->match),
                          .work_ns = work,
                          .paused = node->paused};
    tac_bulletin *bulletin = NULL;
    if (tac_gateway_compose(node->reception.gateway, &news, &bulletin) == TAC_OK) {
        tac_gateway_release(node->reception.gateway, bulletin);
        return;
    }
    tac_log(&node->reception.logger, TAC_LOG_ERROR, "clients_dropped", "all clients must reconnect: %s",
            tac_last_error());
    (void)add_absence(node, (tac_id){0, 0});
}

/* It forks only if that is the cheaper way and the other would be felt. */
static void renew_state(tac_node *node) {
    uint64_t period = TAC_NANOSECONDS / node->reception.tick_rate, cost = node->checkpoint_cost;
    bool forks = node->may_fork && cost > period / 2 && cost > FORK_COST_IN_TICKS * node->usual_work &&
                 tac_archive_can_fork(node->state);
    cost = tac_archive_add_checkpoint(node->state, node->match, forks);
    if (!forks) node->checkpoint_cost = cost;
    node->reception.metrics.forked_checkpoints += forks;
    tac_histogram_add(&node->reception.metrics.checkpoint_time, cost);
}

/* A record needs another checkpoint only to go on after a gap. */
static void tend_files(tac_node *node) {
    bool is_failing = tac_archive_has_gap(node->state);
    node->reception.metrics.trouble = is_failing ? "the state file cannot be written" : NULL;
    uint64_t now = tac_clock_now();
    if (now < node->next_checkpoint) return;
    node->next_checkpoint = now + node->checkpoint_period;
    if (node->state && !tac_archive_is_busy(node->state)) renew_state(node);
    if (tac_archive_has_gap(node->record) && !tac_archive_is_busy(node->record))
        tac_archive_add_checkpoint(node->record, node->match, false);
}

static tac_status run_period(tac_node *node) {
    uint64_t start = tac_clock_now();
    size_t count = 0;
    const tac_request *requests = tac_gateway_take(node->reception.gateway, &count);
    if (obey_operators(node, requests, count)) count = 0;
    bool ticks = !node->paused || node->steps > 0;
    if (node->steps > 0) node->steps--;
    for (size_t i = 0; i < count; i++) TAC_TRY(take_request(node, &requests[i], ticks));
    if (ticks) TAC_TRY(run_tick(node));
    tac_reception_take_stock(&node->reception, node->match);
    publish(node, ticks ? tac_clock_now() - start : 0);
    node->usual_work = (node->usual_work * (MEAN_OF - 1) + tac_clock_now() - start) / MEAN_OF;
    tend_files(node);
    if (ticks) tac_reception_count_tick(&node->reception, tac_clock_now() - start);
    return TAC_OK;
}

static tac_status run_until_stopped(tac_node *node) {
    tac_pace pace = {.rate = node->reception.tick_rate, .max_catch_up = MAX_CATCH_UP};
    while (!node->stopping) {
        uint64_t now = tac_clock_now();
        if (tac_pace_due(&pace, now) == 0) {
            uint64_t wait = tac_pace_wait(&pace, now);
            tac_sleep(wait < LONGEST_SLEEP ? wait : LONGEST_SLEEP);
            continue;
        }
        pace.spent++;
        node->reception.metrics.dropped_ticks = pace.dropped;
        TAC_TRY(run_period(node));
    }
    /* With no entries after it, the state opens in another build of the game too. */
    (void)tac_archive_flush(node->state);
    tac_archive_add_checkpoint(node->state, node->match, false);
    return flush(node);
}

tac_status tac_node_run(tac_node *node) {
    if (!tac_check_given(node, "node")) return TAC_ERR_ARGUMENT;
    if (node->running) return tac_fail(TAC_ERR_BUSY, "a hook cannot run its own node");
    node->running = true;
    tac_status status = run_until_stopped(node);
    node->running = false;
    return status;
}
