/* Short ways to move entities between two worlds, and a tally of the contacts that are open across both. */
#pragma once

#include "core/transfer.h"
#include "physics/support/rig.h"

#include <string.h>

#define FLOOR numbered(1000)

/* A world with gravity, and a floor that every such world has. */
static inline rig region(void) {
    rig sim = rig_with_gravity();
    body floor = with_id(ground(), FLOOR);
    floor.entity.scenery = true;
    spawn(sim, floor);
    return sim;
}

static inline tac_span bytes_of(tac_buffer parcel) {
    return (tac_span){parcel.items, parcel.count};
}

/* For what a world with the C library's allocator has made. */
static inline void discard(tac_buffer parcel) {
    TAC_RELEASE(&(tac_allocator){0}, parcel);
}

static inline tac_buffer export_of(rig sim, tac_id id, tac_export_mode mode) {
    tac_buffer parcel = {0};
    EXPECT_OK(tac_world_export(sim.world, &id, 1, mode, &parcel));
    return parcel;
}

static inline tac_buffer export_all(rig sim, tac_export_mode mode) {
    tac_id ids[128];
    size_t count = 0;
    EXPECT(tac_world_entity_count(sim.world) <= TAC_COUNT_OF(ids));
    for (const tac_entity *entity = NULL; (entity = tac_world_next_entity(sim.world, entity));) {
        if (entity_is_local(entity)) ids[count++] = entity->id;
    }
    tac_buffer parcel = {0};
    EXPECT_OK(tac_world_export(sim.world, ids, count, mode, &parcel));
    return parcel;
}

static inline void take_in(rig sim, tac_buffer parcel, tac_residence residence) {
    EXPECT_OK(tac_world_import(sim.world, bytes_of(parcel), residence));
    discard(parcel);
}

/* Gives `to` proxies of the entity's group, or brings those up to date. */
static inline void mirror(rig from, rig to, tac_id id) {
    take_in(to, export_of(from, id, TAC_EXPORT_COPY), TAC_RESIDENCE_PROXY);
}

/* Hands the entity's group over, leaving proxies. */
static inline void cross(rig from, rig to, tac_id id) {
    take_in(to, export_of(from, id, TAC_EXPORT_LEAVE_PROXIES), TAC_RESIDENCE_LOCAL);
}

/* Hands it over, leaving nothing. */
static inline void emigrate(rig from, rig to, tac_id id) {
    take_in(to, export_of(from, id, TAC_EXPORT_REMOVE), TAC_RESIDENCE_LOCAL);
}

static inline void report(rig sim, tac_id id, tac_position position) {
    EXPECT_OK(tac_world_report_motion(sim.world, id, &(tac_motion){.position = position, .rotation.w = 1}));
}

static inline void report_from(rig owner, rig sim, tac_id id) {
    const tac_entity *entity = entity_of(owner, id);
    EXPECT_OK(tac_world_report_motion(
        sim.world, id, &(tac_motion){.position = entity->position, .rotation = entity->rotation}));
}

typedef struct tally {
    tac_id open[512][2];
    size_t open_count, starts;
} tally;

/* Adds a world's last events, which must alternate with those of every world so far. */
static inline void count_events(tally *contacts, rig sim) {
    for (size_t i = 0; i < tac_physics_event_count(sim.physics); i++) {
        const tac_event *event = tac_physics_event(sim.physics, i);
        if (event->kind != TAC_EVENT_START && event->kind != TAC_EVENT_STOP) continue;
        tac_id pair[2] = {event->a->id, event->b->id};
        size_t place = 0;
        while (place < contacts->open_count && memcmp(contacts->open[place], pair, sizeof pair) != 0) place++;
        bool starts = event->kind == TAC_EVENT_START;
        if (starts == (place < contacts->open_count)) {
            FAIL("%s and %s %s twice in a row", tac_id_format(pair[0]).text, tac_id_format(pair[1]).text,
                 starts ? "start" : "stop");
        }
        EXPECT(contacts->open_count < TAC_COUNT_OF(contacts->open));
        memmove(contacts->open[place], starts ? pair : contacts->open[--contacts->open_count], sizeof pair);
        contacts->open_count += starts;
        contacts->starts += starts;
    }
}
