/* What /healthz and /metrics tell. It starts as all zeros, and any thread may write or read it. */
#pragma once

#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>

enum { TAC_BUCKET_COUNT = 16 };

typedef struct tac_histogram {
    _Atomic uint64_t buckets[TAC_BUCKET_COUNT]; /* each counts only what is above the one before */
    _Atomic uint64_t nanoseconds;
} tac_histogram;

typedef struct tac_metrics {
    tac_histogram tick_time;       /* all that the tick thread does for one tick */
    tac_histogram checkpoint_time; /* the part of that which went into taking a checkpoint */
    _Atomic uint64_t heartbeat;    /* when its loop last came round, by tac_clock_now */
    _Atomic uint64_t overruns, dropped_ticks, write_failures, forked_checkpoints;
    _Atomic uint64_t tick, entities, awake, contacts, players, paused;
    _Atomic(const char *) trouble; /* a fixed text that says why the driver is not well, or NULL */
} tac_metrics;

void tac_histogram_add(tac_histogram *histogram, uint64_t nanoseconds);

/* In Prometheus's text format. The gateway adds those of clients and bytes. */
void tac_metrics_write(const tac_metrics *metrics, FILE *page);

/* NULL if the node is healthy; otherwise a line that says why not. */
const char *tac_metrics_ailment(const tac_metrics *metrics);
