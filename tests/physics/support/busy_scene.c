/* Every number here is exact in binary, so that the scene is the same under any rounding mode. */
#include "physics/support/busy_scene.h"

#include "physics/support/shapes_levels.h"

enum { SHIP = 1, SWORD, SHOT, HERO, LIFT, STRAY, FIRST_PRISM = 10, PRISMS = 6, FIRST_LINK = 20, LINKS = 6 };

#define RETURN_IF_REFUSED(call)                \
    do {                                       \
        tac_status refusal = (call);           \
        if (refusal != TAC_OK) return refusal; \
    } while (0)

tac_physics_def busy_scene_def(void) {
    tac_physics_def def = tac_physics_def_default();
    def.lod_radius = 6;
    def.bounds_policy = TAC_BOUNDS_DESPAWN;
    def.bounds_min = at(-90, -90, -90);
    def.bounds_max = at(90, 90, 90);
    return def;
}

/* The caller releases its geometry. */
static tac_shape pile_shape(int index) {
    const tac_shape plain[] = {ball(0.375), capsule(0.125, 0.25), cuboid(0.375, 0.25, 0.3125)};
    const tac_child parts[] = {child(ball(0.25), 0.125, 0, 0), child(cuboid(0.125, 0.25, 0.25), -0.25, 0, 0)};
    if (index % 9 == 3) return box_hull(vec(0.25, 0.25, 0.375), vec(0.125, 0, 0));
    return index % 9 == 4 ? compound(parts, COUNT_OF(parts)) : plain[index % 3];
}

static body pile_body(int index) {
    int column = index % 4, row = index / 4 % 4, layer = index / 16;
    body made =
        dynamic_solid(pile_shape(index), at(column + layer / 8.0 - 2, 1 + layer, row - layer / 16.0 - 2));
    made.entity.rotation = (tac_quat){(float)(index % 5), 1, (float)(index % 2), 4};
    made.collider.lock_rotation = index % 7 == 0;
    made.collider.restitution = index % 4 ? 0 : 0.5F;
    made.collider.angular_damping = (float)(index % 2);
    made.collider.events = index % 11 != 0;
    made.collider.impact_speed = (float)(index % 5);
    if (index % 13 == 2 && index % 3 == 2) made.collider.shell = (tac_shell){TAC_SHELL_STELLA, 1.25F};
    return made;
}

static body prism(uint64_t index) {
    body made =
        with_id(static_sensor(cube(0.5), at(4.0 * (double)index - 10, 2, 6)), numbered(FIRST_PRISM + index));
    made.entity.name = "prism";
    made.collider.shell = index % 2 ? STELLA : OCTAHEDRON;
    made.collider.cullable = true;
    made.collider.arm_after = 1;
    made.collider.source = numbered(SHIP);
    made.collider.source_ticks = 2;
    return made;
}

static body shot(void) {
    body made = with_id(moving(dynamic_solid(ball(0.125), at(-9, 6, 0)), vec(160, -96, 0)), numbered(SHOT));
    made.collider.bullet = true;
    return made;
}

/* It leaves the world's bounds in its third tick. */
static body stray(void) {
    return with_id(moving(dynamic_solid(ball(1), at(0, 1, 88)), vec(0, 0, 48)), numbered(STRAY));
}

/* Spawns a body, and releases its geometry. */
static tac_status try_place(rig sim, body made) {
    tac_status status = try_spawn(sim, made, NULL);
    tac_geometry_release(made.collider.shape.geometry);
    return status;
}

static double hill_height(double x, double z) {
    return 0.125 + (x * (8 - x) + z * (8 - z)) / 64;
}

/* Behind the pile, a character walks to and fro over a hill and a mesh that rises and sinks. */
static tac_status add_hillside(rig sim) {
    static const bend outline[] = {{-2, 0}, {0, 0.5}, {2, 0.5}};
    RETURN_IF_REFUSED(try_place(sim, static_solid(terrain(9, 1, hill_height), at(-4, 0, -12))));
    body lift = kinematic_solid(extruded(outline, COUNT_OF(outline), 3, 2), at(6, 0, -8));
    RETURN_IF_REFUSED(try_place(sim, with_id(lift, numbered(LIFT))));
    for (int i = 0; i < 9; i++) {
        body load = pile_body(i);
        load.entity.position = at(i - 1, 1.25, i % 2 - 8.5);
        RETURN_IF_REFUSED(try_place(sim, load));
    }
    body hero = with_id(kinematic_solid(capsule(0.5, 0.375), at(-3, 1.5, -8)), numbered(HERO));
    hero.collider.impact_speed = 2;
    RETURN_IF_REFUSED(try_spawn(sim, hero, NULL));
    return tac_character_set(sim.physics, numbered(HERO), NULL);
}

/* Between a link of the chain and the next. There is one of each type, and the last is weak. */
static tac_status add_joint(rig sim, uint32_t index) {
    tac_joint_def def = tac_joint_def_default();
    def.type = index;
    def.id = def.a = numbered(FIRST_LINK + index);
    def.b = numbered(FIRST_LINK + index + 1);
    def.anchor = position_of(sim, def.a);
    def.anchor_b = position_of(sim, def.b);
    def.axis = vec(0, 0, 1);
    def.limited = def.type != TAC_JOINT_FIXED;
    def.limits = (tac_joint_limits){0, 0.5F};
    if (def.type == TAC_JOINT_HINGE) def.motor = (tac_joint_motor){1, 512};
    if (def.type == TAC_JOINT_DISTANCE) def.break_force = 64;
    return tac_physics_add_joint(sim.physics, &def, NULL);
}

