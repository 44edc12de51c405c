/* Running a node of either kind as a service: with a log, until it fails or a signal ends it. */
#pragma once

#include "cli/command.h"
#include "cli/serve/log_printer.h"

typedef struct served_node {
    void *node;
    const char *name, *url;
    tac_status (*run)(void *node);
    void (*stop)(void *node); /* safe from another thread */
} served_node;

typedef enum service_stage {
    SERVICE_STARTING,
    SERVICE_RUNNING,
    SERVICE_ENDING,
    SERVICE_CLOSED
} service_stage;

typedef struct service {
    tac_logger logger;
    log_printer printer;
    pthread_t thread;      /* waits for signals */
    pthread_mutex_t mutex; /* for all below */
    service_stage stage;
    const served_node *running;
    bool is_signalled;
    uint64_t signalled_at; /* first, by tac_clock_now */
} service;

/* Takes SIGTERM and SIGINT over, so call it before any thread starts. Until a node runs, either ends the
 * process at once. Complains if it fails; otherwise the service must not move until it is closed. */
exit_status open_service(service *self, bool logs_json);

/* Prints the URL and runs the node. The first signal stops it cleanly. Another, over a second later, ends
 * the process. */
exit_status run_service(service *self, const served_node *node);

void close_service(service *self);
