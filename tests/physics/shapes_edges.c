/* E6: the edges that a level really has still act: ridges, peaks, valleys, stairs, rims, walls and ramps. */
#include "physics/support/shapes_levels.h"
#include "support/random.h"

static void expect_at_rest_on(rig sim, tac_id id, tac_id level) {
    EXPECT(state_of(sim, id).asleep);
    EXPECT(tac_id_equal(only_contact(sim, id).other, level));
    EXPECT_NEAR(distance_between(sim, id, level).distance, 0, 0.005);
}

/* Drops a body on a level from 5 cm above where it should stay. */
static void expect_held_at(tac_shape level_shape, body made) {
    rig sim = rig_with_gravity();
    tac_position wanted = made.entity.position;
    made.entity.position.y += 0.05;
    tac_id level = place_level(sim, level_shape), id = place(sim, made);
    EXPECT_ONLY_START(ticks(sim, 120), level, id);
    EXPECT_XYZ(position_of(sim, id), wanted.x, wanted.y, wanted.z, 0.006);
    expect_at_rest_on(sim, id, level);
    rig_destroy(sim);
}

static body unturning(tac_shape shape, tac_position position) {
    body made = dynamic_solid(shape, position);
    made.collider.lock_rotation = true;
    return made;
}

TEST(a_ridge_holds_everything_up) {
    const bend roof[] = {{-1, -2}, {0, 0}, {1, -2}};
    for (thing_kind kind = 0; kind < THING_KINDS; kind++) {
        expect_held_at(extruded(roof, 3, 2, 4), unturning(thing_of(kind), at(0, 0.3, 0.4)));
    }
}

static double spike(double x, double z) {
    return x == 1 && z == 1 ? 0 : -3;
}

/* Every triangle at its tip has a concave edge. */
static double fluted_spike(double x, double z) {
    if (fabs(x - 1) > 0.5 || fabs(z - 1) > 0.5) return -3;
    const double heights[3][3] = {{-3, -0.3, -3}, {-3, 0, -0.3}, {-0.3, -3, -3}};
    return heights[(int)(2 * z - 1)][(int)(2 * x - 1)];
}

TEST(nothing_sinks_on_a_spike) {
    for (thing_kind kind = 0; kind < THING_KINDS; kind++) {
        expect_held_at(terrain(5, 0.5, spike), unturning(thing_of(kind), at(1, 0.3, 1)));
        expect_held_at(terrain(5, 0.5, fluted_spike), unturning(thing_of(kind), at(1, 0.3, 1)));
    }
}

TEST(nothing_sinks_in_a_valley) {
    const double slopes[] = {0.02, 0.3, 1, 3};
    for (size_t i = 0; i < COUNT_OF(slopes); i++) {
        double slope = slopes[i], secant = sqrt(1 + slope * slope);
        const bend valley[] = {{-2, 2 * slope}, {0, 0}, {2, 2 * slope}};
        expect_held_at(extruded(valley, 3, 2, 4), dynamic_solid(ball(0.3), at(0, 0.3 * secant, 0.2)));
        expect_held_at(extruded(valley, 3, 2, 4), dynamic_solid(cube(0.3), at(0, 0.3 + 0.3 * slope, 0.2)));
        body log = dynamic_solid(capsule(0.7, 0.2), at(0, 0.2 * secant, 0.2));
        expect_held_at(extruded(valley, 3, 2, 4), turned(log, turn_about(vec(1, 0, 0), PI / 2)));
    }
}

TEST(a_ball_that_rolls_to_and_fro_in_a_shallow_valley_gains_nothing) {
    const bend valley[] = {{-2, 0.08}, {0, 0}, {2, 0.08}};
    rig sim = rig_with_gravity();
    place_level(sim, extruded(valley, 3, 2, 4));
    tac_id id = spawn(sim, dynamic_solid(ball(0.3), at(0.1, 0.305, 0.2)));
    for (int i = 0; i < 1200; i++) {
        tick(sim);
        EXPECT_NEAR(position_of(sim, id).x, 0, 0.102);
    }
    rig_destroy(sim);
}

