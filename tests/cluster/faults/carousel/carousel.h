/* The fault tests' game, for three regions in a row, each 10 m wide. It uses only the public API, and keeps
 * books of its own, so that they can be checked without trusting the cluster's.
 *
 * Riders circle through the regions under numbered mail. Some have a follower: an attachment, or a body on a
 * joint. Sparks and moths come and go. Sparks have made ids; all regions compete for the same few moth ids.
 *
 * The worlds in ../stored hold its papers, messages and books, so those must keep their layout.
 *
 * Options: "riders=N", and "clock" to break the rule that a game reads no clock. A join token is a command to
 * the region that gets it: see console.c. */
#pragma once

#include <tactus/tactus.h>

enum { REGION_COUNT = 3, MAX_RIDERS = 128, MAX_PLAYERS = 8, MOTH_COUNT = 3, TICK_RATE = 30 };

/* The high half of an id, whose low half is a number. */
enum { RIDER_ID = 0xCA01, FOLLOWER_ID, MOTH_ID };

typedef enum role { ROLE_RIDER = 1, ROLE_FOLLOWER, ROLE_SPARK, ROLE_MOTH } role;

/* A set of numbered things: one lost and another doubled would leave the count right, but not the sum. */
typedef struct tally {
    uint32_t count, sum;
} tally;

/* An entity's data. */
typedef struct papers {
    uint32_t role, number;
    uint32_t ticks_left; /* of a spark or a moth */
    float pace;          /* m/s round the circle; at 0 it walks to `goal` */
    float lane, goal;    /* the circle's radius; a value of x */
    tally received;
    uint32_t last_tag, inputs;
    uint32_t disorders; /* tags and inputs that came out of turn */
} papers;

typedef enum message_kind { MESSAGE_MAIL = 1, MESSAGE_INPUT, MESSAGE_WALK } message_kind;

typedef struct message {
    uint32_t kind, number;
    float goal;
} message;

/* One region's. */
typedef struct books {
    tally sent[MAX_RIDERS];
    tally returned[MAX_RIDERS]; /* mail whose rider had gone out of sight before it could be posted */
    uint32_t tags[MAX_RIDERS];  /* the last that was sent */
    tally sparks_lit, sparks_out, starts, stops;
    uint32_t stops_by_reason[8];
    uint32_t serial;
    uint32_t resting;
} books;

typedef struct carousel {
    tac_world *world;
    struct tac_physics *physics;
    bool has_traffic, reads_clock;
    books books;
} carousel;

static inline void add_to(tally *set, uint64_t item) {
    set->count++;
    set->sum += (uint32_t)((item + 1) * UINT64_C(0x9E3779B97F4A7C15) >> 32) * (uint32_t)(item | 1);
}

static inline tac_id rider_id(uint32_t number) {
    return (tac_id){RIDER_ID, number};
}

/* cast.c */
papers papers_of(const tac_entity *entity);
tac_status spawn_rider(carousel *game, tac_id id, uint32_t number);
tac_status spawn_walker(carousel *game, uint32_t number, float x);
void spawn_visitors(carousel *game, uint64_t tick);
void move(carousel *game, const tac_entity *entity, papers *own);

/* console.c */
uint32_t region_of(const carousel *game);
bool obey(carousel *game, const tac_join *join);
void report(const carousel *game, uint64_t tick);
