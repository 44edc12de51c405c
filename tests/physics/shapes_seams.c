/* E6: nothing bumps, and nothing is reported, at the inner edges of a mesh, a heightfield or a compound. */
#include "physics/support/shapes_levels.h"

/* With no friction and a level path, any change of velocity along the floor is a bump. Takes the rig. */
static void expect_glide(rig sim, tac_id level, body glider, double metres) {
    tac_vec3 velocity = glider.entity.velocity;
    double speed = hypot((double)velocity.x, (double)velocity.z);
    tac_id id = place(sim, smooth(glider));
    EXPECT_ONLY_START(tick(sim), level, id);
    for (int i = 1; i < (int)(metres / speed / STEP); i++) {
        EXPECT_NO_EVENTS(tick(sim));
        EXPECT_XYZ(velocity_of(sim, id), velocity.x, 0, velocity.z, 0.03);
        EXPECT_NEAR(spin_rate_of(sim, id), 0, 0.05);
    }
    EXPECT_NEAR(position_of(sim, id).y, glider.entity.position.y, 0.003);
    rig_destroy(sim);
}

static void expect_glide_on_floor(floor_kind floor, body glider, double metres) {
    rig sim = rig_with_gravity();
    expect_glide(sim, place_level(sim, floor_of(floor)), glider, metres);
}

static body thing_at(thing_kind kind, tac_position position) {
    body made = dynamic_solid(thing_of(kind), position);
    made.collider.lock_rotation = kind == THING_CAPSULE;
    return made;
}

TEST(everything_glides_over_every_floor_at_any_speed) {
    const double speeds[] = {0.7, 6, 90};
    for (floor_kind floor = 0; floor < FLOOR_KINDS; floor++) {
        for (thing_kind kind = 0; kind < THING_KINDS; kind++) {
            for (size_t i = 0; i < COUNT_OF(speeds); i++) {
                body glider = moving(thing_at(kind, at(1, 0.3, 1.1)), vec(speeds[i], 0, 0.08 * speeds[i]));
                expect_glide_on_floor(floor, turned(glider, turn_about(vec(0, 1, 0), 0.3 * (double)i)),
                                      fmin(2 * speeds[i], 20));
            }
        }
    }
}

TEST(a_path_right_along_the_seams_and_through_their_crossings_is_smooth) {
    for (floor_kind floor = 0; floor < FLOOR_KINDS; floor++) {
        for (thing_kind kind = 0; kind < THING_KINDS; kind++) {
            expect_glide_on_floor(floor, moving(thing_at(kind, at(1, 0.3, 2)), vec(3, 0, 0)), 4);
            expect_glide_on_floor(floor, moving(thing_at(kind, at(1, 0.3, 3)), vec(3, 0, -3)), 2.8);
        }
    }
}

static body lying_capsule(tac_position position, tac_vec3 across) {
    return turned(dynamic_solid(capsule(0.6, 0.2), position), turn_about(across, PI / 2));
}

TEST(a_lying_capsule_glides_lengthwise_and_sideways) {
    for (floor_kind floor = 0; floor < FLOOR_KINDS; floor++) {
        expect_glide_on_floor(floor, moving(lying_capsule(at(1, 0.2, 1.5), vec(0, 0, 1)), vec(4, 0, 0.5)), 6);
        expect_glide_on_floor(floor, moving(lying_capsule(at(1, 0.2, 1.5), vec(1, 0, 0)), vec(4, 0, 0.5)), 6);
    }
}

TEST(a_ball_rolls_on_without_losing_speed) {
    for (floor_kind floor = 0; floor < FLOOR_KINDS; floor++) {
        rig sim = rig_with_gravity();
        tac_id level = place_level(sim, floor_of(floor));
        body rolling = moving(dynamic_solid(ball(0.25), at(1, 0.25, 1)), vec(5, 0, 0.5));
        rolling.entity.angular_velocity = vec(2, 0, -20);
        tac_id id = spawn(sim, rolling);
        EXPECT_ONLY_START(ticks(sim, 200), level, id);
        EXPECT_XYZ(velocity_of(sim, id), 5, 0, 0.5, 0.05);
        rig_destroy(sim);
    }
}

/* It is put back at that height before each step, a little farther on. */
static void expect_no_ghost_at_height(floor_kind floor, thing_kind kind, double gap) {
    rig sim = rig_without_gravity();
    place_level(sim, floor_of(floor));
    tac_id id = place(sim, smooth(thing_at(kind, at(1, 0.3 + gap, 1))));
    for (int i = 0; i < 80; i++) {
        tac_quat heading = turn_about(vec(0, 1, 0), i % 2 * 0.4);
        EXPECT_OK(
            tac_entity_teleport(sim.world, id, at(1 + 0.0131 * i, 0.3 + gap, 1.3 + 0.0077 * i), &heading));
        EXPECT_OK(tac_entity_set_angular_velocity(sim.world, id, vec(0, 0, 0)));
        set_velocity(sim, id, vec(8, 0, 3));
        tick(sim);
        EXPECT_NEAR(velocity_of(sim, id).x, 8, 0.02);
        EXPECT_NEAR(velocity_of(sim, id).z, 3, 0.02);
        if (gap < 0) EXPECT(position_of(sim, id).y > 0.3 + gap);
        if (gap > 0) EXPECT_NEAR(position_of(sim, id).y, 0.3 + gap, 1e-4);
    }
    rig_destroy(sim);
}

