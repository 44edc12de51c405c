#include "node/replication/mirror.h"

#include "node/replication/links.h"

/* A neighbour's contact stops at the third sweep, each half a second after the last, that finds it unlisted.
 */
enum { SWEEPS_PER_SECOND = 2, MOST_MISSED_ROLLS = 2 };

static void remove_feed(tac_feed **feeds, uint32_t *count, const tac_feed *feed) {
    uint32_t at = 0;
    while (feeds[at] != feed) at++;
    feeds[at] = feeds[--*count];
}

static void clear_view(tac_mirror *mirror, tac_feed *feed, bool silently) {
    tac_links_end_all(mirror, feed, silently);
    if (feed->sees_all) remove_feed(mirror->seeing_all.items, &mirror->seeing_all.count, feed);
    feed->sees_all = false;
}

void tac_mirror_drop_feed(tac_mirror *mirror, tac_feed *feed) {
    if (!feed->is_viewing) return;
    clear_view(mirror, feed, true);
    remove_feed(mirror->viewing.items, &mirror->viewing.count, feed);
    feed->is_viewing = feed->owes_sync = false;
}

static void open_tick(const tac_mirror *mirror, tac_feed *feed, const tac_bulletin *bulletin) {
    if (feed->last_bulletin == mirror->bulletin_count) return;
    feed->last_bulletin = mirror->bulletin_count;
    feed->owes_sync = true;
    tac_fields fields = {0};
    put_var(&fields, bulletin->tick);
    put_var(&fields, bulletin->work_us);
    feed_write_fields(feed, TAC_SERVER_TICK, &fields);
}

static void begin_view(tac_mirror *mirror, tac_feed *feed) {
    if (feed->is_viewing) {
        clear_view(mirror, feed, false);
    } else {
        feed->is_viewing = TAC_APPEND(TAC_HEAP, mirror->viewing, feed);
        feed->failed |= !feed->is_viewing;
    }
}

static void show_all(tac_mirror *mirror, tac_feed *feed) {
    feed->sees_all = TAC_APPEND(TAC_HEAP, mirror->seeing_all, feed);
    feed->failed |= !feed->sees_all;
    for (uint32_t slot = 0; slot < mirror->entities.count; slot++) {
        if (mirror->entities.items[slot].description) tac_links_show(mirror, feed, slot, true);
    }
}

static void apply_sightings(tac_mirror *mirror, const tac_bulletin *bulletin, tac_sighting_kind first,
                            tac_sighting_kind last) {
    for (uint32_t i = 0; i < bulletin->sightings.count; i++) {
        const tac_sighting *sighting = &bulletin->sightings.items[i];
        if (sighting->kind < first || sighting->kind > last) continue;
        tac_feed *feed = mirror->find_feed(mirror->audience, sighting->connection);
        if (!feed || feed->failed) continue;
        open_tick(mirror, feed, bulletin);
        switch (sighting->kind) {
        case TAC_SIGHTING_CLEAR: begin_view(mirror, feed); break;
        case TAC_SIGHTING_SHOW: tac_links_show(mirror, feed, sighting->slot, true); break;
        case TAC_SIGHTING_WITHHOLD_DATA:
        case TAC_SIGHTING_SHOW_WITHOUT_DATA: tac_links_show(mirror, feed, sighting->slot, false); break;
        case TAC_SIGHTING_SHOW_ALL: show_all(mirror, feed); break;
        case TAC_SIGHTING_HIDE:
        case TAC_SIGHTING_LEAVE: tac_links_end(mirror, feed, sighting->slot, TAC_GONE_OUT_OF_VIEW); break;
        }
    }
}

static bool apply_update(tac_mirror *mirror, tac_update *update) {
    if (!TAC_EXTEND(TAC_HEAP, mirror->entities, update->slot + 1)) return false;
    tac_mirrored *entity = &mirror->entities.items[update->slot];
    if (entity->description) {
        if (update->description) tac_links_describe(mirror, update->slot, update->description);
        tac_links_move(mirror, update);
    } else {
        *entity =
            (tac_mirrored){.description = update->description, .first_link = TAC_NONE, .pose = update->pose};
        for (uint32_t i = 0; i < mirror->seeing_all.count; i++)
            tac_links_show(mirror, mirror->seeing_all.items[i], update->slot, true);
    }
    update->description = NULL;
    return true;
}

/* A start of what is open and a stop of what is not are dropped. They come from the two sides of a border,
 * and after a despawn that followed the tick's steps. */
static bool apply_event(tac_mirror *mirror, const tac_shown_event *event, const uint32_t slots[2]) {
    if (event->kind == TAC_SHOWN_START || event->kind == TAC_SHOWN_STOP) {
        uint32_t index = tac_open_contacts_find(&mirror->contacts, slots);
        if ((index != TAC_NONE) == (event->kind == TAC_SHOWN_START)) return true;
        uint8_t lasting_flags =
            event->flags & (TAC_SHOWN_SENSOR | TAC_SHOWN_ON_SHELL_A | TAC_SHOWN_ON_SHELL_B);
        if (index != TAC_NONE) {
            tac_open_contacts_remove(&mirror->contacts, index);
        } else if (tac_open_contacts_add(&mirror->contacts, slots, lasting_flags) == TAC_NONE) {
            return false;
        }
    }
    tac_links_report(mirror, event, slots);
    return true;
}

