#include "physics/contacts/touches.h"

#include "physics/families.h"

bool tac_touch_would_report(const tac_physics *physics, const tac_pair *pair) {
    /* A touch between proxies and scenery is for their owners to report. */
    return pair->reports && pair->grace_end <= physics->schedule.tick &&
           (entity_is_local(entity_at(physics, pair->slots[0])) ||
            entity_is_local(entity_at(physics, pair->slots[1])));
}

tac_event_side tac_describe_side(const tac_physics *physics, uint32_t slot, bool on_shell, uint32_t feature) {
    uint32_t head = family_head(physics, slot);
    const tac_entity *entity = entity_at(physics, slot);
    return (tac_event_side){.id = entity->id,
                            .parent = parent_id(physics, slot),
                            .name = entity->name,
                            .parent_name = head == slot ? NULL : entity_at(physics, head)->name,
                            .tag = entity->tag,
                            .incarnation = entity->incarnation,
                            .part = on_shell ? TAC_PART_SHELL : TAC_PART_BODY,
                            .feature = feature};
}

static tac_first_touch no_details(uint8_t on_shell) {
    return (tac_first_touch){.on_shell = on_shell, .features = {TAC_NO_FEATURE, TAC_NO_FEATURE}};
}

/* There must be room. The event has the smaller id first. */
static tac_event *report(tac_physics *physics, tac_event_kind kind, const uint32_t slots[2],
                         const tac_first_touch *touch, tac_moment moment) {
    tac_event_record *record = tac_events_add(&physics->events, kind, moment);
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
    return report(physics, kind, slots, touch ? touch : &blank, moment);
}

bool tac_touch_begin(tac_physics *physics, tac_pair *pair, const tac_first_touch *first, tac_moment moment) {
    pair->touching = true;
    tac_pairs_recount(&physics->pairs, pair);
    if (!first) return true;
    pair->open = true;
    pair->on_shell = first->on_shell & 3U;
    return tac_report_event(physics, TAC_EVENT_START, pair->slots, first, moment) != NULL;
}

void tac_touch_end(tac_physics *physics, tac_pair *pair, tac_reason reason, tac_moment moment) {
    if (pair->open) {
        tac_first_touch parts = no_details(pair->on_shell);
        tac_event *stop = report(physics, TAC_EVENT_STOP, pair->slots, &parts, moment);
        stop->reason = reason;
        stop->reached_body = pair->reached_body;
    }
    pair->touching = pair->open = pair->reached_body = false;
    pair->on_shell = 0;
    pair->cause = TAC_REASON_NONE;
    tac_pairs_recount(&physics->pairs, pair);
}
