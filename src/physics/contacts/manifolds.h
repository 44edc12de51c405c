/* The manifolds of all pairs, their colours, and the list of those that the solver works on.
 *
 * No two manifolds of one colour share a dynamic body, so a colour can be solved in any order and on any
 * lanes. A manifold keeps its colour for life, through sleep too. */
#pragma once

#include "physics/contacts/pairs.h"

enum {
    TAC_COLOUR_COUNT = 32,
    TAC_NO_COLOUR = TAC_COLOUR_COUNT,
    TAC_NO_MANIFOLD = 0 /* no pair has this record, so it marks an empty place; links end in TAC_NONE */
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
    tac_marks marks;
    uint32_t first_free;
    TAC_ARRAY(tac_listed_manifold) listed; /* those whose dynamic bodies are awake; there is room for all */
} tac_manifolds;

bool tac_manifolds_init(tac_manifolds *manifolds, const tac_allocator *allocator);
void tac_manifolds_release(tac_manifolds *manifolds, const tac_allocator *allocator);

/* Gives the pair a copy of this one, with a colour, and wakes both sides. False if out of memory. */
bool tac_manifolds_add(tac_physics *physics, tac_pair *pair, const tac_manifold *draft);

/* Frees a list that was the pair's. */
void tac_manifolds_remove(tac_physics *physics, const tac_pair *pair, uint32_t first);
void tac_manifolds_clear(tac_physics *physics, tac_pair *pair);

/* Forgets the impulses that would warm start the next step. */
void tac_manifolds_cool(tac_physics *physics, const tac_pair *pair);

/* Call it after either body's friction or restitution changes. */
void tac_manifolds_refresh_material(tac_physics *physics, const tac_pair *pair);

/* Call it after either body wakes or sleeps. */
void tac_manifolds_refresh_listing(tac_physics *physics, const tac_pair *pair);
