#include "node/replication/relay.h"

#include "node/replication/links.h"

/* A neighbour's contact stops at the third sweep, each half a second after the last, that finds it unlisted.
 */
enum { SWEEPS_PER_SECOND = 2, MOST_MISSED_ROLLS = 2 };

static void remove_feed(tac_feed **feeds, uint32_t *count, const tac_feed *feed) {
    uint32_t at = 0;
    while (feeds[at] != feed) at++;
    feeds[at] = feeds[--*count];
}

static void clear_view(tac_relay *relay, tac_feed *feed, bool silently) {
    tac_links_end_all(relay, feed, silently);
    if (feed->sees_all) remove_feed(relay->seeing_all.items, &relay->seeing_all.count, feed);
    feed->sees_all = false;
}

void tac_relay_drop_feed(tac_relay *relay, tac_feed *feed) {
    if (!feed->is_viewing) return;
    clear_view(relay, feed, true);
    remove_feed(relay->viewing.items, &relay->viewing.count, feed);
    feed->is_viewing = feed->owes_sync = false;
}

static void open_tick(const tac_relay *relay, tac_feed *feed, const tac_bulletin *bulletin) {
    if (feed->last_bulletin == relay->bulletin_count) return;
    feed->last_bulletin = relay->bulletin_count;
    feed->owes_sync = true;
    tac_fields fields = {0};
    put_var(&fields, bulletin->tick);
    put_var(&fields, bulletin->work_us);
    feed_write_fields(feed, TAC_SERVER_TICK, &fields);
}

static void begin_view(tac_relay *relay, tac_feed *feed) {
    if (feed->is_viewing) {
        clear_view(relay, feed, false);
    } else {
        feed->is_viewing = TAC_APPEND(TAC_HEAP, relay->viewing, feed);
        feed->failed |= !feed->is_viewing;
    }
}

static void show_all(tac_relay *relay, tac_feed *feed) {
    feed->sees_all = TAC_APPEND(TAC_HEAP, relay->seeing_all, feed);
    feed->failed |= !feed->sees_all;
    for (uint32_t slot = 0; slot < relay->entities.count; slot++) {
        if (relay->entities.items[slot].description) tac_links_show(relay, feed, slot, true);
    }
}

static void apply_sightings(tac_relay *relay, const tac_bulletin *bulletin, tac_sighting_kind first,
                            tac_sighting_kind last) {
    for (uint32_t i = 0; i < bulletin->sightings.count; i++) {
        const tac_sighting *sighting = &bulletin->sightings.items[i];
        if (sighting->kind < first || sighting->kind > last) continue;
        tac_feed *feed = relay->find_feed(relay->audience, sighting->connection);
        if (!feed || feed->failed) continue;
        open_tick(relay, feed, bulletin);
        switch (sighting->kind) {
        case TAC_SIGHTING_CLEAR: begin_view(relay, feed); break;
        case TAC_SIGHTING_SHOW: tac_links_show(relay, feed, sighting->slot, true); break;
        case TAC_SIGHTING_WITHHOLD_DATA:
        case TAC_SIGHTING_SHOW_WITHOUT_DATA: tac_links_show(relay, feed, sighting->slot, false); break;
        case TAC_SIGHTING_SHOW_ALL: show_all(relay, feed); break;
        case TAC_SIGHTING_HIDE:
        case TAC_SIGHTING_LEAVE: tac_links_end(relay, feed, sighting->slot, TAC_GONE_OUT_OF_VIEW); break;
        }
    }
}

static bool apply_update(tac_relay *relay, tac_update *update) {
    if (!TAC_EXTEND(TAC_HEAP, relay->entities, update->slot + 1)) return false;
    tac_relayed *entity = &relay->entities.items[update->slot];
    if (entity->description) {
        if (update->description) tac_links_describe(relay, update->slot, update->description);
        tac_links_move(relay, update);
    } else {
        *entity = (tac_relayed){.description = update->description, .pose = update->pose};
        for (uint32_t i = 0; i < relay->seeing_all.count; i++)
            tac_links_show(relay, relay->seeing_all.items[i], update->slot, true);
    }
    update->description = NULL;
    return true;
}

/* A start of what is open and a stop of what is not are dropped. They come from the two sides of a border,
 * and after a despawn that followed the tick's steps. */
static bool apply_event(tac_relay *relay, const tac_shown_event *event, const uint32_t slots[2]) {
    if (event->kind == TAC_SHOWN_START || event->kind == TAC_SHOWN_STOP) {
        uint32_t index = tac_open_contacts_find(&relay->contacts, slots);
        if ((index != TAC_NONE) == (event->kind == TAC_SHOWN_START)) return true;
        uint8_t lasting_flags =
            event->flags & (TAC_SHOWN_SENSOR | TAC_SHOWN_ON_SHELL_A | TAC_SHOWN_ON_SHELL_B);
        if (index != TAC_NONE) {
            tac_open_contacts_remove(&relay->contacts, index);
        } else if (tac_open_contacts_add(&relay->contacts, slots, lasting_flags) == TAC_NONE) {
            return false;
        }
    }
    tac_links_report(relay, event, slots);
    return true;
}

