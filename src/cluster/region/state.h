/* What a region is made of, and its stages, for the files of this folder.
 *
 * All that one region tells another goes through that one's inbox, and Redis runs commits one at a time. So
 * no letter is lost, and none overtakes one that caused it. That is why a note need only say what has
 * changed, and why two owners' reports of one entity can never cross. */
#pragma once

#include <tactus/limits.h>

#include "cluster/region/region.h"
#include "cluster/store/layout.h"
#include "core/sharing.h"
#include "core/transfer.h"
#include "support/error.h"

/* Of what a region writes into letters, journal records and checkpoints. */
enum { TAC_REGION_FORMAT = 1 };

/* A bit for each region. */
typedef uint64_t tac_regions;
_Static_assert(TAC_MAX_REGIONS <= 64 && (int)TAC_MAX_REGIONS <= (int)TAC_INCARNATION_STRIDE,
               "each region needs a bit and a remainder");

/* Whether the directory knows that a local entity is this region's. Until then it is neither newly shown nor
 * handed over. Checkpoints hold these numbers. */
typedef enum tac_title {
    TAC_TITLE_NONE,    /* it is not local, or has yet to be noticed */
    TAC_TITLE_WANTED,  /* its claim waits for the end of an earlier life */
    TAC_TITLE_CLAIMED, /* the verdict is on its way */
    TAC_TITLE_HELD
} tac_title;

/* What the region knows of the entity in a slot. All zeros for a free one. */
typedef struct tac_standing {
    float low[2], high[2]; /* of a head: around its family, from its position */
    bool calm;             /* a head that nobody has a proxy of */
    bool waits;            /* to leave, or to be allowed to */
    bool overreaches;      /* it is on that list */
    uint8_t title;
    uint8_t owner; /* of a proxy */
    uint32_t mail_applied;

    /* Who has a proxy of it, and which of those lack its latest record. Of an attachment, `shown` is only who
     * may have one. */
    tac_regions shown, stale;
    uint64_t reported; /* a hash of its last reported motion */

    uint64_t arrival_tick; /* at whose end it came from another region, or 0 */
    uint64_t ticks_lived;  /* by then: see core/newcomers.h */

    /* Scratch, for choosing who leaves: when it was last looked at, and with which party. */
    uint64_t visit_tick, party_number;
    bool leaves;
} tac_standing;

/* Where a region wants proxies, and whether it has clients, who want contacts too. */
typedef struct tac_region_interest {
    tac_area area;
    bool watched;
} tac_region_interest;

typedef TAC_ARRAY(tac_id) tac_id_list;

typedef struct tac_neighbour {
    tac_region_interest theirs, told; /* `told` is ours, as they last heard it */
    bool founded;                     /* a note has come from them */
    uint32_t unanswered;              /* notes with news that they have had since their last */
    uint64_t answer_tick;             /* by which they must hear that we are alive, or 0 */
    tac_buffer unsent_mail;           /* for entities that they have yet to enter in the directory */

    /* These last for one tick. The first three become a note. */
    tac_buffer endings, updates;
    tac_entity_list showing, leaving;
} tac_neighbour;

/* Something that is done here and has yet to be done where it counts: anticipated mail, or the despawn of a
 * life whose claim is still open. */
typedef struct tac_expectation {
    tac_life life;
    uint32_t kind; /* of the command */
    uint64_t last_tick;
    tac_buffer payload;
} tac_expectation;

typedef struct tac_ended_life {
    tac_life life;
    uint64_t last_tick; /* in which it is remembered */
} tac_ended_life;

/* A player's place in the directory, by which mail and a returning client find them. */
typedef struct tac_seat {
    tac_id player;
    uint32_t mail_applied;
    uint32_t summoner;  /* a region that has spawned their entity, or TAC_NONE */
    bool on_the_way;    /* their client has yet to follow them here */
    tac_buffer backlog; /* the messages that wait for that, as spans */
} tac_seat;

struct tac_region {
    tac_match *match;
    tac_world *world;
    tac_store *store;
    tac_sharing sharing;
    tac_grid grid;
    uint32_t number, tick_rate;
    tac_area area;

    /* A checkpoint holds these. */
    uint64_t inbox_taken, ids_made;
    tac_region_interest interest;
    tac_neighbour neighbours[TAC_MAX_REGIONS]; /* every other region is one */
    TAC_ARRAY(tac_standing) standings;
    TAC_ARRAY(tac_expectation) expectations;
    TAC_ARRAY(tac_ended_life) ended; /* oldest first */
    TAC_ARRAY(tac_seat) seats;       /* in order of id */
    tac_buffer held_mail;

