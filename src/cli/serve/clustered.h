/* `tactus serve --cluster`: one node of many. */
#pragma once

#include "cli/cluster/flags.h"
#include "cli/production.h"

exit_status serve_clustered(const tac_node_def *def, tac_cluster_def cluster, const production *played);
