/* Writes the metrics for Prometheus, and judges the node's health by them. */
#include "node/metrics.h"

#include <inttypes.h>
#include <tactus/loop.h>

#include "support/memory.h"

/* Longer than the slowest tick rate's period, with room for a hitch. */
static const uint64_t STALL_NANOSECONDS = UINT64_C(5000000000);

/* In microseconds. The last bucket has no bound. */
static const uint32_t BOUNDS[TAC_BUCKET_COUNT - 1] = {
    100, 250, 500, 1000, 2000, 4000, 8000, 12000, 16000, 20000, 25000, 50000, 100000, 250000, 1000000};

#define NUMBER(field, name, type, help) \
    { offsetof(tac_metrics, field), "tactus_" name, type, help }

static const struct {
    size_t offset;
    const char *name, *type, *help;
} NUMBERS[] = {
    NUMBER(overruns, "tick_overruns_total", "counter", "Ticks that took longer than their period."),
    NUMBER(dropped_ticks, "ticks_dropped_total", "counter", "Ticks given up after stalls."),
    NUMBER(write_failures, "write_failures_total", "counter", "Failed writes of the state or the record."),
    NUMBER(forked_checkpoints, "checkpoints_forked_total", "counter",
           "Checkpoints taken in a copy of the process."),
    NUMBER(tick, "tick", "gauge", "The number of the last tick."),
    NUMBER(entities, "entities", "gauge", "Living entities."),
    NUMBER(awake, "awake_bodies", "gauge", "Bodies that the steps move."),
    NUMBER(contacts, "contacts", "gauge", "Open contacts."),
    NUMBER(players, "players", "gauge", "Players in the game, connected or not."),
    NUMBER(paused, "paused", "gauge", "1 while an operator has paused the match."),
};

void tac_histogram_add(tac_histogram *histogram, uint64_t nanoseconds) {
    size_t bucket = 0;
    while (bucket < TAC_COUNT_OF(BOUNDS) && nanoseconds > BOUNDS[bucket] * UINT64_C(1000)) bucket++;
    histogram->buckets[bucket]++;
    histogram->nanoseconds += nanoseconds;
}

static void print_heading(FILE *page, const char *name, const char *type, const char *help) {
    (void)fprintf(page, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

/* Seconds are printed from whole numbers, since %f would follow the locale of the game's program. */
static void print_histogram(FILE *page, const tac_histogram *histogram, const char *name, const char *help) {
    print_heading(page, name, "histogram", help);
    uint64_t count = 0, sum = histogram->nanoseconds;
    for (size_t i = 0; i < TAC_COUNT_OF(BOUNDS); i++) {
        count += histogram->buckets[i];
        (void)fprintf(page, "%s_bucket{le=\"%" PRIu32 ".%05" PRIu32 "\"} %" PRIu64 "\n", name,
                      BOUNDS[i] / 1000000, BOUNDS[i] % 1000000 / 10, count);
    }
    count += histogram->buckets[TAC_COUNT_OF(BOUNDS)];
    (void)fprintf(page, "%s_bucket{le=\"+Inf\"} %" PRIu64 "\n", name, count);
    (void)fprintf(page, "%s_sum %" PRIu64 ".%09" PRIu64 "\n", name, sum / 1000000000, sum % 1000000000);
    (void)fprintf(page, "%s_count %" PRIu64 "\n", name, count);
}

void tac_metrics_write(const tac_metrics *metrics, FILE *page) {
    print_histogram(page, &metrics->tick_time, "tactus_tick_seconds", "The work of the tick thread.");
    print_histogram(page, &metrics->checkpoint_time, "tactus_checkpoint_seconds",
                    "What a checkpoint cost the tick thread.");
    for (size_t i = 0; i < TAC_COUNT_OF(NUMBERS); i++) {
        const _Atomic uint64_t *value = (const void *)((const char *)metrics + NUMBERS[i].offset);
        print_heading(page, NUMBERS[i].name, NUMBERS[i].type, NUMBERS[i].help);
        (void)fprintf(page, "%s %" PRIu64 "\n", NUMBERS[i].name, atomic_load(value));
    }
}

const char *tac_metrics_ailment(const tac_metrics *metrics) {
    uint64_t heartbeat = metrics->heartbeat;
    if (tac_clock_now() - heartbeat > STALL_NANOSECONDS) return "the tick has stalled";
    return metrics->trouble;
}
