/* Reading what a client sends: a pure function of the bytes, which may be anything. */
#pragma once

#include "node/replication/protocol.h"
#include "support/bytes.h"

/* Spans point into the message. Fields of other types are zero. */
typedef struct tac_client_record {
    tac_client_record_type type;

    bool plays; /* HELLO */
    tac_span join_token, operator_token;
    tac_id player;
    tac_secret secret;

    uint32_t number; /* ACK, INPUT */
    double seen_tick;
    tac_span data;

    tac_view_mode mode; /* VIEW */
    tac_position point;

    tac_operator_action action; /* OPERATE */
} tac_client_record;

/* Takes one record off the front of `message`. Returns TAC_GOODBYE_NONE, or else the reason to close, with
 * the cause as the last error. That text holds nothing of the client's but numbers. */
tac_goodbye tac_client_record_read(tac_span *message, tac_client_record *record);
