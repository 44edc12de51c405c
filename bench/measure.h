/* What the benchmark programs share: a clock, a way to give up, and the times of their summary line. */
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <tactus/tactus.h>

static inline void require(tac_status status) {
    if (status == TAC_OK) return;
    fprintf(stderr, "bench: %s\n", tac_last_error());
    exit(EXIT_FAILURE);
}

static inline double now_ms(void) {
    return (double)tac_clock_now() / 1e6;
}

static inline int compare_times(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

/* Prints the last key of a summary line like that of `tactus run`, and its end. Sorts the times. */
static inline void finish_summary(double *tick_ms, size_t ticks) {
    double total = 0;
    for (size_t tick = 0; tick < ticks; tick++) total += tick_ms[tick];
    qsort(tick_ms, ticks, sizeof *tick_ms, compare_times);
    printf("\"tick_ms\":{\"mean\":%.6f,\"p50\":%.6f,\"p99\":%.6f,\"max\":%.6f}}\n", total / (double)ticks,
           tick_ms[ticks / 2], tick_ms[ticks * 99 / 100], tick_ms[ticks - 1]);
}
