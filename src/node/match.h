/* A match: a world, its game and the roster of its players. It knows no clock, socket or file, so the same
 * checkpoint and the same arrivals give the same ticks, bit for bit. Use it from one thread at a time. */
#pragma once

#include <tactus/core.h>

#include "support/bytes.h"

typedef struct tac_match tac_match;

/* Of the secret with which a player resumes. The secret itself is never stored. */
typedef struct tac_digest {
    unsigned char bytes[32];
} tac_digest;

/* Journals hold these numbers. */
typedef enum tac_arrival_kind {
    TAC_ARRIVAL_JOIN = 1,    /* a new id, its `digest`, and the token as `data` */
    TAC_ARRIVAL_RESUME = 2,  /* a player is back, if `digest` is theirs */
    TAC_ARRIVAL_INPUT = 3,   /* applied if its `number` is above the player's last; they count from 1 */
    TAC_ARRIVAL_ABSENCE = 4, /* they leave unless back within `number` ticks; nil for all who are present */
    TAC_ARRIVAL_LEAVE = 5
} tac_arrival_kind;

typedef struct tac_arrival {
    tac_arrival_kind kind;
    uint32_t number;
    tac_id player;
    uint64_t connection; /* comes back in the answer to a join or resume; not journalled */
    float ago; /* of an input: how many ticks behind the last finished one its sender's screen was */
    tac_digest digest;
    tac_span data;
} tac_arrival;

typedef TAC_ARRAY(tac_arrival) tac_arrival_list;

typedef enum tac_outcome_kind {
    TAC_OUTCOME_ADMITTED,     /* answers a join or a resume; `number` is the last input applied */
    TAC_OUTCOME_REFUSED,      /* answers a join that the game refused */
    TAC_OUTCOME_UNKNOWN,      /* answers a resume: there is no such player, or the secret is wrong */
    TAC_OUTCOME_ACKNOWLEDGED, /* the inputs up to `number` are done with */
    TAC_OUTCOME_MESSAGE,      /* `data`, for the player, or for everyone if that is nil */
    TAC_OUTCOME_DISMISSED,    /* by the game; `data` is the reason */
    TAC_OUTCOME_LEFT,         /* by their own wish, or absent for too long */
    TAC_OUTCOME_MISTAKE       /* the game's, which did not stop the tick; `data` says what it was */
} tac_outcome_kind;

typedef struct tac_outcome {
    tac_outcome_kind kind;
    uint32_t number;
    tac_id player;
    uint64_t connection;
    tac_span data;
} tac_outcome;

/* A line of the roster. */
typedef struct tac_player {
    tac_id id;
    tac_digest digest;
    uint32_t last_input;
    uint32_t ticks_left; /* until an absent player leaves; 0 for one who is present */
} tac_player;

typedef struct tac_match_def {
    const tac_module *module;    /* must outlive the match */
    const char *options;         /* or NULL */
    const tac_world_def *world;  /* or NULL */
    struct tac_workers *workers; /* or NULL */
} tac_match_def;

/* Refuses a module of another version, or one that lacks a part. */
tac_status tac_module_check(const tac_module *module);

/* Makes the world, and has the module make its game there. */
tac_status tac_match_create(const tac_match_def *def, tac_match **match);

/* NULL is allowed. */
void tac_match_destroy(tac_match *match);

tac_world *tac_match_world(const tac_match *match);
const tac_game *tac_match_game(const tac_match *match);
const char *tac_match_name(const tac_match *match);
uint32_t tac_match_tick_rate(const tac_match *match);

/* Runs one tick. Inputs, absences and leaves of those who are not in the roster are dropped. After an error
 * the match can only be destroyed. */
tac_status tac_match_tick(tac_match *match, const tac_arrival *arrivals, size_t count, tac_duration elapsed);

/* Of the last tick; valid until the next. A player's admission comes before all else that is for them. */
const tac_outcome *tac_match_outcomes(const tac_match *match, size_t *count);

/* Chains each tick's changes and outcomes to the hash before, so it costs what changed and no more. */
uint64_t tac_match_hash(const tac_match *match);

/* Sets what tac_world_is_replaying tells the game. */
void tac_match_set_replaying(tac_match *match, bool replaying);

/* The roster, in order of id. Valid until it next changes. */
const tac_player *tac_match_players(const tac_match *match, size_t *count);
const tac_player *tac_match_find_player(const tac_match *match, tac_id id);

/* For a player whose entity moves between matches. No hook is called. */
tac_status tac_match_put_player(tac_match *match, const tac_player *player);
void tac_match_remove_player(tac_match *match, tac_id id);
