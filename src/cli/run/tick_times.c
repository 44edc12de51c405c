/* Keeps a reservoir sample of tick times, and reads percentiles from it by nearest rank. */
#include "cli/run/tick_times.h"

#include <stdlib.h>

#include "support/hash.h"

void tick_times_add(tick_times *times, uint64_t nanoseconds) {
    uint64_t place = times->count++;
    if (place >= MAX_TIME_SAMPLES) place = hash_word(TAC_HASH_SEED, place) % times->count;
    if (place < MAX_TIME_SAMPLES) times->samples[place] = nanoseconds;
    times->total += nanoseconds;
    if (nanoseconds > times->max) times->max = nanoseconds;
}

double mean_milliseconds(uint64_t nanoseconds, uint64_t count) {
    uint64_t mean = count > 0 ? nanoseconds / count : 0;
    return (double)mean / 1e6;
}

static int compare_times(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static double percentile(const uint64_t *sorted, size_t count, size_t percent) {
    return count > 0 ? mean_milliseconds(sorted[(count * percent + 99) / 100 - 1], 1) : 0;
}

time_summary tick_times_summarise(tick_times *times) {
    size_t kept = times->count < MAX_TIME_SAMPLES ? (size_t)times->count : MAX_TIME_SAMPLES;
    qsort(times->samples, kept, sizeof times->samples[0], compare_times);
    return (time_summary){.mean = mean_milliseconds(times->total, times->count),
                          .p50 = percentile(times->samples, kept, 50),
                          .p99 = percentile(times->samples, kept, 99),
                          .max = mean_milliseconds(times->max, 1),
                          .total = mean_milliseconds(times->total, 1)};
}
