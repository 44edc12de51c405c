/* Cutting a step into slices of whole islands. One thread takes a slice through all its sub-steps while it is
 * in the cache, and waits for no other. Islands that are too large for that go in one slice which the threads
 * share. Each body meets its constraints in the same order however the step is cut, so the cut never shows.
 */
#pragma once

#include <tactus/physics.h>

#include "support/memory.h"

typedef enum tac_slice_list {
    TAC_SLICE_BODIES,    /* awake indices */
    TAC_SLICE_MANIFOLDS, /* places among the listed */
    TAC_SLICE_JOINTS,    /* places among the active */
    TAC_SLICE_PULLS,     /* places among the solver's */
    TAC_SLICE_LIST_COUNT
} tac_slice_list;

/* Each list is in rising order. The kernels number its bodies from 1. */
typedef struct tac_slice {
    uint32_t *items[TAC_SLICE_LIST_COUNT];
    uint32_t counts[TAC_SLICE_LIST_COUNT];
} tac_slice;

/* What the search knows of an awake body. */
typedef struct tac_island_link {
    uint32_t parent; /* never a later body; in the end, its slice */
    uint32_t weight;
} tac_island_link;

typedef struct tac_slices {
    TAC_ARRAY(tac_slice) all; /* the first is the shared one, and may be empty */
    const uint32_t *numbers;  /* by awake index: a body's number in its slice */
    uint32_t steps_uncut;     /* before it is worth looking for islands again */

    TAC_ARRAY(tac_island_link) links;
    tac_indices lists, own_numbers;
    tac_indices in_order; /* 0, 1, 2 and so on: every list of a step that is not cut */
} tac_slices;

/* False if out of memory. */
bool tac_slices_cut(tac_physics *physics);

void tac_slices_release(tac_slices *slices, const tac_allocator *allocator);
