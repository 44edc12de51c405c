/* What a node does with the files that an earlier one left. Errors name the file, and leave it as it was. */
#pragma once

#include <tactus/node.h>

#include "node/match.h"
#include "node/storage/locked_file.h"

/* Opens a state file, and brings a match that is new to the last tick that the file holds. An empty file
 * leaves it new. If the entries cannot all be used, a warning says how far it got, and the file is kept
 * beside. */
tac_status tac_recover_state(const char *path, const tac_logger *logger, tac_match *match,
                             tac_locked_file *file);

/* Opens a record, checks it, and cuts off a torn tail, so that it can be appended to. */
tac_status tac_recover_record(const char *path, const tac_logger *logger, tac_locked_file *file);
