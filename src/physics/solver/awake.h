/* The bodies that a step moves, packed densely. What is static, asleep or culled is in no array that a step
 * walks. Index 0 stands for all of those: it never travels. */
#pragma once

#include "physics/bodies/bodies.h"
#include "physics/geometry/bounds.h"
#include "physics/solver/kernels.h"

typedef struct tac_mover {
    tac_body_constants constants;
    tac_entity *entity;
    uint32_t slot;
    bool has_geometry;   /* so its principal axes may not be its own */
    tac_box fat;         /* a copy of its box in the tree */
    tac_box roam;        /* where its position surely needs no new box; it may be empty, and steers nothing */
    float least_stride;  /* along some axis, for that to hold: a slower body's box may be far too large */
    float arrival;       /* when in the last step it stopped: 1, unless it hit something */
    tac_vec3 drift;      /* if it did, the part of its shift that came afterwards, with what it hit */
    uint32_t rest_steps; /* for how long it has been nearly still */
    uint32_t search;     /* the last search for an island that reached it in this step, or 0 */
} tac_mover;

/* How many movers ahead a walk fetches their records, which lie scattered. */
enum { TAC_MOVERS_AHEAD = 12 };

/* There is room for every slot, so that waking needs no memory. */
typedef struct tac_awake {
    tac_indices indices; /* by slot */
    TAC_ARRAY(tac_mover) movers;
    TAC_ARRAY(tac_travel) travels; /* of the last step */
} tac_awake;

bool tac_awake_reserve(tac_awake *awake, const tac_allocator *allocator, size_t slots);
void tac_awake_init(tac_awake *awake);
void tac_awake_release(tac_awake *awake, const tac_allocator *allocator);

/* These move one body, with its pairs, into or out of the steps. islands.h knows which go together. */
void tac_awake_add(tac_physics *physics, uint32_t slot);
void tac_awake_remove(tac_physics *physics, uint32_t slot);

/* Call it after changing the surface, mass, damping or kind of a body, awake or not. */
void tac_awake_refresh(tac_physics *physics, uint32_t slot);
