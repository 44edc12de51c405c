/* Changing material, mass, damping and gravity while a body lives. */
#include "physics/support/shapes_levels.h"

typedef struct yard {
    rig sim;
    tac_id floor, crate;
} yard;

static yard yard_with_a_sleeper(tac_physics_def def) {
    yard made = {.sim = rig_from(def)};
    made.floor = spawn(made.sim, ground());
    made.crate = spawn(made.sim, dynamic_solid(cube(0.5), at(0, 0.5, 0)));
    ticks(made.sim, 90);
    EXPECT(state_of(made.sim, made.crate).asleep);
    return made;
}

/* E4 */
TEST(a_sleeper_on_a_slope_slides_when_either_side_turns_to_ice) {
    for (int side = 0; side < 2; side++) {
        tac_physics_def def = tac_physics_def_default();
        def.gravity.x = 2;
        yard slope = yard_with_a_sleeper(def);
        EXPECT_OK(tac_physics_set_material(slope.sim.physics, side ? slope.floor : slope.crate, 0, 0));
        EXPECT_NO_EVENTS(ticks(slope.sim, 60));
        EXPECT_NEAR(velocity_of(slope.sim, slope.crate).x, 2, 0.01);
        rig_destroy(slope.sim);
    }
}

TEST(a_new_restitution_counts_for_a_hit_that_is_one_step_away) {
    rig sim = rig_without_gravity();
    tac_id floor = spawn(sim, ground());
    tac_id id = spawn(sim, moving(dynamic_solid(ball(0.5), at(0, 0.63, 0)), vec(0, -6, 0)));
    tick(sim);
    EXPECT_OK(tac_physics_set_material(sim.physics, floor, 0.25F, 0.5F));
    EXPECT(collider_of(sim, floor).friction == 0.25F && collider_of(sim, floor).restitution == 0.5F);
    ticks(sim, 5);
    EXPECT_NEAR(velocity_of(sim, id).y, 3, 0.05);
    rig_destroy(sim);
}

TEST(mass_and_density_set_each_other_and_the_inertia_and_keep_the_velocity) {
    for (thing_kind kind = 0; kind < THING_KINDS; kind++) {
        rig sim = rig_without_gravity();
        tac_id id = place(sim, moving(dynamic_solid(thing_of(kind), at(0, 0, 0)), vec(1, 0, 0)));
        double mass = state_of(sim, id).mass;
        EXPECT_OK(tac_physics_apply_torque_impulse(sim.physics, id, vec(0, 1, 0)));
        double spin = spin_of(sim, id).y;

        EXPECT_OK(tac_physics_set_density(sim.physics, id, 250));
        EXPECT_NEAR(state_of(sim, id).mass, mass / 4, 1e-3);
        EXPECT_OK(tac_physics_apply_torque_impulse(sim.physics, id, vec(0, 1, 0)));
        EXPECT_NEAR(spin_of(sim, id).y, 5 * spin, 1e-4);

        EXPECT_OK(tac_physics_set_mass(sim.physics, id, 2));
        EXPECT_NEAR(collider_of(sim, id).density, 2000 / mass, 1e-3);
        EXPECT_OK(tac_physics_apply_impulse(sim.physics, id, vec(6, 0, 0), NULL));
        EXPECT_XYZ(velocity_of(sim, id), 4, 0, 0, 1e-5);
        rig_destroy(sim);
    }
}

TEST(a_mass_that_is_given_to_a_kinematic_body_counts_once_it_is_dynamic) {
    rig sim = rig_without_gravity();
    tac_id id = spawn(sim, kinematic_solid(ball(1), at(0, 0, 0)));
    EXPECT_OK(tac_physics_set_mass(sim.physics, id, 70));
    EXPECT_NEAR(state_of(sim, id).mass, 0, 0);
    EXPECT_OK(tac_physics_set_body_kind(sim.physics, id, TAC_BODY_DYNAMIC));
    EXPECT_NEAR(state_of(sim, id).mass, 70, 1e-3);
    rig_destroy(sim);
}

/* E10 */
TEST(a_resting_crate_whose_mass_changes_stays_put_and_weighs_its_new_mass) {
    static const float masses[] = {1, 100, 1e5F};
    for (size_t i = 0; i < COUNT_OF(masses); i++) {
        yard flat = yard_with_a_sleeper(tac_physics_def_default());
        EXPECT_OK(tac_physics_set_mass(flat.sim.physics, flat.crate, masses[i]));
        for (int n = 0; n < 60; n++) {
            EXPECT_NO_EVENTS(tick(flat.sim));
            EXPECT_XYZ(position_of(flat.sim, flat.crate), 0, 0.5, 0, 0.005);
        }
        EXPECT_NEAR(only_contact(flat.sim, flat.crate).impulse / masses[i], GRAVITY * STEP, 0.005);
        rig_destroy(flat.sim);
    }
}

TEST(damping_can_be_switched_on_and_off_in_flight) {
    rig sim = rig_without_gravity();
    body made = moving(dynamic_solid(ball(0.5), at(0, 0, 0)), vec(10, 0, 0));
    made.entity.angular_velocity = vec(0, 10, 0);
    tac_id id = spawn(sim, made);
    tick(sim);
    EXPECT_OK(tac_physics_set_damping(sim.physics, id, 1, 2));
    ticks(sim, 60);
    EXPECT_OK(tac_physics_set_damping(sim.physics, id, 0, 0));
    ticks(sim, 60);
    EXPECT_NEAR(velocity_of(sim, id).x, 10 * exp(-1), 0.05);
    EXPECT_NEAR(spin_of(sim, id).y, 10 * exp(-2), 0.05);
    rig_destroy(sim);
}

