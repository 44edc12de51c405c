/* Who sees what, worked out on the tick thread and written into the bulletin as changes of sight.
 *
 * Entities and viewers each have a place in a grid, which follows them only once they have strayed 1/32 of
 * the view radius from it. A pair is judged only when one of them takes a new place, so the work follows
 * movement. Whatever is within the radius is in view, and nothing beyond 1.25 times it. */
#pragma once

#include "node/replication/bulletin.h"
#include "node/replication/hash_grid.h"

/* An entity within a viewer's range, hidden or not. */
typedef struct tac_near_entity {
    uint32_t slot;
    tac_visibility visibility;
} tac_near_entity;

typedef struct tac_view {
    tac_view_mode mode;
    tac_position point;
    tac_id player;    /* nil for a watcher */
    bool sees_hidden; /* the game is not asked */
} tac_view;

typedef struct tac_viewer {
    uint64_t connection; /* 0 if there is no such viewer */
    tac_view view;
    bool begins; /* from nothing, in the next bulletin */
    TAC_ARRAY(tac_near_entity) near;
    tac_map near_by_slot;
} tac_viewer;

typedef struct tac_entity_move {
    uint32_t slot;
    bool jumped; /* so its old place needs a search of its own */
    bool is_new; /* it has no old place */
    tac_extent from;
} tac_entity_move;

typedef struct tac_interest {
    double radius;
    tac_hash_grid entity_places, viewer_places;
    tac_indices parents; /* by slot */
    TAC_ARRAY(tac_viewer) viewers;
    TAC_ARRAY(tac_entity_move) moves; /* since the last bulletin */
    tac_indices found;
} tac_interest;

void tac_interest_init(tac_interest *interest, double radius);

/* Leaves it empty and ready for use. */
void tac_interest_release(tac_interest *interest);

/* Viewers are named by the caller's small indices. Those below that return a bool give false if out of
 * memory. */
bool tac_interest_set_view(tac_interest *interest, uint32_t viewer, uint64_t connection,
                           const tac_view *view);
void tac_interest_end_view(tac_interest *interest, uint32_t viewer);

/* Gives an entity its bounds, and the slot of its parent or TAC_NONE. Once for each bulletin at most, as the
 * next. */
bool tac_interest_place(tac_interest *interest, uint32_t slot, tac_extent extent, uint32_t parent);

/* Follows an entity whose bounds are centred on it. */
bool tac_interest_follow(tac_interest *interest, const tac_entity *entity);

/* Adds the changes of sight, and then forgets the entities that the bulletin despawns. */
void tac_interest_judge(tac_interest *interest, tac_world *world, const tac_game *game,
                        tac_bulletin *bulletin);

/* The box in x and z around all views. False if there are none. */
bool tac_interest_span(const tac_interest *interest, double low[2], double high[2]);
