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

/** Changes the collider's `group` and `mask`. Contacts that the new filter rules out stop as `filtered`. */
TAC_API tac_status tac_physics_set_filter(tac_physics *physics, tac_id id, uint32_t group, uint32_t mask);

/** Wakes a body and all that rests with it, and restarts their sleep timers. Does nothing to a static one. */
TAC_API tac_status tac_physics_wake(tac_physics *physics, tac_id id);

/** Sends a kinematic body to a pose over this tick's steps, or over the next step if this tick takes none.
 *  There it stands. It pushes what it meets, but of what it passes within one step only sensors, shells and
 *  bullets notice. A later teleport or velocity cancels the move. For an attachment the pose is in its
 *  parent's axes.
 *  @param rotation  NULL to keep the present one
 *  @return TAC_ERR_WRONG_KIND for a dynamic or static body. */
TAC_API tac_status tac_physics_move_to(tac_physics *physics, tac_id id, tac_position position,
                                       const tac_quat *rotation);

/** Pushes a dynamic entity and wakes it. Its velocity changes at once, its position at the next step.
 *  @param impulse  in newton seconds, along world axes
 *  @param point    where it acts, in the world, or NULL for the centre of mass; not kept
 *  @return TAC_ERR_WRONG_KIND if the body is not dynamic; so do the next three. */
TAC_API tac_status tac_physics_apply_impulse(tac_physics *physics, tac_id id, tac_vec3 impulse,
                                             const tac_position *point);

/** The same for turning.
 *  @param impulse  in newton metre seconds, about world axes */
TAC_API tac_status tac_physics_apply_torque_impulse(tac_physics *physics, tac_id id, tac_vec3 impulse);

/** Adds a force, in newtons, that lasts for this tick. If the tick takes no step, the next step delivers it.
 */
TAC_API tac_status tac_physics_apply_force(tac_physics *physics, tac_id id, tac_vec3 force,
                                           const tac_position *point);

/** The same for a torque, in newton metres. */
TAC_API tac_status tac_physics_apply_torque(tac_physics *physics, tac_id id, tac_vec3 torque);

/** Makes a body dynamic, kinematic or static, keeping its contacts and, unless it becomes static, its
 *  velocity. A contact between two that are now both static stops as `filtered`.
 *  @return TAC_ERR_WRONG_KIND for an attachment, or a kind that its shape cannot be. */
TAC_API tac_status tac_physics_set_body_kind(tac_physics *physics, tac_id id, tac_body_kind kind);

/* These change the collider's fields of the same names, in the same units, also for contacts that are open.
 * They wake the body. */
TAC_API tac_status tac_physics_set_material(tac_physics *physics, tac_id id, float friction,
                                            float restitution);
TAC_API tac_status tac_physics_set_damping(tac_physics *physics, tac_id id, float linear_damping,
                                           float angular_damping);
TAC_API tac_status tac_physics_set_gravity_scale(tac_physics *physics, tac_id id, float gravity_scale);
TAC_API tac_status tac_physics_set_density(tac_physics *physics, tac_id id, float density);

/** Changes the collider's `impact_speed`, in m/s, from the next step on. 0 ends its impact events. */
TAC_API tac_status tac_physics_set_impact_speed(tac_physics *physics, tac_id id, float impact_speed);

/** Sets the density that gives the present shape this mass, in kilograms. That density must be within its
 *  limits.
 *  @return TAC_ERR_WRONG_KIND for a mesh or a heightfield, which have no volume. */
TAC_API tac_status tac_physics_set_mass(tac_physics *physics, tac_id id, float mass);

/** Changes the world's gravity, in m/s², and wakes every body that it acts on. */
TAC_API tac_status tac_physics_set_gravity(tac_physics *physics, tac_vec3 gravity);

/** Changes the shape, and the mass with it. A pair that touches before and after gets no event; one that no
 *  longer does stops as `reshaped`. A shell follows a new cuboid, and is dropped by any other shape.
 *  @param shape  copied; the entity becomes a holder of its geometry
 *  @return TAC_ERR_WRONG_KIND for a shape that this kind of body cannot have. */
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
