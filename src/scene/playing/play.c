/* Turns the actions that change the world into calls of the public API. */
#include "scene/playing/play.h"

#include "scene/state.h"
#include "support/error.h"

/* Entities */

tac_status tac_play_despawn(tac_scene *scene, const tac_full_action *action) {
    return tac_entity_despawn(scene->facts.world, target(scene, action));
}

tac_status tac_play_wake(tac_scene *scene, const tac_full_action *action) {
    return tac_physics_wake(scene->facts.physics, target(scene, action));
}

tac_status tac_play_set_velocity(tac_scene *scene, const tac_full_action *action) {
    return tac_entity_set_velocity(scene->facts.world, target(scene, action), action->values.vector);
}

tac_status tac_play_set_angular_velocity(tac_scene *scene, const tac_full_action *action) {
    return tac_entity_set_angular_velocity(scene->facts.world, target(scene, action), action->values.vector);
}

tac_status tac_play_set_drive(tac_scene *scene, const tac_full_action *action) {
    tac_id id = target(scene, action);
    tac_collider_def collider = tac_collider_def_default();
    TAC_TRY(tac_physics_read_collider(scene->facts.physics, id, &collider));
    bool can_move = collider.body != TAC_BODY_STATIC && tac_id_is_nil(collider.parent);
    if (!can_move && drive_is_set(&action->values.drive)) {
        return tac_fail(TAC_ERR_WRONG_KIND, "a drive cannot move a static body or an attachment");
    }
    return tac_drives_set(&scene->drives, &scene->cast, action->head.role,
                          tac_entity_find(scene->facts.world, id), action->values.drive);
}

tac_status tac_play_set_enabled(tac_scene *scene, const tac_full_action *action) {
    return tac_physics_set_enabled(scene->facts.physics, target(scene, action), action->values.enabled);
}

tac_status tac_play_set_tag(tac_scene *scene, const tac_full_action *action) {
    return tac_entity_set_tag(scene->facts.world, target(scene, action), action->values.tag);
}

/* For an op that sets one or both of two fields: the collider to take each from. */
typedef struct field_sources {
    tac_collider_def first, second;
} field_sources;

static tac_status find_sources(tac_scene *scene, const tac_full_action *action, field_sources *from) {
    tac_collider_def present = tac_collider_def_default();
    TAC_TRY(tac_physics_read_collider(scene->facts.physics, target(scene, action), &present));
    from->first = action->values.has_first ? action->values.entity.collider : present;
    from->second = action->values.has_second ? action->values.entity.collider : present;
    return TAC_OK;
}

tac_status tac_play_set_filter(tac_scene *scene, const tac_full_action *action) {
    field_sources from;
    TAC_TRY(find_sources(scene, action, &from));
    return tac_physics_set_filter(scene->facts.physics, target(scene, action), from.first.group,
                                  from.second.mask);
}

tac_status tac_play_set_shape(tac_scene *scene, const tac_full_action *action) {
    return tac_physics_set_shape(scene->facts.physics, target(scene, action), &action->values.shape);
}

tac_status tac_play_teleport(tac_scene *scene, const tac_full_action *action) {
    return tac_entity_teleport(scene->facts.world, target(scene, action), action->values.position,
                               rotation_of(action));
}

tac_status tac_play_move_to(tac_scene *scene, const tac_full_action *action) {
    return tac_physics_move_to(scene->facts.physics, target(scene, action), action->values.position,
                               rotation_of(action));
}

tac_status tac_play_raise_shell(tac_scene *scene, const tac_full_action *action) {
    return tac_physics_raise_shell(scene->facts.physics, target(scene, action), action->values.shell,
                                   action->values.delay);
}

tac_status tac_play_drop_shell(tac_scene *scene, const tac_full_action *action) {
    return tac_physics_drop_shell(scene->facts.physics, target(scene, action), action->values.delay);
}

/* Bodies */

tac_status tac_play_set_body(tac_scene *scene, const tac_full_action *action) {
    return tac_physics_set_body_kind(scene->facts.physics, target(scene, action),
                                     action->values.entity.collider.body);
}

tac_status tac_play_set_material(tac_scene *scene, const tac_full_action *action) {
    field_sources from;
    TAC_TRY(find_sources(scene, action, &from));
    return tac_physics_set_material(scene->facts.physics, target(scene, action), from.first.friction,
                                    from.second.restitution);
}

