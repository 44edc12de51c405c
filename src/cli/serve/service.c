/* A thread waits for the signals, so there is no handler, and no global for one to reach the node by. */
#include "cli/serve/service.h"

#include <signal.h>
#include <stdio.h>
#include <tactus/loop.h>
#include <unistd.h>

#include "cli/production.h"
#include "node/log.h"
#include "support/pace.h"
#include "support/thread.h"

/* Nanoseconds. One request can arrive twice: `timeout` signals its child, and then the child's group. */
#define ECHO_TIME TAC_NANOSECONDS

static sigset_t stop_signals(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    return signals;
}

/* Under the mutex. A node that is starting has no tick to finish, and its files are safe from any end. */
static void obey_signal(service *self, int number) {
    if (self->is_signalled) {
        if (tac_clock_now() - self->signalled_at > ECHO_TIME) _exit(EXIT_FAILED);
        return;
    }
    self->is_signalled = true;
    self->signalled_at = tac_clock_now();
    tac_log(&self->logger, TAC_LOG_INFO, "stopping", "stopping on %s",
            number == SIGINT ? "SIGINT" : "SIGTERM");
    if (self->stage == SERVICE_STARTING) _exit(EXIT_DONE);
    if (self->stage == SERVICE_RUNNING) self->running->stop(self->running->node);
}

static void *wait_for_signals(void *user) {
    service *self = user;
    sigset_t signals = stop_signals();
    bool is_closed = false;
    for (int number; !is_closed && sigwait(&signals, &number) == 0;) {
        pthread_mutex_lock(&self->mutex);
        is_closed = self->stage == SERVICE_CLOSED;
        if (!is_closed) obey_signal(self, number);
        pthread_mutex_unlock(&self->mutex);
    }
    return NULL;
}

static void enter_stage(service *self, service_stage stage, const served_node *running) {
    pthread_mutex_lock(&self->mutex);
    self->stage = stage;
    self->running = running;
    pthread_mutex_unlock(&self->mutex);
}

exit_status open_service(service *self, bool logs_json) {
    *self = (service){.mutex = PTHREAD_MUTEX_INITIALIZER};
    sigset_t signals = stop_signals();
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    tac_status status = open_log_printer(&self->printer, logs_json, &self->logger);
    if (status != TAC_OK) return complain_of_status(status);
    status = thread_start(&self->thread, wait_for_signals, self);
    if (status == TAC_OK) return EXIT_DONE;
    close_log_printer(&self->printer);
    return complain_of_status(status);
}

static exit_status announce_and_run(const served_node *node, const tac_logger *logger) {
    if (printf("%s\n", node->url) < 0 || fflush(stdout) != 0) return complain_of_output();
    tac_log(logger, TAC_LOG_INFO, "serving", "serving %s at %s", node->name, node->url);
    if (node->run(node->node) != TAC_OK) {
        tac_log(logger, TAC_LOG_ERROR, "failed", "%s", tac_last_error());
        return EXIT_FAILED;
    }
    tac_log(logger, TAC_LOG_INFO, "stopped", "stopped");
    return EXIT_DONE;
}

exit_status run_service(service *self, const served_node *node) {
    enter_stage(self, SERVICE_RUNNING, node);
    exit_status status = announce_and_run(node, &self->logger);
    enter_stage(self, SERVICE_ENDING, NULL);
    return status;
}

void close_service(service *self) {
    enter_stage(self, SERVICE_CLOSED, NULL);
    pthread_kill(self->thread, SIGTERM); /* NOLINT: the signal is blocked, and only ends its wait */
    pthread_join(self->thread, NULL);
    pthread_mutex_destroy(&self->mutex);
    close_log_printer(&self->printer);
}
