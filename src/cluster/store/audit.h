/* Checks a world against the cluster's guarantees, from Redis's records alone and while it runs.
 *
 * Two accounts are compared. The directory says who should own each entity. Each region's census, brought up
 * to date by its ticks' holdings, says what the region does own. What commits found wrong is added to that.
 */
#pragma once

#include "cluster/store/redis.h"

enum { TAC_SHOWN_BREACHES = 20, TAC_BREACH_SIZE = 200 };

#define TAC_TOTALS_TABLE(X) \
    X(spawned)              \
    X(despawned)            \
    X(claims_refused)       \
    X(handoffs)             \
    X(mail_sent)            \
    X(mail_applied)         \
    X(mail_dropped)         \
    X(mail_forwarded)       \
    X(starts)               \
    X(stops)

/* Since the world was founded. */
typedef struct tac_world_totals {
#define X(name) uint64_t name;
    TAC_TOTALS_TABLE(X)
#undef X
} tac_world_totals;

/* What is wrong only if it lasts: a letter that is in no inbox, or a contact whose partner has died. */
typedef struct tac_doubt {
    tac_life life, partner;
    uint32_t letter; /* 0 for a contact */
} tac_doubt;

typedef TAC_ARRAY(tac_doubt) tac_doubts;

/* Starts as zeros. */
typedef struct tac_audit {
    tac_world_totals totals;
    uint64_t entities, entities_travelling, mail_waiting, open_contacts;
    uint32_t region_count, unheld_regions;

    uint64_t breach_count;
    char breaches[TAC_SHOWN_BREACHES][TAC_BREACH_SIZE]; /* the first ones, each starting with its rule */

    tac_doubts doubts; /* those of the first look that every later one shared */
    uint64_t first_ticks[TAC_MAX_REGIONS];
    uint32_t look_count;
} tac_audit;

/* Doubts become breaches when every region has run this many ticks since the first look. */
enum { TAC_PATIENCE_TICKS = 240 };

/* Reads the whole world in one transaction, for which all regions wait, and judges it. To settle doubts, look
 * again later. */
tac_redis_result tac_audit_look(tac_audit *audit, tac_redis *redis);
void tac_audit_release(tac_audit *audit, tac_redis *redis);