tac_status tac_play_set_damping(tac_scene *scene, const tac_full_action *action) {
    field_sources from;
    TAC_TRY(find_sources(scene, action, &from));
    return tac_physics_set_damping(scene->facts.physics, target(scene, action), from.first.linear_damping,
                                   from.second.angular_damping);
}

tac_status tac_play_set_mass(tac_scene *scene, const tac_full_action *action) {
    return tac_physics_set_mass(scene->facts.physics, target(scene, action), action->values.amount);
}

tac_status tac_play_set_density(tac_scene *scene, const tac_full_action *action) {
    return tac_physics_set_density(scene->facts.physics, target(scene, action), action->values.amount);
}

tac_status tac_play_set_gravity_scale(tac_scene *scene, const tac_full_action *action) {
    return tac_physics_set_gravity_scale(scene->facts.physics, target(scene, action), action->values.amount);
}

tac_status tac_play_set_gravity(tac_scene *scene, const tac_full_action *action) {
    return tac_physics_set_gravity(scene->facts.physics, action->values.vector);
}

/* NULL for the centre of mass. */
static const tac_position *point_of(const tac_full_action *action) {
    return action->values.has_point ? &action->values.position : NULL;
}

tac_status tac_play_impulse(tac_scene *scene, const tac_full_action *action) {
    return tac_physics_apply_impulse(scene->facts.physics, target(scene, action), action->values.vector,
                                     point_of(action));
}

tac_status tac_play_force(tac_scene *scene, const tac_full_action *action) {
    return tac_physics_apply_force(scene->facts.physics, target(scene, action), action->values.vector,
                                   point_of(action));
}

tac_status tac_play_torque_impulse(tac_scene *scene, const tac_full_action *action) {
    return tac_physics_apply_torque_impulse(scene->facts.physics, target(scene, action),
                                            action->values.vector);
}

tac_status tac_play_torque(tac_scene *scene, const tac_full_action *action) {
    return tac_physics_apply_torque(scene->facts.physics, target(scene, action), action->values.vector);
}

/* Joints */

static tac_id joint_of(const tac_scene *scene, const tac_full_action *action) {
    return cast_id(&scene->joints, action->values.joint_role);
}

tac_status tac_play_add_joint(tac_scene *scene, const tac_full_action *action) {
    tac_joint_def joint = action->values.joint;
    joint.id = joint_of(scene, action);
    joint.a = target(scene, action);
    joint.b = cast_id(&scene->cast, action->values.other);
    return tac_physics_add_joint(scene->facts.physics, &joint, NULL);
}

tac_status tac_play_remove_joint(tac_scene *scene, const tac_full_action *action) {
    return tac_physics_remove_joint(scene->facts.physics, joint_of(scene, action));
}

tac_status tac_play_set_motor(tac_scene *scene, const tac_full_action *action) {
    return tac_physics_set_joint_motor(scene->facts.physics, joint_of(scene, action),
                                       action->values.joint.motor);
}

tac_status tac_play_set_limits(tac_scene *scene, const tac_full_action *action) {
    const tac_joint_def *joint = &action->values.joint;
    return tac_physics_set_joint_limits(scene->facts.physics, joint_of(scene, action),
                                        joint->limited ? &joint->limits : NULL);
}

/* Characters */

tac_status tac_make_character(tac_scene *scene, tac_id id, const tac_character_spec *character) {
    TAC_TRY(tac_character_set(scene->facts.physics, id, &character->def));
    return character->has_walk ? tac_character_walk(scene->facts.physics, id, character->walk) : TAC_OK;
}

tac_status tac_play_set_character(tac_scene *scene, const tac_full_action *action) {
    const tac_character_spec *character = &action->values.entity.character;
    tac_id id = target(scene, action);
    return character->is_on ? tac_make_character(scene, id, character)
                            : tac_character_end(scene->facts.physics, id);
}

tac_status tac_play_walk(tac_scene *scene, const tac_full_action *action) {
    return tac_character_walk(scene->facts.physics, target(scene, action), action->values.vector);
}

tac_status tac_play_jump(tac_scene *scene, const tac_full_action *action) {
    return tac_character_jump(scene->facts.physics, target(scene, action), action->values.amount);
}
