/* The manifolds of all pairs, their colours, and the list of those that the solver works on.
 *
 * No two manifolds of one colour share a dynamic body, so a colour can be solved in any order and on any
 * lanes. A manifold keeps its colour for life, through sleep too. */
#pragma once

#include "physics/contacts/pairs.h"

enum {
    TAC_COLOUR_COUNT = 32,
    TAC_NO_COLOUR = TAC_COLOUR_COUNT,
    TAC_SPARE_MANIFOLD = 0 /* belongs to no pair */
};

/* All that forming batches needs, so that it reads no manifold. */
typedef struct tac_listed_manifold {
    uint32_t manifold;
    uint32_t slots[2];
    tac_contact_kind kind;
    uint8_t colour;
} tac_listed_manifold;

typedef struct tac_manifolds {
    TAC_ARRAY(tac_manifold) records;
    uint32_t first_free;
    TAC_ARRAY(tac_listed_manifold) listed; /* those whose dynamic bodies are awake; there is room for all */
} tac_manifolds;

bool tac_manifolds_init(tac_manifolds *manifolds, const tac_allocator *allocator);
void tac_manifolds_release(tac_manifolds *manifolds, const tac_allocator *allocator);

/* Renewing a pair's manifolds: each patch takes over the old manifold that it continues, or gets a new one,
 * and the old ones that are left over go. */
typedef struct tac_renewal {
    tac_physics *physics;
    tac_pair *pair;
    tac_vec3 pivots[2]; /* in the patches' coordinates */
    uint32_t old, last; /* the first of those not yet taken over, and the last of the pair's new list */
    float least_separation;
} tac_renewal;

void tac_renewal_begin(tac_renewal *renewal, tac_physics *physics, tac_pair *pair);

/* A tac_patch_visitor. False if out of memory. */
bool tac_renewal_add(void *context, const tac_patch *patch, const tac_piece_label labels[2]);

void tac_renewal_end(tac_renewal *renewal);

void tac_manifolds_clear(tac_physics *physics, tac_pair *pair);

/* Forgets the impulses that would warm start the next step. */
void tac_manifolds_cool(tac_physics *physics, const tac_pair *pair);

/* Call it after either body's friction or restitution changes. */
void tac_manifolds_refresh_material(tac_physics *physics, const tac_pair *pair);

/* Call it after either body wakes or sleeps. */
void tac_manifolds_refresh_listing(tac_physics *physics, const tac_pair *pair);

/* Of all the pair's manifolds, in the last step that solved them. */
float tac_manifolds_step_impulse(const tac_physics *physics, const tac_pair *pair);
