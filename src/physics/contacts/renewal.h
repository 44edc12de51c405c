/* Renewing a pair's manifolds, in a survey. Each patch takes over the old manifold that it continues; new
 * ones, and old ones that are left over, are noted. */
#pragma once

#include "physics/contacts/pairs.h"
#include "physics/threads/crew.h"

typedef struct tac_renewal {
    tac_desk *desk;
    tac_pair *pair;
    tac_vec3 pivots[2]; /* in the patches' coordinates */
    float slide;        /* for a patch with this normal */
    tac_vec3 slide_normal;
    uint32_t old, last; /* the first of those not yet taken over, and the last of the pair's new list */
    float least_separation;
    const tac_manifold *nearest; /* NULL if there was no patch */
    tac_manifold nearest_draft;  /* where that is, if it is new */
} tac_renewal;

void tac_renewal_begin(tac_renewal *renewal, tac_desk *desk, tac_pair *pair);

/* These return false if out of memory. The first is a tac_patch_visitor. */
bool tac_renewal_add(void *context, const tac_patch *patch, const tac_piece_label labels[2]);
bool tac_renewal_end(tac_renewal *renewal);
