#include "physics/contacts/touches.h"

#include "physics/bodies/families.h"
#include "physics/contacts/findings.h"

static bool has_owner(const tac_entity *entity) {
    return entity_is_local(entity) || entity_is_proxy(entity);
}

uint32_t tac_touch_keeper(const tac_physics *physics, const uint32_t slots[2]) {
    const tac_entity *a = entity_at(physics, slots[0]), *b = entity_at(physics, slots[1]);
    return slots[has_owner(a) && has_owner(b) ? tac_id_less(b->id, a->id) : has_owner(b)];
}

bool tac_touch_would_report(const tac_physics *physics, const tac_pair *pair) {
    return pair->reports && pair->grace_end <= physics->schedule.tick &&
           entity_is_local(entity_at(physics, tac_touch_keeper(physics, pair->slots)));
}

tac_event_side tac_describe_side(const tac_physics *physics, uint32_t slot, bool on_shell, uint32_t feature) {
    uint32_t head = family_head(physics, slot);
    const tac_entity *entity = entity_at(physics, slot);
    return (tac_event_side){.id = entity->id,
                            .parent = parent_id(physics, slot),
                            .name = entity_name(entity),
                            .parent_name = head == slot ? NULL : entity_name(entity_at(physics, head)),
                            .tag = entity->tag,
                            .incarnation = entity->incarnation,
                            .part = on_shell ? TAC_PART_SHELL : TAC_PART_BODY,
                            .feature = feature};
}

static tac_first_touch no_details(uint8_t on_shell) {
    return (tac_first_touch){.on_shell = on_shell, .features = {TAC_NO_FEATURE, TAC_NO_FEATURE}};
}

/* The event has the smaller id first. */
static tac_event *describe(const tac_physics *physics, tac_event_record *record, const uint32_t slots[2],
                           const tac_first_touch *touch) {
    int reversed = tac_id_less(entity_at(physics, slots[1])->id, entity_at(physics, slots[0])->id);
    for (int side = 0; side < 2; side++) {
        record->sides[side ^ reversed] =
            tac_describe_side(physics, slots[side], touch->on_shell >> side & 1, touch->features[side]);
    }
    tac_event *event = &record->event;
    event->sensor = body_at(physics, slots[0])->sensor || body_at(physics, slots[1])->sensor;
    event->point = touch->point;
    event->normal = reversed ? vec3_sub(vec3_splat(0), touch->normal) : touch->normal;
    event->speed = touch->speed;
    return event;
}

tac_event *tac_report_event(tac_physics *physics, tac_event_kind kind, const uint32_t slots[2],
                            const tac_first_touch *touch, tac_moment moment) {
    if (!tac_events_reserve_start(&physics->events, physics->allocator)) return NULL;
    tac_first_touch blank = no_details(0);
    return describe(physics, tac_events_add(&physics->events, kind, moment), slots, touch ? touch : &blank);
}

tac_event *tac_note_event(tac_desk *desk, tac_event_kind kind, const tac_pair *pair,
                          const tac_first_touch *touch, tac_moment moment) {
    tac_found_event *found = desk_note(desk, TAC_FOUND_EVENT, pair_index(desk->physics, pair), sizeof *found);
    if (!found) return NULL;
    found->moment = moment;
    found->record.event = (tac_event){.kind = kind, .time = moment.time};
    return describe(desk->physics, &found->record, pair->slots, touch);
}

static bool note_parking(tac_desk *desk, const tac_pair *pair) {
    return !pair->shelled || desk_note(desk, TAC_FOUND_PARKING, pair_index(desk->physics, pair), 0);
}

bool tac_touch_note_begin(tac_desk *desk, tac_pair *pair, const tac_first_touch *first, tac_moment moment) {
    pair->touching = true;
    if (!note_parking(desk, pair)) return false;
    if (!first) return true;
    pair->open = true;
    pair->on_shell = first->on_shell & 3U;
    return tac_note_event(desk, TAC_EVENT_START, pair, first, moment) != NULL;
}

/* `stop` is NULL if the touch was not open. */
static void close_touch(tac_pair *pair, tac_event *stop, tac_reason reason) {
    if (stop) {
        stop->reason = reason;
        stop->reached_body = pair->reached_body;
    }
    pair->touching = pair->open = pair->reached_body = false;
    pair->on_shell = 0;
    pair->cause = TAC_REASON_NONE;
}

bool tac_touch_note_end(tac_desk *desk, tac_pair *pair, tac_reason reason, tac_moment moment) {
    tac_first_touch parts = no_details(pair->on_shell);
    tac_event *stop = pair->open ? tac_note_event(desk, TAC_EVENT_STOP, pair, &parts, moment) : NULL;
    if (pair->open && !stop) return false;
    close_touch(pair, stop, reason);
    return note_parking(desk, pair);
}

void tac_touch_end(tac_physics *physics, tac_pair *pair, tac_reason reason, tac_moment moment) {
    tac_first_touch parts = no_details(pair->on_shell);
    tac_event *stop = NULL;
    if (pair->open)
        stop =
            describe(physics, tac_events_add(&physics->events, TAC_EVENT_STOP, moment), pair->slots, &parts);
    close_touch(pair, stop, reason);
    tac_pairs_recount(&physics->pairs, pair);
}
