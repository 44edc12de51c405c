/* What commands do to a body's standing with its neighbours.
 *
 * A contact that is ruled out, by a despawn, a switch or a filter, stops at once. Geometry is judged only
 * when the tick's commands are over, so that two things teleported together keep their contact. */
#pragma once

#include <tactus/events.h>

/* The body may have new partners: it is searched for and judged before the steps. */
void tac_disturb(tac_physics *physics, uint32_t slot);

/* Its pose or its surface has changed. Contacts that this ends will stop for this reason. */
void tac_disturb_geometry(tac_physics *physics, uint32_t slot, tac_reason reason);

/* Call these after changing what they name. */
void tac_disturb_switches(tac_physics *physics, uint32_t slot);
void tac_disturb_filter(tac_physics *physics, uint32_t slot);
