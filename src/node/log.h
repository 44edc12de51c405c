/* Lines for the node's log, from any thread. */
#pragma once

#include <tactus/node.h>

/* `event` is a fixed word in snake case, for programs. The message may quote any bytes, and is cut at about a
 * kilobyte. Never put a token or a secret in it. */
__attribute__((format(printf, 4, 5))) void tac_log(const tac_logger *logger, tac_log_level level,
                                                   const char *event, const char *format, ...);
