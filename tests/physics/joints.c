/* Each type of joint against its mechanics, with limits, motors and springs. */
#include "physics/support/joint_rig.h"

/* In kilograms and kg·m²: a cube of half extent 0.5 at the default density. */
static const double CRATE_MASS = 1000, CRATE_INERTIA = 1000.0 / 6;

/* A crate at the origin, and a hook out of its way. */
typedef struct bench {
    rig sim;
    tac_id hook, crate;
} bench;

static bench bench_in(rig sim) {
    tac_id hook = spawn_hook(sim, at(0, 5, 0));
    return (bench){sim, hook, spawn(sim, dynamic_solid(cube(0.5), at(0, 0, 0)))};
}

static tac_joint_def at_crate(bench set, tac_joint_type type) {
    return joint_of(type, set.hook, set.crate, at(0, 0, 0));
}

static tac_joint_def up_to_hook(bench set) {
    return distance_joint(set.hook, set.crate, at(0, 5, 0), at(0, 0, 0));
}

static void set_spin(bench set, tac_vec3 spin) {
    EXPECT_OK(tac_entity_set_angular_velocity(set.sim.world, set.crate, spin));
}

static const tac_joint_type SWINGING_TYPES[] = {TAC_JOINT_HINGE, TAC_JOINT_BALL, TAC_JOINT_DISTANCE};

/* A ball 2 m from the origin, let go at this angle. */
static tac_id spawn_pendulum(rig sim, tac_joint_type type, double radius, double angle) {
    tac_position start = at(2 * sin(angle), -2 * cos(angle), 0);
    tac_id hook = spawn_hook(sim, at(0, 0, 0));
    tac_id bob = spawn(sim, dynamic_solid(ball(radius), start));
    tac_joint_def def = joint_of(type, hook, bob, at(0, 0, 0));
    def.anchor_b = start;
    join(sim, def);
    return bob;
}

TEST(a_pendulum_keeps_its_period) {
    for (size_t i = 0; i < 3; i++) {
        rig sim = rig_with_gravity();
        tac_id bob = spawn_pendulum(sim, SWINGING_TYPES[i], 0.25, 0.2);
        double own_inertia = SWINGING_TYPES[i] == TAC_JOINT_DISTANCE ? 0 : 0.4 * 0.25 * 0.25;
        double period = 2 * PI * sqrt((4 + own_inertia) / (2 * GRAVITY)) * (1 + 0.2 * 0.2 / 16);
        int count = (int)(10.25 * period / STEP);
        ticks(sim, count);
        EXPECT_NEAR(position_of(sim, bob).x, 2 * sin(0.2 * cos(2 * PI * count * STEP / period)), 0.005);
        rig_destroy(sim);
    }
}

TEST(a_wide_pendulum_keeps_its_energy_even_with_a_tiny_bob) {
    for (size_t i = 0; i < 3; i++) {
        rig sim = rig_with_gravity();
        tac_id bob = spawn_pendulum(sim, SWINGING_TYPES[i], 0.02, PI / 2);
        for (int n = 0; n < 1800; n++) {
            tick(sim);
            double speed = length_of(velocity_of(sim, bob));
            EXPECT_NEAR(position_of(sim, bob).y + speed * speed / (2 * GRAVITY), 0, 0.02);
        }
        rig_destroy(sim);
    }
}

TEST(a_weld_holds_a_small_body_at_the_end_of_a_long_arm_and_reports_the_load) {
    rig sim = rig_with_gravity();
    tac_id hook = spawn_hook(sim, at(0, 0, 0));
    tac_id weight = spawn(sim, dynamic_solid(cube(0.05), at(3, 0, 0)));
    tac_id weld = join(sim, joint_of(TAC_JOINT_FIXED, hook, weight, at(0, 0, 0)));
    ticks(sim, 60);

    EXPECT_XYZ(position_of(sim, weight), 3, 0, 0, 0.001);
    EXPECT(state_of(sim, weight).asleep);
    EXPECT_XYZ(joint_state(sim, weld).force, 0, GRAVITY, 0, 0.01);
    EXPECT_XYZ(joint_state(sim, weld).torque, 0, 0, 3 * GRAVITY, 0.03);
    rig_destroy(sim);
}

TEST(welding_two_bodies_keeps_their_momentum) {
    rig sim = rig_without_gravity();
    tac_id a = spawn(sim, moving(dynamic_solid(cube(0.5), at(-1, 0, 0)), vec(0, 2, 0)));
    tac_id b = spawn(sim, dynamic_solid(cube(0.5), at(1, 0, 0)));
    join(sim, joint_of(TAC_JOINT_FIXED, a, b, at(0.3, 0.7, -0.2)));
    ticks(sim, 300);

    EXPECT_NEAR(velocity_of(sim, a).y + velocity_of(sim, b).y, 2, 1e-3);
    double spin = -2 * CRATE_MASS / (2 * (CRATE_INERTIA + CRATE_MASS));
    EXPECT_XYZ(spin_of(sim, a), 0, 0, spin, 0.002);
    EXPECT_XYZ(spin_of(sim, b), 0, 0, spin, 0.002);
    rig_destroy(sim);
}

