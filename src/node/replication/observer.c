#include "node/replication/observer.h"

#include <tactus/loop.h>

#include "support/error.h"
#include "support/hash.h"

enum { TICKS_BETWEEN_SWEEPS = 1024 };

/* Changes that leave a moving body's description as it is. */
enum { POSE_CHANGES = TAC_CHANGE_MOTION | TAC_CHANGE_TELEPORTED };

typedef struct reading_state {
    tac_observer *observer;
    const tac_store *store;
    const void *simulation;
    const tac_display *display; /* NULL without physics */
    const tac_border_news *border;
    tac_bulletin *bulletin;
} reading_state;

void tac_observer_init(tac_observer *observer, double view_radius) {
    *observer = (tac_observer){0};
    tac_interest_init(&observer->interest, view_radius);
}

void tac_observer_release(tac_observer *observer) {
    tac_interest_release(&observer->interest);
    tac_catalogue_release(&observer->catalogue);
    TAC_RELEASE(TAC_HEAP, observer->slots);
    TAC_RELEASE(TAC_HEAP, observer->due);
    tac_map_release(&observer->despawned);
    observer->has_world = false;
}

static void note_change(tac_observer *observer, const tac_entity *entity, uint32_t what) {
    if (entity->residence == TAC_RESIDENCE_FIXTURE) return;
    tac_observed *observed = &observer->slots.items[entity->slot];
    if (!observed->changes) *TAC_PUSH(observer->due) = entity->slot;
    observed->changes |= (uint8_t)what;
}

static void note_changes(const reading_state *reading) {
    tac_observer *observer = reading->observer;
    const tac_store *store = reading->store;
    for (uint32_t slot = 0; !observer->has_world && slot < store->slot_count; slot++) {
        const tac_entity *entity = store_entity(store, slot);
        if (entity_is_alive(entity)) note_change(observer, entity, TAC_CHANGE_SPAWNED);
    }
    for (uint32_t i = 0;
         observer->has_world && reading->bulletin->is_new_tick && i < store->last_changes.count; i++)
        note_change(observer, store->last_changes.items[i].entity, store->last_changes.items[i].what);
    for (size_t i = 0; reading->border && i < reading->border->rehoused_count; i++) {
        const tac_entity *entity = tac_store_find(store, reading->border->rehoused[i]);
        if (entity) note_change(observer, entity, TAC_CHANGE_SPAWNED);
    }
}

static uint32_t owner_of(const reading_state *reading, const tac_entity *entity) {
    const tac_border_news *border = reading->border;
    return border && border->owner_of && entity_is_alive(entity) ? border->owner_of(border->user, entity)
                                                                 : TAC_NONE;
}

static void add_update(const reading_state *reading, const tac_entity *entity, tac_description *description) {
    bool asleep = reading->display && entity_is_alive(entity) &&
                  reading->display->is_asleep(reading->simulation, entity);
    /* Without physics a teleport is the only way to move, so clients must interpolate those. */
    bool teleported =
        reading->display && (reading->observer->slots.items[entity->slot].changes & TAC_CHANGE_TELEPORTED);
    *TAC_PUSH(reading->bulletin->updates) = (tac_update){.slot = entity->slot,
                                                         .teleported = teleported,
                                                         .description = description,
                                                         .pose = tac_wire_pose_of(entity, asleep)};
}

static bool describe(const reading_state *reading, const tac_entity *entity, const tac_look *look) {
    tac_observer *observer = reading->observer;
    tac_observed *observed = &observer->slots.items[entity->slot];
    tac_wire_geometry *geometry =
        look->geometry ? tac_catalogue_use(&observer->catalogue, look->geometry) : NULL;
    if (look->geometry && !geometry) return false;
    tac_catalogue_end_use(&observer->catalogue, observed->geometry);
    observed->geometry = look->geometry;
    observed->owner = owner_of(reading, entity);
    observed->is_static = look->body == TAC_SHOWN_STATIC;
    observed->shown = true;

    tac_description *description = tac_description_create(entity, look, observed->owner, geometry);
    if (!description) return false;
    add_update(reading, entity, description);
    const tac_entity *parent =
        tac_id_is_nil(look->parent) ? NULL : tac_store_find(reading->store, look->parent);
    tac_position at = entity->position;
    tac_extent extent = {{at.x + look->centre.x, at.y + look->centre.y, at.z + look->centre.z}, look->half};
    return tac_interest_place(&observer->interest, entity->slot, extent, parent ? parent->slot : TAC_NONE);
}

static uint64_t key_of_life(tac_id id, uint32_t incarnation) {
    return hash_word(hash_id(TAC_HASH_SEED, id), incarnation);
}

static void despawn(const reading_state *reading, const tac_entity *entity) {
    tac_observer *observer = reading->observer;
    tac_observed *observed = &observer->slots.items[entity->slot];
    tac_catalogue_end_use(&observer->catalogue, observed->geometry);
    *observed = (tac_observed){0};
    TAC_BULLETIN_ADD(reading->bulletin, despawned, entity->slot);
    /* A neighbour's events name no life, and look it up as 0. */
    bulletin_require(
        reading->bulletin,
        tac_map_put(&observer->despawned, key_of_life(entity->id, entity->incarnation), entity->slot) &&
            tac_map_put(&observer->despawned, key_of_life(entity->id, 0), entity->slot));
}