    /* These follow from them. */
    uint32_t local_count;
    tac_indices overreaching; /* heads that reach far beyond the area; some may have ceased to */

    /* For the clients. */
    tac_id_list rehoused;
    TAC_ARRAY(tac_shown_event) events, open_contacts;

    /* Of the running tick. */
    const tac_turn *turn;
    const tac_audience *audience;
    tac_batch *batch;
    tac_status status; /* its first error, with the message in `failure` */
    char failure[TAC_MESSAGE_SIZE];
    bool must_review; /* every entity, as a neighbour wants others than before */
    tac_regions listening;
    tac_area near_area;       /* what reaches no farther is served by the border */
    tac_area inner_area;      /* in which an entity has no reason to leave */
    tac_area calm_area;       /* the part of that in which nobody is interested */
    tac_entity_list restless; /* heads that may have to leave */

    /* Scratch. */
    tac_buffer bytes, record;
    tac_entity_list party;
    uint64_t party_count;
    tac_id_list ids;
    tac_arrival_list arrivals;
    tac_batch unheard;
};

/* Keeps the tick's first error, and returns whether this is none. Stages go on as best they can. */
bool tac_region_check(tac_region *region, tac_status status);

static inline bool region_got_memory(tac_region *region, bool got) {
    return got || tac_region_check(region, TAC_ERR_MEMORY);
}

#define REGION_PUSH(region, array, ...) \
    ((void)region_got_memory((region), TAC_APPEND(TAC_HEAP, array, (__VA_ARGS__))))

/* Writes the format, or refuses a later one. */
void tac_code_format(tac_codec *codec);
void tac_code_interest(tac_codec *codec, tac_region_interest *interest);
void tac_code_region(tac_codec *codec, const tac_region *region, uint32_t *number);

static inline tac_regions only(uint32_t region) {
    return UINT64_C(1) << region;
}

/* Takes the lowest region out of a set that is not empty. */
static inline uint32_t take_region(tac_regions *set) {
    uint32_t region = (uint32_t)__builtin_ctzll(*set);
    *set &= *set - 1;
    return region;
}

static inline tac_regions other_regions(const tac_region *region) {
    uint32_t count = grid_count(&region->grid);
    assert(count > 0);
    return UINT64_MAX >> (64 - count) & ~only(region->number);
}

static inline tac_life life_of(const tac_entity *entity) {
    return (tac_life){entity->id, entity->incarnation};
}

static inline bool life_equals(tac_life a, tac_life b) {
    return tac_id_equal(a.id, b.id) && a.incarnation == b.incarnation;
}

/* NULL unless that life of it is here. */
static inline tac_entity *find_life(const tac_region *region, tac_life life) {
    tac_entity *entity = tac_store_find(region->store, life.id);
    return entity && entity->incarnation == life.incarnation ? entity : NULL;
}

/* Call tac_titles_make_room first, after anything that can spawn or import. */
static inline tac_standing *standing_of(const tac_region *region, const tac_entity *entity) {
    assert(entity->slot < region->standings.count);
    return &region->standings.items[entity->slot];
}

static inline tac_area bounds_of(const tac_standing *standing, const tac_entity *head) {
    tac_position at = head->position;
    return (tac_area){{at.x + standing->low[0], at.z + standing->low[1]},
                      {at.x + standing->high[0], at.z + standing->high[1]}};
}

/* A body can fall out of the world, and no record takes its position then. */
static inline bool position_can_travel(tac_position at) {
    return fabs(at.x) <= TAC_MAX_COORDINATE && fabs(at.y) <= TAC_MAX_COORDINATE &&
           fabs(at.z) <= TAC_MAX_COORDINATE;
}

/* Whether it may be shown or handed over. */
static inline bool can_travel(const tac_region *region, const tac_entity *entity) {
    return standing_of(region, entity)->title == TAC_TITLE_HELD && position_can_travel(entity->position);
}

/* The last tick whose hooks have run. */
static inline uint64_t region_now(const tac_region *region) {
    return tac_world_tick_count(region->world);
}

/* In metres: how far past its border an entity goes before it is handed over. */
static inline double handoff_margin(const tac_region *region) {
    return fmin(1, fmin(region->grid.size, region->turn->border) / 8);
}

