/* Impulses, forces and torques. */
#include "physics/support/shapes_levels.h"

/* A brick of 1 by 2 by 3 m, and its inertia about its own axes. */
#define BRICK_MASS 6000.0
#define INERTIA_X 6500.0
#define INERTIA_Y 5000.0
#define INERTIA_Z 2500.0

enum { BRICK_CUBOID, BRICK_HULL, BRICK_COMPOUND, BRICK_KINDS };

/* Its centre of mass is at `centre`, and for all but the cuboid that is far from the entity's position. */
static tac_id spawn_brick(rig sim, int kind, tac_position centre) {
    if (kind == BRICK_CUBOID) return spawn(sim, dynamic_solid(cuboid(0.5, 1, 1.5), centre));
    tac_child halves[] = {child(cuboid(0.5, 1, 0.75), 4, -2, 0.25), child(cuboid(0.5, 1, 0.75), 4, -2, 1.75)};
    tac_shape shape = kind == BRICK_HULL ? box_hull(vec(0.5, 1, 1.5), vec(4, -2, 1)) : compound(halves, 2);
    return place(sim, dynamic_solid(shape, at(centre.x - 4, centre.y + 2, centre.z - 1)));
}

static void strike(rig sim, tac_id id, tac_vec3 impulse, tac_position point) {
    EXPECT_OK(tac_physics_apply_impulse(sim.physics, id, impulse, &point));
}

static void push(rig sim, tac_id id, tac_vec3 force) {
    EXPECT_OK(tac_physics_apply_force(sim.physics, id, force, NULL));
}

TEST(an_impulse_at_the_centre_of_mass_changes_the_velocity_at_once_and_turns_nothing) {
    for (int kind = 0; kind < BRICK_KINDS; kind++) {
        rig sim = rig_without_gravity();
        tac_id brick = spawn_brick(sim, kind, at(0, 0, 0));
        tac_position before = position_of(sim, brick);
        EXPECT_OK(tac_physics_apply_impulse(sim.physics, brick, vec(BRICK_MASS, 0, 0), NULL));
        strike(sim, brick, vec(0, 2 * BRICK_MASS, 0), at(0, 0, 0));
        EXPECT_XYZ(velocity_of(sim, brick), 1, 2, 0, 1e-5);
        EXPECT_XYZ(position_of(sim, brick), before.x, before.y, before.z, 0);
        ticks(sim, 60);
        EXPECT_XYZ(position_of(sim, brick), before.x + 1, before.y + 2, before.z, 1e-3);
        EXPECT_XYZ(spin_of(sim, brick), 0, 0, 0, 1e-5);
        rig_destroy(sim);
    }
}

TEST(an_impulse_at_a_point_turns_a_body_by_its_arm_even_far_from_the_origin) {
    for (int i = 0; i < 2 * BRICK_KINDS; i++) {
        double x = i % 2 ? 1.9e7 : 0;
        rig sim = rig_without_gravity();
        tac_id brick = spawn_brick(sim, i / 2, at(x, 0, 0));
        strike(sim, brick, vec(0, 0, 600), at(x + 0.25, 1, 0));
        EXPECT_XYZ(velocity_of(sim, brick), 0, 0, 600 / BRICK_MASS, 1e-6);
        EXPECT_XYZ(spin_of(sim, brick), 600 / INERTIA_X, -150 / INERTIA_Y, 0, 1e-5);
        rig_destroy(sim);
    }
}

TEST(a_torque_impulse_meets_the_inertia_of_the_body_as_it_is_turned_now) {
    for (int kind = 0; kind < BRICK_KINDS; kind++) {
        rig sim = rig_without_gravity();
        tac_id brick = spawn_brick(sim, kind, at(0, 0, 0));
        tick(sim);
        tac_quat quarter = turn_about(vec(0, 1, 0), PI / 2);
        EXPECT_OK(tac_entity_teleport(sim.world, brick, at(0, 0, 0), &quarter));
        EXPECT_OK(tac_physics_apply_torque_impulse(sim.physics, brick, vec(INERTIA_Z, INERTIA_Y, INERTIA_X)));
        EXPECT_XYZ(spin_of(sim, brick), 1, 1, 1, 1e-4);
        EXPECT_XYZ(velocity_of(sim, brick), 0, 0, 0, 0);
        rig_destroy(sim);
    }
}

TEST(forces_and_torques_add_up_and_last_for_one_tick) {
    for (int kind = 0; kind < BRICK_KINDS; kind++) {
        rig sim = rig_without_gravity();
        tac_id brick = spawn_brick(sim, kind, at(0, 0, 0));
        tac_position top = at(0, 1, 0);
        push(sim, brick, vec(54 * BRICK_MASS, 0, 0));
        EXPECT_OK(tac_physics_apply_force(sim.physics, brick, vec(6 * BRICK_MASS, 0, 0), &top));
        EXPECT_OK(tac_physics_apply_torque(sim.physics, brick, vec(0, 0, 30 * INERTIA_Z)));
        EXPECT_XYZ(velocity_of(sim, brick), 0, 0, 0, 0);
        for (int n = 0; n < 3; n++) {
            tick(sim);
            EXPECT_XYZ(velocity_of(sim, brick), 1, 0, 0, 1e-4);
            EXPECT_XYZ(spin_of(sim, brick), 0, 0, (30 - 6 * BRICK_MASS / INERTIA_Z) * STEP, 1e-4);
        }
        rig_destroy(sim);
    }
}

