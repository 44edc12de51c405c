/* Fast bodies, sensors and shells against hulls, compounds, meshes and heightfields, and what their events
 * name. */
#include "physics/support/shapes_levels.h"
#include "support/random.h"

/* E8 */
TEST(nothing_falls_through_a_floor_at_any_speed_or_spin) {
    random_source source = {8};
    for (floor_kind floor = 0; floor < FLOOR_KINDS; floor++) {
        for (int i = 0; i < 4 * THING_KINDS; i++) {
            rig sim = rig_with_gravity();
            tac_id level = place_level(sim, floor_of(floor));
            float speed = random_between(&source, 15, 400);
            tac_vec3 offset = random_vec3(&source, 0, 1);
            tac_position start = at(10 + (double)offset.x, 3 + (double)offset.y, 1.5 + (double)offset.z);
            body made =
                moving(dynamic_solid(thing_of((thing_kind)(i / 4)), start), vec(0, -(double)speed, 0));
            if (i % 2) made.entity.angular_velocity = random_vec3(&source, -20, 20);
            tac_id id = place(sim, turned(made, random_rotation(&source)));
            event_log log = {0};
            for (int k = 0; k < 20 && log.count == 0; k++) log = tick(sim);
            EXPECT_START(log, 0, level, id);
            for (int k = 0; k < 10; k++) {
                tac_position position = position_of(sim, id);
                if (position.x < 1 || position.x > 23 || position.z < 0.5 || position.z > 3.5)
                    break; /* it was thrown off */
                EXPECT(position.y > 0);
                tick(sim);
            }
            rig_destroy(sim);
        }
    }
}

/* E8: already touching the floor is no licence to pass the wall of the same mesh. */
TEST(what_skims_a_floor_is_stopped_by_its_wall) {
    const bend room[] = {{-20, 0}, {0, 0}, {0, 30}};
    const double speeds[] = {12, 70, 390};
    for (thing_kind kind = 0; kind < THING_KINDS; kind++) {
        for (size_t i = 0; i < COUNT_OF(speeds); i++) {
            rig sim = rig_with_gravity();
            place_level(sim, extruded(room, 3, 30, 12));
            tac_id id = place(
                sim, smooth(moving(dynamic_solid(thing_of(kind), at(-8, 0.3, 0.4)), vec(speeds[i], 0, 0))));
            for (int k = 0; k < 50; k++) {
                tick(sim);
                EXPECT(position_of(sim, id).x < 0);
            }
            EXPECT(velocity_of(sim, id).x < 0.1F);
            rig_destroy(sim);
        }
    }
}

/* E8 */
TEST(a_pellet_does_not_slip_through_a_seam_or_a_corner) {
    for (floor_kind floor = 0; floor < FLOOR_KINDS; floor++) {
        for (int i = 0; i < 4; i++) {
            rig sim = rig_with_gravity();
            tac_id level = place_level(sim, floor_of(floor));
            tac_shape pellet = i < 2 ? ball(0.01) : cube(0.01);
            tac_id id = spawn(sim, moving(dynamic_solid(pellet, at(2, 3, i % 2 ? 2 : 2.5)), vec(0, -300, 0)));
            EXPECT_START(tick(sim), 0, level, id);
            ticks(sim, 5);
            EXPECT(position_of(sim, id).y > 0);
            rig_destroy(sim);
        }
    }
}

/* The floors, and one hull as large. */
static tac_shape slab_of(int kind) {
    return kind < FLOOR_KINDS ? floor_of((floor_kind)kind) : box_hull(vec(12, 0.25, 2), vec(12, -0.25, 2));
}

/* E6, E7 */
TEST(a_sensor_that_is_dragged_through_a_floor_has_one_contact) {
    for (int slab = 0; slab <= FLOOR_KINDS; slab++) {
        for (thing_kind kind = 0; kind < THING_KINDS; kind++) {
            rig sim = rig_without_gravity();
            tac_id level = place_level(sim, slab_of(slab));
            tac_id id =
                place(sim, moving(kinematic_sensor(thing_of(kind), at(1, 0.31, 1.2)), vec(5, 0, 0.5)));
            EXPECT_NO_EVENTS(ticks(sim, 20));
            set_velocity(sim, id, vec(5, -0.1, 0.5));
            EXPECT_ONLY_START(ticks(sim, 60), level, id);
            set_velocity(sim, id, vec(5, 0.1, 0.5));
            EXPECT_ONLY_STOP(ticks(sim, 60), level, id, TAC_REASON_SEPARATED);
            rig_destroy(sim);
        }
    }
}

/* E8, E11 */
TEST(a_pass_through_a_floor_in_one_step_reports_whichever_is_the_sensor) {
    for (int i = 0; i < 2 * (FLOOR_KINDS + 1); i++) {
        for (thing_kind kind = 0; kind < THING_KINDS; kind++) {
            rig sim = rig_without_gravity();
            tac_id level = place(sim, (i % 2 ? static_sensor : static_solid)(slab_of(i / 2), at(0, 0, 0)));
            body made = (i % 2 ? dynamic_solid : kinematic_sensor)(thing_of(kind), at(2.2, 1.3, 2.1));
            tac_id id = place(sim, moving(made, vec(0, -240, 0)));
            logged_event start = EXPECT_PASS(tick(sim), level, id);
            EXPECT_NEAR(start.details.time, 0.25, 0.0025);
            EXPECT_XYZ(start.details.normal, 0, 1, 0, 0.02);
            rig_destroy(sim);
        }
    }
}

