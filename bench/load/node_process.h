/* The node under load: the real command, as a child, on a free port of loopback. */
#pragma once

#include <stdint.h>
#include <sys/types.h>

typedef struct node_process {
    pid_t pid;
    uint16_t port;
} node_process;

/* Returns once it listens. Its log is dropped. */
node_process node_start(uint32_t players);

/* Its resident size now, in MB. */
double node_memory(node_process node);

typedef struct node_usage {
    double peak_mb, cpu_seconds;
} node_usage;

/* Call it once in this process: the figures are those of all its children. */
node_usage node_stop(node_process node);

/* Ends a node that is running, and then this program. */
_Noreturn void give_up(node_process node, const char *what, const char *detail);
