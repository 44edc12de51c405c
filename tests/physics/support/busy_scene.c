/* Every number here is exact in binary, so that the scene is the same under any rounding mode. */
#include "physics/support/busy_scene.h"

enum { SHIP = 1, SWORD, SHOT, FIRST_PRISM = 10, PRISMS = 6 };

#define RETURN_IF_REFUSED(call)                \
    do {                                       \
        tac_status refusal = (call);           \
        if (refusal != TAC_OK) return refusal; \
    } while (0)

tac_physics_def busy_scene_def(void) {
    tac_physics_def def = tac_physics_def_default();
    def.lod_radius = 6;
    return def;
}

static body pile_body(int index) {
    const tac_shape shapes[] = {ball(0.375), capsule(0.125, 0.25), cuboid(0.375, 0.25, 0.3125)};
    int column = index % 4, row = index / 4 % 4, layer = index / 16;
    body made =
        dynamic_solid(shapes[index % 3], at(column + layer / 8.0 - 2, 1 + layer, row - layer / 16.0 - 2));
    made.entity.rotation = (tac_quat){(float)(index % 5), 1, (float)(index % 2), 4};
    made.collider.lock_rotation = index % 7 == 0;
    made.collider.restitution = index % 4 ? 0 : 0.5F;
    made.collider.angular_damping = (float)(index % 2);
    made.collider.events = index % 11 != 0;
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
    return with_id(moving(dynamic_solid(ball(0.125), at(-9, 6, 0)), vec(160, -96, 0)), numbered(SHOT));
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
    for (int i = 0; i < pile_size; i++) RETURN_IF_REFUSED(try_spawn(sim, pile_body(i), NULL));
    return TAC_OK;
}

static tac_status respawn(rig sim, body made) {
    RETURN_IF_REFUSED(tac_entity_despawn(sim.world, made.entity.id));
    return try_spawn(sim, made, NULL);
}

static tac_status command(rig sim, uint64_t number) {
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

tac_status busy_scene_tick(rig sim) {
    uint64_t number = tac_world_tick_count(sim.world);
    RETURN_IF_REFUSED(
        tac_entity_set_velocity(sim.world, numbered(SHIP), vec(number / 48 % 2 ? -30 : 30, 0, 0)));
    RETURN_IF_REFUSED(command(sim, number));
    return tac_physics_run_tick(sim.physics, (tac_duration){1, 60});
}
