/* A proxy's body. It is kinematic, unless it is static, and stands still between reports. A family is
 * proxies all together or not at all. These are the simulation's functions: `self` is the physics. */
#pragma once

#include "physics/physics.h"

void tac_proxies_rehouse(void *self, tac_entity *entity, tac_residence residence);
tac_status tac_proxies_follow(void *self, tac_entity *proxy, const tac_motion *motion);
void tac_proxies_dismiss(void *self, tac_entity *entity, tac_departure departure);

/* Takes away a body's velocity and whatever else was about to move it. */
void tac_proxies_halt(tac_physics *physics, uint32_t slot);
