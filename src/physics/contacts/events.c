#include "physics/physics.h"
#include "support/sort.h"

static bool reserve(tac_event_list *list, const tac_allocator *allocator, size_t count) {
    return TAC_RESERVE(allocator, list->records, count) && TAC_RESERVE(allocator, list->keys, count);
}

bool tac_events_reserve_start(tac_events *events, const tac_allocator *allocator) {
    return reserve(&events->making, allocator, (size_t)events->making.records.count + events->open_count + 2);
}

tac_event_record *tac_events_add(tac_events *events, tac_event_kind kind, tac_moment moment) {
    if (kind == TAC_EVENT_START) events->open_count++;
    if (kind == TAC_EVENT_STOP) events->open_count--;
    uint32_t time_bits; /* ordered like the time, which is never negative */
    memcpy(&time_bits, &moment.time, sizeof time_bits);
    *TAC_PUSH(events->making.keys) = (tac_event_key){.moment = (uint64_t)time_bits << 32 | moment.order};
    tac_event_record *record = TAC_PUSH(events->making.records);
    record->event = (tac_event){.kind = kind, .time = moment.time};
    return record;
}

static bool comes_before(const void *first, const void *second) {
    const tac_event_key *a = first, *b = second;
    if (a->moment != b->moment) return a->moment < b->moment;
    if (a->first_id_high != b->first_id_high) return a->first_id_high < b->first_id_high;
    for (int side = 0; side < 2; side++) {
        tac_id id_a = a->record->sides[side].id, id_b = b->record->sides[side].id;
        if (!tac_id_equal(id_a, id_b)) return tac_id_less(id_a, id_b);
    }
    return a->record < b->record;
}

bool tac_events_publish(tac_events *events, const tac_allocator *allocator) {
    if (!reserve(&events->published, allocator, events->open_count)) return false;
    tac_event_list list = events->making;
    events->making = events->published;
    events->making.records.count = events->making.keys.count = 0;
    events->published = list;

    for (uint32_t i = 0; i < list.records.count; i++) {
        tac_event_record *record = &list.records.items[i];
        record->event.a = &record->sides[0];
        record->event.b = &record->sides[1];
        list.keys.items[i].first_id_high = record->sides[0].id.high;
        list.keys.items[i].record = record;
    }
    sort_items((tac_sorting){list.keys.items, sizeof(tac_event_key), comes_before}, list.keys.count);
    return true;
}

void tac_events_release(tac_events *events, const tac_allocator *allocator) {
    TAC_RELEASE(allocator, events->making.records);
    TAC_RELEASE(allocator, events->making.keys);
    TAC_RELEASE(allocator, events->published.records);
    TAC_RELEASE(allocator, events->published.keys);
}

size_t tac_physics_event_count(const tac_physics *physics) {
    return physics ? physics->events.published.keys.count : 0;
}

const tac_event *tac_physics_event(const tac_physics *physics, size_t index) {
    return index < tac_physics_event_count(physics)
               ? &physics->events.published.keys.items[index].record->event
               : NULL;
}

const char *tac_reason_name(tac_reason reason) {
    static const char *const names[] = {
        [TAC_REASON_NONE] = "none",           [TAC_REASON_SEPARATED] = "separated",
        [TAC_REASON_DESPAWNED] = "despawned", [TAC_REASON_FILTERED] = "filtered",
        [TAC_REASON_DISABLED] = "disabled",   [TAC_REASON_CULLED] = "culled",
        [TAC_REASON_RESHAPED] = "reshaped"};
    return reason < TAC_COUNT_OF(names) ? names[reason] : "unknown";
}
