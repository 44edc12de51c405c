/* Pairs: one record for two entities whose bounds overlap and that may meet. It outlives sleep and reshaping,
 * and it holds what has been reported, which is how every start gets its one stop.
 *
 * Each body has a list of its pairs. An edge of that list is a pair's index times two, plus the body's side.
 */
#pragma once

#include <tactus/events.h>

#include "physics/solver/kernels.h"
#include "support/marks.h"

/* One cache line. */
typedef struct tac_pair {
    uint32_t slots[2]; /* if either is dynamic, the first is */

    /* How much travel the last test still holds for, in metres. With `along_axis`, only travel along the axis
     * counts. With a manifold, the axis is instead the drift since the test. */
    tac_vec3 axis;
    union {
        float clearance;
        uint32_t
            cause_order; /* the command, while there is a `cause`: the pair is then to be tested anyway */
    };

    uint32_t manifold; /* the first, or TAC_NONE */
    float impulse;     /* in this tick's steps so far */

    bool sensor : 1;
    bool pushes : 1;        /* both are solid, and one is dynamic */
    bool reports : 1;       /* both have events */
    bool shelled : 1;       /* either has a shell up */
    bool wants_impacts : 1; /* both are solid, and either has an impact speed */
    bool mid_impact : 1;    /* the last step reported a hit that this one will finish stopping */
    bool has_bullet : 1;
    bool sunk : 1;     /* the first is deep in the second, which is static */
    bool engulfed : 1; /* a command left them deep in each other, and they still are */
    bool along_axis : 1;
    bool touching : 1;
    bool open : 1;        /* a start has been reported. A touch that began in silence is not open. */
    bool stale : 1;       /* it must be judged again even if nothing moves */
    bool barred : 1;      /* they may not meet; the record is kept only for its grace */
    bool parked : 1;      /* as counted */
    uint8_t on_shell : 2; /* a bit for each side on whose shell the contact started */
    bool reached_body : 1;

    uint8_t cause; /* the reason why a command of this tick has parted them, if one has */

    uint32_t next[2], previous[2]; /* edges */
    uint32_t active;               /* its place among the active, or TAC_NONE */
    uint64_t grace_end;            /* the first tick in which it may start again */
} tac_pair;

typedef struct tac_pairs {
    TAC_ARRAY(tac_pair) records; /* a free one has no first slot, and the next free one as its second */
    tac_marks marks;
    uint32_t first_free;
    uint32_t count, parked_count, bullet_count;
    tac_indices active; /* those with an awake body; there is room for all */
} tac_pairs;

static inline tac_pair *edge_pair(const tac_pairs *pairs, uint32_t edge) {
    return &pairs->records.items[edge / 2];
}

static inline uint32_t edge_next(const tac_pairs *pairs, uint32_t edge) {
    return edge_pair(pairs, edge)->next[edge % 2];
}

/* The slot at the far end. */
static inline uint32_t edge_other(const tac_pairs *pairs, uint32_t edge) {
    return edge_pair(pairs, edge)->slots[1 - edge % 2];
}

/* How much of a shift of the first body against the second counts against the clearance. */
static inline float pair_approach(const tac_pair *pair, tac_vec3 shift) {
    return pair->along_axis ? vec3_dot(shift, pair->axis) : vec3_length(shift);
}

/* What is left of the clearance of a pair without manifolds, after its bodies' travel. */
static inline float pair_clearance_after(const tac_pair *pair, const tac_travel *a, const tac_travel *b) {
    float straight = pair_approach(pair, vec3_sub(a->shift, b->shift));
    /* A retreat is credited only if it is all that happened: a path cut short may have come nearer. */
    float stray = a->stray + b->stray;
    return pair->clearance - stray - (stray > 0 ? float_max(straight, 0) : straight);
}

void tac_pairs_release(tac_pairs *pairs, const tac_allocator *allocator);

enum { TAC_LISTS_IN_A_FETCH = 16 };

/* Fetches the first so many of these bodies, and their pairs. Followed side by side, their lists wait for
 * memory together. */
void tac_pairs_fetch_lists(const tac_physics *physics, const uint32_t *slots, uint32_t count);

/* Whether two bodies could push each other or report a touch. */
bool tac_pairs_may_meet(const tac_physics *physics, uint32_t a, uint32_t b);

/* Adds a pair that is yet to be tested. TAC_NONE if out of memory. */
uint32_t tac_pairs_add(tac_physics *physics, uint32_t a, uint32_t b);

/* Forgets a pair whose bounds have parted, unless it still has something to remember. */
void tac_pairs_part(tac_physics *physics, uint32_t index);

/* Ends those of a body's pairs that may no longer meet, stopping their contacts and waking what they held up.
 */
void tac_pairs_end_ruled_out(tac_physics *physics, uint32_t slot, tac_reason reason);

/* Call these after a body wakes or sleeps, and after its shell changes. */
void tac_pairs_refresh_activity(tac_physics *physics, uint32_t slot);
void tac_pairs_refresh_shells(tac_physics *physics, uint32_t slot);
void tac_pairs_refresh_impacts(tac_physics *physics, uint32_t slot);

/* Call it after a body's kind changes. The pairs keep their contacts and lose their manifolds. */
void tac_pairs_refresh_kinds(tac_physics *physics, uint32_t slot);

/* Call this after changing whether a pair touches or is barred. */
void tac_pairs_recount(tac_pairs *pairs, tac_pair *pair);

/* Along the normal, over the last tick that took a step. */
float tac_pairs_impulse(const tac_physics *physics, const tac_pair *pair);