TEST(a_sleeper_rises_when_its_own_gravity_or_the_world_s_turns_over) {
    for (int whole_world = 0; whole_world < 2; whole_world++) {
        yard flat = yard_with_a_sleeper(tac_physics_def_default());
        EXPECT_OK(whole_world ? tac_physics_set_gravity(flat.sim.physics, vec(0, GRAVITY / 2, 0))
                              : tac_physics_set_gravity_scale(flat.sim.physics, flat.crate, -0.5F));
        EXPECT_ONLY_STOP(ticks(flat.sim, 60), flat.floor, flat.crate, TAC_REASON_SEPARATED);
        EXPECT_XYZ(velocity_of(flat.sim, flat.crate), 0, GRAVITY / 2, 0, 0.1);
        rig_destroy(flat.sim);
    }
}

TEST(each_new_property_is_in_the_list_of_changes) {
    rig sim = rig_without_gravity();
    tac_id id = spawn(sim, static_solid(ball(1), at(0, 0, 0)));
    tick(sim);
    for (int property = 0; property < 6; property++) {
        if (property == 0) EXPECT_OK(tac_physics_set_material(sim.physics, id, 1, 1));
        if (property == 1) EXPECT_OK(tac_physics_set_damping(sim.physics, id, 1, 1));
        if (property == 2) EXPECT_OK(tac_physics_set_gravity_scale(sim.physics, id, 2));
        if (property == 3) EXPECT_OK(tac_physics_set_density(sim.physics, id, 2));
        if (property == 4) EXPECT_OK(tac_physics_set_mass(sim.physics, id, 50));
        if (property == 5) EXPECT_OK(tac_physics_set_body_kind(sim.physics, id, TAC_BODY_DYNAMIC));
        tick(sim);
        assert_int_equal(tac_world_change_count(sim.world), 1);
        EXPECT(tac_world_change(sim.world, 0)->what & TAC_CHANGE_COLLIDER);
    }
    rig_destroy(sim);
}

TEST(a_bad_property_is_refused_by_name_and_changes_nothing) {
    yard flat = yard_with_a_sleeper(tac_physics_def_default());
    tac_physics *physics = flat.sim.physics;
    tac_id mesh = place(flat.sim, static_solid(floor_of(FLOOR_MESH), at(0, 50, 0)));
    tick(flat.sim);
    uint64_t before = tac_physics_hash(physics);
    EXPECT_ERROR(tac_physics_set_material(physics, flat.crate, -1, 0), TAC_ERR_ARGUMENT, "friction");
    EXPECT_ERROR(tac_physics_set_material(physics, flat.crate, 1, 1.5F), TAC_ERR_ARGUMENT, "restitution");
    EXPECT_ERROR(tac_physics_set_damping(physics, flat.crate, 1, NAN), TAC_ERR_ARGUMENT, "angular_damping");
    EXPECT_ERROR(tac_physics_set_gravity_scale(physics, flat.crate, 1e9F), TAC_ERR_ARGUMENT, "gravity_scale");
    EXPECT_ERROR(tac_physics_set_density(physics, flat.crate, 0), TAC_ERR_ARGUMENT, "density");
    EXPECT_ERROR(tac_physics_set_gravity(physics, vec(0, INFINITY, 0)), TAC_ERR_ARGUMENT, "gravity");
    static const float masses[] = {0, -1, NAN, 1e30F};
    for (size_t i = 0; i < COUNT_OF(masses); i++)
        EXPECT_ERROR(tac_physics_set_mass(physics, flat.crate, masses[i]), TAC_ERR_ARGUMENT, "mass");
    EXPECT_ERROR(tac_physics_set_mass(physics, mesh, 1), TAC_ERR_WRONG_KIND, "no volume");
    EXPECT_ERROR(tac_physics_set_mass(physics, numbered(77), 1), TAC_ERR_UNKNOWN_ENTITY, NULL);
    assert_int_equal(tac_physics_hash(physics), before);
    rig_destroy(flat.sim);
}

static float friction_of(rig sim, tac_id id) {
    tac_collider_def def = tac_collider_def_default();
    EXPECT_OK(tac_physics_read_collider(sim.physics, id, &def));
    return def.friction;
}

TEST(a_material_stays_with_its_body_while_others_come_change_and_go) {
    enum { BODIES = 12 };
    rig sim = rig_without_gravity();
    tac_id ids[BODIES];
    float frictions[BODIES];
    for (int turn = 0; turn < 10 * BODIES; turn++) {
        int i = turn * 5 % BODIES;
        if (turn >= BODIES) EXPECT_OK(tac_entity_despawn(sim.world, ids[i]));
        body made = dynamic_solid(ball(0.5), at(3 * i, 0, 0));
        if (turn % 5 == 0) made.collider.friction = (float)turn / 128;
        frictions[i] = made.collider.friction;
        ids[i] = spawn(sim, made);
        if (turn % 7 == 0) {
            frictions[i] = (float)turn / 256;
            EXPECT_OK(tac_physics_set_material(sim.physics, ids[i], frictions[i], 0));
        }
        tick(sim);
        for (int other = 0; turn >= BODIES && other < BODIES; other++)
            EXPECT_NEAR(friction_of(sim, ids[other]), frictions[other], 0);
    }
    rig_destroy(sim);
}
