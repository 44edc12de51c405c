/* Hulls and compounds as bodies: their mass, their balance, and how they rest, stack and tumble. */
#include "physics/support/shapes_levels.h"

static void push_at(rig sim, tac_id id, tac_vec3 impulse, tac_position point) {
    EXPECT_OK(tac_physics_apply_impulse(sim.physics, id, impulse, &point));
}

/* A cuboid of half extents (0.5, 0.25, 0.125) whose centre is at (1, 2, 3), made in three ways. */
static body offset_brick(int make) {
    tac_shape half = cuboid(0.25, 0.25, 0.125);
    tac_child halves[] = {child(half, 0.75, 2, 3), child(half, 1.25, 2, 3)};
    if (make == 0) return dynamic_solid(cuboid(0.5, 0.25, 0.125), at(1, 2, 3));
    return dynamic_solid(make == 1 ? box_hull(vec(0.5, 0.25, 0.125), vec(1, 2, 3)) : compound(halves, 2),
                         at(0, 0, 0));
}

TEST(a_hull_or_a_compound_takes_a_push_as_the_same_cuboid_does) {
    for (int make = 0; make < 3; make++) {
        rig sim = rig_without_gravity();
        tac_id id = place(sim, offset_brick(make));
        push_at(sim, id, vec(0, 125, 0), at(1, 2, 3));
        EXPECT_NEAR(state_of(sim, id).mass, 125, 0.01);
        EXPECT_XYZ(velocity_of(sim, id), 0, 1, 0, 1e-4);
        EXPECT_NEAR(spin_rate_of(sim, id), 0, 1e-4);

        EXPECT_OK(tac_physics_apply_torque_impulse(sim.physics, id, vec(1, 2, 3)));
        const double third = 125.0 / 3, x = 0.25, y = 0.0625, z = 0.015625; /* the half extents, squared */
        EXPECT_XYZ(spin_of(sim, id), 1 / (third * (y + z)), 2 / (third * (x + z)), 3 / (third * (x + y)),
                   1e-4);
        rig_destroy(sim);
    }
}

TEST(a_free_body_turns_about_its_centre_of_mass) {
    for (int make = 1; make < 3; make++) {
        rig sim = rig_without_gravity();
        tac_id id = place(sim, offset_brick(make));
        EXPECT_OK(tac_physics_apply_torque_impulse(sim.physics, id, vec(0, 0, PI * 125 / 3 * 0.3125)));
        ticks(sim, 60);
        EXPECT_XYZ(position_of(sim, id), 2, 4, 0, 0.01);
        rig_destroy(sim);
    }
}

/* Its principal axes are not its own, and it must tumble as a cuboid that is turned the same way. */
TEST(a_slanted_child_tumbles_as_the_cuboid_that_it_is) {
    rig sim = rig_without_gravity();
    tac_child slanted = child(cuboid(0.5, 0.25, 0.125), 0, 0, 0);
    slanted.rotation = turn_about(vec(0.6, 0, 0.8), 0.9);
    tac_id ids[] = {place(sim, dynamic_solid(compound(&slanted, 1), at(0, 0, 0))),
                    spawn(sim, turned(dynamic_solid(slanted.shape, at(5, 0, 0)), slanted.rotation))};
    for (int i = 0; i < 2; i++)
        EXPECT_OK(tac_physics_apply_torque_impulse(sim.physics, ids[i], vec(8, 20, -5)));
    ticks(sim, 90);
    tac_vec3 wanted = spin_of(sim, ids[1]);
    EXPECT_XYZ(spin_of(sim, ids[0]), wanted.x, wanted.y, wanted.z, 0.01);
    rig_destroy(sim);
}

TEST(a_compound_tips_over_if_its_weight_is_outside_its_foot) {
    for (int tips = 0; tips < 2; tips++) {
        rig sim = rig_with_gravity();
        place_level(sim, floor_of(FLOOR_MESH));
        /* The foot reaches 0.2 m to each side, and the centre of mass is half as far out as the head. */
        tac_child parts[] = {child(cube(0.2), 0, 0.2, 0), child(cube(0.2), tips ? 0.46 : 0.34, 0.6, 0)};
        tac_id id = place(sim, dynamic_solid(compound(parts, 2), at(2, 0, 2)));
        ticks(sim, 120);
        float lean = -tac_entity_rotation(entity_of(sim, id)).z;
        EXPECT(tips ? lean > 0.2F : fabsf(lean) < 0.005F);
        rig_destroy(sim);
    }
}

/* Each is `height` tall, and its position is `lift` above its underside. */
static void expect_stack_stands(floor_kind floor, tac_shape shape, double height, double lift) {
    rig sim = rig_with_gravity();
    place_level(sim, floor_of(floor));
    tac_id ids[5];
    for (int i = 0; i < 5; i++) {
        ids[i] = spawn(sim, dynamic_solid(shape, at(2.1 + 0.02 * (i % 2), lift + i * (height + 0.01), 1.9)));
    }
    tac_geometry_release(shape.geometry);
    EXPECT_EVENTS(ticks(sim, 240), 5);
    for (int i = 0; i < 5; i++) {
        EXPECT_XYZ(position_of(sim, ids[i]), 2.1 + 0.02 * (i % 2), lift + i * height, 1.9, 0.015);
        EXPECT(state_of(sim, ids[i]).asleep);
        assert_int_equal(contact_count(sim, ids[i]), i < 4 ? 2 : 1);
    }
    rig_destroy(sim);
}