/* E7 */
TEST(a_mesh_has_no_inside_and_meets_no_other_mesh) {
    const bend tube[] = {{-2, 2}, {2, 2}, {2, -2}, {-2, -2}, {-2, 2}};
    rig sim = rig_without_gravity();
    place_level(sim, extruded(tube, COUNT_OF(tube), 2, 1));
    spawn(sim, kinematic_sensor(ball(0.5), at(0, -1, 0)));
    place(sim, moving(kinematic_solid(floor_of(FLOOR_MESH), at(-5, 0, -1)), vec(1, 0, 0)));
    EXPECT_NO_EVENTS(ticks(sim, 10));
    rig_destroy(sim);
}

/* S2: both shells reach 0.6 m below the centre, an octahedron with one tip and a stella with four. */
TEST(a_shell_lands_on_a_floor_and_glides_over_it) {
    for (int i = 0; i < 2 * (FLOOR_KINDS + 1); i++) {
        rig sim = rig_with_gravity();
        tac_id level = place_level(sim, slab_of(i / 2));
        body made = smooth(moving(dynamic_solid(cube(0.2), at(1, 0.65, 1.2)), vec(4, 0, 0.4)));
        made.collider.shell = i % 2 ? STELLA : OCTAHEDRON;
        made.collider.lock_rotation = true;
        tac_id id = spawn(sim, made);
        logged_event start = EXPECT_ONLY_START(ticks(sim, 120), level, id);
        assert_int_equal(side_of(start, id).part, TAC_PART_SHELL);
        EXPECT_NEAR(position_of(sim, id).y, 0.6, 0.003);
        EXPECT_XYZ(velocity_of(sim, id), 4, 0, 0.4, 0.03);
        rig_destroy(sim);
    }
}

/* S2 */
TEST(a_hull_or_a_compound_touches_a_shell_and_not_the_empty_corner_of_its_bounds) {
    for (thing_kind kind = THING_DRUM; kind < THING_KINDS; kind++) {
        rig sim = rig_without_gravity();
        tac_id shield = spawn(sim, shielded_cube(OCTAHEDRON));
        tac_id id = place(sim, moving(dynamic_solid(thing_of(kind), at(2.4, 2.4, -5)), vec(0, 0, 30)));
        EXPECT_NO_EVENTS(ticks(sim, 20));
        teleport(sim, id, at(0, 3.25, -5));
        logged_event start = EXPECT_PASS(ticks(sim, 20), shield, id);
        assert_int_equal(side_of(start, shield).part, TAC_PART_SHELL);
        rig_destroy(sim);
    }
}

static uint32_t feature_hit(tac_shape level_shape, double x, double z, double speed, bool sensor) {
    rig sim = rig_without_gravity();
    tac_id level = place_level(sim, level_shape);
    body made = moving(dynamic_solid(ball(0.05), at(x, 0.3, z)), vec(0, -speed, 0));
    made.collider.sensor = sensor;
    tac_id id = spawn(sim, made);
    logged_event start = EXPECT_START(ticks(sim, 20), 0, level, id);
    assert_int_equal(side_of(start, id).feature, TAC_NO_FEATURE);
    rig_destroy(sim);
    return side_of(start, level).feature;
}

/* E12 */
TEST(a_start_names_the_child_or_triangle_that_was_hit) {
    for (int i = 0; i < 4; i++) {
        double speed = i % 2 ? 100 : 1;
        bool sensor = i >= 2;
        assert_int_equal(feature_hit(floor_of(FLOOR_MESH), 3.2, 2.2, speed, sensor), 2 * (3 * 4 + 2));
        assert_int_equal(feature_hit(floor_of(FLOOR_HEIGHTFIELD), 3.4, 2.4, speed, sensor),
                         2 * (4 * 48 + 6) + 1);
        assert_int_equal(feature_hit(floor_of(FLOOR_TILES), 3.5, 2.5, speed, sensor), 3 * 4 + 2);
        assert_int_equal(feature_hit(slab_of(FLOOR_KINDS), 3.5, 2.5, speed, sensor), TAC_NO_FEATURE);
    }
}

/* E12 */
TEST(a_start_between_two_compounds_names_a_child_of_each) {
    rig sim = rig_with_gravity();
    tac_id level = place_level(sim, floor_of(FLOOR_TILES));
    tac_child parts[] = {child(ball(0.1), -1, 0.3, 0), child(cube(0.1), 0, 0.3, 0),
                         child(capsule(0.1, 0.1), 1, 0, 0)};
    tac_id id = place(sim, dynamic_solid(compound(parts, 3), at(4.5, 0.25, 1.5)));
    logged_event start = EXPECT_ONLY_START(ticks(sim, 8), level, id);
    assert_int_equal(side_of(start, level).feature, 5 * 4 + 1);
    assert_int_equal(side_of(start, id).feature, 2);
    rig_destroy(sim);
}
