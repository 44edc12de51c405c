/* Level of detail. A cullable body is culled beyond 1.1 radii from every focus, and restored within one.
 *
 * Only two kinds of body are looked at: those that have moved, and those that one of the two spheres around a
 * moving focus has passed over. */
#pragma once

#include "physics/bodies/bodies.h"
#include "physics/broadphase/tree.h"

typedef struct tac_focus {
    tac_position position; /* when bodies were last judged by it */
    uint32_t slot;
    bool is_new; /* none has been yet */
} tac_focus;

typedef struct tac_culling {
    float radius; /* 0 if there is no level of detail */
    uint32_t culled_count;
    TAC_ARRAY(tac_focus) foci;
    tac_tree focus_tree; /* by index in `foci` */
    TAC_ARRAY(tac_tree_entry) focus_entries;
    bool tree_is_stale;
    tac_indices review; /* slots */
} tac_culling;

/* For a body that has moved or changed its bounds. */
static inline void culling_review(tac_culling *culling, tac_body *body, uint32_t slot) {
    if (!body->cullable || body->under_review || culling->radius == 0) return;
    body->under_review = true;
    *TAC_PUSH(culling->review) = slot;
}

bool tac_culling_reserve(tac_culling *culling, const tac_allocator *allocator, size_t slots);
void tac_culling_release(tac_culling *culling, const tac_allocator *allocator);

/* For a body just seen, and one just despawned. */
void tac_culling_add(tac_physics *physics, uint32_t slot);
void tac_culling_remove(tac_physics *physics, uint32_t slot);

/* Culls and restores. The trees must be up to date. False if out of memory, when it can be tried again. */
bool tac_culling_update(tac_physics *physics);
