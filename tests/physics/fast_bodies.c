/* Nothing tunnels (E8), and a swept start describes the first touch (E9, E11). */
#include "physics/support/slow_geometry.h"

static body thin_wall(void) {
    return static_solid(cuboid(0.001, 500, 500), at(0, 0, 0));
}

/* E8 */
TEST(no_fast_body_passes_a_thin_wall) {
    random_source random = {1};
    for (int shot = 0; shot < 300; shot++) {
        rig sim = rig_without_gravity();
        tac_id wall = spawn(sim, thin_wall());
        body made = dynamic_solid(random_shape(&random, 0.01F, shot % 2 ? 0.05F : 0.5F), at(0, 0, 0));
        made.entity.position.x = random_between(&random, -6, -1.1F);
        made.entity.rotation = random_rotation(&random);
        made.entity.angular_velocity = random_vec3(&random, -25, 25);
        made.entity.velocity = random_vec3(&random, -50, 50);
        made.entity.velocity.x = random_between(&random, 20, 390);
        made.collider.restitution = shot % 3 ? 0 : 0.9F;
        tac_id id = spawn(sim, made);
        EXPECT_START(ticks(sim, 30), 0, wall, id);
        if (!(position_of(sim, id).x < 0)) FAIL("shot %d is at x = %g", shot, position_of(sim, id).x);
        rig_destroy(sim);
    }
}

/* E8 */
TEST(a_body_that_is_driven_into_a_thin_wall_every_tick_stays_out) {
    random_source random = {2};
    for (int shot = 0; shot < 90; shot++) {
        rig sim = rig_without_gravity();
        spawn(sim, thin_wall());
        body made = dynamic_solid(random_shape(&random, 0.02F, 0.4F), at(-2, 0, 0));
        made.entity.rotation = random_rotation(&random);
        made.collider.lock_rotation = shot % 2;
        tac_id id = spawn(sim, made);
        double speed = random_between(&random, 5, 390);
        for (int i = 0; i < 60; i++) {
            set_velocity(sim, id, vec(speed, 3, 0));
            tick(sim);
            if (!(position_of(sim, id).x < 0))
                FAIL("shot %d at %g m/s is through in tick %d", shot, speed, i + 1);
        }
        rig_destroy(sim);
    }
}

/* E8, S2 */
TEST(a_solid_shell_stops_a_shot_and_is_stopped_by_a_wall) {
    random_source random = {3};
    for (int shot = 0; shot < 200; shot++) {
        rig sim = rig_without_gravity();
        bool shell_flies = shot % 2;
        body shelled = static_solid(cube(0.1), at(0, 0, 0));
        shelled.collider.shell = random_shell(&random);
        shelled.entity.rotation = random_rotation(&random);
        tac_id target = spawn(sim, shell_flies ? thin_wall() : shelled);
        body made = shell_flies ? shelled : dynamic_solid(ball(0.02), at(0, 0, 0));
        made.collider.body = TAC_BODY_DYNAMIC;
        made.entity.position.x = -1;
        tac_id id = spawn(sim, moving(made, vec(random_between(&random, 100, 400), 0, 0)));
        EXPECT_ONLY_START(tick(sim), target, id);
        EXPECT_NEAR(distance_between(sim, target, id).distance, 0, 0.01);
        ticks(sim, 20);
        if (shell_flies && !(position_of(sim, id).x < 0)) FAIL("shot %d is through", shot);
        rig_destroy(sim);
    }
}

/* E8 */
TEST(a_fast_ball_stays_inside_a_closed_room) {
    rig sim = rig_with_gravity();
    for (int side = -1; side <= 1; side += 2) {
        spawn(sim, static_solid(cuboid(0.01, 2, 2), at(2 * side, 0, 0)));
        spawn(sim, static_solid(cuboid(2, 0.01, 2), at(0, 2 * side, 0)));
        spawn(sim, static_solid(cuboid(2, 2, 0.01), at(0, 0, 2 * side)));
    }
    body made = moving(dynamic_solid(ball(0.05), at(0, 0, 0)), vec(230, 190, 210));
    made.collider.restitution = 1;
    made.collider.friction = 0;
    tac_id id = spawn(sim, made);
    for (int i = 0; i < 600; i++, tick(sim)) EXPECT_XYZ(position_of(sim, id), 0, 0, 0, 2);
    rig_destroy(sim);
}

TEST(a_fast_body_slides_along_the_floor_at_full_speed) {
    rig sim = rig_with_gravity();
    tac_id floor = spawn(sim, ground());
    body made = moving(dynamic_solid(cube(0.1), at(-90, 0.1, 0)), vec(150, 0, 0));
    made.collider.friction = 0;
    tac_id id = spawn(sim, made);
    EXPECT_ONLY_START(ticks(sim, 60), floor, id);
    EXPECT_XYZ(position_of(sim, id), 60, 0.1, 0, 0.01);
    rig_destroy(sim);
}

