#include "physics/contacts/touches.h"

#include "physics/families.h"

bool tac_touch_would_report(const tac_physics *physics, const tac_pair *pair) {
    return pair->reports && pair->grace_end <= physics->schedule.tick;
}

static tac_event_side describe_side(const tac_physics *physics, const tac_pair *pair, uint32_t side) {
    uint32_t slot = pair->slots[side], head = family_head(physics, slot);
    const tac_entity *entity = entity_at(physics, slot);
    return (tac_event_side){.id = entity->id,
                            .parent = parent_id(physics, slot),
                            .name = entity->name,
                            .parent_name = head == slot ? NULL : entity_at(physics, head)->name,
                            .tag = entity->tag,
                            .incarnation = entity->incarnation,
                            .part = pair_part(pair, side)};
}

/* Whether the event's sides are the pair's the other way round: the smaller id comes first. */
static bool is_reversed(const tac_physics *physics, const tac_pair *pair) {
    return tac_id_less(entity_at(physics, pair->slots[1])->id, entity_at(physics, pair->slots[0])->id);
}

static tac_event *report(tac_physics *physics, const tac_pair *pair, tac_event_kind kind, tac_moment moment) {
    tac_event_record *record = tac_events_add(&physics->events, kind, moment);
    bool reversed = is_reversed(physics, pair);
    record->sides[reversed] = describe_side(physics, pair, 0);
    record->sides[!reversed] = describe_side(physics, pair, 1);
    record->event.sensor = pair->sensor;
    return &record->event;
}

bool tac_touch_begin(tac_physics *physics, tac_pair *pair, const tac_first_touch *first, tac_moment moment) {
    pair->touching = true;
    tac_pairs_recount(&physics->pairs, pair);
    if (!first) return true;
    if (!tac_events_reserve_start(&physics->events, physics->allocator)) return false;

    pair->open = true;
    pair->on_shell = first->on_shell & 3U;
    tac_event *start = report(physics, pair, TAC_EVENT_START, moment);
    start->point = first->point;
    start->normal = is_reversed(physics, pair) ? vec3_negate(first->normal) : first->normal;
    start->speed = first->speed;
    return true;
}

void tac_touch_end(tac_physics *physics, tac_pair *pair, tac_reason reason, tac_moment moment) {
    if (pair->open) {
        tac_event *stop = report(physics, pair, TAC_EVENT_STOP, moment);
        stop->reason = reason;
        stop->reached_body = pair->reached_body;
    }
    pair->touching = pair->open = pair->reached_body = false;
    pair->on_shell = 0;
    pair->cause = TAC_REASON_NONE;
    tac_pairs_recount(&physics->pairs, pair);
}
