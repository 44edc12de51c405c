/* Writes the metrics for Prometheus, and judges the node's health by them. */
#include "node/metrics.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <tactus/loop.h>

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
    NUMBER(tick, "tick", "gauge", "The number of the last tick."),
    NUMBER(entities, "entities", "gauge", "Living entities."),
    NUMBER(contacts, "contacts", "gauge", "Open contacts."),
    NUMBER(players, "players", "gauge", "Players in the game, connected or not."),
    NUMBER(paused, "paused", "gauge", "1 while an operator has paused the match."),
    NUMBER(clients, "clients", "gauge", "Open WebSocket connections."),
    NUMBER(connections, "connections_total", "counter", "WebSocket connections accepted."),
    NUMBER(refused_connections, "connections_refused_total", "counter", "Connections refused or cut off."),
    NUMBER(bytes_sent, "sent_bytes_total", "counter", "Bytes of messages to clients."),
    NUMBER(bytes_received, "received_bytes_total", "counter", "Bytes of messages from clients."),
    NUMBER(inputs, "inputs_total", "counter", "Inputs from players."),
};

void tac_histogram_add(tac_histogram *histogram, uint64_t nanoseconds) {
    size_t bucket = 0;
    while (bucket < TAC_COUNT_OF(BOUNDS) && nanoseconds > BOUNDS[bucket] * UINT64_C(1000)) bucket++;
    histogram->buckets[bucket]++;
    histogram->nanoseconds += nanoseconds;
}

__attribute__((format(printf, 2, 3))) static void print(tac_codec *writer, const char *format, ...) {
    char line[256];
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    assert(size >= 0 && (size_t)size < sizeof line);
    tac_code_bytes(writer, &(tac_span){(const unsigned char *)line, (size_t)size});
}

static void print_heading(tac_codec *writer, const char *name, const char *type, const char *help) {
    print(writer, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

/* Seconds are printed from whole numbers, since %f would follow the locale of the game's program. */
static void print_histogram(tac_codec *writer, const tac_histogram *histogram, const char *name,
                            const char *help) {
    print_heading(writer, name, "histogram", help);
    uint64_t count = 0, sum = histogram->nanoseconds;
    for (size_t i = 0; i < TAC_COUNT_OF(BOUNDS); i++) {
        count += histogram->buckets[i];
        print(writer, "%s_bucket{le=\"%" PRIu32 ".%05" PRIu32 "\"} %" PRIu64 "\n", name, BOUNDS[i] / 1000000,
              BOUNDS[i] % 1000000 / 10, count);
    }
    count += histogram->buckets[TAC_COUNT_OF(BOUNDS)];
    print(writer, "%s_bucket{le=\"+Inf\"} %" PRIu64 "\n", name, count);
    print(writer, "%s_sum %" PRIu64 ".%09" PRIu64 "\n", name, sum / 1000000000, sum % 1000000000);
    print(writer, "%s_count %" PRIu64 "\n", name, count);
}

bool tac_metrics_write(const tac_metrics *metrics, tac_buffer *text) {
    tac_codec writer = codec_writer(TAC_HEAP, text);
    print_histogram(&writer, &metrics->tick_time, "tactus_tick_seconds", "The work of the tick thread.");
    print_histogram(&writer, &metrics->checkpoint_time, "tactus_checkpoint_seconds",
                    "What a checkpoint cost the tick thread.");
    for (size_t i = 0; i < TAC_COUNT_OF(NUMBERS); i++) {
        const _Atomic uint64_t *value = (const void *)((const char *)metrics + NUMBERS[i].offset);
        print_heading(&writer, NUMBERS[i].name, NUMBERS[i].type, NUMBERS[i].help);
        print(&writer, "%s %" PRIu64 "\n", NUMBERS[i].name, atomic_load(value));
    }
    return codec_is_sound(&writer);
}

const char *tac_metrics_ailment(const tac_metrics *metrics) {
    uint64_t heartbeat = metrics->heartbeat;
    if (heartbeat == 0) return "the match has not started";
    if (tac_clock_now() - heartbeat > STALL_NANOSECONDS) return "the tick has stalled";
    return metrics->disk_failing ? "the state file cannot be written" : NULL;
}
