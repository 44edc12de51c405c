/* Sleep. An island is a set of dynamic bodies joined by manifolds and joints; it sleeps and wakes whole, so
 * neither ever joins an awake dynamic body to a sleeping one.
 *
 * Islands are not stored. One is found by a search when a body in it wakes or is ready to sleep, and that
 * search ends at the first body that is not ready. */
#pragma once

#include <tactus/physics.h>

/* Wakes a body with its island and its attachments, and restarts the sleep timer. Static and culled bodies
 * stay as they are. */
void tac_islands_wake(tac_physics *physics, uint32_t slot);

/* Also wakes what rests or hangs on it, as when a static or kinematic support moves. */
void tac_islands_wake_with_neighbours(tac_physics *physics, uint32_t slot);

/* Wakes a sleeping body for a written velocity, which does not restart its timer. */
void tac_islands_nudge(tac_physics *physics, uint32_t slot);

/* Sets an awake body's sleep timer, to at most one step short of sleep. */
void tac_islands_set_rest(tac_physics *physics, uint32_t slot, uint32_t rest_steps);

/* Counts a step towards a body's sleep, or restarts its timer. True if its island should be asked. */
bool tac_islands_count_step(tac_physics *physics, uint32_t index);

/* Puts the islands that are ready to sleep. */
void tac_islands_sleep(tac_physics *physics);
