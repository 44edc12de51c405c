#include "fuzz/calls/commands.h"

tac_status command_a_body(rig sim, draws *from) {
    tac_physics *physics = sim.physics;
    uint32_t kind = draw_below(from, 25);
    tac_id id = draw_id(from);
    uint32_t few = draw_ticks(from);
    tac_position place = draw_position(from);
    tac_quat rotation = draw_rotation(from);
    tac_vec3 speed = draw_vec3(from, 8), push = draw_vec3(from, 1000);
    float one = draw_size(from), other = draw_size(from);
    tac_shape shape = draw_shape(from);
    switch (kind) {
    case 0: return tac_entity_despawn(sim.world, id);
    case 1: return tac_entity_teleport(sim.world, id, place, few ? &rotation : NULL);
    case 2: return tac_entity_set_velocity(sim.world, id, speed);
    case 3: return tac_entity_set_angular_velocity(sim.world, id, speed);
    case 4: return tac_entity_set_tag(sim.world, id, few);
    case 5: return tac_entity_set_data(sim.world, id, &push, few % sizeof push);
    case 6: return tac_physics_set_enabled(physics, id, few % 2);
    case 7: return tac_physics_set_filter(physics, id, few, draw_ticks(from));
    case 8: return tac_physics_wake(physics, id);
    case 9: return tac_physics_move_to(physics, id, place, few ? &rotation : NULL);
    case 10: return tac_physics_apply_impulse(physics, id, push, few ? &place : NULL);
    case 11: return tac_physics_apply_torque_impulse(physics, id, push);
    case 12: return tac_physics_apply_force(physics, id, push, few ? &place : NULL);
    case 13: return tac_physics_apply_torque(physics, id, push);
    case 14: return tac_physics_set_body_kind(physics, id, few);
    case 15: return tac_physics_set_material(physics, id, one, other);
    case 16: return tac_physics_set_damping(physics, id, one, other);
    case 17: return tac_physics_set_gravity_scale(physics, id, speed.x);
    case 18: return tac_physics_set_density(physics, id, one);
    case 19: return tac_physics_set_mass(physics, id, one);
    case 20: return tac_physics_set_gravity(physics, speed);
    case 21: return tac_physics_set_shape(physics, id, &shape);
    case 22: return tac_physics_raise_shell(physics, id, draw_shell(from), few);
    case 24: return tac_physics_set_impact_speed(physics, id, one);
    default: return tac_physics_drop_shell(physics, id, few);
    }
}

tac_status command_a_joint(rig sim, draws *from) {
    uint32_t kind = draw_below(from, 8);
    tac_joint_def def = draw_joint(from);
    switch (kind) {
    case 1: return tac_physics_remove_joint(sim.physics, def.id);
    case 2: return tac_physics_set_joint_motor(sim.physics, def.id, def.motor);
    case 3: return tac_physics_set_joint_limits(sim.physics, def.id, def.limited ? &def.limits : NULL);
    default: return tac_physics_add_joint(sim.physics, &def, NULL);
    }
}

tac_status command_a_character(rig sim, draws *from) {
    uint32_t kind = draw_below(from, 6);
    tac_id id = draw_id(from);
    tac_vec3 walk = draw_vec3(from, 4);
    tac_character_def def = draw_character(from);
    switch (kind) {
    case 1:
    case 2: return tac_character_walk(sim.physics, id, walk);
    case 3: return tac_character_jump(sim.physics, id, walk.x);
    case 4: return tac_character_end(sim.physics, id);
    default: return tac_character_set(sim.physics, id, &def);
    }
}

tac_status command_a_player(rig sim, draws *from) {
    uint32_t kind = draw_below(from, 6);
    tac_id id = draw_id(from);
    float ago = draw_number(from);
    switch (kind) {
    case 0: return tac_world_queue_join(sim.world, id, "token");
    case 1: return tac_world_queue_leave(sim.world, id);
    case 2: return tac_world_queue_late_input(sim.world, id, from->left.bytes, from->left.size, ago);
    case 3: return tac_player_send(sim.world, id, &ago, sizeof ago);
    case 4: return tac_world_broadcast(sim.world, NULL, 0);
    default: return tac_player_dismiss(sim.world, id, NULL);
    }
}
