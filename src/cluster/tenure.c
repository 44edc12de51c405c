/* One tenure of a region: loading it, the loop that ticks it, and giving it up. */
#include <inttypes.h>
#include <time.h>

#include "cluster/courier.h"
#include "cluster/state.h"
#include "cluster/takeover.h"
#include "node/log.h"
#include "support/error.h"
#include "support/pace.h"

enum { MAX_CATCH_UP = 5 };

static const uint64_t LONGEST_SLEEP = TAC_NANOSECONDS / 20, WAITING_SLEEP = TAC_NANOSECONDS / 500;

/* A checkpoint comes early once a replay would take this long, unless it would then cost more than a part of
 * the work. */
static const uint64_t REPLAY_BUDGET = TAC_NANOSECONDS;
enum { WORK_PER_CHECKPOINT = 12 };

typedef struct tenure {
    tac_cluster_node *node;
    tac_courier *courier;
    tac_region *region;
    tac_inbox inbox;
    uint32_t number;

    tac_arrival_list arrivals;
    bool all_are_absent; /* the gateway has closed every connection since the last tick */
    uint64_t tick_start;
    tac_bulletin *bulletin; /* of the running tick */

    uint64_t checkpoint_tick, checkpoint_cost, work_since_checkpoint;
} tenure;

/* This thread's CPU time. A replay runs on another node, so how busy this machine is says nothing of it. */
static uint64_t work_done(void) {
    struct timespec used = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return (uint64_t)used.tv_sec * TAC_NANOSECONDS + (uint64_t)used.tv_nsec;
}

static void answer(void *user, const tac_outcome *outcome) {
    tac_reception_answer(&((tenure *)user)->node->reception, outcome);
}

static void send_away(void *user, tac_id player, uint32_t region) {
    tac_cluster_node *node = ((tenure *)user)->node;
    tac_doorman_send_away(&node->doorman, player, region);
    tac_log(&node->reception.logger, TAC_LOG_INFO, "player_moved", "player %s goes to region %" PRIu32,
            tac_id_format(player).text, region);
}

static void publish(void *user, const tac_border_news *border) {
    tenure *held = user;
    tac_reception *reception = &held->node->reception;
    const tac_match *match = tac_region_match(held->region);
    tac_tick_news news = {.world = tac_match_world(match),
                          .game = tac_match_game(match),
                          .work_ns = tac_clock_now() - held->tick_start,
                          .border = border};
    if (tac_gateway_compose(reception->gateway, &news, &held->bulletin) == TAC_OK) return;
    tac_log(&reception->logger, TAC_LOG_ERROR, "clients_dropped", "all clients must reconnect: %s",
            tac_last_error());
    held->all_are_absent = true;
}

static tac_status gather_arrivals(tenure *held) {
    tac_cluster_node *node = held->node;
    const tac_match *match = tac_region_match(held->region);
    tac_arrival arrival = {.kind = TAC_ARRIVAL_ABSENCE, .number = node->reception.reconnect_ticks};
    held->arrivals.count = 0;
    if (held->all_are_absent && !TAC_APPEND(TAC_HEAP, held->arrivals, arrival)) return TAC_ERR_MEMORY;
    held->all_are_absent = false;

    size_t count = 0;
    const tac_request *requests = tac_gateway_take(node->reception.gateway, &count);
    for (size_t i = 0; i < count; i++) {
        if (requests[i].kind == TAC_REQUEST_OPERATE)
            tac_log(&node->reception.logger, TAC_LOG_WARNING, "operator_ignored",
                    "a cluster cannot be paused, stepped or restarted");
        if (!tac_reception_translate(&node->reception, &requests[i], tac_region_tick_count(held->region),
                                     &arrival))
            continue;
        if (arrival.kind == TAC_ARRIVAL_RESUME && !tac_match_find_player(match, arrival.player)) {
            tac_doorman_hold(&node->doorman, &arrival);
        } else if (!TAC_APPEND(TAC_HEAP, held->arrivals, arrival)) {
            return TAC_ERR_MEMORY;
        }
    }
    return tac_doorman_attend(&node->doorman, held->number, match, &held->arrivals);
}

