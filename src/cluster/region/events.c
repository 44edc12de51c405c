/* A tick's contact events go to the audit, and to other regions whose clients may be looking at the pair. */
#include "cluster/region/state.h"

/* A client that has only now come to see a pair learns of its contact this often. */
enum { LISTINGS_A_SECOND = 4 };

/* Each region spawns its own scenery, which so has no incarnation that they share. */
static tac_life side_of(const tac_region *region, const tac_shown_event *event, int side) {
    const tac_entity *entity = tac_store_find(region->store, event->ids[side]);
    bool is_scenery = entity && entity->residence == TAC_RESIDENCE_SCENERY;
    return (tac_life){event->ids[side], is_scenery ? 0 : event->incarnations[side]};
}

/* Who may have both sides. Whoever turns out not to drops the event. */
static tac_regions onlookers_of(const tac_region *region, const tac_shown_event *event,
                                tac_regions watching) {
    for (int side = 0; side < 2 && watching; side++) {
        const tac_entity *entity = tac_store_find(region->store, event->ids[side]);
        if (!entity) return 0;
        if (entity_is_local(entity)) watching &= standing_of(region, entity)->shown;
    }
    return watching;
}

typedef struct listing {
    tac_region *region;
    const tac_entity *entity;
    tac_regions watching;
} listing;

static void list_contact(void *context, const tac_shown_event *contact) {
    const listing *list = context;
    if (!tac_id_equal(contact->ids[0], list->entity->id) &&
        entity_is_local(tac_store_find(list->region->store, contact->ids[0])))
        return; /* the other lists it */
    tac_notes_event(list->region, onlookers_of(list->region, contact, list->watching), *contact, true);
}

static void list_open_contacts(tac_region *region, const tac_simulation *simulation, tac_regions watching) {
    listing list = {region, NULL, watching};
    while ((list.entity = tac_store_next(region->store, list.entity))) {
        if (entity_is_local(list.entity) && standing_of(region, list.entity)->shown & watching)
            simulation->display->visit_contacts(simulation->self, list.entity, list_contact, &list);
    }
}

void tac_events_report(tac_region *region) {
    const tac_simulation *simulation = tac_world_simulation(region->world);
    if (!simulation->self) return;
    tac_regions watching = 0;
    for (tac_regions others = region->listening; others;) {
        uint32_t other = take_region(&others);
        if (region->neighbours[other].theirs.watched) watching |= only(other);
    }
    tac_shown_event event;
    for (size_t i = 0; simulation->display->event(simulation->self, i, &event); i++) {
        if (event.kind == TAC_SHOWN_START || event.kind == TAC_SHOWN_STOP)
            tac_batch_contact(region->batch, side_of(region, &event, 0), side_of(region, &event, 1),
                              event.kind == TAC_SHOWN_START);
        tac_regions onlookers = onlookers_of(region, &event, watching);
        if (onlookers) tac_notes_event(region, onlookers, event, false);
    }
    uint32_t period = (region->tick_rate + LISTINGS_A_SECOND - 1) / LISTINGS_A_SECOND;
    if (watching && region_now(region) % period == 0) list_open_contacts(region, simulation, watching);
}
