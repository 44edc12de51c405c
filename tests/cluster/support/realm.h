/* A whole world in the test's own thread: regions that tick and commit to a real Redis when the test says so.
 */
#pragma once

#include <tactus/tactus.h>

#include "cluster/support/holder.h"
#include "cluster/takeover.h"
#include "physics/support/rig.h"

enum { REALM_RATE = 20, REALM_REGION_SIZE = 40, REALM_MOST_REGIONS = 6, REALM_MOST_EVENTS = 64 };

typedef struct province {
    holder *node;
    tac_region *region;
    tac_physics *physics;
    tac_inbox inbox;
} province;

/* A committed start or stop. */
typedef struct realm_event {
    tac_event_kind kind;
    tac_reason reason;
    tac_id ids[2];
    uint32_t region;
} realm_event;

typedef struct realm {
    /* Settings. The rest starts as zeros. */
    uint32_t columns, rows;
    void (*build)(rig sim); /* the level, in every region */
    tac_physics_game hooks;
    bool has_gravity;

    tac_module module;
    tac_physics *newest_physics;
    province provinces[REALM_MOST_REGIONS];
    realm_event events[REALM_MOST_EVENTS]; /* the first ones since `event_count` was last cleared */
    uint32_t event_count;
} realm;

/* Founds every region. */
void realm_open(realm *world);

/* The audit must find nothing wrong, and nothing in doubt. Returns the world's totals. */
tac_world_totals realm_close(realm *world);

/* The commit of a tick may be put off, and then joins a later one. */
void realm_tick_uncommitted(realm *world, uint32_t region, const tac_turn *turn,
                            const tac_audience *audience);
void realm_commit(realm *world, uint32_t region);
void realm_tick(realm *world, uint32_t region);

/* Ticks each region in turn, so many times. */
void realm_run(realm *world, int ticks);

void realm_checkpoint(realm *world, uint32_t region);

/* Drops the region from memory with all that it has not committed, and takes it over. */
void realm_crash(realm *world, uint32_t region);

rig realm_rig(const realm *world, uint32_t region);

/* The one region in which it is local, or TAC_NONE. */
uint32_t realm_owner(const realm *world, tac_id id);

/* Runs until that region owns it. */
void realm_await(realm *world, tac_id id, uint32_t region);

/* Whether the events since the last call are just one, of this kind and reason. */
void realm_expect_only(realm *world, tac_event_kind kind, tac_reason reason, const char *file, int line);
#define EXPECT_ONE_START(world) \
    realm_expect_only((world), TAC_EVENT_START, TAC_REASON_NONE, __FILE__, __LINE__)
#define EXPECT_ONE_STOP(world, reason) \
    realm_expect_only((world), TAC_EVENT_STOP, (reason), __FILE__, __LINE__)
