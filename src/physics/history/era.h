/* An era: a few consecutive ticks of the bodies that changed in them.
 *
 * Its poses form a table, with a column for the end of each tick, after one for its start. A track is a row:
 * one body with one form, moving without a jump. A tree holds each track's box over the whole era, so it is
 * built once for several ticks. Only the newest era ever changes. Rollback points share eras, so that one
 * is copied before it is written, if another holds it. */
#pragma once

#include "physics/broadphase/tree.h"
#include "physics/history/form.h"

/* A longer era spreads the building of its tree over more ticks, and has looser boxes. */
enum { TAC_ERA_TICKS = 16, TAC_TRACK_OPEN = UINT8_MAX };

typedef struct tac_track {
    tac_form form;
    tac_life life;
    tac_box room; /* the positions at which its box in the tree covers it, until it turns; may be empty */
    uint32_t row; /* an attachment's has a second one, for its parent's poses */
    uint8_t from, until; /* its first and last column; `until` is TAC_TRACK_OPEN while it goes on */
    bool attached;
    bool outdated; /* the body has a new form or has jumped, so the track ends with this tick */
    bool jumped;   /* and its last pose is held through that */
} tac_track;

typedef struct tac_era {
    uint64_t start;   /* the tick whose end is its first column */
    uint32_t length;  /* in ticks; also its last column */
    bool stocked;     /* its world's stock will use it again; a rollback point may outlive that */
    uint32_t begun;   /* how many tracks, counting those that a snapshot has left out */
    uint32_t holders; /* the history and rollback points */
    uint32_t columns[TAC_ERA_TICKS + 1]; /* where each starts among the poses; later ones may be longer */
    TAC_ARRAY(tac_pose) poses;
    TAC_ARRAY(tac_track) tracks; /* in order of `from` */
    tac_tree tree;               /* of all tracks but those that begin in the last column */
} tac_era;

/* Memory that is kept for use again, and is no part of any state. */
typedef struct tac_history_stock {
    TAC_ARRAY(tac_era *) eras;         /* all that were made; one that nothing holds is spare */
    TAC_ARRAY(tac_tree_entry) entries; /* scratch: tracks on their way into a tree */
} tac_history_stock;

static inline tac_pose *track_pose(const tac_era *era, const tac_track *track, uint32_t column) {
    return &era->poses.items[era->columns[column] + track->row];
}

static inline uint32_t track_rows(const tac_track *track) {
    return track->attached ? 2 : 1;
}

static inline uint32_t era_rows(const tac_era *era) {
    return era->poses.count - era->columns[era->length];
}

/* An empty era, or a copy of one, which the caller then holds. NULL if out of memory. */
tac_era *tac_era_take(tac_history_stock *stock, const tac_allocator *allocator, uint64_t start);
tac_era *tac_era_copy(tac_history_stock *stock, const tac_allocator *allocator, const tac_era *from);

void tac_era_drop(const tac_allocator *allocator, tac_era *era);

void tac_history_stock_release(tac_history_stock *stock, const tac_allocator *allocator);

/* Adds the stock's entries to the tree. False if out of memory. */
bool tac_era_index(tac_era *era, tac_history_stock *stock, const tac_allocator *allocator);

/* Where a track's body is, a fraction of a tick after a column. */
tac_pose tac_track_pose_at(const tac_era *era, const tac_track *track, uint32_t column, float fraction);

/* With the boxes of its earlier columns, this covers the body up to the next column. */
tac_box tac_track_box(const tac_era *era, const tac_track *track, uint32_t column);

/* Whether the tree covers it up to the last column already. If not, gives the box to add, which for a body
 * that does not turn reaches ahead to the end of the era. */
bool tac_track_is_covered(const tac_era *era, tac_track *track, tac_box *more);
