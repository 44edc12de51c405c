#include "physics/transfer/contacts.h"

#include "core/sharing.h"
#include "physics/bodies/families.h"
#include "physics/commands/disturb.h"
#include "physics/contacts/touches.h"

static tac_touch_record record_of(const tac_physics *physics, uint32_t edge) {
    const tac_pair *pair = edge_pair(&physics->pairs, edge);
    const tac_entity *other = entity_at(physics, edge_other(&physics->pairs, edge));
    return (tac_touch_record){.other = other->id,
                              .other_parent = parent_id(physics, other->slot),
                              .other_tag = other->tag,
                              .other_incarnation = other->incarnation,
                              .grace = ticks_left(physics, pair->grace_end),
                              .cause = pair->cause,
                              .touching = pair->touching,
                              .open = pair->open,
                              .sensor = pair->sensor,
                              .reached_body = pair->reached_body,
                              .on_shell = pair_part(pair, edge % 2) == TAC_PART_SHELL,
                              .on_other_shell = pair_part(pair, 1 - edge % 2) == TAC_PART_SHELL};
}

bool tac_contacts_list(tac_physics *physics, uint32_t slot) {
    tac_transfer *transfer = &physics->transfer;
    transfer->touches.count = 0;
    for (uint32_t edge = body_at(physics, slot)->first_edge; edge != TAC_NONE;
         edge = edge_next(&physics->pairs, edge)) {
        tac_touch_record touch = record_of(physics, edge);
        bool with_wall = body_at(physics, edge_other(&physics->pairs, edge))->wall;
        if (with_wall || (!touch.touching && touch.grace == 0)) continue;
        if (!TAC_RESERVE_ONE(physics->allocator, transfer->touches)) return false;
        *TAC_PUSH(transfer->touches) = touch;
    }
    return true;
}

void tac_contacts_list_only_kept(tac_physics *physics, uint32_t slot) {
    for (uint32_t i = 0; i < physics->transfer.touches.count; i++) {
        tac_touch_record *touch = &physics->transfer.touches.items[i];
        const uint32_t slots[2] = {slot, tac_store_find(physics->store, touch->other)->slot};
        if (tac_touch_keeper(physics, slots) != slot) touch->touching = touch->open = false;
    }
}

void tac_contacts_hand_over(void *self, const tac_entity *entity) {
    tac_physics *physics = self;
    for (uint32_t edge = body_at(physics, entity->slot)->first_edge; edge != TAC_NONE;
         edge = edge_next(&physics->pairs, edge)) {
        tac_pair *pair = edge_pair(&physics->pairs, edge);
        if (tac_touch_keeper(physics, pair->slots) != entity->slot) continue;
        physics->events.open_count -= pair->open;
        pair->open = pair->reached_body = false;
        pair->on_shell = 0;
        pair->cause = TAC_REASON_NONE;
    }
}

void tac_contacts_forget_silent(tac_physics *physics, uint32_t slot) {
    for (uint32_t edge = body_at(physics, slot)->first_edge; edge != TAC_NONE;
         edge = edge_next(&physics->pairs, edge)) {
        tac_pair *pair = edge_pair(&physics->pairs, edge);
        if (!pair->open && tac_touch_keeper(physics, pair->slots) == slot)
            tac_touch_end(physics, pair, TAC_REASON_NONE, (tac_moment){0});
    }
}

bool tac_contacts_reserve(tac_physics *physics) {
    const tac_allocator *allocator = physics->allocator;
    tac_pairs *pairs = &physics->pairs;
    tac_event_list *making = &physics->events.making;
    size_t more = physics->transfer.touches.count;
    size_t events = more + making->records.count + physics->events.open_count;
    return TAC_RESERVE(allocator, pairs->records, pairs->count + more) &&
           TAC_RESERVE(allocator, pairs->active, pairs->records.capacity) &&
           TAC_RESERVE(allocator, making->records, events) && TAC_RESERVE(allocator, making->keys, events);
}

