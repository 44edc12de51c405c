/* The two lists of events: the one being made, and the one that the game reads, which holds still. */
#pragma once

#include <tactus/events.h>

#include "support/memory.h"

/* When something happened within its tick. */
typedef struct tac_moment {
    float time;
    uint32_t order; /* of the command that caused it, or TAC_IN_A_STEP */
} tac_moment;

#define TAC_IN_A_STEP UINT32_MAX

typedef struct tac_event_record {
    tac_event event;
    tac_event_side sides[2];
} tac_event_record;

/* What events are sorted by. The record's place keeps two of one pair in the order in which they were made.
 */
typedef struct tac_event_key {
    uint64_t moment;
    uint64_t first_id_high;
    const tac_event_record *record;
} tac_event_key;

typedef struct tac_event_list {
    TAC_ARRAY(tac_event_record) records;
    TAC_ARRAY(tac_event_key) keys;
} tac_event_list;

/* The list being made always has room to stop every open contact, so a stop cannot fail. */
typedef struct tac_events {
    tac_event_list making, published;
    uint32_t open_count;
} tac_events;

/* Makes room for one start, and for its stop. */
bool tac_events_reserve_start(tac_events *events, const tac_allocator *allocator);

/* Adds a start or a stop, for the caller to fill in further. */
tac_event_record *tac_events_add(tac_events *events, tac_event_kind kind, tac_moment moment);

/* Sorts what has been made, and gives it to the game. */
bool tac_events_publish(tac_events *events, const tac_allocator *allocator);

void tac_events_release(tac_events *events, const tac_allocator *allocator);
