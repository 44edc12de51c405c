/* What a hit on a solid must not do: hang, sink through, or bounce the wrong way. */
#include "physics/support/rig.h"
#include "support/random.h"

static double speed_of(rig sim, tac_id id) {
    tac_vec3 v = velocity_of(sim, id);
    return sqrt((double)(v.x * v.x + v.y * v.y + v.z * v.z));
}

static bool same_place(tac_position a, tac_position b) {
    return fabs(a.x - b.x) + fabs(a.y - b.y) + fabs(a.z - b.z) < 1e-5;
}

/* T4, E8: a body with a velocity goes somewhere. */
TEST(a_thrown_plank_never_hangs_on_the_floor) {
    random_source random = {7};
    for (int i = 0; i < 60; i++) {
        rig sim = rig_with_gravity();
        spawn(sim, ground());
        body plank = moving(dynamic_solid(cuboid(0.5, 0.02, 0.1), at(0, 2, 0)), vec(3, i % 2 ? -40 : -10, 0));
        plank.entity.rotation = random_rotation(&random);
        tac_id id = spawn(sim, plank);
        for (int n = 0, hung = 0; n < 90; n++) {
            tac_position before = position_of(sim, id);
            tick(sim);
            hung = same_place(before, position_of(sim, id)) && speed_of(sim, id) > 1 ? hung + 1 : 0;
            if (hung > 3) FAIL("throw %d hangs in tick %d at %g m/s", i, n, speed_of(sim, id));
        }
        EXPECT(position_of(sim, id).y > 0);
        rig_destroy(sim);
    }
}

/* E8 */
TEST(a_large_ball_does_not_reach_what_is_behind_a_thin_wall) {
    for (int phase = 0; phase < 10; phase++) {
        rig sim = rig_without_gravity();
        tac_id wall = spawn(sim, static_solid(cuboid(0.01, 3, 3), at(0, 0, 0)));
        spawn(sim, static_sensor(cube(0.5), at(0.6, 0, 0)));
        tac_id id = spawn(sim, moving(dynamic_solid(ball(0.5), at(-2 - 0.023 * phase, 0, 0)), vec(14, 0, 0)));
        EXPECT_ONLY_START(ticks(sim, 30), wall, id);
        rig_destroy(sim);
    }
}

/* E8 */
TEST(a_press_does_not_squeeze_a_ball_through_a_wall) {
    rig sim = rig_without_gravity();
    spawn(sim, static_solid(cuboid(0.01, 3, 3), at(0, 0, 0)));
    tac_id id = spawn(sim, dynamic_solid(ball(0.2), at(-0.21, 0, 0)));
    spawn(sim, moving(kinematic_solid(cube(1), at(-1.5, 0, 0)), vec(0.5, 0, 0)));
    ticks(sim, 120);
    EXPECT(position_of(sim, id).x < 0);
    rig_destroy(sim);
}

/* S2: the valley's faces have the normals (1, 1, 1) and (1, 1, −1), so they send the ball back the way it
 * came. */
TEST(a_ball_bounces_back_out_of_a_stellas_valley) {
    for (int speed = 4; speed <= 20; speed += 2) {
        rig sim = rig_without_gravity();
        body stella = static_solid(cube(1), at(0, 0, 0));
        stella.collider.shell = STELLA;
        spawn(sim, stella);
        body thrown = moving(dynamic_solid(ball(0.5), at(3.2, 3.2, 0)), vec(-speed, -speed, 0));
        thrown.collider.restitution = 1;
        thrown.collider.friction = 0;
        tac_id id = spawn(sim, thrown);
        ticks(sim, 40);
        EXPECT(velocity_of(sim, id).x > 0);
        EXPECT_NEAR(velocity_of(sim, id).x, velocity_of(sim, id).y, 0.01 * speed);
        rig_destroy(sim);
    }
}

TEST(an_elastic_ball_gains_no_height_by_being_swept) {
    rig sim = rig_with_gravity();
    spawn(sim, ground());
    body dropped = dynamic_solid(ball(0.1), at(0, 4.1, 0));
    dropped.collider.restitution = 1;
    tac_id id = spawn(sim, dropped);
    ticks(sim, 1000);
    /* In flight, semi-implicit Euler loses half a sub-step's worth of gravity's pull each second. */
    double lost = GRAVITY * (STEP / 4) / 2 * 1000 * STEP;
    EXPECT_NEAR(position_of(sim, id).y - 0.1 + pow(speed_of(sim, id), 2) / (2 * GRAVITY), 4 - lost, 0.1);
    rig_destroy(sim);
}

TEST(a_needle_thirty_metres_long_falls_over_no_faster_than_gravity_allows) {
    random_source random = {3};
    for (int i = 0; i < 6; i++) {
        rig sim = rig_with_gravity();
        spawn(sim, static_solid(cuboid(500, 1, 500), at(0, -1, 0)));
        body needle = dynamic_solid(cuboid(0.0005, 15, 0.0005), at(0, 15.5, 0));
        needle.entity.rotation = random_rotation(&random);
        tac_id id = spawn(sim, needle);
        for (int n = 0; n < 240; n++) {
            tick(sim);
            EXPECT_NEAR(speed_of(sim, id), 0, 1.1 * sqrt(2 * GRAVITY * 15.5));
        }
        EXPECT(position_of(sim, id).y > -0.01);
        rig_destroy(sim);
    }
}

/* E8, E9, E11: the bullet's nose, at 0.05 + 5t, meets the plate's face, at 3.49 − t, at t = 0.573. */
TEST(a_bullet_that_is_carried_back_reports_what_it_flew_through_and_where_it_hit) {
    rig sim = rig_without_gravity();
    tac_id pane = spawn(sim, static_sensor(cuboid(0.01, 1, 1), at(2.75, 0, 0)));
    body plate = moving(kinematic_solid(cuboid(0.01, 1, 1), at(3.5, 0, 0)), vec(-60, 0, 0));
    plate.collider.group = plate.collider.mask = 2;
    tac_id target = spawn(sim, plate);
    body shot = moving(dynamic_solid(ball(0.05), at(0, 0, 0)), vec(300, 0, 0));
    shot.collider.bullet = true;
    shot.collider.group = 3;
    tac_id bullet = spawn(sim, shot);

    event_log log = tick(sim);
    EXPECT_NEAR(EXPECT_START(log, 0, pane, bullet).details.time, 2.69 / 5, 0.002);
    logged_event hit = EXPECT_START(log, 1, target, bullet);
    EXPECT_NEAR(hit.details.time, 3.44 / 6, 0.002);
    EXPECT_XYZ(hit.details.point, 3.49 - 3.44 / 6, 0, 0, 0.01);
    rig_destroy(sim);
}

/* By symmetry, nothing can send it sideways or spin it. */
TEST(a_box_that_lands_flat_stays_there) {
    static const double speeds[] = {2, 2.9, 10, 100, 390};
    for (size_t i = 0; i < sizeof speeds / sizeof *speeds; i++) {
        rig sim = rig_without_gravity();
        tac_id floor = spawn(sim, ground());
        tac_id id = spawn(sim, moving(dynamic_solid(cube(0.5), at(0, 1.03, 0)), vec(0, -speeds[i], 0)));
        EXPECT_ONLY_START(ticks(sim, 40), floor, id);
        EXPECT_NEAR(speed_of(sim, id), 0, 0.02);
        EXPECT_XYZ(spin_of(sim, id), 0, 0, 0, 0.02);
        rig_destroy(sim);
    }
}
