/* What every driver puts around its matches: the gateway, the metrics and the log, and the translation
 * between what clients ask and what a match takes. All calls are the tick thread's. */
#pragma once

#include <tactus/node.h>

#include "node/gateway/gateway.h"
#include "node/match.h"
#include "node/metrics.h"

enum { TAC_URL_SIZE = 80 };

/* It must not move once it is open. */
typedef struct tac_reception {
    tac_gateway *gateway;
    tac_logger logger;
    tac_metrics metrics;
    uint32_t tick_rate, reconnect_ticks;
    char url[TAC_URL_SIZE];
} tac_reception;

/* Takes a caller's definition: the copy is whole and valid, and points to the same text. */
bool tac_check_node_def(const tac_node_def *given, tac_node_def *def);

/* Starts to listen, for matches like this one. The reception starts as all zeros. */
tac_status tac_reception_open(tac_reception *reception, const tac_node_def *def, const tac_match *match);

/* Does no harm to one that never opened. */
void tac_reception_close(tac_reception *reception);

/* False for a request that is nothing to a match. `tick` is the last that has finished. The arrival's data is
 * the request's. */
bool tac_reception_translate(const tac_reception *reception, const tac_request *request, uint64_t tick,
                             tac_arrival *arrival);

/* Gives the gateway the answer that an outcome comes to, and logs who came and went. */
void tac_reception_answer(tac_reception *reception, const tac_outcome *outcome);

/* Counts a tick that took this many nanoseconds. */
void tac_reception_count_tick(tac_reception *reception, uint64_t work);

/* Brings the gauges and the heartbeat up to date, once in each period. `match` may be NULL. */
void tac_reception_take_stock(tac_reception *reception, const tac_match *match);