TEST(a_hinge_allows_only_turning_about_its_axis_whichever_way_that_points) {
    const tac_vec3 axes[] = {{1, 0, 0}, {-1, 0, 0}, {0, -1, 0}, {-0.6F, 0, 0.8F}, {0.48F, 0.6F, -0.64F}};
    const float scales[] = {1, 1e-30F, 1e30F, 3, 1};
    for (size_t i = 0; i < sizeof axes / sizeof *axes; i++) {
        bench set = bench_in(rig_without_gravity());
        tac_vec3 axis = axes[i];
        tac_joint_def def = at_crate(set, TAC_JOINT_HINGE);
        def.axis = vec(axis.x * scales[i], axis.y * scales[i], axis.z * scales[i]);
        tac_id hinge = join(set.sim, def);
        set_spin(set, vec(1, 2, 3));
        ticks(set.sim, 60);

        double speed = axis.x + 2 * axis.y + 3 * axis.z;
        EXPECT_XYZ(spin_of(set.sim, set.crate), speed * axis.x, speed * axis.y, speed * axis.z, 0.01);
        EXPECT_NEAR(joint_state(set.sim, hinge).speed, speed, 0.01);
        EXPECT_NEAR(joint_state(set.sim, hinge).position, speed, 0.01);
        rig_destroy(set.sim);
    }
}

TEST(a_hinge_counts_whole_turns_and_stops_at_limits_beyond_them) {
    bench set = bench_in(rig_without_gravity());
    tac_id hinge = join(set.sim, with_limits(at_crate(set, TAC_JOINT_HINGE), -4, 50));
    set_spin(set, vec(0, 0, 20));
    ticks(set.sim, 120);
    EXPECT_NEAR(joint_state(set.sim, hinge).position, 40, 0.01);
    ticks(set.sim, 120);
    EXPECT_NEAR(joint_state(set.sim, hinge).position, 50, 0.01);

    set_spin(set, vec(0, 0, -40));
    ticks(set.sim, 120);
    EXPECT_NEAR(joint_state(set.sim, hinge).position, -4, 0.01);
    rig_destroy(set.sim);
}

TEST(a_weak_motor_turns_a_door_with_just_its_torque) {
    bench set = bench_in(rig_with_gravity());
    tac_joint_def def = with_motor(joint_of(TAC_JOINT_HINGE, set.hook, set.crate, at(2, 0, 0)), 5, 1000);
    def.axis = vec(0, 1, 0);
    tac_id hinge = join(set.sim, def);
    ticks(set.sim, 120);

    EXPECT_NEAR(joint_state(set.sim, hinge).speed, 2 * 1000 / (CRATE_INERTIA + 4 * CRATE_MASS), 0.002);
    EXPECT_NEAR(joint_state(set.sim, hinge).torque.y, 1000, 2);
    EXPECT_NEAR(position_of(set.sim, set.crate).y, 0, 0.001);
    rig_destroy(set.sim);
}

TEST(a_motor_measures_b_against_a_and_turns_both) {
    rig sim = rig_without_gravity();
    tac_id a = spawn(sim, dynamic_solid(cube(0.5), at(0, 0, -1)));
    tac_id b = spawn(sim, dynamic_solid(cube(0.5), at(0, 0, 1)));
    join(sim, with_motor(joint_of(TAC_JOINT_HINGE, a, b, at(0, 0, 0)), 4, 1e4));
    ticks(sim, 30);
    EXPECT_XYZ(spin_of(sim, a), 0, 0, -2, 0.001);
    EXPECT_XYZ(spin_of(sim, b), 0, 0, 2, 0.001);
    rig_destroy(sim);
}

TEST(the_strongest_motor_stops_at_a_limit) {
    const tac_joint_type types[] = {TAC_JOINT_HINGE, TAC_JOINT_SLIDER};
    for (size_t i = 0; i < 2; i++) {
        bench set = bench_in(rig_with_gravity());
        tac_id joint =
            join(set.sim, with_motor(with_limits(at_crate(set, types[i]), -0.5, 1), 7, TAC_MAX_IMPULSE));
        ticks(set.sim, 300);
        EXPECT_NEAR(joint_state(set.sim, joint).position, 1, 0.001);

        EXPECT_OK(tac_physics_set_joint_motor(set.sim.physics, joint, (tac_joint_motor){-1, 1e6F}));
        ticks(set.sim, 60);
        EXPECT_NEAR(joint_state(set.sim, joint).position, 0, 0.02);
        ticks(set.sim, 60);
        EXPECT_NEAR(joint_state(set.sim, joint).position, -0.5, 0.001);
        rig_destroy(set.sim);
    }
}

