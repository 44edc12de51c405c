/* What a script that every region plays must know, in order to act on each entity once. */
#pragma once

#include <tactus/entity.h>

/* Whether it is one region of many. */
bool tac_world_is_shared(const tac_world *world);

bool tac_entity_is_scenery(const tac_entity *entity);

/* Walks the entities that have appeared or taken a new record since the last tick, from a cursor of 0. NULL
 * at the end. All that have been imported are among them. */
const tac_entity *tac_world_next_newcomer(const tac_world *world, uint32_t *cursor);

/* Regions count their own ticks. This is the last that a local entity of a shared world has lived through, by
 * the count of whichever region was furthest: the tick before this one, unless it has come from another. */
uint64_t tac_world_ticks_lived(const tac_world *world, const tac_entity *entity);
