/* A gateway with no thread and no socket. These take the place of libwebsockets, of the listener and of the
 * thread's start, so that the caller can run the server's half in turn with the driver's. */
#pragma once

#include "node/client/replica.h"
#include "node/gateway/clients.h"

/* What libwebsockets knows of a connection, and what its far end has been sent. */
struct lws {
    bool is_binary, is_final; /* of the piece that is being received */
    bool wants_to_write;
    uint32_t frames;
    replica world; /* which holds the server to the protocol */
};

/* Of the gateway that was made last. */
tac_server *latest_server(void);