/* E6: one contact for each pair, however many children touch. */
TEST(hulls_and_compounds_stack_on_every_floor_and_fall_asleep) {
    for (floor_kind floor = 0; floor < FLOOR_KINDS; floor++) {
        expect_stack_stands(floor, thing_of(THING_DRUM), 0.6, 0.3);
        expect_stack_stands(floor, thing_of(THING_TWO_BOXES), 0.6, 0.3);
        expect_stack_stands(floor, box_hull(vec(0.4, 0.2, 0.4), vec(0, 1, 0)), 0.4, -0.8);
        expect_stack_stands(floor, table(), 0.55, 0.5);
    }
}

/* E10 */
TEST(the_one_contact_of_a_table_carries_its_whole_weight) {
    rig sim = rig_with_gravity();
    spawn(sim, ground());
    tac_id id = place(sim, dynamic_solid(table(), at(0, 0.5, 0)));
    ticks(sim, 20);
    EXPECT_NEAR(only_contact(sim, id).impulse, (96 + 4 * 4.5) * GRAVITY * STEP, 0.3);
    rig_destroy(sim);
}

TEST(a_compound_rests_as_well_far_out_on_the_largest_floor) {
    for (int i = 0; i < 8; i++) {
        rig sim = rig_with_gravity();
        spawn(sim, static_solid(cuboid(5e4, 1, 5e4), at(0, -1, 0)));
        tac_child leaning = child(cube(0.3), 0, 0, 0);
        leaning.rotation = turn_about(vec(0.6, 0, 0.8), 0.2 + 0.1 * i);
        body made = dynamic_solid(compound(&leaning, 1), at(4e4, 0.6, -3e4));
        tac_id id = place(sim, turned(made, turn_about(vec(0, 1, 0), i)));
        ticks(sim, 240);
        EXPECT(state_of(sim, id).asleep);
        EXPECT_NEAR(position_of(sim, id).y, 0.3, 0.0005);
        rig_destroy(sim);
    }
}

TEST(a_compound_of_flush_children_glides_on_a_plain_floor) {
    rig sim = rig_with_gravity();
    spawn(sim, ground());
    tac_child cross[] = {child(cuboid(0.6, 0.1, 0.1), 0, 0, 0), child(cuboid(0.1, 0.1, 0.6), 0, 0, 0)};
    tac_id id = place(sim, smooth(moving(dynamic_solid(compound(cross, 2), at(0, 0.4, 0)), vec(5, 0, 1))));
    EXPECT_OK(tac_entity_set_angular_velocity(sim.world, id, vec(0.5, 0, 1)));
    ticks(sim, 120);
    EXPECT_XYZ(velocity_of(sim, id), 5, 0, 1, 0.05);
    EXPECT_NEAR(position_of(sim, id).y, 0.1, 0.002);
    rig_destroy(sim);
}

TEST(a_kinematic_mesh_lifts_and_carries_what_rests_on_it) {
    for (thing_kind kind = THING_BOX; kind < THING_KINDS; kind++) {
        rig sim = rig_with_gravity();
        tac_id lift = place(sim, kinematic_solid(floor_of(FLOOR_MESH), at(0, 0, 0)));
        tac_id id = place(sim, dynamic_solid(thing_of(kind), at(2, 0.3, 2)));
        EXPECT_ONLY_START(ticks(sim, 60), lift, id);
        EXPECT(state_of(sim, id).asleep);

        set_velocity(sim, lift, vec(1, 0.5, 0));
        EXPECT_NO_EVENTS(ticks(sim, 120));
        EXPECT_XYZ(velocity_of(sim, id), 1, 0.5, 0, 0.01);
        EXPECT_NEAR(position_of(sim, id).y, 1.3, 0.003);
        rig_destroy(sim);
    }
}

TEST(a_turning_mesh_takes_its_load_round) {
    const bend deck[] = {{-3, 0}, {0, 0}, {3, 0}};
    rig sim = rig_with_gravity();
    body platter = kinematic_solid(extruded(deck, 3, 3, 6), at(0, 0, 0));
    platter.entity.angular_velocity = vec(0, PI / 4, 0);
    tac_id level = place(sim, platter);
    tac_id id = spawn(sim, moving(dynamic_solid(cube(0.2), at(2, 0.2, 0)), vec(0, 0, -PI / 2)));
    EXPECT_ONLY_START(ticks(sim, 120), level, id);
    EXPECT_XYZ(position_of(sim, id), 0, 0.2, -2, 0.05);
    rig_destroy(sim);
}

TEST(shared_geometry_outlives_its_creator_and_its_first_world) {
    tac_shape level = floor_of(FLOOR_MESH), barrel = drum(0.3, 0.4);
    tac_child pair[] = {child(barrel, -0.5, 0, 0), child(barrel, 0.5, 0, 0)};
    tac_shape raft = compound(pair, 2);
    tac_geometry_release(barrel.geometry);
    rig first = rig_with_gravity(), second = rig_with_gravity();
    spawn(first, static_solid(level, at(0, 0, 0)));
    spawn(first, dynamic_solid(raft, at(2, 1, 2)));
    place_level(second, level);
    tac_id gone = spawn(second, dynamic_solid(raft, at(2, 1, 2))),
           kept = place(second, dynamic_solid(raft, at(6, 1, 2)));

    ticks(first, 30);
    rig_destroy(first);
    EXPECT_OK(tac_entity_despawn(second.world, gone));
    ticks(second, 90);
    EXPECT_XYZ(position_of(second, kept), 6, 0.3, 2, 0.005);
    rig_destroy(second);
}
