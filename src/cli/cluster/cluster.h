/* `tactus cluster`: looks at a world in Redis. It needs neither the scene nor the game. */
#pragma once

#include "cli/subcommand.h"
#include "cluster/store/redis.h"

extern const subcommand CLUSTER_COMMAND;

exit_status print_status(tac_redis *redis, const char *world, bool as_json);
exit_status run_audit(tac_redis *redis, bool as_json);
