/* Rests: where bodies stood unchanged for a tick or more, before they woke or a command changed them. */
#pragma once

#include "physics/broadphase/tree.h"
#include "physics/history/form.h"

typedef struct tac_rest {
    tac_form form;
    tac_pose pose;
    tac_life life;
    uint64_t from, until; /* from the end of one tick to just before the end of the other */
    uint32_t next;        /* the next newer one, or the next free one */
} tac_rest;

/* A queue in order of `until`. It starts as all zeros. */
typedef struct tac_rests {
    TAC_ARRAY(tac_rest) records; /* a free one holds no geometry */
    tac_tree tree;               /* by record; its count is the queue's */
    uint32_t oldest, newest, first_free;
} tac_rests;

/* These two return false if out of memory. */
bool tac_rests_add(tac_rests *rests, const tac_allocator *allocator, const tac_rest *rest);
bool tac_rests_forget_before(tac_rests *rests, const tac_allocator *allocator, uint64_t tick);
