/* Running a node of either kind as a service: until it fails, or a signal ends it. */
#pragma once

#include <tactus/node.h>

#include "cli/command.h"

typedef struct service {
    void *node;
    const char *url;
    tac_status (*run)(void *node);
    void (*stop)(void *node); /* safe from another thread */
} service;

/* Holds SIGTERM and SIGINT back for run_service. Call it before any thread starts. */
void hold_stop_signals(void);

/* Prints the URL and runs the node. The first signal stops it cleanly, and a second ends the process at once.
 */
exit_status run_service(const service *what, const tac_node_def *def);