static bool apply_listed(tac_mirror *mirror, const tac_listed_contact *listed) {
    tac_shown_event start = {
        .kind = TAC_SHOWN_START, .flags = listed->flags | TAC_WIRE_EVENT_ALREADY_OPEN, .time = 1};
    if (!apply_event(mirror, &start, listed->slots)) return false;
    tac_open_contact *contact =
        &mirror->contacts.records.items[tac_open_contacts_find(&mirror->contacts, listed->slots)];
    contact->is_borrowed = listed->from_neighbour;
    contact->missed_rolls = 0;
    return true;
}

/* The keeper is the smaller id among those that have an owner. */
static bool keeper_is_proxy(const tac_mirror *mirror, const tac_open_contact *contact) {
    uint8_t flags = mirror->entities.items[contact->slots[0]].description->look_flags;
    if (flags & TAC_LOOK_SCENERY) flags = mirror->entities.items[contact->slots[1]].description->look_flags;
    return flags & TAC_LOOK_PROXY;
}

static void sweep_borrowed_contacts(tac_mirror *mirror) {
    for (uint32_t i = 0; i < mirror->contacts.records.count; i++) {
        tac_open_contact *contact = &mirror->contacts.records.items[i];
        if (contact->slots[0] == TAC_NONE) continue;
        contact->is_borrowed |= keeper_is_proxy(mirror, contact);
        if (!contact->is_borrowed || ++contact->missed_rolls <= MOST_MISSED_ROLLS) continue;
        tac_shown_event stop = {
            .kind = TAC_SHOWN_STOP, .reason = TAC_SHOWN_CULLED, .flags = contact->flags, .time = 1};
        apply_event(mirror, &stop, (const uint32_t[]){contact->slots[0], contact->slots[1]});
    }
}

static void apply_despawn(tac_mirror *mirror, uint32_t slot) {
    tac_mirrored *entity = &mirror->entities.items[slot];
    while (entity->first_link != TAC_NONE)
        tac_links_end(mirror, mirror->links.items[entity->first_link].feed, slot, TAC_GONE_DESPAWNED);
    for (uint32_t edge; (edge = first_open_edge(&mirror->contacts, slot)) != TAC_NONE;)
        tac_open_contacts_remove(&mirror->contacts, edge / 2);
    tac_description_destroy(entity->description);
    entity->description = NULL;
}

static bool apply_contacts(tac_mirror *mirror, const tac_bulletin *bulletin) {
    for (uint32_t i = 0; i < bulletin->events.count; i++) {
        if (!apply_event(mirror, &bulletin->events.items[i].event, bulletin->events.items[i].slots))
            return false;
    }
    for (uint32_t i = 0; i < bulletin->contacts.count; i++) {
        if (!apply_listed(mirror, &bulletin->contacts.items[i])) return false;
    }
    uint32_t ticks_between_sweeps = (mirror->tick_rate + SWEEPS_PER_SECOND - 1) / SWEEPS_PER_SECOND;
    if (bulletin->has_border && bulletin->is_new_tick && bulletin->tick % ticks_between_sweeps == 0)
        sweep_borrowed_contacts(mirror);
    return true;
}

bool tac_mirror_apply(tac_mirror *mirror, tac_bulletin *bulletin) {
    mirror->bulletin_count++;
    bool concerns_all = bulletin->is_new_tick || bulletin->updates.count > 0 || bulletin->events.count > 0;
    for (uint32_t i = 0; concerns_all && i < mirror->viewing.count; i++)
        open_tick(mirror, mirror->viewing.items[i], bulletin);

    apply_sightings(mirror, bulletin, TAC_SIGHTING_CLEAR, TAC_SIGHTING_WITHHOLD_DATA);
    for (uint32_t i = 0; i < bulletin->updates.count; i++) {
        if (!apply_update(mirror, &bulletin->updates.items[i])) return false;
    }
    apply_sightings(mirror, bulletin, TAC_SIGHTING_SHOW, TAC_SIGHTING_SHOW_ALL);
    if (!apply_contacts(mirror, bulletin)) return false;
    for (uint32_t i = 0; i < bulletin->despawned.count; i++)
        apply_despawn(mirror, bulletin->despawned.items[i]);
    apply_sightings(mirror, bulletin, TAC_SIGHTING_LEAVE, TAC_SIGHTING_LEAVE);

    for (uint32_t i = 0; i < bulletin->forgotten_geometries.count; i++) {
        for (uint32_t j = 0; j < mirror->viewing.count; j++)
            tac_feed_forget_geometry(mirror->viewing.items[j], bulletin->forgotten_geometries.items[i]);
    }
    return true;
}

void tac_mirror_seal(tac_mirror *mirror, tac_feed *feed) {
    if (!feed->owes_sync || feed->sealed) return;
    tac_links_write_poses(mirror, feed);
    tac_feed_write(feed, TAC_SERVER_SYNC, NULL, 0);
    feed->sealed = feed->queue.count;
    feed->owes_sync = false;
}

void tac_mirror_destroy(tac_mirror *mirror) {
    assert(mirror->viewing.count == 0);
    for (uint32_t slot = 0; slot < mirror->entities.count; slot++)
        tac_description_destroy(mirror->entities.items[slot].description);
    TAC_RELEASE(TAC_HEAP, mirror->entities);
    TAC_RELEASE(TAC_HEAP, mirror->links);
    TAC_RELEASE(TAC_HEAP, mirror->free_links);
    tac_open_contacts_release(&mirror->contacts);
    TAC_RELEASE(TAC_HEAP, mirror->viewing);
    TAC_RELEASE(TAC_HEAP, mirror->seeing_all);
    TAC_RELEASE(TAC_HEAP, mirror->scratch);
}
