/* The protocol with one client: its hello, its limits, its frames and its goodbye. */
#pragma once

#include "node/gateway/server.h"

/* NULL if out of memory. */
tac_client *tac_client_create(tac_server *server, struct lws *socket, bool is_trusted);
void tac_client_destroy(tac_server *server, tac_client *client);

/* Both give NULL for a connection that has had its goodbye. The second is the relay's `find_feed`. */
tac_client *tac_client_find(const tac_server *server, uint64_t connection);
tac_feed *tac_client_find_feed(void *server, uint64_t connection);

/* Takes the next piece of a message. */
void tac_client_receive(tac_server *server, tac_client *client, tac_span piece);

/* Asks for a turn to write, if it has a frame to send and room for it. */
void tac_client_wake(tac_client *client);

/* Takes that turn. False if the socket is to be closed. */
bool tac_client_send(tac_server *server, tac_client *client);

/* Closes a client that has been silent, or else sends it the status. Call it each second. */
void tac_client_check(tac_server *server, tac_client *client);

void tac_client_write_status(const tac_server *server, tac_client *client);

/* Ends its part in the game at once, and closes it after what it is owed. `text` is the URL of
 * TAC_GOODBYE_MOVED, and otherwise a detail for people. A second goodbye does nothing. */
void tac_client_say_goodbye(tac_server *server, tac_client *client, tac_goodbye reason, tac_span text);

/* The same for a fault of the client's, which is logged. */
void tac_client_expel(tac_server *server, tac_client *client, tac_goodbye reason, const char *detail);

const char *tac_goodbye_name(tac_goodbye reason);