static void read_entity(const reading_state *reading, const tac_entity *entity) {
    const tac_observed *observed = &reading->observer->slots.items[entity->slot];
    tac_look look = {.body = TAC_SHOWN_NO_BODY};
    if (!entity_is_alive(entity)) {
        /* What lived for less than a tick is shown as a point, so that its events have something to name. */
        if (!observed->shown && (observed->changes & TAC_CHANGE_SPAWNED))
            bulletin_require(reading->bulletin, describe(reading, entity, &look));
        if (observed->shown) despawn(reading, entity);
        return;
    }
    if (observed->shown && !observed->is_static && !(observed->changes & ~POSE_CHANGES) &&
        owner_of(reading, entity) == observed->owner) {
        add_update(reading, entity, NULL);
        bulletin_require(reading->bulletin, tac_interest_follow(&reading->observer->interest, entity));
        return;
    }
    if (reading->display && !reading->display->look(reading->simulation, entity, &look)) return;
    bulletin_require(reading->bulletin, describe(reading, entity, &look));
}

/* The slot of what this bulletin shows by that name, or TAC_NONE. An incarnation of 0 is any. */
static uint32_t slot_of(const reading_state *reading, tac_id id, uint32_t incarnation) {
    const tac_entity *entity = tac_store_find(reading->store, id);
    if (!entity || (incarnation != 0 && entity->incarnation != incarnation))
        return tac_map_find(&reading->observer->despawned, key_of_life(id, incarnation));
    return reading->observer->slots.items[entity->slot].shown ? entity->slot : TAC_NONE;
}

static bool find_sides(const reading_state *reading, const tac_shown_event *event, bool from_neighbour,
                       uint32_t slots[2]) {
    for (int side = 0; side < 2; side++)
        slots[side] = slot_of(reading, event->ids[side], from_neighbour ? 0 : event->incarnations[side]);
    return slots[0] != TAC_NONE && slots[1] != TAC_NONE;
}

static void add_event(const reading_state *reading, const tac_shown_event *event, bool from_neighbour) {
    tac_bulletin_event added = {.event = *event};
    if (find_sides(reading, event, from_neighbour, added.slots))
        TAC_BULLETIN_ADD(reading->bulletin, events, added);
}

static void add_contact(const reading_state *reading, const tac_shown_event *contact, bool from_neighbour) {
    tac_listed_contact added = {.flags = contact->flags, .from_neighbour = from_neighbour};
    if (find_sides(reading, contact, from_neighbour, added.slots))
        TAC_BULLETIN_ADD(reading->bulletin, contacts, added);
}

static void add_own_contact(void *context, const tac_shown_event *contact) {
    add_contact(context, contact, false);
}

static void read_entities(reading_state *reading) {
    tac_observer *observer = reading->observer;
    tac_indices *due = &observer->due;
    for (uint32_t i = 0; i < due->count; i++)
        read_entity(reading, store_entity(reading->store, due->items[i]));

    /* A world that is read anew, and what comes over a border, have contacts that no event has started. */
    bool has_silent_contacts = reading->display && (!observer->has_world || reading->border);
    uint32_t waiting = 0;
    for (uint32_t i = 0; i < due->count; i++) {
        const tac_entity *entity = store_entity(reading->store, due->items[i]);
        tac_observed *observed = &observer->slots.items[entity->slot];
        if (!observed->shown && entity_is_alive(entity)) {
            due->items[waiting++] = entity->slot;
            continue;
        }
        if (has_silent_contacts && observed->shown && (observed->changes & TAC_CHANGE_SPAWNED))
            reading->display->visit_contacts(reading->simulation, entity, add_own_contact, reading);
        observed->changes = 0;
    }
    due->count = waiting;
}

static void read_events(const reading_state *reading) {
    bool has_own = reading->display && reading->observer->has_world && reading->bulletin->is_new_tick;
    tac_shown_event event;
    for (size_t i = 0; has_own && reading->display->event(reading->simulation, i, &event); i++)
        add_event(reading, &event, false);
    const tac_border_news *border = reading->border;
    if (!border) return;
    for (size_t i = 0; i < border->event_count; i++) add_event(reading, &border->events[i], true);
    for (size_t i = 0; i < border->open_contact_count; i++)
        add_contact(reading, &border->open_contacts[i], true);
}

tac_status tac_observer_read(tac_observer *observer, const tac_tick_news *news, tac_bulletin *bulletin) {
    const tac_simulation *simulation = tac_world_simulation(news->world);
    reading_state reading = {observer,         tac_world_store(news->world),
                             simulation->self, simulation->display,
                             news->border,     bulletin};
    uint64_t start = tac_clock_now(), tick = tac_world_tick_count(news->world);
    if (observer->has_world && tick - observer->tick > 1)
        return tac_fail(TAC_ERR_ARGUMENT, "a tick has gone by without its bulletin");
    bulletin->has_world = true;
    bulletin->has_border = news->border != NULL;
    bulletin->is_new_tick = !observer->has_world || tick != observer->tick;
    bulletin->tick = observer->tick = tick;
    bulletin->entity_count = tac_world_entity_count(news->world);
    observer->catalogue.display = simulation->display;

    uint32_t slot_count = reading.store->slot_count;
    if (!TAC_EXTEND(TAC_HEAP, observer->slots, slot_count) ||
        !TAC_RESERVE(TAC_HEAP, observer->due, slot_count))
        return TAC_ERR_MEMORY;
    note_changes(&reading);
    if (!TAC_RESERVE(TAC_HEAP, bulletin->updates, observer->due.count)) return TAC_ERR_MEMORY;
    read_entities(&reading);
    read_events(&reading);
    tac_interest_judge(&observer->interest, news->world, news->game, bulletin);
    if (bulletin->is_new_tick && tick % TICKS_BETWEEN_SWEEPS == 0)
        tac_catalogue_sweep(&observer->catalogue, bulletin);
    tac_map_release(&observer->despawned);
    observer->has_world = true;
    if (bulletin->is_new_tick) bulletin->work_us = (news->work_ns + tac_clock_now() - start) / 1000;
    return bulletin->failed ? TAC_ERR_MEMORY : TAC_OK;
}
