/* How long the ticks took, in bounded memory however many there are. */
#pragma once

#include <stdint.h>

/* Percentiles are exact up to this many ticks. Past it they come from a uniform sample of this size. */
enum { MAX_TIME_SAMPLES = 1 << 18 };

/* In nanoseconds. Starts as all zeros. */
typedef struct tick_times {
    uint64_t count, total, max;
    uint64_t samples[MAX_TIME_SAMPLES];
} tick_times;

/* In milliseconds; zeros if no tick ran. */
typedef struct time_summary {
    double mean, p50, p99, max, total;
} time_summary;

void tick_times_add(tick_times *times, uint64_t nanoseconds);
time_summary tick_times_summarise(tick_times *times);

/* The mean of `count` spans that add up to `nanoseconds`, in milliseconds, to a whole nanosecond. */
double mean_milliseconds(uint64_t nanoseconds, uint64_t count);
