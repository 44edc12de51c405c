#include "physics/support/event_log.h"

#include "support/test.h"

#include <inttypes.h>

static tac_event_side without_names(tac_event_side side) {
    side.name = side.parent_name = NULL;
    return side;
}

void event_log_append(event_log *log, const tac_physics *physics, uint64_t tick) {
    for (size_t i = 0; i < tac_physics_event_count(physics); i++, log->count++) {
        if (log->count >= EVENT_LOG_CAPACITY) continue;
        const tac_event *event = tac_physics_event(physics, i);
        logged_event *copy = &log->events[log->count];
        *copy = (logged_event){tick, without_names(*event->a), without_names(*event->b), *event};
        copy->details.a = copy->details.b = NULL;
    }
}

tac_event_side side_of(logged_event event, tac_id id) {
    EXPECT(tac_id_equal(event.a.id, id) || tac_id_equal(event.b.id, id));
    return tac_id_equal(event.a.id, id) ? event.a : event.b;
}

static const char *word_for(tac_reason reason) {
    return reason == TAC_REASON_NONE ? "start" : tac_reason_name(reason);
}

static const char *word_for_event(const tac_event *event) {
    switch (event->kind) {
    case TAC_EVENT_IMPACT: return "impact";
    case TAC_EVENT_JOINT_BROKEN: return "broken joint";
    case TAC_EVENT_OUT_OF_BOUNDS: return "out of bounds";
    default: return word_for(event->reason);
    }
}

event_log events_of_kind(event_log log, tac_event_kind kind) {
    EXPECT(log.count <= EVENT_LOG_CAPACITY);
    event_log chosen = {0};
    for (size_t i = 0; i < log.count; i++) {
        if (log.events[i].details.kind == kind) chosen.events[chosen.count++] = log.events[i];
    }
    return chosen;
}

static void print_log(const event_log *log) {
    for (size_t i = 0; i < log->count && i < EVENT_LOG_CAPACITY; i++) {
        const logged_event *event = &log->events[i];
        print_error("tick %" PRIu64 " at %.4f: %s of %s and %s\n", event->tick, (double)event->details.time,
                    word_for_event(&event->details), tac_id_format(event->a.id).text,
                    tac_id_format(event->b.id).text);
    }
}

event_log expect_event_count(event_log log, size_t count, const char *file, int line) {
    if (log.count == count) return log;
    print_log(&log);
    test_fail(file, line, "there are %zu events, expected %zu", log.count, count);
}

logged_event expect_event(event_log log, size_t index, tac_id one, tac_id other, tac_reason reason,
                          const char *file, int line) {
    tac_id a = tac_id_less(one, other) ? one : other;
    tac_id b = tac_id_less(one, other) ? other : one;
    tac_event_kind kind = reason == TAC_REASON_NONE ? TAC_EVENT_START : TAC_EVENT_STOP;
    if (index < log.count && index < EVENT_LOG_CAPACITY) {
        logged_event event = log.events[index];
        bool same_pair = tac_id_equal(event.a.id, a) && tac_id_equal(event.b.id, b);
        if (same_pair && event.details.kind == kind && event.details.reason == reason) return event;
    }
    print_log(&log);
    test_fail(file, line, "expected event %zu to be: %s of %s and %s", index, word_for(reason),
              tac_id_format(a).text, tac_id_format(b).text);
}

logged_event expect_pass(event_log log, tac_id one, tac_id other, const char *file, int line) {
    expect_event_count(log, 2, file, line);
    expect_event(log, 1, one, other, TAC_REASON_SEPARATED, file, line);
    return expect_event(log, 0, one, other, TAC_REASON_NONE, file, line);
}