/* How many margins far an entity may go for the sake of one that it leans on. */
enum { TAC_LEANING_MARGINS = 3 };

/* titles.c: births, deaths and claims, as the directory must hear of them. */
bool tac_titles_make_room(tac_region *region);
void tac_titles_bury(tac_region *region, const tac_entity *entity);
void tac_titles_bury_recent(tac_region *region); /* those despawned since the last tick finished */
void tac_titles_register(tac_region *region, const tac_entity *entity);
void tac_titles_take_verdict(tac_region *region, const tac_letter *letter);
void tac_titles_note_end(tac_region *region, tac_life life);
bool tac_titles_has_ended(const void *self, tac_id id, uint32_t incarnation);
void tac_titles_expect(tac_region *region, tac_life life, uint32_t kind, tac_span payload);
void tac_titles_fulfil(tac_region *region, tac_life life, uint32_t kind);
void tac_titles_forget_old(tac_region *region);

/* parcels.c: brings in a parcel, over whatever is in its way, and calls `settle` for each of its lives. */
typedef TAC_ARRAY(tac_life) tac_lives;
typedef struct tac_import {
    tac_lives lives;
    tac_span parcel;
    tac_residence residence;
    void (*settle)(tac_region *region, tac_entity *entity, uint32_t index, const void *context);
    const void *context;
} tac_import;
void tac_parcels_admit(tac_region *region, const tac_import *import);

/* Writes these entities as a span, with a parcel in it. */
void tac_parcels_write(tac_region *region, tac_codec *writer, const tac_entity_list *entities,
                       tac_export_mode mode);

/* changes.c: goes through what the tick changed, and decides who must hear of it. */
void tac_changes_measure(tac_region *region, tac_entity *head);
void tac_changes_take(tac_region *region);
void tac_changes_find_interest(tac_region *region);
void tac_changes_list_family(tac_region *region, tac_entity *head, tac_entity_list *list);

/* notes.c: what regions tell each other of their entities. Each of these adds an item to some notes. */
void tac_notes_end(tac_region *region, tac_regions to, tac_life life, tac_departure departure);
void tac_notes_receipt(tac_region *region, uint32_t to, tac_life life, uint32_t kind);
void tac_notes_move(tac_region *region, tac_regions to, tac_id id, tac_motion motion);
void tac_notes_relabel(tac_region *region, tac_regions to, const tac_entity *entity, uint32_t changes);
void tac_notes_event(tac_region *region, tac_regions to, tac_shown_event event, bool is_listing);
void tac_notes_broadcast(tac_region *region, tac_span message);
void tac_notes_take(tac_region *region, const tac_letter *letter);
void tac_notes_find_listeners(tac_region *region);
void tac_notes_post(tac_region *region);

/* events.c: the tick's events, for the audit and for other regions' clients. */
void tac_events_report(tac_region *region);

/* parties.c: decides who leaves for where. handoffs.c: sends them, and takes in those who come. */
void tac_parties_choose(tac_region *region);
void tac_handoffs_send(tac_region *region);
void tac_handoffs_take(tac_region *region, const tac_letter *letter);
uint64_t tac_handoffs_ticks_lived(const void *self, const tac_entity *entity);

/* mail.c */
void tac_mail_post(tac_region *region, tac_mail mail);
void tac_mail_post_outbox(tac_region *region);
void tac_mail_post_unsent(tac_region *region, tac_neighbour *neighbour);
void tac_mail_hold(tac_region *region, const tac_letter *letter);
void tac_mail_apply_held(tac_region *region);
void tac_mail_forward_strays(tac_region *region);

/* seats.c */
tac_seat *tac_seats_find(const tac_region *region, tac_id player);
void tac_seats_add(tac_region *region, tac_seat seat);
void tac_seats_remove(tac_region *region, tac_seat *seat);
void tac_seats_take_outcomes(tac_region *region);
void tac_seats_take_mail(tac_region *region, tac_seat *seat, const tac_mail *mail, uint32_t origin);
void tac_seats_summon(tac_region *region, tac_id player);
void tac_seats_answer(tac_region *region, const tac_outcome *outcome);

static inline tac_life seat_life(tac_id player) {
    return (tac_life){tac_seat_id(player), 1};
}

/* founding.c and checkpoints.c: each fills in a region that has its match and nothing else. */
tac_status tac_region_found(tac_region *region);
tac_status tac_region_restore(tac_region *region, tac_span checkpoint);
