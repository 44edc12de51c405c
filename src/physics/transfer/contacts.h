/* Contacts that change worlds. An open one owes a stop, and only its keeper's world holds that debt. Wherever
 * else the two entities meet, their pair touches without being open, so it neither starts nor stops.
 *
 * The functions that return a bool return false if out of memory. */
#pragma once

#include "physics/transfer/record.h"

/* Replaces the transfer's touches with those of this body. */
bool tac_contacts_list(tac_physics *physics, uint32_t slot);

/* Leaves nothing but the grace in those that another keeps: what its world has yet to see is yet to start. */
void tac_contacts_list_only_kept(tac_physics *physics, uint32_t slot);

/* The simulation's `hand_over`: the contacts that the entity keeps become silent here. `self` is the physics.
 */
void tac_contacts_hand_over(void *self, const tac_entity *entity);

/* For a proxy that is about to be local: a touch that its owner did not know of must still get its start. */
void tac_contacts_forget_silent(tac_physics *physics, uint32_t slot);

/* Makes room for the transfer's touches; and once all their entities have arrived, takes them up. */
bool tac_contacts_reserve(tac_physics *physics);
void tac_contacts_resume(tac_physics *physics, const tac_arrivals *arrivals);
