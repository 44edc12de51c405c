/* The least of a WebSocket and HTTP client, for a node on 127.0.0.1. It is written out, not taken from a
 * library, so that tests can also stall it and make it send what no library would. */
#pragma once

#include "support/bytes.h"

enum { WEBSOCKET_TEXT = 1, WEBSOCKET_BINARY = 2, WEBSOCKET_CLOSE = 8, WEBSOCKET_FINAL = 0x80 };

/* It starts as all zeros. */
typedef struct websocket {
    bool is_open;
    int descriptor;
    unsigned close_code; /* once the server has sent one */
    uint64_t bytes_received;
    tac_buffer received;
    uint32_t taken; /* of those bytes */
} websocket;

/* A blocking TCP connection whose reads and writes give up after 20 s, or -1. */
int connect_to_port(uint16_t port);

/* Returns the status of the HTTP answer, which is 101 for success, or 0 if there was none. `headers` are
 * whole lines, or NULL. The Host is 127.0.0.1:port unless they start with another. */
int websocket_open(websocket *socket, uint16_t port, const char *headers);

/* The same in two halves, so that many can be under way: one sends the request, and one waits for the answer.
 */
bool websocket_knock(websocket *socket, uint16_t port, const char *headers);
int websocket_enter(websocket *socket);

/* Closes it with no farewell, and frees its memory. */
void websocket_close(websocket *socket);

/* Sends one frame, whose first byte is `head`. */
bool websocket_send(websocket *socket, unsigned head, tac_span payload);

/* Reads what has come, waiting up to this long for something. False at the end of the stream. */
bool websocket_read(websocket *socket, int milliseconds);

/* The next whole binary message among what has been read, valid until the next read. */
bool websocket_next(websocket *socket, tac_span *message);

/* Sends these bytes on a new connection, and returns the status of the answer or 0. `answer` receives all of
 * it, followed by a zero. */
int http_exchange(uint16_t port, const char *request, tac_buffer *answer);
