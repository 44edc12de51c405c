/* A client of docs/protocol.md, for the tests and the load generator. It does nothing between calls, so to
 * stall it, stop pumping it. It aborts if out of memory.
 *
 *     node_client ann = {.plays = true};
 *     client_connect(&ann, port);
 *     while (!ann.is_admitted && client_pump(&ann, 100)) {}
 *     client_send_input(&ann, "jump", 4);
 */
#pragma once

#include "node/client/replica.h"
#include "node/client/websocket.h"
#include "support/error.h"

typedef struct node_client node_client;

struct node_client {
    /* Settings. The rest starts as zeros. */
    bool plays;
    const char *token, *operator_token, *headers;
    bool keeps_events;     /* in `world.events`; they are lost on connecting */
    bool acks_with_inputs; /* and otherwise only every fourth frame */
    void (*on_record)(node_client *client, unsigned type, tac_span fields); /* after it is applied */
    void *user;

    /* These outlive a connection. */
    tac_id player;
    tac_secret secret;
    uint32_t last_input, acknowledged_input;
    TAC_ARRAY(tac_buffer) waiting_inputs;
    TAC_ARRAY(tac_buffer) messages; /* each followed by a zero that is not counted */

    /* These start anew with each. */
    websocket socket;
    replica world;
    uint32_t last_frame, acknowledged_frame;
    bool is_welcomed, is_admitted, is_operator, paused;
    uint32_t tick_rate;
    float view_radius;
    uint64_t entity_count, client_count;
    uint32_t columns, rows, region;
    tac_goodbye goodbye;
    tac_buffer detail, url;
    char fault[TAC_MESSAGE_SIZE]; /* how the server broke the protocol, or empty */
};

/* Drops any connection, makes a new one and says hello, resuming if it has a player. False if that fails. */
bool client_connect(node_client *client, uint16_t port);

/* The same in two halves, as for a websocket. */
bool client_knock(node_client *client, uint16_t port);
bool client_enter(node_client *client);

/* Applies and acknowledges what has come, waiting up to this long for something. False once it is closed. */
bool client_pump(node_client *client, int milliseconds);

/* The input is kept until it is acknowledged, and sent again after a reconnect. False, with nothing done, if
 * too many are waiting. */
bool client_send_input(node_client *client, const void *data, size_t size);

void client_view(node_client *client, tac_view_mode mode, tac_position point);
void client_operate(node_client *client, tac_operator_action action);

/* Sends a message of one record. */
void client_send_record(node_client *client, tac_client_record_type type, tac_span fields);

/* The port in a `moved` goodbye's URL. */
uint16_t client_moved_to(const node_client *client);

/* Cuts the connection, as a network would. */
void client_disconnect(node_client *client);

/* Disconnects, forgets the player and frees everything. The settings stay. */
void client_release(node_client *client);
