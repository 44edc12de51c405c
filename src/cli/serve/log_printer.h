/* The node's log on standard error, a line for each event. It never waits for its reader. */
#pragma once

#include <stdatomic.h>
#include <tactus/node.h>

#include "cli/serve/spool.h"

typedef struct log_printer {
    bool as_json;
    spool lines;
    _Atomic uint64_t lost; /* lines that found no room, and that the log has yet to tell of */
} log_printer;

/* The printer must not move until it is closed, and `logger` works until then. */
tac_status open_log_printer(log_printer *self, bool as_json, tac_logger *logger);
void close_log_printer(log_printer *self);
