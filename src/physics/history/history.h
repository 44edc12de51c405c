/* The last ticks, for queries that look back (Q2).
 *
 * At any past time a living body is in exactly one of three places: on a track of that time's era, if it was
 * changing; in a rest, if it stood still then and has changed since; or else in the live world. A body must
 * be noted before it changes. Each awake one has an open track, so a step notes nothing.
 *
 * Ticks here count from when the history began. No answer depends on where one era ends and the next starts.
 */
#pragma once

#include "core/inventory.h"
#include "physics/history/era.h"
#include "physics/history/rests.h"
#include "support/bytes.h"

/* The `since` of a body that has an open track. */
#define TAC_TRACKED UINT64_MAX

typedef struct tac_stamp {
    uint64_t since; /* the live body is as it was at the end of this tick; a newborn's is yet to end */
    uint32_t track; /* if it has an open one */
    uint32_t life;  /* counts the entities that have had the slot */
} tac_stamp;

/* All zeros until the first tick begins, and for ever in a world that keeps none. */
typedef struct tac_history {
    uint64_t now;                /* the last finished tick */
    TAC_ARRAY(tac_stamp) stamps; /* by slot; there is room for all */
    TAC_ARRAY(tac_era *) eras;   /* oldest first; the last is open */
    tac_rests rests;
    bool out_of_memory; /* a note was lost, so the tick will fail */
    tac_marks written;  /* stamps, for rollback */
    tac_history_stock stock;
} tac_history;

static inline bool history_has_begun(const tac_history *history) {
    return history->eras.count > 0;
}

/* To write. */
static inline tac_stamp *history_stamp(tac_history *history, uint32_t slot) {
    marks_note(&history->written, slot);
    return &history->stamps.items[slot];
}

static inline tac_era *history_open_era(const tac_history *history) {
    return history->eras.items[history->eras.count - 1];
}

/* TAC_ERR_MEMORY if a note was lost. */
tac_status tac_history_check(const tac_history *history);

bool tac_history_reserve(tac_physics *physics, size_t slots);

/* Call these before anything else of a tick, as often as need be, and once after its steps. The second
 * returns false if history has run out of memory. */
void tac_history_begin_tick(tac_physics *physics);
bool tac_history_end_tick(tac_physics *physics);

void tac_history_note_spawn(tac_physics *physics, uint32_t slot);

/* Before a body wakes; before its shape, shell, group or presence changes; and before it is put somewhere
 * else with its attachments. */
void tac_history_note_motion(tac_physics *physics, uint32_t slot);
void tac_history_note_form(tac_physics *physics, uint32_t slot);
void tac_history_note_jump(tac_physics *physics, uint32_t slot);

/* For snapshots. A reader needs the entities in place, in a world whose history has not begun. It passes over
 * one of another length. */
void tac_history_code(tac_physics *physics, tac_codec *codec);

/* For rollback: all but the tree of the rests. */
void tac_history_list(tac_physics *physics, tac_inventory *inventory);

void tac_history_release(tac_physics *physics);
