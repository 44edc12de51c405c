/* Copies of the events of one or more ticks, and what a test expects of them. A failure prints them all. */
#pragma once

#include <tactus/events.h>

typedef struct logged_event {
    uint64_t tick;
    tac_event_side a, b; /* Without their names. */
    tac_event details;   /* Without its sides. */
} logged_event;

enum { EVENT_LOG_CAPACITY = 16 };

typedef struct event_log {
    size_t count; /* Of all events, though only the first are kept. */
    logged_event events[EVENT_LOG_CAPACITY];
} event_log;

void event_log_append(event_log *log, const tac_physics *physics, uint64_t tick);

event_log events_of_kind(event_log log, tac_event_kind kind);

tac_event_side side_of(logged_event event, tac_id id);

event_log expect_event_count(event_log log, size_t count, const char *file, int line);

/* The ids may be given in either order. TAC_REASON_NONE expects a start. */
logged_event expect_event(event_log log, size_t index, tac_id one, tac_id other, tac_reason reason,
                          const char *file, int line);

/* These give back the log or the event, for a closer look. */
#define EXPECT_EVENTS(log, count) expect_event_count((log), (count), __FILE__, __LINE__)
#define EXPECT_STOP(log, index, one, other, reason) \
    expect_event((log), (index), (one), (other), (reason), __FILE__, __LINE__)
#define EXPECT_START(log, index, one, other) EXPECT_STOP(log, index, one, other, TAC_REASON_NONE)
#define EXPECT_NO_EVENTS(log) EXPECT_EVENTS(log, 0)
#define EXPECT_ONLY_START(log, one, other) EXPECT_START(EXPECT_EVENTS(log, 1), 0, one, other)
#define EXPECT_ONLY_STOP(log, one, other, reason) EXPECT_STOP(EXPECT_EVENTS(log, 1), 0, one, other, reason)

/* A start and then a stop as `separated`, and nothing else. Gives back the start. */
logged_event expect_pass(event_log log, tac_id one, tac_id other, const char *file, int line);
#define EXPECT_PASS(log, one, other) expect_pass((log), (one), (other), __FILE__, __LINE__)
