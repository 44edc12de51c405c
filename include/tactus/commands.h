/** Commands that need physics. Those of entity.h work under physics too.
 *
 *  Each returns TAC_ERR_UNKNOWN_ENTITY for an id that no living entity has, and TAC_ERR_WRONG_KIND for
 *  scenery. Queries see a command at once. Its events belong to the tick that it was given in, or to the next
 *  if it was given in `post_physics` or between ticks. */
#ifndef TACTUS_COMMANDS_H
#define TACTUS_COMMANDS_H

#include <tactus/physics.h>

/** Switches an entity's collider, and those of its attachments. Its contacts stop as `disabled`. */
TAC_API tac_status tac_physics_set_enabled(tac_physics *physics, tac_id id, bool enabled);

/** Contacts that the new filter rules out stop as `filtered`. */
TAC_API tac_status tac_physics_set_filter(tac_physics *physics, tac_id id, uint32_t group, uint32_t mask);

/** Wakes a body and all that rests with it, and restarts their sleep timers. Does nothing to a static one. */
TAC_API tac_status tac_physics_wake(tac_physics *physics, tac_id id);

/** Sends a kinematic body to a pose over this tick's steps, or over the next step if this tick takes none.
 *  There it stands. It pushes and touches what is on the way. A later teleport or velocity cancels the move.
 *  For an attachment the pose is in its parent's axes.
 *  @param rotation  NULL to keep the present one
 *  @return TAC_ERR_WRONG_KIND for a dynamic or static body. */
TAC_API tac_status tac_physics_move_to(tac_physics *physics, tac_id id, tac_position position,
                                       const tac_quat *rotation);

/** Changes the shape, and the mass with it. A pair that touches before and after gets no event; one that no
 *  longer does stops as `reshaped`. A shell follows a new cuboid, and is dropped by any other shape. */
TAC_API tac_status tac_physics_set_shape(tac_physics *physics, tac_id id, const tac_shape *shape);

/** Raises a shell, or replaces the one that is up, keeping the entity's pairs as tac_physics_set_shape does.
 *  @param settle  given in tick n, it takes effect at the start of tick n + settle; 0 is at once
 *  @return TAC_ERR_WRONG_KIND if the shape is not a cuboid. */
TAC_API tac_status tac_physics_raise_shell(tac_physics *physics, tac_id id, tac_shell shell, uint32_t settle);

/** Drops the shell, and cancels one that is settling. Does nothing if there is neither.
 *  @param grace  for this many ticks, counting this one, what was touching the shell starts nothing with this
 *                entity; if it reaches the cuboid in that time, it stays silent until it has left */
TAC_API tac_status tac_physics_drop_shell(tac_physics *physics, tac_id id, uint32_t grace);

#endif
