/* The solver against closed forms. */
#include "physics/support/slow_geometry.h"

/* Each is 1 m across on every axis but the capsule, which is that tall. */
static tac_shape unit_shape(int kind) {
    if (kind == 0) return ball(0.5);
    return kind == 1 ? capsule(0.2, 0.3) : cube(0.5);
}

TEST(mass_is_density_times_volume_and_follows_the_shape) {
    const double volumes[] = {PI / 6, PI * 0.09 * (0.4 + 0.4), 1};
    rig sim = rig_without_gravity();
    body made = dynamic_solid(cube(3), at(0, 0, 0));
    made.collider.density = 250;
    tac_id id = spawn(sim, made);
    for (int kind = 0; kind < 3; kind++) {
        set_shape(sim, id, unit_shape(kind));
        EXPECT_NEAR(state_of(sim, id).mass, 250 * volumes[kind], 0.01);
    }
    EXPECT_NEAR(state_of(sim, spawn(sim, ground())).mass, 0, 0);
    rig_destroy(sim);
}

TEST(a_fall_follows_gravity_times_its_scale) {
    rig sim = rig_with_gravity();
    body made = moving(dynamic_solid(ball(0.5), at(0, 0, 0)), vec(3, 0, 0));
    made.collider.gravity_scale = -2;
    tac_id id = spawn(sim, made);
    ticks(sim, 60);
    EXPECT_XYZ(velocity_of(sim, id), 3, 2 * GRAVITY, 0, 1e-3);
    EXPECT_XYZ(position_of(sim, id), 3, GRAVITY, 0, 0.05);
    rig_destroy(sim);
}

TEST(damping_slows_exponentially) {
    rig sim = rig_without_gravity();
    body made = moving(dynamic_solid(ball(0.5), at(0, 0, 0)), vec(10, 0, 0));
    made.entity.angular_velocity = vec(0, 10, 0);
    made.collider.linear_damping = 1;
    made.collider.angular_damping = 2;
    tac_id id = spawn(sim, made);
    ticks(sim, 60);
    EXPECT_NEAR(velocity_of(sim, id).x, 10 * exp(-1), 0.03);
    EXPECT_NEAR(spin_of(sim, id).y, 10 * exp(-2), 0.03);
    rig_destroy(sim);
}

TEST(each_shape_comes_to_rest_on_each_other) {
    for (int i = 0; i < 9; i++) {
        rig sim = rig_with_gravity();
        tac_id base = spawn(sim, static_solid(unit_shape(i / 3), at(0, 0, 0)));
        tac_id top = spawn(sim, dynamic_solid(unit_shape(i % 3), at(0, 1.3, 0)));
        EXPECT_ONLY_START(ticks(sim, 120), base, top);
        EXPECT_XYZ(position_of(sim, top), 0, 1, 0, 0.005);
        EXPECT(state_of(sim, top).asleep);
        rig_destroy(sim);
    }
}

TEST(each_shape_hits_each_other_as_momentum_and_restitution_say) {
    for (int i = 0; i < 9; i++) {
        rig sim = rig_without_gravity();
        body thrown = moving(dynamic_solid(unit_shape(i / 3), at(0, -2, 0)), vec(0, 5, 0));
        thrown.collider.restitution = 0.5F;
        tac_id a = spawn(sim, thrown), b = spawn(sim, dynamic_solid(unit_shape(i % 3), at(0, 0, 0)));
        double share = state_of(sim, a).mass / (state_of(sim, a).mass + state_of(sim, b).mass);
        EXPECT_PASS(ticks(sim, 30), a, b);
        EXPECT_NEAR(velocity_of(sim, b).y, 5 * 1.5 * share, 0.15);
        EXPECT_NEAR(share * velocity_of(sim, a).y + (1 - share) * velocity_of(sim, b).y, 5 * share, 1e-3);
        rig_destroy(sim);
    }
}