TEST(a_box_stands_on_its_edge_in_a_square_groove) {
    const bend groove[] = {{-2, 2}, {0, 0}, {2, 2}};
    body wedged = dynamic_solid(cube(0.3), at(0, 0.3 * sqrt(2), 0.1));
    expect_held_at(extruded(groove, 3, 2, 4), turned(wedged, turn_about(vec(0, 0, 1), PI / 4)));
}

TEST(a_plank_and_a_log_lie_across_a_narrow_beam) {
    const bend beam[] = {{-0.15, -1}, {-0.15, 0}, {0.15, 0}, {0.15, -1}};
    expect_held_at(extruded(beam, 4, 2, 3), dynamic_solid(cuboid(1, 0.05, 0.2), at(0.05, 0.05, 0.1)));
    body log = dynamic_solid(capsule(1, 0.1), at(0.05, 0.1, 0.1));
    expect_held_at(extruded(beam, 4, 2, 3), turned(log, turn_about(vec(0, 0, 1), PI / 2)));
}

TEST(a_box_stays_on_a_rim_until_its_centre_is_past_it) {
    const bend ledge[] = {{-2, 0}, {0, 0}};
    expect_held_at(extruded(ledge, 2, 2, 4), dynamic_solid(cube(0.5), at(-0.1, 0.5, 0.2)));

    rig sim = rig_with_gravity();
    tac_id level = place_level(sim, extruded(ledge, 2, 2, 4));
    tac_id box = spawn(sim, dynamic_solid(cube(0.5), at(0.1, 0.5, 0.2)));
    EXPECT_PASS(ticks(sim, 90), level, box);
    EXPECT(position_of(sim, box).x > 0.5 && spin_of(sim, box).z < -1);
    rig_destroy(sim);
}

TEST(a_ball_glances_off_an_edge_along_the_line_to_its_centre) {
    const bend ledge[] = {{-2, 0}, {0, 0}, {0, -2}};
    for (size_t points = 2; points <= 3; points++) {
        rig sim = rig_without_gravity();
        tac_id level = place_level(sim, extruded(ledge, points, 2, 4));
        tac_id id = spawn(sim, smooth(moving(dynamic_solid(ball(0.5), at(0.3, 0.5, 0.2)), vec(0, -0.5, 0))));
        logged_event start = EXPECT_ONLY_START(ticks(sim, 16), level, id);
        EXPECT_XYZ(start.details.normal, 0.6, 0.8, 0, 0.02);
        EXPECT_XYZ(velocity_of(sim, id), 0.24, -0.18, 0, 0.02);
        rig_destroy(sim);
    }
}

static tac_shape step_up(double height, bool of_blocks) {
    const bend outline[] = {{-4, 0}, {0, 0}, {0, height}, {4, height}};
    tac_child blocks[] = {child(cuboid(4, 0.5, 2), 0, -0.5, 0),
                          child(cuboid(2, height / 2, 2), 2, height / 2, 0)};
    return of_blocks ? compound(blocks, 2) : extruded(outline, 4, 2, 5);
}

TEST(a_box_that_is_pushed_against_a_step_stops_and_is_not_lifted_onto_it) {
    const double heights[] = {0.03, 0.2, 2};
    for (size_t i = 0; i < 2 * COUNT_OF(heights); i++) {
        rig sim = rig_with_gravity();
        tac_id level = place_level(sim, step_up(heights[i / 2], i % 2));
        tac_id box = spawn(sim, smooth(unturning(cuboid(0.4, 0.3, 0.5), at(-1, 0.3, 0.1))));
        EXPECT_ONLY_START(tick(sim), level, box);
        for (int k = 0; k < 90; k++) {
            set_velocity(sim, box, vec(1, (double)velocity_of(sim, box).y, 0.3));
            EXPECT_NO_EVENTS(tick(sim));
        }
        EXPECT_XYZ(position_of(sim, box), -0.4, 0.3, 0.55, 0.01);
        rig_destroy(sim);
    }
}

