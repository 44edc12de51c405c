/* Bullets do not pass through moving solids (E8). Everything here flies along x. */
#include "physics/support/shapes_levels.h"

static body bullet_of(tac_shape shape, double x, double speed) {
    body made = moving(dynamic_solid(shape, at(x, 0, 0)), vec(speed, 0, 0));
    made.collider.bullet = true;
    return made;
}

static body plate(tac_body_kind kind, double x, double speed) {
    body made = moving(dynamic_solid(cuboid(0.01, 20, 20), at(x, 0, 0)), vec(speed, 0, 0));
    made.collider.body = kind;
    return made;
}

/* Small enough to be through a plate in a small part of a step. */
static tac_shape pellet_of(thing_kind kind) {
    tac_child halves[] = {child(ball(0.03), 0, -0.03, 0), child(cube(0.03), 0, 0.03, 0)};
    switch (kind) {
    case THING_BALL: return ball(0.02);
    case THING_CAPSULE: return capsule(0.05, 0.02);
    case THING_BOX: return cube(0.03);
    case THING_DRUM: return drum(0.03, 0.04);
    default: return compound(halves, 2);
    }
}

/* Gives back the events. */
static event_log expect_kept_behind(rig sim, tac_id shot, tac_id target, const char *trial) {
    event_log log = {0};
    for (int n = 1; n <= 20; n++) {
        EXPECT_OK(tac_physics_run_tick(sim.physics, (tac_duration){1, sim.tick_rate}));
        event_log_append(&log, sim.physics, (uint64_t)n);
        double lead = position_of(sim, shot).x - position_of(sim, target).x;
        if (!(lead < 0))
            FAIL("%s: shape %u is %g m through in tick %d", trial, collider_of(sim, shot).shape.type, lead,
                 n);
    }
    return log;
}

static void shoot_every_shape_at(tac_body_kind kind, double plate_speed, double speed, const char *trial) {
    for (int i = 0; i < 4 * THING_KINDS; i++) {
        rig sim = rig_without_gravity();
        tac_id shot = place(sim, bullet_of(pellet_of((thing_kind)(i / 4)), 0, speed));
        tac_id target = spawn(sim, plate(kind, 1 + 1.9 * (i % 4), plate_speed));
        logged_event start = EXPECT_START(expect_kept_behind(sim, shot, target, trial), 0, shot, target);
        EXPECT_NEAR(start.details.speed, speed - plate_speed, 1);
        EXPECT_XYZ(start.details.normal, 1, 0, 0, 0.01);
        rig_destroy(sim);
    }
}

/* E8 */
TEST(no_bullet_passes_a_kinematic_plate) {
    shoot_every_shape_at(TAC_BODY_KINEMATIC, 0, 390, "standing");
    shoot_every_shape_at(TAC_BODY_KINEMATIC, -150, 390, "oncoming");
    shoot_every_shape_at(TAC_BODY_KINEMATIC, 200, 390, "receding");
}

/* E8 */
TEST(no_bullet_passes_a_dynamic_plate) {
    shoot_every_shape_at(TAC_BODY_DYNAMIC, 0, 390, "standing");
    shoot_every_shape_at(TAC_BODY_DYNAMIC, -150, 390, "oncoming");
    shoot_every_shape_at(TAC_BODY_DYNAMIC, 200, 390, "receding");
}

/* E8 */
TEST(no_plate_passes_a_bullet_that_stands_still) {
    shoot_every_shape_at(TAC_BODY_KINEMATIC, -300, 0, "kinematic");
    shoot_every_shape_at(TAC_BODY_DYNAMIC, -300, 0, "dynamic");
}

/* E8 */
TEST(no_plate_passes_a_bullet_that_is_asleep) {
    for (tac_body_kind kind = 0; kind < TAC_BODY_STATIC; kind++) {
        rig sim = rig_without_gravity();
        tac_id shot = spawn(sim, bullet_of(ball(0.05), 0, 0)), target = spawn(sim, plate(kind, 7, 0));
        ticks(sim, 60);
        EXPECT(state_of(sim, shot).asleep);
        set_velocity(sim, target, vec(-300, 0, 0));
        expect_kept_behind(sim, shot, target, "asleep");
        rig_destroy(sim);
    }
}

/* E8 */
TEST(no_bullet_passes_a_moving_hull_compound_mesh_or_shell) {
    static const bend wall[] = {{0, -5}, {0, 5}};
    for (int i = 0; i < 4 * THING_KINDS; i++) {
        tac_child panes[] = {child(cuboid(0.01, 2, 4), 0, -2, 0), child(cuboid(0.01, 2, 4), 0, 2, 0)};
        body made = plate(TAC_BODY_KINEMATIC, 9, -40);
        if (i % 4 == 0) made.collider.shape = box_hull(vec(0.01, 4, 4), vec(0, 0, 0));
        if (i % 4 == 1) made.collider.shape = compound(panes, 2);
        if (i % 4 == 2) made.collider.shape = extruded(wall, 2, 5, 3);
        if (i % 4 == 3) made.collider.shell = OCTAHEDRON;
        rig sim = rig_without_gravity();
        tac_id shot = place(sim, bullet_of(pellet_of((thing_kind)(i / 4)), 0, 350)),
               target = place(sim, made);
        EXPECT_START(expect_kept_behind(sim, shot, target, "a shaped plate"), 0, shot, target);
        rig_destroy(sim);
    }
}