TEST(a_tilted_capsule_falls_over_and_lies_flat) {
    rig sim = rig_with_gravity();
    spawn(sim, ground());
    body made = dynamic_solid(capsule(1, 0.25), at(0, 1.5, 0));
    made.entity.rotation = turn_about(vec(0, 0, 1), 0.6);
    tac_id id = spawn(sim, made);
    made.collider.lock_rotation = true;
    made.entity.position.z = 10;
    made.entity.angular_velocity = vec(1, 2, 3);
    tac_id locked = spawn(sim, made);
    ticks(sim, 240);
    EXPECT_NEAR(position_of(sim, id).y, 0.25, 0.005);
    EXPECT_NEAR(rotate(pose_of(sim, id).rotation, at(0, 1, 0)).y, 0, 0.005);
    EXPECT_NEAR(position_of(sim, locked).y, cos(0.6) + 0.25, 0.005);
    EXPECT_NEAR(angle_between(pose_of(sim, locked).rotation, made.entity.rotation), 0, 1e-5);
    rig_destroy(sim);
}

TEST(a_box_stack_settles_near_and_far_from_the_origin) {
    for (int far = 0; far < 2; far++) {
        double offset = far * 9.9e6;
        rig sim = rig_with_gravity();
        spawn(sim, static_solid(cuboid(9, 1, 9), at(offset, offset - 1, -offset)));
        tac_id top;
        for (int i = 0; i < 8; i++)
            top = spawn(sim, dynamic_solid(cube(0.5),
                                           at(offset + 0.02 * (i % 2), offset + 0.55 + 1.05 * i, -offset)));
        ticks(sim, 300);
        EXPECT_XYZ(position_of(sim, top), offset + 0.02, offset + 7.5, -offset, 0.04);
        assert_int_equal(stats_of(sim).awake, 0);
        assert_int_equal(stats_of(sim).open_contacts, 8);
        rig_destroy(sim);
    }
}

TEST(a_sliding_box_stops_where_the_geometric_mean_of_frictions_says) {
    rig sim = rig_with_gravity();
    body floor = ground(), box = moving(dynamic_solid(cuboid(0.5, 0.2, 0.5), at(0, 0.2, 0)), vec(3, 0, 4));
    floor.collider.friction = 0.8F;
    box.collider.friction = 0.2F;
    tac_id floor_id = spawn(sim, floor), id = spawn(sim, box);
    EXPECT_ONLY_START(ticks(sim, 150), floor_id, id);
    double slide = 25 / (2 * 0.4 * GRAVITY);
    EXPECT_XYZ(position_of(sim, id), 0.6 * slide, 0.2, 0.8 * slide, 0.05);
    rig_destroy(sim);
}

static double speed_after_a_second_on_a_slope(tac_shape shape, double angle) {
    tac_physics_def def = tac_physics_def_default();
    def.gravity = vec(GRAVITY * sin(angle), -GRAVITY * cos(angle), 0);
    rig sim = rig_from(def);
    spawn(sim, ground());
    tac_id id = spawn(sim, dynamic_solid(shape, at(0, 0.25, 0)));
    ticks(sim, 60);
    double speed = velocity_of(sim, id).x;
    rig_destroy(sim);
    return speed;
}

TEST(on_a_slope_a_box_holds_or_slides_and_a_ball_rolls) {
    tac_shape box = cuboid(0.5, 0.25, 0.5);
    EXPECT_NEAR(speed_after_a_second_on_a_slope(box, atan(0.45)), 0, 0.01);
    EXPECT_NEAR(speed_after_a_second_on_a_slope(box, 0.6), GRAVITY * (sin(0.6) - 0.5 * cos(0.6)), 0.05);
    EXPECT_NEAR(speed_after_a_second_on_a_slope(ball(0.25), 0.3), GRAVITY * sin(0.3) * 5 / 7, 0.03);
}

TEST(friction_stops_a_box_that_spins_on_the_spot) {
    rig sim = rig_with_gravity();
    spawn(sim, ground());
    body made = dynamic_solid(cube(0.5), at(0, 0.5, 0));
    made.entity.angular_velocity = vec(0, 8, 0);
    tac_id id = spawn(sim, made);
    ticks(sim, 120);
    EXPECT(state_of(sim, id).asleep);
    EXPECT_XYZ(position_of(sim, id), 0, 0.5, 0, 0.02);
    rig_destroy(sim);
}