static bool apply_listed(tac_relay *relay, const tac_listed_contact *listed) {
    tac_shown_event start = {
        .kind = TAC_SHOWN_START, .flags = listed->flags | TAC_WIRE_EVENT_ALREADY_OPEN, .time = 1};
    if (!apply_event(relay, &start, listed->slots)) return false;
    tac_open_contact *contact =
        &relay->contacts.records.items[tac_open_contacts_find(&relay->contacts, listed->slots)];
    contact->is_borrowed = listed->from_neighbour;
    contact->missed_rolls = 0;
    return true;
}

/* The keeper is the smaller id among those that have an owner. */
static bool keeper_is_proxy(const tac_relay *relay, const tac_open_contact *contact) {
    uint8_t flags = relay->entities.items[contact->slots[0]].description->look_flags;
    if (flags & TAC_LOOK_SCENERY) flags = relay->entities.items[contact->slots[1]].description->look_flags;
    return flags & TAC_LOOK_PROXY;
}

static void sweep_borrowed_contacts(tac_relay *relay) {
    for (uint32_t i = 0; i < relay->contacts.records.count; i++) {
        tac_open_contact *contact = &relay->contacts.records.items[i];
        if (contact->slots[0] == TAC_NONE) continue;
        contact->is_borrowed |= keeper_is_proxy(relay, contact);
        if (!contact->is_borrowed || ++contact->missed_rolls <= MOST_MISSED_ROLLS) continue;
        tac_shown_event stop = {
            .kind = TAC_SHOWN_STOP, .reason = TAC_SHOWN_CULLED, .flags = contact->flags, .time = 1};
        apply_event(relay, &stop, (const uint32_t[]){contact->slots[0], contact->slots[1]});
    }
}

static void apply_despawn(tac_relay *relay, uint32_t slot) {
    tac_relayed *entity = &relay->entities.items[slot];
    while (entity->links.count > 0)
        tac_links_end(relay, relay->links.items[entity->links.items[0]].feed, slot, TAC_GONE_DESPAWNED);
    for (uint32_t edge; (edge = first_open_edge(&relay->contacts, slot)) != TAC_NONE;)
        tac_open_contacts_remove(&relay->contacts, edge / 2);
    tac_description_destroy(entity->description);
    entity->description = NULL;
}

static bool apply_contacts(tac_relay *relay, const tac_bulletin *bulletin) {
    for (uint32_t i = 0; i < bulletin->events.count; i++) {
        if (!apply_event(relay, &bulletin->events.items[i].event, bulletin->events.items[i].slots))
            return false;
    }
    for (uint32_t i = 0; i < bulletin->contacts.count; i++) {
        if (!apply_listed(relay, &bulletin->contacts.items[i])) return false;
    }
    uint32_t ticks_between_sweeps = (relay->tick_rate + SWEEPS_PER_SECOND - 1) / SWEEPS_PER_SECOND;
    if (bulletin->has_border && bulletin->is_new_tick && bulletin->tick % ticks_between_sweeps == 0)
        sweep_borrowed_contacts(relay);
    return true;
}

bool tac_relay_apply(tac_relay *relay, tac_bulletin *bulletin) {
    relay->bulletin_count++;
    bool concerns_all = bulletin->is_new_tick || bulletin->updates.count > 0 || bulletin->events.count > 0;
    for (uint32_t i = 0; concerns_all && i < relay->viewing.count; i++)
        open_tick(relay, relay->viewing.items[i], bulletin);

    apply_sightings(relay, bulletin, TAC_SIGHTING_CLEAR, TAC_SIGHTING_WITHHOLD_DATA);
    for (uint32_t i = 0; i < bulletin->updates.count; i++) {
        if (!apply_update(relay, &bulletin->updates.items[i])) return false;
    }
    apply_sightings(relay, bulletin, TAC_SIGHTING_SHOW, TAC_SIGHTING_SHOW_ALL);
    if (!apply_contacts(relay, bulletin)) return false;
    for (uint32_t i = 0; i < bulletin->despawned.count; i++)
        apply_despawn(relay, bulletin->despawned.items[i]);
    apply_sightings(relay, bulletin, TAC_SIGHTING_LEAVE, TAC_SIGHTING_LEAVE);

    for (uint32_t i = 0; i < bulletin->forgotten_geometries.count; i++) {
        for (uint32_t j = 0; j < relay->viewing.count; j++)
            tac_feed_forget_geometry(relay->viewing.items[j], bulletin->forgotten_geometries.items[i]);
    }
    return true;
}

void tac_relay_seal(tac_relay *relay, tac_feed *feed) {
    if (!feed->owes_sync || feed->sealed) return;
    tac_links_write_poses(relay, feed);
    tac_feed_write(feed, TAC_SERVER_SYNC, NULL, 0);
    feed->sealed = feed->queue.count;
    feed->owes_sync = false;
}

void tac_relay_release(tac_relay *relay) {
    assert(relay->viewing.count == 0);
    for (uint32_t slot = 0; slot < relay->entities.count; slot++)
        tac_description_destroy(relay->entities.items[slot].description);
    TAC_RELEASE(TAC_HEAP, relay->entities);
    TAC_RELEASE(TAC_HEAP, relay->links);
    TAC_RELEASE(TAC_HEAP, relay->free_links);
    tac_open_contacts_release(&relay->contacts);
    TAC_RELEASE(TAC_HEAP, relay->viewing);
    TAC_RELEASE(TAC_HEAP, relay->seeing_all);
    TAC_RELEASE(TAC_HEAP, relay->scratch);
}
