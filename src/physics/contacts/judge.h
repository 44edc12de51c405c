/* Judging one pair: whether it touches, its manifolds, and how long the answer holds. It changes only
 * the pair and the manifolds that it keeps; findings.h has the rest. */
#pragma once

#include "physics/contacts/encounter.h"
#include "physics/contacts/tolerances.h"
#include "physics/contacts/touches.h"

/* The occasion on which a pair is judged. */
typedef struct tac_hearing {
    const tac_physics *physics;
    tac_desk *desk;
    bool in_step; /* the bodies have come along paths; otherwise commands have put them there */
    bool pushed;  /* in this step */
    tac_moment moment;
    tac_reason reason; /* for a stop */
} tac_hearing;

/* The gap at which a pair begins to touch, and the one beyond which it ceases to. */
static inline float pair_touch_gap(const tac_pair *pair) {
    return pair->sensor ? 0 : TAC_SLOP;
}

static inline float pair_release_gap(const tac_pair *pair) {
    return pair->sensor ? TAC_SENSOR_RELEASE : TAC_CONTACT_REACH;
}

/* False if out of memory. */
bool tac_judge(const tac_hearing *hearing, tac_pair *pair);