TEST(a_slider_runs_down_its_rail_to_a_limit_that_can_be_moved_and_removed) {
    bench set = bench_in(rig_with_gravity());
    tac_joint_def def = with_limits(at_crate(set, TAC_JOINT_SLIDER), -5, 1);
    def.axis = vec(4, 3, 0);
    tac_id slider = join(set.sim, def);
    ticks(set.sim, 60);
    EXPECT_NEAR(joint_state(set.sim, slider).speed, -0.6 * GRAVITY, 0.01);
    ticks(set.sim, 120);
    EXPECT_XYZ(position_of(set.sim, set.crate), -4, -3, 0, 0.002);
    EXPECT(state_of(set.sim, set.crate).asleep);

    EXPECT_OK(tac_physics_set_joint_limits(set.sim.physics, slider, &(tac_joint_limits){2, 2}));
    ticks(set.sim, 120);
    EXPECT_NEAR(joint_state(set.sim, slider).position, 2, 0.002);

    EXPECT_OK(tac_physics_set_joint_limits(set.sim.physics, slider, NULL));
    ticks(set.sim, 180);
    EXPECT_NEAR(joint_state(set.sim, slider).speed, -3 * 0.6 * GRAVITY, 0.01);
    EXPECT_XYZ(spin_of(set.sim, set.crate), 0, 0, 0, 0.001);
    rig_destroy(set.sim);
}

TEST(a_motor_at_no_speed_is_a_brake_that_slips_past_its_force) {
    bench set = bench_in(rig_with_gravity());
    tac_joint_def def = with_motor(at_crate(set, TAC_JOINT_SLIDER), 0, 1.1 * CRATE_MASS * GRAVITY);
    def.axis = vec(0, 1, 0);
    tac_id slider = join(set.sim, def);
    ticks(set.sim, 60);
    EXPECT_NEAR(joint_state(set.sim, slider).position, 0, 0.001);
    EXPECT(state_of(set.sim, set.crate).asleep);

    EXPECT_OK(tac_physics_set_joint_motor(set.sim.physics, slider, (tac_joint_motor){0, 8810}));
    ticks(set.sim, 60);
    EXPECT_NEAR(joint_state(set.sim, slider).speed, -1, 0.01);
    rig_destroy(set.sim);
}

TEST(a_ball_stays_within_its_swing_and_twist) {
    bench set = bench_in(rig_without_gravity());
    tac_joint_def def = with_limits(joint_of(TAC_JOINT_BALL, set.hook, set.crate, at(0, 0, -1)), -0.3, 0.6);
    def.swing_limit = 0.8F;
    tac_id socket = join(set.sim, def);
    set_spin(set, vec(0, 0, 3));
    ticks(set.sim, 30);
    EXPECT_NEAR(joint_state(set.sim, socket).position, 0.6, 0.005);
    EXPECT_NEAR(joint_state(set.sim, socket).swing, 0, 0.005);

    set_velocity(set.sim, set.crate, vec(2, -2, 0));
    ticks(set.sim, 60);
    EXPECT_NEAR(position_of(set.sim, set.crate).z, cos(0.8) - 1, 0.01);
    for (int n = 0; n < 300; n++) {
        set_spin(set, vec(9 * sin(n * 0.1), 9 * cos(n * 0.07), 9 * sin(n * 0.04)));
        tick(set.sim);
        EXPECT(joint_state(set.sim, socket).swing < 0.82F);
        EXPECT_NEAR(joint_state(set.sim, socket).position, 0.15, 0.47);
    }
    rig_destroy(set.sim);
}

TEST(a_rod_pushes_and_pulls) {
    bench set = bench_in(rig_without_gravity());
    join(set.sim, up_to_hook(set));
    for (int sign = -1; sign <= 1; sign += 2) {
        set_velocity(set.sim, set.crate, vec(0, 5 * sign, 0));
        ticks(set.sim, 20);
        EXPECT_XYZ(position_of(set.sim, set.crate), 0, 0, 0, 0.001);
    }
    rig_destroy(set.sim);
}

TEST(a_rod_of_no_length_holds_its_ends_together) {
    bench set = bench_in(rig_with_gravity());
    tac_id rod = join(set.sim, distance_joint(set.hook, set.crate, at(1, 0, 0), at(1, 0, 0)));
    ticks(set.sim, 40);
    EXPECT(position_of(set.sim, set.crate).y < -0.5);
    EXPECT_NEAR(joint_gap(set.sim, rod), 0, 0.001);
    rig_destroy(set.sim);
}