static void stop_without_partner(tac_physics *physics, uint32_t slot, const tac_touch_record *touch) {
    physics->events.open_count++;
    tac_event_record *stop = tac_events_add(&physics->events, TAC_EVENT_STOP,
                                            schedule_moment(&physics->schedule, physics->schedule.order));
    int own = tac_id_less(touch->other, touch->entity);
    stop->sides[own] = tac_describe_side(physics, slot, touch->on_shell, TAC_NO_FEATURE);
    stop->sides[1 - own] = (tac_event_side){.id = touch->other,
                                            .parent = touch->other_parent,
                                            .tag = touch->other_tag,
                                            .incarnation = touch->other_incarnation,
                                            .part = touch->on_other_shell ? TAC_PART_SHELL : TAC_PART_BODY,
                                            .feature = TAC_NO_FEATURE};
    const tac_sharing *sharing = tac_world_sharing(physics->world);
    bool ended = sharing && sharing->has_ended(sharing->self, touch->other, touch->other_incarnation);
    stop->event.reason = ended ? TAC_REASON_DESPAWNED : TAC_REASON_CULLED;
    stop->event.sensor = touch->sensor;
    stop->event.reached_body = touch->reached_body;
}

/* A pair is on both lists, so the shorter one ends the search. */
static tac_pair *find_or_add_pair(tac_physics *physics, uint32_t a, uint32_t b) {
    const tac_pairs *pairs = &physics->pairs;
    for (uint32_t of_a = body_at(physics, a)->first_edge, of_b = body_at(physics, b)->first_edge;
         of_a != TAC_NONE && of_b != TAC_NONE; of_a = edge_next(pairs, of_a), of_b = edge_next(pairs, of_b)) {
        if (edge_other(pairs, of_a) == b) return edge_pair(pairs, of_a);
        if (edge_other(pairs, of_b) == a) return edge_pair(pairs, of_b);
    }
    return pair_at(physics, tac_pairs_add(physics, a, b));
}

static void open_pair(tac_physics *physics, tac_pair *pair, uint32_t slot, const tac_touch_record *touch) {
    unsigned side = pair->slots[1] == slot;
    physics->events.open_count += !pair->open;
    pair->open = true;
    pair->on_shell = ((unsigned)touch->on_shell << side | (unsigned)touch->on_other_shell << (1 - side)) & 3U;
    pair->reached_body = touch->reached_body;
    pair->cause = (uint8_t)touch->cause;
    pair->cause_order = physics->schedule.order;
}

static tac_reason reason_for_not_meeting(const tac_body *a, const tac_body *b) {
    if (!a->present || !b->present) return TAC_REASON_DISABLED;
    return a->culled || b->culled ? TAC_REASON_CULLED : TAC_REASON_FILTERED;
}

/* Each world spawns its own scenery, so that has no incarnation in common. */
static const tac_entity *find_partner(const tac_physics *physics, const tac_touch_record *touch) {
    const tac_entity *other = tac_store_find(physics->store, touch->other);
    if (!other || other->residence == TAC_RESIDENCE_SCENERY) return other;
    return other->incarnation == touch->other_incarnation ? other : NULL;
}

static void resume(tac_physics *physics, const tac_touch_record *touch) {
    const tac_entity *entity = tac_store_find(physics->store, touch->entity),
                     *other = find_partner(physics, touch);
    if (!(touch->touching && entity_is_local(entity)) && touch->grace == 0) return;
    bool owes_stop = touch->open && entity_is_local(entity);
    /* So that a start with another life of the partner comes after this stop. */
    tac_disturb(physics, entity->slot);
    if (!other) {
        if (owes_stop) stop_without_partner(physics, entity->slot, touch);
        return;
    }

    tac_pair *pair = find_or_add_pair(physics, entity->slot, other->slot);
    pair->touching |= touch->touching && entity_is_local(entity);
    if (touch->grace > ticks_left(physics, pair->grace_end))
        pair->grace_end = physics->schedule.tick + touch->grace;
    if (owes_stop) open_pair(physics, pair, entity->slot, touch);
    tac_pairs_recount(&physics->pairs, pair);
    if (tac_pairs_may_meet(physics, entity->slot, other->slot)) return;
    tac_pairs_end_ruled_out(
        physics, entity->slot,
        reason_for_not_meeting(body_at(physics, entity->slot), body_at(physics, other->slot)));
}

void tac_contacts_resume(tac_physics *physics, const tac_arrivals *arrivals) {
    for (uint32_t i = 0; i < physics->transfer.touches.count; i++) {
        const tac_touch_record *touch = &physics->transfer.touches.items[i];
        bool in_earlier_record =
            tac_id_less(touch->other, touch->entity) && tac_arrivals_find(arrivals, touch->other) != TAC_NONE;
        if (!in_earlier_record) resume(physics, touch);
    }
}
