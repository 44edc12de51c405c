#include "cli/serve/log_printer.h"

#include <stdio.h>
#include <time.h>

#include "cli/escape.h"

static const char *const LEVELS[] = {
    [TAC_LOG_INFO] = "info", [TAC_LOG_WARNING] = "warning", [TAC_LOG_ERROR] = "error"};

/* As RFC 3339 has it, in UTC. */
static void print_time(void) {
    struct timespec now = {0};
    struct tm parts = {0};
    char text[32] = "";
    clock_gettime(CLOCK_REALTIME, &now);
    if (gmtime_r(&now.tv_sec, &parts)) (void)strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%S", &parts);
    (void)fprintf(stderr, "%s.%03ldZ", text, now.tv_nsec / 1000000);
}

static void print_plain(void *user, tac_log_level level, const char *event, const char *message) {
    (void)user;
    (void)event;
    flockfile(stderr);
    print_time();
    (void)fprintf(stderr, " %-7s ", LEVELS[level]);
    write_for_terminal(stderr, message);
    (void)fputc('\n', stderr);
    funlockfile(stderr);
}

static void print_json(void *user, tac_log_level level, const char *event, const char *message) {
    (void)user;
    flockfile(stderr);
    (void)fputs("{\"time\":\"", stderr);
    print_time();
    (void)fprintf(stderr, "\",\"level\":\"%s\",\"event\":\"%s\",\"message\":", LEVELS[level], event);
    write_json_string(stderr, message);
    (void)fputs("}\n", stderr);
    funlockfile(stderr);
}

tac_logger log_printer(bool as_json) {
    return (tac_logger){as_json ? print_json : print_plain, NULL};
}