static tac_status add_chain(rig sim) {
    for (uint32_t i = 0; i < LINKS; i++) {
        body link = dynamic_solid(cube(0.25), at(0.75 * i - 6, 2, 1));
        if (i == 0) link.collider.body = TAC_BODY_STATIC;
        RETURN_IF_REFUSED(try_spawn(sim, with_id(link, numbered(FIRST_LINK + i)), NULL));
        if (i > 0) RETURN_IF_REFUSED(add_joint(sim, i - 1));
    }
    return TAC_OK;
}

tac_status busy_scene_fill(rig sim, int pile_size) {
    body ship = with_id(kinematic_solid(ball(0.5), at(-12, 2, 4)), numbered(SHIP));
    ship.entity.angular_velocity = vec(0, 8, 0);
    ship.collider.focus = true;
    const body fixtures[] = {
        ground(), dynamic_solid(cuboid(5, 0.25, 3), at(0, 0.25, 0)), shot(), ship,
        with_id(attachment(ship.entity.id, capsule(1, 0.125), at(2, 0, 0)), numbered(SWORD))};
    for (size_t i = 0; i < sizeof fixtures / sizeof *fixtures; i++)
        RETURN_IF_REFUSED(try_spawn(sim, fixtures[i], NULL));
    for (uint64_t i = 0; i < PRISMS; i++) RETURN_IF_REFUSED(try_spawn(sim, prism(i), NULL));
    for (int i = 0; i < pile_size; i++) RETURN_IF_REFUSED(try_place(sim, pile_body(i)));
    RETURN_IF_REFUSED(add_hillside(sim));
    return add_chain(sim);
}

static tac_status respawn(rig sim, body made) {
    if (tac_entity_find(sim.world, made.entity.id))
        RETURN_IF_REFUSED(tac_entity_despawn(sim.world, made.entity.id));
    return try_spawn(sim, made, NULL);
}

static tac_status command_prisms(rig sim, uint64_t number) {
    uint64_t index = number / 8 % PRISMS;
    tac_id id = numbered(FIRST_PRISM + index);
    tac_shape grown = cuboid(0.5, 0.75, 1);
    tac_overlap_query blast = query_for(ball(20), at(0, 0, 0));
    tac_hit hits[4];
    size_t count;
    switch (number % 8) {
    case 0: return tac_physics_move_to(sim.physics, numbered(SWORD), at(2, (double)index / 4, 0), NULL);
    case 1: return tac_physics_overlap(sim.physics, &blast, hits, sizeof *hits, 4, &count);
    case 2: return tac_physics_set_shape(sim.physics, id, &grown);
    case 3: return tac_physics_drop_shell(sim.physics, id, 3);
    case 4: return tac_physics_raise_shell(sim.physics, id, STELLA, 1);
    case 5: return tac_physics_set_enabled(sim.physics, id, false);
    case 6: return respawn(sim, prism(index));
    default: return respawn(sim, shot());
    }
}

static tac_status command_the_rest(rig sim, uint64_t number) {
    tac_id link = numbered(FIRST_LINK + 2);
    tac_position arm = at(-4, 3, 1);
    switch (number % 24) {
    case 0: return tac_character_walk(sim.physics, numbered(HERO), vec(number / 96 % 2 ? -6 : 6, 0, 0));
    case 1: return tac_entity_set_velocity(sim.world, numbered(LIFT), vec(0, number / 24 % 2 ? -1 : 1, 0));
    case 2: return tac_physics_apply_impulse(sim.physics, link, vec(0, 128, 64), &arm);
    case 3: return tac_physics_apply_force(sim.physics, link, vec(512, 0, 0), &arm);
    case 4:
        return tac_physics_set_body_kind(sim.physics, link,
                                         number / 24 % 2 ? TAC_BODY_STATIC : TAC_BODY_KINEMATIC);
    case 6: return tac_physics_set_body_kind(sim.physics, link, TAC_BODY_DYNAMIC);
    case 7: return tac_physics_set_mass(sim.physics, link, number / 24 % 2 ? 96 : 160);
    case 8: return respawn(sim, stray());
    case 20: return tac_character_jump(sim.physics, numbered(HERO), 1.5F);
    default: return TAC_OK;
    }
}

tac_status busy_scene_command(rig sim) {
    uint64_t number = tac_world_tick_count(sim.world);
    RETURN_IF_REFUSED(
        tac_entity_set_velocity(sim.world, numbered(SHIP), vec(number / 48 % 2 ? -30 : 30, 0, 0)));
    RETURN_IF_REFUSED(command_prisms(sim, number));
    return command_the_rest(sim, number);
}

tac_status busy_scene_tick(rig sim) {
    RETURN_IF_REFUSED(busy_scene_command(sim));
    return tac_physics_run_tick(sim.physics, (tac_duration){1, 60});
}
