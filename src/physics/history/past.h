/* Reading the history: the trees that a search of some past time walks, and the bodies behind their items. */
#pragma once

#include "physics/physics.h"

typedef struct tac_past {
    const tac_era *era; /* NULL for the present */
    uint64_t tick;      /* the time is the end of this one, */
    float fraction;     /* and this part of the next */
} tac_past;

/* Where a search finds bodies, in the order that best shortens a ray. The trees of static bodies come first,
 * under their own numbers. The present has no tracks and no rests. */
typedef enum tac_source {
    TAC_SOURCE_SENSORS = TAC_TREE_SENSORS,
    TAC_SOURCE_TRACKS = TAC_TREE_MOVING,
    TAC_SOURCE_RESTS,
    TAC_SOURCE_MOVING,
    TAC_SOURCE_COUNT
} tac_source;

static inline bool source_is_past(tac_source source) {
    return source == TAC_SOURCE_TRACKS || source == TAC_SOURCE_RESTS;
}

/* A body as a search meets it. Of a past one, only the slot, the pose and the surface are filled in. */
typedef struct tac_target {
    const tac_entity *entity;
    const tac_body *body;
    tac_entity past_entity;
    tac_body past_body;
} tac_target;

/* Checks `ago`. A time before the history began is its beginning. */
tac_status tac_past_find(const tac_physics *physics, float ago, tac_past *past);

/* NULL if there is nothing to find there. */
static inline const tac_tree *past_tree(const tac_physics *physics, const tac_past *past, tac_source source) {
    if (source < TAC_SOURCE_TRACKS) return &physics->broadphase.trees[source];
    if (source == TAC_SOURCE_MOVING) return &physics->broadphase.trees[TAC_TREE_MOVING];
    if (!past->era) return NULL;
    return source == TAC_SOURCE_TRACKS ? &past->era->tree : &physics->history.rests.tree;
}

bool tac_past_recall(const tac_physics *physics, const tac_past *past, tac_source source, uint32_t item,
                     tac_target *target);

/* False if the item is not of that time, or its entity is gone. */
static inline bool past_target(const tac_physics *physics, const tac_past *past, tac_source source,
                               uint32_t item, tac_target *target) {
    if (source_is_past(source)) return tac_past_recall(physics, past, source, item, target);
    if (past->era && physics->history.stamps.items[item].since > past->tick) return false;
    target->entity = entity_at(physics, item);
    target->body = body_at(physics, item);
    return true;
}

static inline bool life_goes_on(const tac_physics *physics, tac_life life) {
    return physics->history.stamps.items[life.slot].life == life.number &&
           entity_is_alive(entity_at(physics, life.slot));
}
