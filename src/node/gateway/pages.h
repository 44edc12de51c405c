/* HTTP: the viewer's files, /healthz, /metrics, and the door to /ws. A connection serves one request.
 * Functions that return a bool give false when it is to be closed. */
#pragma once

#include "node/gateway/server.h"

bool tac_page_begin(tac_server *server, struct lws *socket, const char *path, tac_page *page);
bool tac_page_continue(tac_server *server, struct lws *socket, tac_page *page);
void tac_page_release(tac_page *page);

/* Says why if it refuses. `is_trusted` receives whether the visitor is an operator without a token. */
bool tac_page_allow_upgrade(tac_server *server, struct lws *socket, const char *protocol, bool *is_trusted);
