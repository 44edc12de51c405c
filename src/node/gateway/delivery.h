/* Passes on to clients what the tick thread has sent. */
#pragma once

#include "node/gateway/server.h"

/* Takes all that waits in the exchange, which may be nothing. */
void tac_deliver_dispatch(tac_server *server);
