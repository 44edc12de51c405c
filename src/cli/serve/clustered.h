/* `tactus serve --cluster`: one node of many. */
#pragma once

#include "cli/cluster/flags.h"
#include "cli/production.h"
#include "cli/serve/service.h"

exit_status serve_clustered(service *host, const tac_node_def *def, tac_cluster_def cluster,
                            const production *played);