static bool is_checkpoint_due(const tenure *held) {
    uint64_t work = held->work_since_checkpoint;
    return tac_region_tick_count(held->region) - held->checkpoint_tick >= held->node->def.checkpoint_ticks ||
           (work > REPLAY_BUDGET && work > WORK_PER_CHECKPOINT * held->checkpoint_cost);
}

static tac_status take_checkpoint(tenure *held, tac_region_checkpoint *checkpoint) {
    uint64_t start = work_done();
    tac_status status = tac_region_checkpoint_take(held->region, checkpoint);
    if (status != TAC_OK) {
        tac_region_checkpoint_release(checkpoint);
        return tac_fail(status, "cannot take a checkpoint: %s", tac_last_error());
    }
    held->checkpoint_tick = checkpoint->tick;
    held->checkpoint_cost = work_done() - start;
    held->work_since_checkpoint = 0;
    return TAC_OK;
}

static tac_status run_tick(tenure *held, bool may_checkpoint) {
    tac_cluster_node *node = held->node;
    uint64_t start = work_done();
    held->tick_start = tac_clock_now();
    tac_batch *batch = tac_courier_begin_tick(held->courier, &held->inbox);
    if (!batch) return TAC_ERR_MEMORY;
    TAC_TRY(gather_arrivals(held));
    tac_turn turn = {.arrivals = held->arrivals.items,
                     .arrival_count = held->arrivals.count,
                     .letter_count = tac_letters_due(held->inbox.items, held->inbox.count),
                     .reconnect_ticks = node->reception.reconnect_ticks,
                     .border = node->def.border};
    turn.watched = tac_gateway_sight(node->reception.gateway, turn.sight.low, turn.sight.high);
    turn.sight = tac_area_grown(turn.sight, 0);
    TAC_TRY(tac_region_tick(held->region, &turn, held->inbox.items,
                            &(tac_audience){held, answer, send_away, publish}, batch));
    tac_inbox_drop_first(&held->inbox, turn.letter_count);
    held->work_since_checkpoint += work_done() - start;

    tac_region_checkpoint checkpoint;
    bool checkpoints = may_checkpoint && is_checkpoint_due(held);
    if (checkpoints) TAC_TRY(take_checkpoint(held, &checkpoint));
    tac_courier_end_tick(held->courier, tac_region_entity_count(held->region), held->bulletin,
                         checkpoints ? &checkpoint : NULL);
    held->bulletin = NULL;
    tac_reception_count_tick(&node->reception, tac_clock_now() - held->tick_start);
    return TAC_OK;
}

static tac_redis_result tick_until_stopped(tenure *held) {
    tac_cluster_node *node = held->node;
    tac_reception *reception = &node->reception;
    tac_pace pace = {.rate = reception->tick_rate, .max_catch_up = MAX_CATCH_UP};
    uint64_t most_ahead = node->def.checkpoint_ticks == 1 ? 1 : reception->tick_rate,
             dropped = reception->metrics.dropped_ticks;
    uint64_t last_unhindered = tac_clock_now();
    while (!node->stopping) {
        tac_courier_news news = tac_courier_poll(held->courier);
        if (news.result != TAC_REDIS_OK) return news.result;
        uint64_t now = tac_clock_now(), ahead = tac_region_tick_count(held->region) - news.committed_tick;
        if (ahead < most_ahead) last_unhindered = now;
        bool is_held_up = now - last_unhindered > (most_ahead > 1 ? 0 : TAC_NANOSECONDS);
        reception->metrics.trouble = is_held_up ? TAC_REDIS_TROUBLE : NULL;
        tac_reception_take_stock(reception, tac_region_match(held->region));
        if (ahead >= most_ahead) {
            tac_sleep(WAITING_SLEEP);
        } else if (tac_pace_due(&pace, now) == 0) {
            uint64_t wait = tac_pace_wait(&pace, now);
            tac_sleep(wait < LONGEST_SLEEP ? wait : LONGEST_SLEEP);
        } else {
            pace.spent++;
            reception->metrics.dropped_ticks = dropped + pace.dropped;
            if (run_tick(held, !news.has_checkpoint) != TAC_OK) return TAC_REDIS_REFUSED;
        }
    }
    return TAC_REDIS_OK;
}

