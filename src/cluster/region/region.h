/* A region: a match, and all that it takes to be one part of a world. It knows no clock, thread or Redis. The
 * same checkpoint, turns and letters give the same ticks and the same deeds, bit for bit. */
#pragma once

#include "cluster/region/grid.h"
#include "cluster/store/redis.h"
#include "node/gateway/gateway.h"
#include "node/match.h"

typedef struct tac_region tac_region;

typedef struct tac_region_def {
    tac_match_def match;
    tac_grid grid;
    uint32_t number;
} tac_region_def;

/* Takes up a checkpoint. Given no bytes it founds the region: builds the whole level, and keeps its share. */
tac_status tac_region_create(const tac_region_def *def, tac_span checkpoint, tac_region **region);

/* NULL is allowed. */
void tac_region_destroy(tac_region *region);

tac_match *tac_region_match(const tac_region *region);
uint64_t tac_region_tick_count(const tac_region *region);

/* The position of the last letter that it has used. */
uint64_t tac_region_inbox_taken(const tac_region *region);

/* Of those that it owns. */
uint32_t tac_region_entity_count(const tac_region *region);

/* The id under which the directory knows where a player is. The same call turns it back into the player's. */
static inline tac_id tac_seat_id(tac_id player) {
    return (tac_id){player.high ^ UINT64_C(0x5EA75EA75EA7B000), player.low};
}

/* What a node decides for one tick. The journal keeps it all, so another node may decide otherwise. */
typedef struct tac_turn {
    const tac_arrival *arrivals;
    size_t arrival_count;
    uint32_t letter_count;    /* how many it takes from the inbox */
    uint32_t reconnect_ticks; /* for a player who comes from another region */
    double border;
    bool watched;   /* by any client */
    tac_area sight; /* of them all */
} tac_turn;

/* Whoever speaks to the clients. It must hold back what it is told until the tick is committed. */
typedef struct tac_audience {
    void *user;
    void (*answer)(void *user, const tac_outcome *outcome);
    void (*send_away)(void *user, tac_id player, uint32_t region);
    /* Once in each tick, after the other two, at the moment to compose a bulletin. */
    void (*publish)(void *user, const tac_border_news *news);
} tac_audience;

/* How many of the waiting letters the next tick should take. Neighbours' ticks come unevenly, and a proxy
 * that made up for that would kick what it touches, so each may have one note wait. */
uint32_t tac_letters_due(const tac_letter *letters, uint32_t count);

/* Runs a tick and adds it to the batch. `letters` start with the next one, and `audience` may be NULL. After
 * an error the region can only be destroyed. */
tac_status tac_region_tick(tac_region *region, const tac_turn *turn, const tac_letter *letters,
                           const tac_audience *audience, tac_batch *batch);

/* Runs a tick of the journal again, unheard. Refuses one whose hash differs, and names it. */
tac_status tac_region_replay(tac_region *region, tac_span record, const tac_letter *letters,
                             uint32_t letter_count);

/* A checkpoint in two halves, of which only the first must be made between ticks. `state` receives its bytes.
 */
typedef struct tac_region_checkpoint {
    uint64_t tick, inbox_taken;
    struct tac_checkpoint *match;
    tac_buffer own, census, state;
} tac_region_checkpoint;

tac_status tac_region_checkpoint_take(tac_region *region, tac_region_checkpoint *checkpoint);
tac_status tac_region_checkpoint_encode(tac_region_checkpoint *checkpoint);

/* Leaves it all zeros. Call it after an error too. */
void tac_region_checkpoint_release(tac_region_checkpoint *checkpoint);
