/* The node's log on standard error, a line for each event. */
#pragma once

#include <tactus/node.h>

tac_logger log_printer(bool as_json);
