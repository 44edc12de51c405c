/* What physics tells a rollback: where its lasting state is, and which records have changed.
 *
 * An awake body and an active pair, with its manifolds, count as changed, so a step marks nothing but what
 * joins them. Whatever writes any other record of a body, extras, traits, a pair, a manifold or a tree must
 * mark it, on the leading thread. tac_rollback_audit finds a write that does not. */
#pragma once

#include <tactus/physics.h>

#include "core/simulation.h"

typedef struct tac_rollback_notes {
    uintptr_t published_at; /* where the published events lay when they were saved */
    size_t event_room;      /* the most that any save needs in the list being made */
} tac_rollback_notes;

extern const tac_rollback_table TAC_PHYSICS_ROLLBACK;

/* A pair, with its manifolds; and a body, with all its pairs. */
void tac_mark_pair(const tac_physics *physics, uint32_t index);
void tac_mark_body_and_pairs(const tac_physics *physics, uint32_t slot);