TEST(a_ball_bounces_to_the_height_of_the_larger_restitution_and_ends_at_rest) {
    rig sim = rig_with_gravity();
    body floor = ground(), bouncer = dynamic_solid(ball(0.5), at(0, 5.5, 0));
    floor.collider.restitution = 0.8F;
    bouncer.collider.restitution = 0.1F;
    spawn(sim, floor);
    tac_id id = spawn(sim, bouncer);
    ticks(sim, 70);
    double peak = 0;
    for (int i = 0; i < 80; i++, tick(sim)) peak = fmax(peak, position_of(sim, id).y - 0.5);
    EXPECT_NEAR(peak, 5 * 0.8 * 0.8, 0.15);
    ticks(sim, 600);
    EXPECT(state_of(sim, id).asleep);
    rig_destroy(sim);
}

/* Per kilogram, of a cuboid with these half extents. */
static point angular_momentum(rig sim, tac_id id, point half) {
    tac_quat rotation = pose_of(sim, id).rotation;
    point spin = rotate(inverse_of(rotation), point_from(spin_of(sim, id)));
    point squared = at(half.x * half.x / 3, half.y * half.y / 3, half.z * half.z / 3);
    return rotate(rotation, at((squared.y + squared.z) * spin.x, (squared.x + squared.z) * spin.y,
                               (squared.x + squared.y) * spin.z));
}

TEST(a_tumbling_long_box_keeps_its_angular_momentum_and_gains_no_energy) {
    rig sim = rig_without_gravity();
    point half = at(0.1, 2, 0.4);
    body made = dynamic_solid(cuboid(half.x, half.y, half.z), at(0, 0, 0));
    made.entity.angular_velocity = vec(1, 4, 1.5);
    tac_id id = spawn(sim, made);
    point momentum = angular_momentum(sim, id, half);
    double energy = dot(momentum, point_from(spin_of(sim, id)));
    ticks(sim, 60);
    EXPECT_NEAR(distance_of(angular_momentum(sim, id, half), momentum), 0, 0.1 * magnitude_of(momentum));
    for (int i = 0; i < 1200; i++, tick(sim))
        EXPECT(dot(angular_momentum(sim, id, half), point_from(spin_of(sim, id))) < 1.01 * energy);
    rig_destroy(sim);
}

TEST(a_tray_carries_sixty_four_boxes) {
    rig sim = rig_with_gravity();
    tac_id floor = spawn(sim, ground()), tray = spawn(sim, dynamic_solid(cuboid(5, 0.25, 5), at(0, 0.25, 0)));
    for (int row = 0; row < 8; row++) {
        for (int column = 0; column < 8; column++)
            spawn(sim, dynamic_solid(cube(0.25), at(column - 3.5, 0.8, row - 3.5)));
    }
    EXPECT_EVENTS(ticks(sim, 120), 65);
    assert_int_equal(contact_count(sim, tray), 65);
    assert_int_equal(stats_of(sim).awake, 0);
    double weight = (50000 + 64 * 125) * GRAVITY * STEP;
    EXPECT_NEAR(only_contact(sim, floor).impulse, weight, weight / 50);
    rig_destroy(sim);
}

TEST(extremes_of_size_and_density_stay_finite_and_above_the_ground) {
    const double halves[] = {TAC_MIN_SIZE / 2, 0.5, TAC_MAX_SIZE / 2};
    const float densities[] = {TAC_MIN_DENSITY, TAC_MAX_DENSITY};
    for (int i = 0; i < 3 * 3 * 4; i++) {
        rig sim = rig_with_gravity();
        spawn(sim, static_solid(cube(TAC_MAX_SIZE / 2), at(0, -TAC_MAX_SIZE / 2, 0)));
        double lower_half = halves[i % 3], upper_half = halves[i / 3 % 3];
        body lower = dynamic_solid(cube(lower_half), at(0, lower_half, 0));
        body upper = dynamic_solid(ball(upper_half), at(0, 2 * lower_half + upper_half + 0.1, 0));
        lower.collider.density = densities[i / 9 % 2];
        upper.collider.density = densities[i / 18];
        const tac_id ids[] = {spawn(sim, lower), spawn(sim, upper)};
        ticks(sim, 60);
        for (int k = 0; k < 2; k++) {
            double height = position_of(sim, ids[k]).y;
            double speeds = magnitude_of(point_from(velocity_of(sim, ids[k]))) +
                            magnitude_of(point_from(spin_of(sim, ids[k])));
            if (!isfinite(speeds) || !(height > -0.1))
                FAIL("case %d: body %d is at %g, at %g m/s", i, k, height, speeds);
        }
        rig_destroy(sim);
    }
}