/* T5 */
TEST(a_force_gives_its_tick_s_worth_of_impulse_however_ticks_and_steps_line_up) {
    static const uint32_t rates[] = {7, 20, 45, 60, 100, 240, 1000};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        rig sim = rig_without_gravity();
        sim.tick_rate = rates[i];
        tac_id held = spawn_brick(sim, BRICK_HULL, at(0, 0, 0));
        tac_id tapped = spawn_brick(sim, BRICK_CUBOID, at(0, 50, 0));
        push(sim, tapped, vec(BRICK_MASS * rates[i], 0, 0));
        for (uint32_t n = 0; n < rates[i]; n++) {
            push(sim, held, vec(3 * BRICK_MASS, 0, 0));
            EXPECT_OK(tac_physics_apply_torque(sim.physics, held, vec(2 * INERTIA_X, 0, 0)));
            tick(sim);
        }
        EXPECT_XYZ(velocity_of(sim, held), 3, 0, 0, 1e-3);
        EXPECT_XYZ(spin_of(sim, held), 2, 0, 0, 1e-3);
        EXPECT_XYZ(velocity_of(sim, tapped), 1, 0, 0, 1e-4);
        rig_destroy(sim);
    }
}

TEST(a_force_that_matches_the_weight_holds_a_body_in_the_air) {
    static const uint32_t rates[] = {10, 60, 240};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        rig sim = rig_with_gravity();
        sim.tick_rate = rates[i];
        tac_id brick = spawn_brick(sim, BRICK_CUBOID, at(0, 0, 0));
        for (uint32_t n = 0; n < 2 * rates[i]; n++) {
            push(sim, brick, vec(0, GRAVITY * BRICK_MASS, 0));
            tick(sim);
        }
        EXPECT_XYZ(position_of(sim, brick), 0, 0, 0, 1e-3);
        rig_destroy(sim);
    }
}

TEST(a_force_moves_a_crate_only_if_it_beats_friction) {
    for (int strong = 0; strong < 2; strong++) {
        rig sim = rig_with_gravity();
        spawn(sim, ground());
        tac_id crate = spawn(sim, dynamic_solid(cube(0.5), at(0, 0.5, 0)));
        ticks(sim, 60);
        for (int n = 0; n < 60; n++) {
            push(sim, crate, vec((strong ? 0.7 : 0.4) * 1000 * GRAVITY, 0, 0));
            tick(sim);
        }
        EXPECT_NEAR(position_of(sim, crate).x, strong ? 0.2 * GRAVITY / 2 : 0, strong ? 0.03 : 0.002);
        rig_destroy(sim);
    }
}

/* E4 */
TEST(each_kind_of_push_wakes_a_sleeper_in_silence) {
    rig sim = rig_with_gravity();
    spawn(sim, ground());
    tac_id crate = spawn(sim, dynamic_solid(cube(0.5), at(0, 0.5, 0)));
    for (int kind = 0; kind < 4; kind++) {
        ticks(sim, 60);
        EXPECT(state_of(sim, crate).asleep);
        tac_vec3 nudge = vec(0, 1, 0);
        if (kind == 0) EXPECT_OK(tac_physics_apply_impulse(sim.physics, crate, nudge, NULL));
        if (kind == 1) EXPECT_OK(tac_physics_apply_torque_impulse(sim.physics, crate, nudge));
        if (kind == 2) push(sim, crate, nudge);
        if (kind == 3) EXPECT_OK(tac_physics_apply_torque(sim.physics, crate, nudge));
        EXPECT_NO_EVENTS(tick(sim));
        EXPECT(!state_of(sim, crate).asleep);
    }
    rig_destroy(sim);
}

TEST(no_push_turns_a_body_whose_rotation_is_locked) {
    rig sim = rig_without_gravity();
    body made = dynamic_solid(cube(0.5), at(0, 0, 0));
    made.collider.lock_rotation = true;
    tac_id crate = spawn(sim, made);
    strike(sim, crate, vec(1000, 0, 0), at(0, 1, 0));
    EXPECT_OK(tac_physics_apply_torque_impulse(sim.physics, crate, vec(500, 0, 0)));
    EXPECT_OK(tac_physics_apply_torque(sim.physics, crate, vec(0, 5000, 0)));
    tick(sim);
    EXPECT_XYZ(velocity_of(sim, crate), 1, 0, 0, 1e-6);
    EXPECT_XYZ(spin_of(sim, crate), 0, 0, 0, 0);
    rig_destroy(sim);
}

