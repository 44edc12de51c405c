/* The gateway's half on the tick thread: it turns notes into requests, knows which connection is which
 * player, and gathers the driver's answers into the next bulletin. */
#pragma once

#include "node/gateway/exchange.h"
#include "node/replication/observer.h"

/* A connection whose hello has been taken. Its index is also that of its viewer. */
typedef struct tac_visitor {
    uint64_t connection; /* 0 for a free record */
    tac_id player;       /* once admitted */
    tac_id claim;        /* whom it asks to resume, until that is answered */
    bool is_operator;
    tac_view_mode mode;
    tac_position point;
} tac_visitor;

typedef struct tac_desk {
    tac_exchange *exchange;
    tac_observer observer;
    tac_gateway_era era;
    uint64_t last_connection;

    TAC_ARRAY(tac_visitor) visitors;
    tac_indices free_visitors;
    tac_indices dismissed; /* players who are unlisted, but still see the tick of their goodbye */
    tac_map by_connection, by_player;
    TAC_ARRAY(tac_id) lost; /* players of whom the driver has yet to be told */

    tac_notes notes;
    TAC_ARRAY(tac_request) requests;
    tac_bulletin draft; /* its answers, and whether memory has run out since the last */
} tac_desk;

void tac_desk_init(tac_desk *desk, tac_exchange *exchange, double view_radius);
void tac_desk_release(tac_desk *desk);

/* These do what gateway.h says of their namesakes, but for waking its thread. */
const tac_request *tac_desk_take(tac_desk *desk, size_t *count);
void tac_desk_admit(tac_desk *desk, uint64_t connection, tac_id player, uint64_t last_input);
void tac_desk_refuse(tac_desk *desk, uint64_t connection, tac_goodbye reason, const char *text);
tac_status tac_desk_compose(tac_desk *desk, const tac_tick_news *news, tac_bulletin **bulletin);
void tac_desk_start_afresh(tac_desk *desk, tac_goodbye reason);

/* 0 if the player has none. */
uint64_t tac_desk_connection_of(const tac_desk *desk, tac_id player);

void tac_desk_answer(tac_desk *desk, tac_answer answer, tac_span bytes);
