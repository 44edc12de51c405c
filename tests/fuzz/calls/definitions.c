/* Draws definitions. One with many fields takes those that matter most, and then a list of changes. */
#include "fuzz/calls/draws.h"

tac_physics_def draw_physics(draws *from) {
    static const uint32_t rates[] = {60, 30, 240, 1, TAC_MAX_RATE};
    tac_physics_def def = tac_physics_def_default();
    def.step_rate = rates[draw_below(from, TAC_COUNT_OF(rates))];
    def.max_steps_per_tick = 3;
    def.sleep = !draw_flag(from);
    def.shell_gate = draw_flag(from);
    def.default_radius = draw_size(from);
    def.lod_radius = fabsf(draw_number(from));
    def.bounds_policy = draw_below(from, 5);
    double reach = draw_amount(from, 4);
    def.bounds_min = (tac_position){-reach, -reach / 2, -reach};
    def.bounds_max = (tac_position){reach, reach, reach};
    return def;
}

tac_entity_def draw_entity(draws *from) {
    tac_entity_def def = tac_entity_def_default();
    def.id = draw_id(from);
    def.position = draw_position(from);
    def.rotation = draw_rotation(from);
    def.velocity = draw_vec3(from, 4);
    def.angular_velocity.y = draw_number(from);
    def.name = draw_flag(from) ? "name" : NULL;
    return def;
}

static void change_collider(draws *from, tac_collider_def *def) {
    switch (draw_below(from, 32)) {
    case 1: def->shell = draw_shell(from); break;
    case 2: def->shell_threshold = draw_number(from); break;
    case 3: def->density = draw_amount(from, 100); break;
    case 4: def->friction = draw_size(from); break;
    case 5: def->restitution = draw_size(from); break;
    case 6: def->linear_damping = def->angular_damping = draw_amount(from, 20); break;
    case 7: def->gravity_scale = draw_number(from); break;
    case 8: def->group = draw_below(from, 4); break;
    case 9: def->mask = draw_below(from, 4); break;
    case 10: def->arm_after = draw_ticks(from); break;
    case 11: def->source_ticks = draw_ticks(from); break;
    case 12: def->source = draw_id(from); break;
    case 13: def->parent = draw_id(from); break;
    case 14: def->impact_speed = draw_size(from); break;
    case 15: def->bullet = true; break;
    case 16: def->sensor = true; break;
    case 17: def->lock_rotation = true; break;
    case 18: def->enabled = false; break;
    case 19: def->events = false; break;
    case 20: def->cullable = true; break;
    case 21: def->focus = true; break;
    case 22: def->shell_settle = draw_ticks(from); break;
    default: break;
    }
}

tac_collider_def draw_collider(draws *from) {
    tac_collider_def def = tac_collider_def_default();
    def.shape = draw_shape(from);
    def.body = draw_below(from, 4) % 3;
    for (int i = 0; i < 5; i++) change_collider(from, &def);
    return def;
}

static void change_joint(draws *from, tac_joint_def *def) {
    switch (draw_below(from, 16)) {
    case 1:
        def->limited = true;
        def->limits.low = -draw_size(from);
        def->limits.high = draw_size(from);
        break;
    case 2:
        def->motor.speed = draw_number(from);
        def->motor.max_force = draw_amount(from, 1000);
        break;
    case 3:
        def->spring.frequency = draw_amount(from, 5);
        def->spring.damping_ratio = draw_size(from);
        break;
    case 4: def->length = draw_size(from); break;
    case 5: def->swing_limit = draw_size(from); break;
    case 6: def->break_force = draw_amount(from, 10000); break;
    case 7: def->break_torque = draw_amount(from, 10000); break;
    case 8: def->axis = draw_vec3(from, 1); break;
    default: break;
    }
}

tac_joint_def draw_joint(draws *from) {
    tac_joint_def def = tac_joint_def_default();
    def.id = draw_id(from);
    def.a = draw_id(from);
    def.b = draw_id(from);
    def.type = draw_below(from, 6);
    def.anchor = draw_position(from);
    def.anchor_b = draw_position(from);
    for (int i = 0; i < 3; i++) change_joint(from, &def);
    return def;
}

tac_character_def draw_character(draws *from) {
    tac_character_def def = tac_character_def_default();
    float *const fields[] = {
        &def.step_height,    &def.max_slope,  &def.snap_distance, &def.acceleration, &def.air_acceleration,
        &def.max_fall_speed, &def.jump_grace, &def.mass,          &def.push_force};
    for (size_t i = 0; i < TAC_COUNT_OF(fields); i++) *fields[i] = draw_amount(from, *fields[i]);
    def.turns_with_ground = !draw_flag(from);
    return def;
}

static tac_status draw_compound(draws *from, tac_geometry **geometry) {
    tac_child children[3];
    size_t count = 1 + draw_below(from, TAC_COUNT_OF(children));
    for (size_t i = 0; i < count; i++) {
        children[i] = tac_child_default();
        children[i].shape = draw_shape(from);
        children[i].position = draw_vec3(from, 1);
        children[i].rotation = draw_rotation(from);
    }
    return tac_geometry_create_compound(NULL, children, sizeof *children, count, geometry);
}

static tac_status draw_heightfield(draws *from, tac_geometry **geometry) {
    float heights[16], cell_x = draw_size(from), cell_z = draw_size(from);
    size_t columns = 2 + draw_below(from, 3);
    for (size_t i = 0; i < TAC_COUNT_OF(heights); i++) heights[i] = draw_number(from);
    return tac_geometry_create_heightfield(NULL, heights, columns, TAC_COUNT_OF(heights) / columns, cell_x,
                                           cell_z, geometry);
}

tac_status draw_geometry(draws *from, tac_geometry **geometry) {
    static const uint32_t triangles[] = {0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5, 0, 2, 4, 5, 6, 7};
    uint32_t kind = draw_below(from, 4);
    if (kind == 0) return draw_compound(from, geometry);
    if (kind == 1) return draw_heightfield(from, geometry);
    tac_vec3 points[8];
    for (size_t i = 0; i < TAC_COUNT_OF(points); i++) points[i] = draw_vec3(from, 1);
    if (kind == 2) return tac_geometry_create_hull(NULL, points, TAC_COUNT_OF(points), geometry);
    return tac_geometry_create_mesh(NULL, points, TAC_COUNT_OF(points), triangles,
                                    TAC_COUNT_OF(triangles) / 3, geometry);
}
