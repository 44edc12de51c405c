/* Reads a world into bulletins, on the tick thread: the whole of it once, and then what each tick changed. */
#pragma once

#include "node/replication/catalogue.h"
#include "node/replication/interest.h"
#include "node/replication/news.h"

/* What is remembered of a slot. */
typedef struct tac_observed {
    const void *geometry;
    uint32_t owner;
    bool shown, is_static;
    uint8_t changes; /* the TAC_CHANGE_ bits that are yet to be read; not 0 while it is due */
} tac_observed;

typedef struct tac_observer {
    tac_interest interest;
    tac_catalogue catalogue;
    TAC_ARRAY(tac_observed) slots;
    tac_indices due;   /* between bulletins, those that still wait for their first sight */
    tac_map despawned; /* of this bulletin, by a hash of their lives */
    bool has_world;
    uint64_t tick;
} tac_observer;

void tac_observer_init(tac_observer *observer, double view_radius);

/* Forgets the world and every view, and is then ready for another. */
void tac_observer_release(tac_observer *observer);

/* The news must have a world. After an error, release the observer. */
tac_status tac_observer_read(tac_observer *observer, const tac_tick_news *news, tac_bulletin *bulletin);
