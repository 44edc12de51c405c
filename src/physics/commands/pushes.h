/* Impulses and forces on dynamic bodies.
 *
 * A force lasts for its tick, so it owes the body an impulse. That is paid evenly over the next steps that
 * are taken, which makes it independent of how ticks and steps line up. */
#pragma once

#include "physics/bodies/bodies.h"
#include "physics/commands/apply.h"

tac_status tac_push_apply(tac_physics *physics, uint32_t slot, const tac_push_order *order, bool is_force);

/* Pushes a dynamic body and wakes it. `point` is NULL for its centre of mass. */
void tac_push_impulse(tac_physics *physics, uint32_t slot, tac_vec3 impulse, const tac_position *point);

/* The change of velocity and spin that an impulse makes. */
tac_push tac_push_response(const tac_physics *physics, uint32_t slot, tac_push impulse);

/* The mass that a dynamic body seems to have when pushed at a point along a unit vector. */
float tac_push_resistance(const tac_physics *physics, uint32_t slot, tac_position point, tac_vec3 direction);

/* Turns the tick's forces into what is owed; and, once steps have paid that, forgets it. */
void tac_forces_gather(tac_physics *physics, tac_duration elapsed);
void tac_forces_clear(tac_physics *physics);