/* T3 */
TEST(a_force_does_not_outlive_its_body_or_its_body_s_kind) {
    rig sim = rig_without_gravity();
    body made = with_id(dynamic_solid(cube(0.5), at(0, 0, 0)), numbered(1));
    tac_id pooled = spawn(sim, made), frozen = spawn(sim, dynamic_solid(cube(0.5), at(0, 9, 0)));
    push(sim, pooled, vec(1e5, 0, 0));
    push(sim, frozen, vec(1e5, 0, 0));
    EXPECT_OK(tac_entity_despawn(sim.world, pooled));
    spawn(sim, made);
    EXPECT_OK(tac_physics_set_body_kind(sim.physics, frozen, TAC_BODY_KINEMATIC));
    ticks(sim, 2);
    EXPECT_OK(tac_physics_set_body_kind(sim.physics, frozen, TAC_BODY_DYNAMIC));
    tick(sim);
    EXPECT(speed_of(sim, pooled) == 0 && speed_of(sim, frozen) == 0);
    rig_destroy(sim);
}

TEST(the_greatest_pushes_on_the_lightest_and_heaviest_bodies_stay_finite) {
    const tac_vec3 most = {TAC_MAX_IMPULSE, -TAC_MAX_IMPULSE, TAC_MAX_IMPULSE};
    const tac_position afar = {TAC_MAX_COORDINATE, TAC_MAX_COORDINATE, -TAC_MAX_COORDINATE};
    const tac_shape shapes[] = {ball(0.0005), cube(0.0005), capsule(40, 0.0005), cube(5e4)};
    for (size_t i = 0; i < 2 * COUNT_OF(shapes); i++) {
        rig sim = rig_with_gravity();
        spawn(sim, ground());
        body made = dynamic_solid(shapes[i / 2], at(0, 1, 0));
        made.collider.density = i % 2 ? TAC_MAX_DENSITY : TAC_MIN_DENSITY;
        tac_id id = spawn(sim, made);
        for (int n = 0; n < 8; n++) {
            if (n % 2) strike(sim, id, most, afar);
            if (n % 2) EXPECT_OK(tac_physics_apply_torque_impulse(sim.physics, id, most));
            EXPECT_OK(tac_physics_apply_force(sim.physics, id, most, &afar));
            EXPECT_OK(tac_physics_apply_torque(sim.physics, id, most));
            EXPECT(isfinite(speed_of(sim, id)) && isfinite(spin_rate_of(sim, id)));
            tick(sim);
            EXPECT_NEAR(speed_of(sim, id), 0, 400.01);
            EXPECT(isfinite(spin_rate_of(sim, id)) && isfinite(tac_entity_rotation(entity_of(sim, id)).w));
        }
        EXPECT_XYZ(position_of(sim, id), 0, 1, 0, 8 * 401 * STEP);
        rig_destroy(sim);
    }
}

static void expect_every_push_refused(rig sim, tac_id id, tac_vec3 amount, tac_status refusal) {
    uint64_t before = tac_physics_hash(sim.physics);
    EXPECT_ERROR(tac_physics_apply_impulse(sim.physics, id, amount, NULL), refusal, NULL);
    EXPECT_ERROR(tac_physics_apply_torque_impulse(sim.physics, id, amount), refusal, NULL);
    EXPECT_ERROR(tac_physics_apply_force(sim.physics, id, amount, NULL), refusal, NULL);
    EXPECT_ERROR(tac_physics_apply_torque(sim.physics, id, amount), refusal, NULL);
    assert_int_equal(tac_physics_hash(sim.physics), before);
}

/* T2 */
TEST(a_bad_push_is_refused_and_changes_nothing) {
    rig sim = rig_without_gravity();
    tac_id crate = spawn(sim, dynamic_solid(cube(0.5), at(0, 5, 0))), floor = spawn(sim, ground());
    tac_id lift = spawn(sim, kinematic_solid(cube(1), at(9, 5, 0)));
    tac_id hitbox = spawn(sim, attachment(crate, ball(1), at(0, 0, 0)));
    ticks(sim, 60);
    expect_every_push_refused(sim, floor, vec(1, 0, 0), TAC_ERR_WRONG_KIND);
    expect_every_push_refused(sim, lift, vec(1, 0, 0), TAC_ERR_WRONG_KIND);
    expect_every_push_refused(sim, hitbox, vec(1, 0, 0), TAC_ERR_WRONG_KIND);
    expect_every_push_refused(sim, numbered(77), vec(1, 0, 0), TAC_ERR_UNKNOWN_ENTITY);
    expect_every_push_refused(sim, crate, vec(0, NAN, 0), TAC_ERR_ARGUMENT);
    expect_every_push_refused(sim, crate, vec(0, 0, -2 * TAC_MAX_IMPULSE), TAC_ERR_ARGUMENT);
    tac_position nowhere = at(INFINITY, 0, 0);
    EXPECT_ERROR(tac_physics_apply_impulse(sim.physics, crate, vec(1, 0, 0), &nowhere), TAC_ERR_ARGUMENT,
                 "point");
    EXPECT_ERROR(tac_physics_apply_force(sim.physics, crate, vec(1, 0, 0), &nowhere), TAC_ERR_ARGUMENT,
                 "point");
    EXPECT(state_of(sim, crate).asleep);
    rig_destroy(sim);
}
