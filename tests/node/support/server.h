/* Runs the real `tactus serve` on a free port of loopback. One that a failed test leaves is ended with the
 * program. */
#pragma once

#include <sys/types.h>

#include "cli/support/command.h"

/* A module of tests/node/modules, or a starter game. */
#define MODULE(name) (TACTUS_MODULES "/" name ".so")

typedef struct server {
    pid_t pid;
    uint16_t port;
    const char *log_path;
    char output[128]; /* the first that it printed */
} server;

/* The words follow `serve --port 0`. Returns once it listens. */
server start_server(const char *const *words);
#define SERVE(...) start_server(WORDS(__VA_ARGS__))

/* The same, but returns once it has printed anything. `log_path` exists, or is NULL for a new file. */
server launch_server(const char *const *words, const char *log_path);

/* Sends the signal and waits for the end. Returns the exit status, as an outcome has it. */
int end_server(server node, int signal_number);

const char *log_of(server node);

/* The whole answer, with its status line and headers. */
const char *fetch_page(uint16_t port, const char *path);

/* The value of one line of /metrics. */
double read_metric(uint16_t port, const char *name);

/* The contents, with a zero after them. `size` may be NULL. */
char *read_whole_file(const char *path, size_t *size);

/* Sleeps a little, or fails the test if it has been at it for half a minute. */
void wait_a_little(unsigned *rounds, const char *condition, const char *file, int line);
#define WAIT_UNTIL(condition) \
    for (unsigned rounds = 0; !(condition);) wait_a_little(&rounds, #condition, __FILE__, __LINE__)