/* E8, E9, E11 */
TEST(a_shot_reports_the_sensor_before_the_wall_and_not_the_one_behind) {
    rig sim = rig_without_gravity();
    tac_id wall = spawn(sim, thin_wall());
    tac_id before = spawn(sim, static_sensor(cuboid(0.01, 1, 1), at(-2, 0, 0)));
    spawn(sim, static_sensor(cuboid(0.01, 1, 1), at(1, 0, 0)));
    tac_id shot = spawn(sim, moving(dynamic_solid(ball(0.1), at(-3, 0.5, 0)), vec(360, 0, 0)));

    event_log log = EXPECT_EVENTS(tick(sim), 3);

    EXPECT_NEAR(EXPECT_START(log, 0, shot, before).details.time, 0.89 / 6, 0.01 / 6);
    /* The sensor's stop may be timed at the end of the step, after the hit. */
    size_t stop = log.events[1].details.kind == TAC_EVENT_STOP ? 1 : 2;
    EXPECT_STOP(log, stop, shot, before, TAC_REASON_SEPARATED);
    tac_event hit = EXPECT_START(log, 3 - stop, shot, wall).details;
    EXPECT_NEAR(hit.time, 2.899 / 6, 0.01 / 6);
    EXPECT_NEAR(hit.speed, 360, 0.1);
    EXPECT_XYZ(hit.point, 0, 0.5, 0, 0.01);
    EXPECT_XYZ(hit.normal, -1, 0, 0, 1e-3);
    rig_destroy(sim);
}

/* E8 */
TEST(two_sensors_that_cross_within_a_step_meet_only_if_they_are_there_together) {
    for (int late = 0; late < 2; late++) {
        rig sim = rig_without_gravity();
        spawn(sim, moving(kinematic_sensor(ball(0.1), at(-3, 0, 0)), vec(360, 0, 0)));
        spawn(sim, moving(kinematic_sensor(ball(0.1), at(0, -3 - late, 0)), vec(0, 360, 0)));
        EXPECT_EVENTS(tick(sim), late ? 0 : 2);
        rig_destroy(sim);
    }
}

/* E8, E9 */
TEST(a_ship_at_full_speed_grazes_a_tip_even_far_from_the_origin) {
    for (int far = 0; far < 2; far++) {
        double offset = far * 9.9e6;
        rig sim = rig_without_gravity();
        body made = shielded_cube(OCTAHEDRON);
        made.entity.position = at(offset, offset, offset);
        tac_id prism = spawn(sim, made);
        body ship =
            moving(kinematic_sensor(ball(0.5), at(offset - 3, offset + 3.489, offset)), vec(400, 0, 0));
        tac_id grazer = spawn(sim, ship);
        ship.entity.position.y = offset - 3.502;
        spawn(sim, ship);
        logged_event start = EXPECT_PASS(tick(sim), prism, grazer);
        EXPECT_XYZ(start.details.point, offset, offset + 3, offset, 0.01);
        assert_int_equal(side_of(start, prism).part, TAC_PART_SHELL);
        rig_destroy(sim);
    }
}

/* E8 */
TEST(a_spinning_blade_hits_what_lies_between_two_of_its_poses) {
    rig sim = rig_without_gravity();
    body made = kinematic_sensor(cuboid(4, 0.02, 0.02), at(0, 0, 0));
    made.entity.angular_velocity = vec(0, 0, 0.7 / STEP);
    tac_id blade = spawn(sim, made);
    tac_id target = spawn(sim, static_sensor(ball(0.05), at(3.95 * cos(0.35), 3.95 * sin(0.35), 0)));
    spawn(sim, static_sensor(ball(0.05), at(4.06 * cos(0.35), 4.06 * sin(0.35), 0)));
    EXPECT_NEAR(EXPECT_PASS(tick(sim), blade, target).details.time, (0.35 - 0.07 / 3.95) / 0.7, 0.004);
    rig_destroy(sim);
}

/* E8 */
TEST(a_teleport_touches_nothing_on_the_way) {
    rig sim = rig_without_gravity();
    spawn(sim, thin_wall());
    spawn(sim, static_sensor(ball(1), at(0, 0, 0)));
    tac_id id = spawn(sim, moving(dynamic_solid(ball(0.2), at(-2, 0, 0)), vec(6, 0, 0)));
    tick(sim);
    teleport(sim, id, at(2, 0, 0));
    EXPECT_NO_EVENTS(tick(sim));
    EXPECT_NEAR(position_of(sim, id).x, 2.1, 1e-5);
    rig_destroy(sim);
}