TEST(a_capsule_rides_over_a_low_nose) {
    for (int of_blocks = 0; of_blocks < 2; of_blocks++) {
        rig sim = rig_with_gravity();
        place_level(sim, step_up(0.08, of_blocks));
        tac_id id = spawn(sim, smooth(unturning(capsule(0.5, 0.3), at(-1, 0.8, 0.1))));
        for (int i = 0; i < 120; i++) {
            set_velocity(sim, id, vec(1, (double)velocity_of(sim, id).y, 0));
            tick(sim);
        }
        EXPECT(position_of(sim, id).x > 0.7);
        EXPECT_NEAR(position_of(sim, id).y, 0.88, 0.003);
        rig_destroy(sim);
    }
}

/* Welded to the floor, laid on it with no corner shared, and a block sunk into it. */
static tac_shape ramp(int make, double angle) {
    const bend welded[] = {{-4, 0}, {0, 0}, {8 * cos(angle), 8 * sin(angle)}};
    const bend laid[] = {welded[0], welded[1], welded[1], welded[2]};
    tac_child blocks[] = {
        child(cuboid(4, 0.5, 2), 0, -0.5, 0),
        child(cuboid(5, 0.5, 2), 4 * cos(angle) + 0.5 * sin(angle), 4 * sin(angle) - 0.5 * cos(angle), 0)};
    blocks[1].rotation = turn_about(vec(0, 0, 1), angle);
    if (make == 2) return compound(blocks, 2);
    return make == 0 ? extruded(welded, 3, 2, 4) : extruded(laid, 4, 2, 4);
}

TEST(everything_runs_up_a_ramp_and_nothing_goes_into_its_foot) {
    const double angle = 0.35;
    for (int i = 0; i < 3 * THING_KINDS; i++) {
        rig sim = rig_with_gravity();
        tac_id level = place_level(sim, ramp(i % 3, angle));
        body runner = unturning(thing_of((thing_kind)(i / 3)), at(-1.03, 0.3, 0.1));
        tac_id id = place(sim, smooth(moving(runner, vec(4, 0, 0))));
        EXPECT_ONLY_START(tick(sim), level, id);
        double highest = 0;
        for (int k = 0; k < 100; k++) {
            EXPECT_NO_EVENTS(tick(sim));
            EXPECT(distance_between(sim, id, level).distance > -0.025F);
            highest = fmax(highest, position_of(sim, id).y);
        }
        /* It keeps the part of its speed that is along the ramp. */
        EXPECT_NEAR(highest - 0.3, pow(4 * cos(angle), 2) / (2 * GRAVITY), 0.05);
        rig_destroy(sim);
    }
}

TEST(a_triangle_is_solid_from_the_front_only) {
    for (thing_kind kind = 0; kind < THING_KINDS; kind++) {
        rig sim = rig_without_gravity();
        place_level(sim, floor_of(FLOOR_MESH));
        tac_id id = place(sim, moving(dynamic_solid(thing_of(kind), at(2.3, -0.5, 2.2)), vec(0, 1, 0)));
        ticks(sim, 27);
        EXPECT_XYZ(velocity_of(sim, id), 0, 1, 0, 1e-6);
        ticks(sim, 60);
        EXPECT(position_of(sim, id).y > 0.3);
        rig_destroy(sim);
    }
}

static double rough_bowl(double x, double z) {
    return 0.06 * ((x - 6) * (x - 6) + (z - 6) * (z - 6)) + 0.08 * sin(7.3 * x + 2 * z) * cos(5.9 * z - x);
}

static tac_shape tumbler(int kind) {
    if (kind < 2) return kind == 0 ? cuboid(0.9, 0.15, 0.7) : cube(0.3);
    return kind == 2 ? drum(0.2, 0.5) : table();
}

TEST(what_tumbles_onto_rough_ground_comes_to_rest_on_top_of_it) {
    random_source source = {4};
    for (int i = 0; i < 24; i++) {
        rig sim = rig_with_gravity();
        tac_id level = place_level(sim, terrain(49, 0.25, rough_bowl));
        tac_vec3 offset = random_vec3(&source, -1, 1);
        body made = dynamic_solid(tumbler(i % 4), at(6 + (double)offset.x, 1.8, 6 + (double)offset.z));
        made.entity.angular_velocity = random_vec3(&source, -4, 4);
        tac_id id = place(sim, turned(made, random_rotation(&source)));
        ticks(sim, 480);
        expect_at_rest_on(sim, id, level);
        rig_destroy(sim);
    }
}
