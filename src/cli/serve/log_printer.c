#include "cli/serve/log_printer.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "cli/escape.h"

static const char *const LEVELS[] = {
    [TAC_LOG_INFO] = "info", [TAC_LOG_WARNING] = "warning", [TAC_LOG_ERROR] = "error"};

/* As RFC 3339 has it, in UTC. */
static void print_time(FILE *line) {
    struct timespec now = {0};
    struct tm parts = {0};
    char text[32] = "";
    clock_gettime(CLOCK_REALTIME, &now);
    if (gmtime_r(&now.tv_sec, &parts)) (void)strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%S", &parts);
    (void)fprintf(line, "%s.%03ldZ", text, now.tv_nsec / 1000000);
}

static void print_plain(FILE *line, tac_log_level level, const char *message) {
    print_time(line);
    (void)fprintf(line, " %-7s ", LEVELS[level]);
    write_for_terminal(line, message);
    (void)fputc('\n', line);
}

static void print_json(FILE *line, tac_log_level level, const char *event, const char *message) {
    (void)fputs("{\"time\":\"", line);
    print_time(line);
    (void)fprintf(line, "\",\"level\":\"%s\",\"event\":\"%s\",\"message\":", LEVELS[level], event);
    write_json_string(line, message);
    (void)fputs("}\n", line);
}

/* False if the line is lost. */
static bool print_line(log_printer *self, tac_log_level level, const char *event, const char *message) {
    char *text = NULL;
    size_t size = 0;
    FILE *line = open_memstream(&text, &size);
    if (!line) return false;
    if (self->as_json) {
        print_json(line, level, event, message);
    } else {
        print_plain(line, level, message);
    }
    bool is_kept = fclose(line) == 0 && spool_write(&self->lines, (tac_span){(unsigned char *)text, size});
    free(text);
    return is_kept;
}

static void tell_of_losses(log_printer *self) {
    uint64_t lost = atomic_exchange(&self->lost, 0);
    if (lost == 0) return;
    char message[96];
    (void)snprintf(message, sizeof message, "%" PRIu64 " lines were lost, as the log was not being read",
                   lost);
    if (!print_line(self, TAC_LOG_WARNING, "lines_lost", message)) self->lost += lost;
}

static void print(void *user, tac_log_level level, const char *event, const char *message) {
    log_printer *self = user;
    tell_of_losses(self);
    if (!print_line(self, level, event, message)) self->lost++;
}

tac_status open_log_printer(log_printer *self, bool as_json, tac_logger *logger) {
    *self = (log_printer){.as_json = as_json};
    *logger = (tac_logger){print, self};
    return spool_open(&self->lines);
}

void close_log_printer(log_printer *self) {
    tell_of_losses(self);
    spool_close(&self->lines);
}