/* E8, E4 */
TEST(a_bullet_hands_its_momentum_to_a_sleeping_plate) {
    rig sim = rig_without_gravity();
    tac_id target = spawn(sim, dynamic_solid(cuboid(0.01, 0.5, 0.5), at(10, 0, 0)));
    ticks(sim, 60);
    tac_id shot = spawn(sim, bullet_of(ball(0.05), 0, 350));
    expect_kept_behind(sim, shot, target, "a light plate");
    double mass = state_of(sim, shot).mass, shared = 350 * mass / (mass + 20);
    EXPECT_NEAR(velocity_of(sim, target).x, shared, 0.2);
    EXPECT_NEAR(mass * velocity_of(sim, shot).x + 20 * velocity_of(sim, target).x, 350 * mass, 0.1);
    rig_destroy(sim);
}

/* E8 */
TEST(a_bullet_stops_at_the_first_of_several_plates_and_reports_no_other) {
    for (tac_body_kind i = 0; i < 9; i++) {
        rig sim = rig_without_gravity();
        spawn(sim, plate(i / 3, 4, 0));
        spawn(sim, static_sensor(cube(0.2), at(3, 0, 0)));
        tac_id first = spawn(sim, plate(i % 3, 2, 0)), shot = spawn(sim, bullet_of(ball(0.02), 0, 390));
        EXPECT_ONLY_START(expect_kept_behind(sim, shot, first, "two plates"), shot, first);
        rig_destroy(sim);
    }
}

/* E8, E5 */
TEST(a_bullet_flies_on_if_the_plate_has_left_its_path_in_time) {
    rig sim = rig_without_gravity();
    spawn(sim, moving(kinematic_solid(cuboid(0.01, 0.5, 0.5), at(5, 0, 0)), vec(0, 100, 0)));
    tac_id shot = spawn(sim, bullet_of(ball(0.02), 0, 360));
    EXPECT_NO_EVENTS(ticks(sim, 2));
    EXPECT_XYZ(position_of(sim, shot), 12, 0, 0, 1e-3);
    rig_destroy(sim);
}

/* E8 */
TEST(a_bullet_hits_a_plate_that_crosses_its_path_within_the_step) {
    rig sim = rig_without_gravity();
    tac_id target = spawn(sim, moving(kinematic_solid(cuboid(0.01, 1, 1), at(3, -2, 0)), vec(0, 240, 0)));
    tac_id shot = spawn(sim, smooth(bullet_of(ball(0.02), 0, 360)));
    EXPECT_NEAR(EXPECT_START(tick(sim), 0, shot, target).details.time, 0.495, 0.005);
    EXPECT(position_of(sim, shot).x < 3);
    rig_destroy(sim);
}

/* E8, F2 */
TEST(a_bullet_passes_its_source_a_sensor_and_what_its_mask_leaves_out) {
    rig sim = rig_without_gravity();
    body ghost = plate(TAC_BODY_DYNAMIC, 2, 1), curtain = plate(TAC_BODY_KINEMATIC, 3, -1);
    ghost.collider.group = 2;
    curtain.collider.sensor = true;
    body made = bullet_of(ball(0.02), 0, 360);
    made.collider.source = spawn(sim, plate(TAC_BODY_KINEMATIC, 1, 1));
    made.collider.mask = 1;
    spawn(sim, ghost);
    tac_id sensor = spawn(sim, curtain), shot = spawn(sim, made);
    EXPECT_PASS(tick(sim), shot, sensor);
    EXPECT_XYZ(position_of(sim, shot), 6, 0, 0, 1e-3);
    rig_destroy(sim);
}

/* E8 */
TEST(a_plate_never_carries_a_bullet_through_a_static_wall) {
    static const double speeds[] = {20, 100, 390};
    for (int i = 0; i < 6 * THING_KINDS; i++) {
        rig sim = rig_without_gravity();
        tac_id wall = spawn(sim, plate(TAC_BODY_STATIC, 1, 0));
        spawn(sim, plate(i % 2 ? TAC_BODY_KINEMATIC : TAC_BODY_DYNAMIC, -1, speeds[i / 2 % 3]));
        tac_id shot = place(sim, bullet_of(pellet_of((thing_kind)(i / 6)), 0, -30));
        expect_kept_behind(sim, shot, wall, i % 2 ? "a kinematic press" : "a dynamic press");
        rig_destroy(sim);
    }
}
