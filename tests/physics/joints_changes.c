/* Bodies whose pivot is not their origin, and bodies whose kind, mass or shape changes under a joint. */
#include "physics/support/joint_rig.h"

/* A slanted plank of 120 kg whose middle is 2 m along x from the origin of its body. */
static tac_geometry *offset_plank(void) {
    tac_child child = {cuboid(0.3, 0.1, 0.5), vec(2, 0, 0), turn_about(vec(0.6, 0.8, 0), 0.7), 0};
    tac_geometry *plank;
    EXPECT_OK(tac_geometry_create_compound(NULL, &child, sizeof child, 1, &plank));
    return plank;
}

TEST(a_compound_hangs_with_its_centre_of_mass_below_the_anchor) {
    rig sim = rig_with_gravity();
    tac_geometry *plank = offset_plank();
    body made = dynamic_solid(tac_shape_of(plank), at(0, 0, 0));
    made.collider.linear_damping = made.collider.angular_damping = 3;
    tac_id hook = spawn_hook(sim, at(1, 5, 0));
    tac_id sign = spawn(sim, made);
    tac_id hinge = join(sim, joint_of(TAC_JOINT_HINGE, hook, sign, at(1, 0, 0)));
    for (int n = 0; n < 400; n++) {
        tick(sim);
        EXPECT_NEAR(joint_gap(sim, hinge), 0, 0.001);
    }
    EXPECT_NEAR(joint_state(sim, hinge).position, -PI / 2, 0.02);
    EXPECT_XYZ(position_of(sim, sign), 1, 1, 0, 0.02);
    rig_destroy(sim);
    tac_geometry_release(plank);
}

TEST(a_weld_keeps_its_place_when_the_shape_moves_the_centre_of_mass) {
    rig sim = rig_with_gravity();
    tac_geometry *plank = offset_plank();
    tac_id hook = spawn_hook(sim, at(0, 5, 0));
    tac_id crate = spawn(sim, dynamic_solid(cube(0.5), at(0, 0, 0)));
    tac_id weld = join(sim, joint_of(TAC_JOINT_FIXED, hook, crate, at(0, 1, 0)));
    ticks(sim, 60);
    set_shape(sim, crate, tac_shape_of(plank));
    ticks(sim, 60);
    EXPECT_XYZ(position_of(sim, crate), 0, 0, 0, 0.001);
    EXPECT_XYZ(joint_state(sim, weld).torque, 0, 0, 2 * 120 * GRAVITY, 5);
    rig_destroy(sim);
    tac_geometry_release(plank);
}

TEST(a_body_made_far_lighter_is_not_flung_by_what_held_it) {
    rig sim = rig_with_gravity();
    tac_id hook = spawn_hook(sim, at(0, 5, 0));
    tac_id crate = spawn(sim, dynamic_solid(cube(0.5), at(0, 0, 0)));
    tac_joint_def def = joint_of(TAC_JOINT_BALL, hook, crate, at(0, 1, 0));
    tac_id joint = join(sim, def);
    ticks(sim, 10);
    EXPECT_OK(tac_physics_set_mass(sim.physics, crate, 0.01F));
    for (int n = 0; n < 20; n++) {
        tick(sim);
        EXPECT_XYZ(position_of(sim, crate), 0, 0, 0, 0.001);
    }
    EXPECT_NEAR(joint_state(sim, joint).force.y, 0.01 * GRAVITY, 1e-4);
    rig_destroy(sim);
}

TEST(a_joint_acts_only_while_one_of_its_bodies_is_dynamic) {
    rig sim = rig_with_gravity();
    tac_id hook = spawn_hook(sim, at(0, 0, 0));
    tac_id bob = spawn(sim, moving(kinematic_solid(ball(0.2), at(0, -2, 0)), vec(0, -1, 0)));
    tac_id joint = join(sim, joint_of(TAC_JOINT_BALL, hook, bob, at(0, 0, 0)));
    ticks(sim, 60);
    EXPECT_XYZ(position_of(sim, bob), 0, -3, 0, 0.001);

    EXPECT_OK(tac_physics_set_body_kind(sim.physics, bob, TAC_BODY_DYNAMIC));
    ticks(sim, 90);
    EXPECT_XYZ(position_of(sim, bob), 0, -2, 0, 0.001);
    EXPECT(state_of(sim, bob).asleep);

    EXPECT_OK(tac_physics_set_body_kind(sim.physics, hook, TAC_BODY_DYNAMIC));
    ticks(sim, 60);
    EXPECT_NEAR(velocity_of(sim, bob).y, -GRAVITY, 0.01);
    EXPECT_NEAR(velocity_of(sim, hook).y, -GRAVITY, 0.01);

    EXPECT_OK(tac_physics_set_body_kind(sim.physics, bob, TAC_BODY_STATIC));
    ticks(sim, 10);
    EXPECT_NEAR(velocity_of(sim, hook).y, 0, 0.01);
    EXPECT_NEAR(joint_gap(sim, joint), 0, 0.001);
    rig_destroy(sim);
}

/* Welds a crate below a culled body of this kind that was moving along z at 2 m/s. Once the crate sleeps, the
 * body is restored for half a second. Gives the mean of their velocities. */
static tac_vec3 velocity_after_restoring(tac_body_kind kind) {
    tac_physics_def def = tac_physics_def_default();
    def.lod_radius = 10;
    rig sim = rig_from(def);
    body eye = kinematic_sensor(ball(0.1), at(100, 0, 0));
    eye.collider.focus = true;
    tac_id focus = spawn(sim, eye);
    body made = moving(dynamic_solid(cube(0.5), at(0, 0, 0)), vec(0, 0, 2));
    made.collider.body = kind;
    made.collider.cullable = true;
    tac_id holder = spawn(sim, made);
    tac_id crate = spawn(sim, dynamic_solid(cube(0.5), at(0, -2, 0)));
    join(sim, joint_of(TAC_JOINT_FIXED, holder, crate, at(0, -1, 0)));
    ticks(sim, 60);
    EXPECT(state_of(sim, holder).culled && state_of(sim, crate).asleep);
    EXPECT_XYZ(position_of(sim, crate), 0, -2, 0, 0.001);

    teleport(sim, focus, at(5, 0, 0));
    ticks(sim, 30);
    tac_vec3 a = velocity_of(sim, holder), b = velocity_of(sim, crate);
    rig_destroy(sim);
    return vec((a.x + b.x) / 2, (a.y + b.y) / 2, (a.z + b.z) / 2);
}

/* S10 */
TEST(a_culled_partner_is_fixed_until_it_is_restored) {
    tac_vec3 falling = velocity_after_restoring(TAC_BODY_DYNAMIC);
    EXPECT_XYZ(falling, 0, -GRAVITY / 2, 1, 0.005);
    tac_vec3 carried = velocity_after_restoring(TAC_BODY_KINEMATIC);
    EXPECT_XYZ(carried, 0, 0, 2, 0.005);
}
