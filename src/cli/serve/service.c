/* A thread waits for the signals, so there is no handler, and no global for one to reach the node by. */
#include "cli/serve/service.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "node/log.h"

typedef struct watch {
    const service *what;
    const tac_logger *logger;
    atomic_bool is_over;
} watch;

static sigset_t stop_signals(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    return signals;
}

void hold_stop_signals(void) {
    sigset_t signals = stop_signals();
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
}

static void *wait_for_signals(void *user) {
    watch *self = user;
    sigset_t signals = stop_signals();
    int number = 0;
    if (sigwait(&signals, &number) != 0 || self->is_over) return NULL;
    self->what->stop(self->what->node);
    tac_log(self->logger, TAC_LOG_INFO, "stopping", "stopping on %s",
            number == SIGINT ? "SIGINT" : "SIGTERM");
    if (sigwait(&signals, &number) != 0 || self->is_over) return NULL;
    _exit(EXIT_FAILED);
}

exit_status run_service(const service *what, const tac_node_def *def) {
    const tac_logger *logger = &def->logger;
    watch self = {.what = what, .logger = logger};
    if (printf("%s\n", what->url) < 0 || fflush(stdout) != 0) return complain_of_output();
    pthread_t thread;
    int failure = pthread_create(&thread, NULL, wait_for_signals, &self);
    if (failure) {
        complain("cannot start a thread: %s", strerror(failure));
        return EXIT_FAILED;
    }
    tac_log(logger, TAC_LOG_INFO, "serving", "serving %s at %s", def->module->name, what->url);
    tac_status status = what->run(what->node);
    self.is_over = true;
    pthread_kill(thread, SIGTERM); /* NOLINT: the signal is blocked, and only ends its wait */
    pthread_join(thread, NULL);
    if (status != TAC_OK) {
        tac_log(logger, TAC_LOG_ERROR, "failed", "%s", tac_last_error());
        return EXIT_FAILED;
    }
    tac_log(logger, TAC_LOG_INFO, "stopped", "stopped");
    return EXIT_DONE;
}