static tac_redis_result wait_for_courier(tenure *held) {
    for (;; tac_sleep(WAITING_SLEEP)) {
        tac_courier_news news = tac_courier_poll(held->courier);
        if (news.result != TAC_REDIS_OK ||
            (!news.has_checkpoint && news.committed_tick == tac_region_tick_count(held->region)))
            return news.result;
    }
}

/* With no journal after its checkpoint, the next node has nothing to replay, and may be of another version.
 */
static tac_redis_result leave_in_order(tenure *held) {
    tac_redis_result result = wait_for_courier(held);
    if (result != TAC_REDIS_OK || held->checkpoint_tick == tac_region_tick_count(held->region)) return result;
    tac_region_checkpoint checkpoint;
    if (take_checkpoint(held, &checkpoint) != TAC_OK) return TAC_REDIS_REFUSED;
    tac_courier_add_checkpoint(held->courier, &checkpoint);
    return wait_for_courier(held);
}

static bool goes_on(void *user) {
    tenure *held = user;
    tac_reception_take_stock(&held->node->reception, NULL);
    return tac_courier_poll(held->courier).result == TAC_REDIS_OK;
}

static tac_redis_result load(tenure *held, const tac_tenure *acquired) {
    tac_cluster_node *node = held->node;
    uint64_t start = work_done();
    tac_takeover takeover = {.redis = node->redis,
                             .redis_lock = &node->redis_lock,
                             .tenure = *acquired,
                             .def = node->region_def,
                             .goes_on = goes_on,
                             .user = held};
    tac_redis_result result = tac_take_over(&takeover);
    held->region = takeover.region;
    held->inbox = takeover.inbox;
    if (result != TAC_REDIS_OK) return result;

    /* A long replay is followed by a checkpoint, so that the next is shorter. */
    held->checkpoint_tick = acquired->checkpoint_tick;
    held->work_since_checkpoint = work_done() - start;
    tac_courier_serve(held->courier, acquired->tick, tac_region_inbox_taken(held->region) + held->inbox.count,
                      tac_region_entity_count(held->region));
    tac_log(&node->reception.logger, TAC_LOG_INFO, "region_served",
            "serving region %" PRIu32 " from tick %" PRIu64 ", after replaying %" PRIu64 " ticks",
            held->number, acquired->tick, acquired->tick - acquired->checkpoint_tick);
    return TAC_REDIS_OK;
}

/* A region that cannot run here is freed too, as another node's build may be the right one. */
static tac_redis_result let_go(tenure *held, tac_redis_result result) {
    char failure[TAC_MESSAGE_SIZE];
    (void)snprintf(failure, sizeof failure, "%s", tac_last_error());
    tac_courier_stop(held->courier);
    if (result == TAC_REDIS_OK) return tac_redis_release(held->node->redis);
    if (result == TAC_REDIS_REFUSED) (void)tac_redis_release(held->node->redis);
    tac_fail(TAC_ERR_FAILED, "%s", failure);
    return result;
}

tac_redis_result tac_serve_tenure(tac_cluster_node *node, const tac_tenure *acquired) {
    tenure held = {.node = node, .number = acquired->region, .all_are_absent = true};
    tac_courier_def courier = {node->redis,    &node->redis_lock,       &node->candidate,
                               &node->doorman, node->reception.gateway, node->def.checkpoint_ticks == 1};
    tac_redis_result result =
        tac_courier_start(&courier, &held.courier) == TAC_OK ? load(&held, acquired) : TAC_REDIS_REFUSED;
    if (result == TAC_REDIS_OK) result = tick_until_stopped(&held);
    if (result == TAC_REDIS_OK) result = leave_in_order(&held);

    result = let_go(&held, result);
    if (held.bulletin) tac_bulletin_discard(held.bulletin);
    tac_gateway_start_afresh(node->reception.gateway, TAC_GOODBYE_UNAVAILABLE);
    tac_doorman_forget_callers(&node->doorman);
    tac_region_destroy(held.region);
    tac_inbox_release(&held.inbox);
    TAC_RELEASE(TAC_HEAP, held.arrivals);
    return result;
}
