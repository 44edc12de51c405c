/* The gateway's half on its own thread. server.c runs libwebsockets, pages.c answers HTTP, clients.c speaks
 * the protocol with one client, and delivery.c passes on what the tick thread sends. */
#pragma once

#include <libwebsockets.h>

#include <tactus/loop.h>

#include "node/gateway/access.h"
#include "node/gateway/exchange.h"
#include "node/gateway/listener.h"
#include "node/replication/relay.h"

enum { TAC_HANDSHAKE_SECONDS = 5 };

/* A WebSocket. Times are those of tac_clock_now. */
typedef struct tac_client {
    struct lws *socket;
    uint32_t index;      /* among the server's */
    uint64_t connection; /* 0 before its hello and after its goodbye */
    tac_goodbye goodbye; /* not TAC_GOODBYE_NONE once that is in its feed */
    bool is_operator, plays;
    tac_id player; /* once admitted */
    tac_secret secret;
    uint32_t last_input, last_settled_input;
    uint64_t last_heard;
    uint64_t allowance_spent_until; /* its records so far, at the allowed rate, take until then */
    tac_buffer partial_message;
    tac_feed feed;
} tac_client;

/* An HTTP response under way. */
typedef struct tac_page {
    bool has_begun;
    tac_span left;
    char *text; /* from malloc, if it was written for this request */
} tac_page;

typedef struct tac_traffic {
    uint64_t bytes_sent, bytes_received, frames_sent, connections, connections_refused;
    uint64_t goodbyes[TAC_GOODBYE_COUNT];
} tac_traffic;

typedef struct tac_server {
    tac_gateway_def settings; /* with its defaults, and no text */
    tac_buffer title;
    tac_exchange *exchange;
    tac_access access;

    tac_listener listener;
    struct lws_protocols protocols[2];
    struct lws_context *context;
    struct lws *listening;
    lws_sorted_usec_list_t timer;
    uint32_t socket_count, max_sockets;
    bool is_starved, is_stopping, has_stopped;

    TAC_ARRAY(tac_client *) clients;
    tac_map by_connection;
    uint64_t last_connection;

    tac_relay relay;
    uint64_t era;
    bool has_lost_track; /* it waits for the next era */
    bool paused;
    uint64_t entity_count;
    tac_buffer regions;

    tac_buffer frame; /* scratch, with LWS_PRE bytes in front */
    tac_traffic traffic;
    uint32_t warnings_this_second;
} tac_server;

/* These two are for the thread that makes the gateway. The server starts as all zeros, and is to be closed
 * even after an error. */
tac_status tac_server_open(tac_server *server, const tac_gateway_def *def, tac_exchange *exchange);
void tac_server_close(tac_server *server);

/* Serves until the exchange says to stop. */
void tac_server_run(tac_server *server);

/* Any thread may call it. */
void tac_server_wake(tac_server *server);

/* Logs at most a few lines a second, so that no client can fill a disk. */
__attribute__((format(printf, 2, 3))) void tac_server_warn(tac_server *server, const char *format, ...);

/* A writer of the server's frame, which is then sent by tac_server_send. That returns whether all is well. */
tac_codec tac_server_begin_frame(tac_server *server);
bool tac_server_send(tac_server *server, struct lws *socket, const tac_codec *writer,
                     enum lws_write_protocol kind);
