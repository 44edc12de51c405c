/* First sight: an entity gets its collider, once. It needs no memory, so `collider_for` is never asked twice.
 */
#pragma once

#include "physics/bodies/bodies.h"

/* Notes a new entity, which physics has yet to see. `self` is the physics. */
void tac_sight_expect(void *self, tac_entity *entity);

/* Brings an entity's first sight forward, if it has had none. */
void tac_sight_ensure(tac_physics *physics, uint32_t slot);

void tac_sight_all(tac_physics *physics);

/* The living entity with this id, seen. */
tac_status tac_sight_resolve(tac_physics *physics, tac_id id, uint32_t *slot);

/* Gives an unseen entity a collider that has passed every check. `parent` is a slot, or TAC_NONE. */
void tac_sight_adopt(tac_physics *physics, uint32_t slot, const tac_collider_def *def, uint32_t parent);