TEST(what_is_sunk_in_a_floor_or_hovers_over_it_meets_no_edges) {
    const double gaps[] = {-0.04, -0.003, 0.001, 0.015};
    for (floor_kind floor = 0; floor < FLOOR_KINDS; floor++) {
        for (thing_kind kind = 0; kind < THING_KINDS; kind++) {
            for (size_t i = 0; i < COUNT_OF(gaps); i++) expect_no_ghost_at_height(floor, kind, gaps[i]);
        }
    }
}

TEST(a_ridge_is_smooth_along_its_length) {
    const bend roof[] = {{-1, -1}, {0, 0}, {1, -1}};
    for (thing_kind kind = 0; kind < THING_KINDS; kind++) {
        rig sim = rig_with_gravity();
        tac_id level = place_level(sim, extruded(roof, COUNT_OF(roof), 5, 20));
        body glider = moving(thing_at(kind, at(0, 0.3, -4)), vec(0, 0, 7));
        glider.collider.lock_rotation = true;
        expect_glide(sim, level, glider, 3.5);
    }
}

TEST(a_box_glides_along_an_open_rim_that_it_overhangs) {
    for (floor_kind floor = 0; floor < FLOOR_HULL_TILES; floor++) {
        body glider = moving(thing_at(THING_BOX, at(1, 0.3, floor == FLOOR_OVERLAPPING_TILES ? 0.1 : 0.2)),
                             vec(5, 0, 0));
        expect_glide_on_floor(floor, turned(glider, turn_about(vec(0, 1, 0), 0.5)), 8);
    }
}

/* Gravity leans, and presses it into the wall as well. */
TEST(things_glide_along_the_foot_of_a_wall) {
    const bend corner[] = {{-2, 0}, {0, 0}, {0, 2}};
    const double half_widths[THING_KINDS] = {0.3, 0.2, 0.4, 0.4, 0.4};
    tac_child blocks[20];
    for (int i = 0; i < 10; i++) {
        blocks[i] = child(cuboid(2, 0.5, 0.5), 0, -0.5, i - 4.5);
        blocks[10 + i] = child(cuboid(0.5, 1, 0.5), 0.5, 1, i - 4.5);
    }
    tac_physics_def def = tac_physics_def_default();
    def.gravity = vec(4, -GRAVITY, 0);
    for (int i = 0; i < 2 * THING_KINDS; i++) {
        thing_kind kind = (thing_kind)(i / 2);
        rig sim = rig_from(def);
        tac_id level =
            place_level(sim, i % 2 ? compound(blocks, COUNT_OF(blocks)) : extruded(corner, 3, 5, 10));
        expect_glide(sim, level, moving(thing_at(kind, at(-half_widths[kind], 0.3, -4)), vec(0, 0, 5)), 8);
    }
}

TEST(a_floor_that_is_turned_and_far_away_is_as_smooth) {
    const double angle = 0.6, far = 1e6;
    tac_physics_def def = tac_physics_def_default();
    def.gravity = vec(GRAVITY * sin(angle), -GRAVITY * cos(angle), 0);
    tac_quat tilt = turn_about(vec(0, 0, 1), angle);
    for (floor_kind floor = 0; floor < FLOOR_KINDS; floor++) {
        rig sim = rig_from(def);
        tac_id level = place(sim, turned(static_solid(floor_of(floor), at(far, 0, far)), tilt));
        tac_position start =
            at(far + cos(angle) - 0.3 * sin(angle), sin(angle) + 0.3 * cos(angle), far + 1.3);
        body glider = moving(smooth(thing_at(THING_BOX, start)), vec(5 * cos(angle), 5 * sin(angle), 0));
        tac_id id = place(sim, turned(glider, tilt));
        EXPECT_ONLY_START(ticks(sim, 120), level, id);
        EXPECT_XYZ(velocity_of(sim, id), 5 * cos(angle), 5 * sin(angle), 0, 0.03);
        rig_destroy(sim);
    }
}

TEST(a_slab_rests_and_glides_on_ten_thousand_triangles) {
    rig sim = rig_with_gravity();
    tac_id level = place_level(sim, terrain(101, 0.1, NULL));
    expect_glide(sim, level, moving(dynamic_solid(cuboid(3.6, 0.3, 3.6), at(4, 0.3, 4)), vec(3, 0, 3)), 1.5);
}

/* A basin with a radius of 60 m, whose cells meet at under a degree. */
static double basin(double x, double z) {
    return ((x - 20) * (x - 20) + (z - 20) * (z - 20)) / 120;
}

static double energy_of(rig sim, tac_id id) {
    return 0.5 * pow(speed_of(sim, id), 2) + GRAVITY * position_of(sim, id).y;
}

TEST(a_run_through_a_curved_basin_keeps_its_contact_and_its_energy) {
    const double speeds[] = {3, 40};
    for (int i = 0; i < 2 * THING_KINDS; i++) {
        rig sim = rig_with_gravity();
        tac_id level = place_level(sim, terrain(81, 0.5, basin));
        body runner = smooth(thing_at((thing_kind)(i / 2), at(20, 0.303, 20)));
        tac_id id = place(sim, moving(runner, vec(0.8 * speeds[i % 2], 0, 0.6 * speeds[i % 2])));
        double energy = energy_of(sim, id);
        EXPECT_ONLY_START(ticks(sim, i % 2 ? 25 : 300), level, id);
        EXPECT_NEAR(energy_of(sim, id), energy, 0.03 * energy);
        EXPECT_NEAR(position_of(sim, id).x, i % 2 ? 33.2 : 25.4, 0.3);
        rig_destroy(sim);
    }
}