TEST(a_rope_is_slack_until_its_length) {
    bench set = bench_in(rig_with_gravity());
    tac_id rope = join(set.sim, with_limits(up_to_hook(set), 0, 8));
    ticks(set.sim, 30);
    EXPECT_NEAR(velocity_of(set.sim, set.crate).y, -GRAVITY / 2, 0.001);
    EXPECT_XYZ(joint_state(set.sim, rope).force, 0, 0, 0, 0);
    ticks(set.sim, 60);
    EXPECT_NEAR(joint_state(set.sim, rope).position, 8, 0.001);
    EXPECT_XYZ(joint_state(set.sim, rope).force, 0, CRATE_MASS * GRAVITY, 0, 1);
    rig_destroy(set.sim);
}

TEST(a_winch_reels_in_and_holds_when_it_is_switched_off) {
    bench set = bench_in(rig_with_gravity());
    tac_id winch = join(set.sim, with_motor(up_to_hook(set), -1, 1e6));
    ticks(set.sim, 120);
    EXPECT_NEAR(joint_state(set.sim, winch).speed, -1, 0.001);
    EXPECT_OK(tac_physics_set_joint_motor(set.sim.physics, winch, (tac_joint_motor){0, 0}));
    ticks(set.sim, 60);
    EXPECT_NEAR(position_of(set.sim, set.crate).y, 2, 0.005);
    rig_destroy(set.sim);
}

TEST(an_undamped_spring_swings_on_at_its_frequency) {
    bench set = bench_in(rig_without_gravity());
    tac_joint_def def = up_to_hook(set);
    def.spring.frequency = 1.5F;
    def.length = 4;
    tac_id spring = join(set.sim, def);
    for (int n = 1; n <= 600; n++) {
        tick(set.sim);
        EXPECT_NEAR(joint_state(set.sim, spring).position, 4 + cos(2 * PI * 1.5 * n * STEP), 0.03);
    }
    rig_destroy(set.sim);
}

TEST(a_damped_spring_settles_under_its_load_however_stiff) {
    const float frequencies[] = {1, 5, 30, 5000};
    for (size_t i = 0; i < sizeof frequencies / sizeof *frequencies; i++) {
        bench set = bench_in(rig_with_gravity());
        tac_joint_def def = up_to_hook(set);
        def.spring = (tac_joint_spring){frequencies[i], 1};
        join(set.sim, def);
        ticks(set.sim, 120);
        EXPECT_NEAR(position_of(set.sim, set.crate).y, -GRAVITY / pow(2 * PI * frequencies[i], 2), 0.001);
        rig_destroy(set.sim);
    }
}

TEST(a_body_that_cannot_turn_slides_and_hangs_but_does_not_swing_on_a_hinge) {
    rig sim = rig_with_gravity();
    tac_id hook = spawn_hook(sim, at(0, 0, 0));
    body made = dynamic_solid(ball(0.2), at(2, 0, 0));
    made.collider.lock_rotation = true;
    tac_id stiff = spawn(sim, made);
    made.entity.position.x = 4;
    tac_id lift = spawn(sim, made);
    join(sim, joint_of(TAC_JOINT_HINGE, hook, stiff, at(0, 0, 0)));
    join(sim, with_motor(joint_of(TAC_JOINT_SLIDER, stiff, lift, at(0, 1, 0)), 1, 1e5));
    ticks(sim, 60);
    EXPECT_XYZ(position_of(sim, stiff), 2, 0, 0, 0.001);
    EXPECT_XYZ(position_of(sim, lift), 4, 0, 1, 0.005);
    rig_destroy(sim);
}

TEST(a_joint_to_distant_scenery_is_as_good_far_from_the_origin) {
    rig sim = rig_with_gravity();
    body level = static_solid(cube(1), at(1e7 - 5e4, 0, 1e7));
    level.entity.scenery = true;
    tac_id scenery = spawn(sim, level);
    tac_id lamp = spawn(sim, dynamic_solid(cube(0.1), at(1e7, -1, 1e7)));
    tac_id joint = join(sim, joint_of(TAC_JOINT_BALL, lamp, scenery, at(1e7, 0, 1e7)));
    ticks(sim, 60);
    EXPECT_XYZ(position_of(sim, lamp), 1e7, -1, 1e7, 0.0005);
    EXPECT(state_of(sim, lamp).asleep);

    EXPECT_OK(tac_physics_remove_joint(sim.physics, joint));
    ticks(sim, 60);
    EXPECT_NEAR(velocity_of(sim, lamp).y, -GRAVITY, 0.001);
    rig_destroy(sim);
}
