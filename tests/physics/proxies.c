/* A proxy in one world: what moves it, what it does to others, and what becomes of commands on it. */
#include "physics/support/joint_rig.h"
#include "physics/support/shapes_levels.h"
#include "physics/support/transfer_rig.h"

static void set_residence(rig sim, tac_id id, tac_residence residence) {
    EXPECT_OK(tac_world_set_residence(sim.world, id, residence));
}

static tac_id spawn_proxy(rig sim, body made) {
    tac_id id = spawn(sim, made);
    set_residence(sim, id, TAC_RESIDENCE_PROXY);
    return id;
}

/* E2, E3 */
TEST(a_contact_stays_open_while_its_body_becomes_a_proxy_and_back) {
    rig sim = region();
    tac_id crate = spawn(sim, dynamic_solid(cube(0.5), at(0, 0.5, 0)));
    EXPECT_ONLY_START(ticks(sim, 5), crate, FLOOR);

    set_residence(sim, crate, TAC_RESIDENCE_PROXY);
    EXPECT_NO_EVENTS(ticks(sim, 60));
    assert_int_equal(collider_of(sim, crate).body, TAC_BODY_DYNAMIC);
    set_residence(sim, crate, TAC_RESIDENCE_LOCAL);
    EXPECT_NO_EVENTS(ticks(sim, 60));

    set_residence(sim, crate, TAC_RESIDENCE_PROXY);
    report(sim, crate, at(0, 3, 0));
    EXPECT_ONLY_STOP(tick(sim), crate, FLOOR, TAC_REASON_SEPARATED);
    set_residence(sim, crate, TAC_RESIDENCE_LOCAL);
    EXPECT_ONLY_START(ticks(sim, 60), crate, FLOOR);
    rig_destroy(sim);
}

TEST(gravity_forces_walking_and_bounds_leave_a_proxy_alone) {
    tac_physics_def def = tac_physics_def_default();
    def.bounds_policy = TAC_BOUNDS_DESPAWN;
    def.bounds_min = at(-50, -50, -50);
    def.bounds_max = at(50, 50, 50);
    rig sim = rig_from(def);
    tac_id crate = spawn(sim, moving(dynamic_solid(cube(0.5), at(0, 9, 0)), vec(3, 0, 0)));
    tac_id hero = spawn(sim, kinematic_solid(capsule(0.5, 0.4), at(5, 9, 0)));
    EXPECT_OK(tac_physics_apply_force(sim.physics, crate, vec(1e6, 0, 0), NULL));
    EXPECT_OK(tac_character_set(sim.physics, hero, NULL));
    EXPECT_OK(tac_character_walk(sim.physics, hero, vec(0, 0, 4)));
    set_residence(sim, crate, TAC_RESIDENCE_PROXY);
    set_residence(sim, hero, TAC_RESIDENCE_PROXY);
    ticks(sim, 10);
    EXPECT_XYZ(position_of(sim, crate), 0, 9, 0, 0);
    EXPECT_XYZ(position_of(sim, hero), 5, 9, 0, 0);

    report(sim, crate, at(0, 70, 0));
    EXPECT_NO_EVENTS(ticks(sim, 2));
    EXPECT_XYZ(position_of(sim, crate), 0, 70, 0, 0);
    set_residence(sim, hero, TAC_RESIDENCE_LOCAL);
    ticks(sim, 30);
    EXPECT(position_of(sim, hero).y < 8.5 && position_of(sim, hero).z > 1);
    rig_destroy(sim);
}

/* E8, F1, Q1 */
TEST(a_report_sweeps_a_proxy_and_its_attachments_unless_it_is_a_teleport) {
    rig sim = rig_without_gravity();
    tac_id gate = spawn(sim, static_sensor(cube(0.2), at(5, 2, 0)));
    tac_id ship = spawn(sim, dynamic_solid(ball(0.5), at(0, 0, 0)));
    tac_id mast = spawn(sim, attachment(ship, ball(0.3), at(0, 2, 0)));
    set_residence(sim, ship, TAC_RESIDENCE_PROXY);
    EXPECT(entity_is_proxy(entity_of(sim, mast)));
    EXPECT_ERROR(try_spawn(sim, attachment(ship, ball(1), at(0, 0, 0)), NULL), TAC_ERR_WRONG_KIND, "parent");

    report(sim, ship, at(10, 0, 0));
    EXPECT_PASS(tick(sim), mast, gate);
    EXPECT_XYZ(position_of(sim, mast), 10, 2, 0, 1e-6);

    EXPECT_OK(tac_world_report_motion(sim.world, ship, &(tac_motion){.rotation.w = 1, .teleported = true}));
    EXPECT_ID(overlap(sim, query_for(ball(0.1), at(0, 0, 0))).hits[0].id, ship);
    report(sim, mast, at(0, -2, 0));
    EXPECT_NO_EVENTS(tick(sim));
    EXPECT_XYZ(position_of(sim, mast), 0, -2, 0, 1e-6);
    rig_destroy(sim);
}

TEST(a_proxy_pushes_and_is_not_pushed) {
    rig sim = rig_without_gravity();
    tac_id ram = spawn_proxy(sim, dynamic_solid(cube(0.5), at(0, 0, 0)));
    tac_id crate = spawn(sim, dynamic_solid(cube(0.5), at(1.2, 0, 0)));
    for (int n = 1; n <= 30; n++) {
        report(sim, ram, at(3 * STEP * n, 0, 0));
        tick(sim);
    }
    EXPECT_NEAR(position_of(sim, ram).x, 1.5, 1e-9);
    EXPECT_NEAR(velocity_of(sim, crate).x, 3, 0.2);
    rig_destroy(sim);
}

/* E4 */
TEST(a_static_proxy_stays_static_and_reports_of_one_pose_let_its_load_sleep) {
    rig sim = rig_with_gravity();
    tac_id cup = spawn(sim, dynamic_solid(cube(0.1), at(0, 0.1, 0)));
    tac_id table = spawn_proxy(sim, static_solid(cube(1), at(0, -1, 0)));
    for (int n = 0; n < 60; n++) {
        report(sim, table, at(0, -1, 0));
        tick(sim);
    }
    EXPECT(state_of(sim, cup).asleep);
    assert_int_equal(stats_of(sim).awake, 0);
    report(sim, table, at(9, -1, 0));
    EXPECT_NEAR(position_of(sim, table).x, 9, 0);
    EXPECT_ONLY_STOP(tick(sim), table, cup, TAC_REASON_SEPARATED);
    rig_destroy(sim);
}

TEST(only_a_world_that_owns_the_keeper_of_a_pair_reports_its_start) {
    rig sim = region();
    tac_id coin = spawn(sim, static_sensor(ball(0.2), at(-0.5, 0.5, 0)));
    tac_id first = spawn_proxy(sim, dynamic_solid(cube(0.5), at(0, 0.5, 0)));
    spawn_proxy(sim, dynamic_solid(cube(0.5), at(1, 0.5, 0)));
    spawn(sim, static_sensor(ball(0.2), at(1.5, 0.5, 0)));
    EXPECT_ONLY_START(ticks(sim, 3), first, coin);
    EXPECT_ERROR(tac_world_set_residence(sim.world, FLOOR, TAC_RESIDENCE_PROXY), TAC_ERR_WRONG_KIND,
                 "scenery");
    rig_destroy(sim);
}

/* E3 */
TEST(a_removed_proxy_stops_its_familys_contacts_for_the_given_reason) {
    const tac_reason reasons[] = {
        [TAC_DEPARTURE_DESPAWNED] = TAC_REASON_DESPAWNED, [TAC_DEPARTURE_CULLED] = TAC_REASON_CULLED};
    for (tac_departure departure = 0; departure < TAC_COUNT_OF(reasons); departure++) {
        rig sim = rig_without_gravity();
        tac_id zone = spawn(sim, static_sensor(cube(5), at(0, 0, 0)));
        tac_id ship = spawn(sim, dynamic_solid(ball(0.5), at(0, 0, 0)));
        tac_id mast = spawn(sim, attachment(ship, ball(0.3), at(0, 2, 0)));
        set_residence(sim, ship, TAC_RESIDENCE_PROXY);
        EXPECT_EVENTS(tick(sim), 2);
        EXPECT_OK(tac_world_remove_proxy(sim.world, ship, departure));
        event_log stops = EXPECT_EVENTS(ticks(sim, 3), 2);
        EXPECT_STOP(stops, 0, zone, ship, reasons[departure]);
        EXPECT_STOP(stops, 1, zone, mast, reasons[departure]);
        assert_int_equal(tac_world_entity_count(sim.world), 1);
        rig_destroy(sim);
    }
}

static rig rig_with_door(void) {
    rig sim = rig_without_gravity();
    tac_id post = spawn(sim, with_id(static_solid(ball(0.1), at(0, 0, 0)), numbered(1)));
    tac_id door = spawn(sim, with_id(dynamic_solid(cube(0.5), at(1, 0, 0)), numbered(2)));
    tac_joint_def hinge = joint_of(TAC_JOINT_HINGE, post, door, at(0, 0, 0));
    hinge.id = numbered(3);
    join(sim, hinge);
    return sim;
}

static void command_door(rig sim) {
    tac_shape shape = box_hull(vec(0.5, 0.25, 0.125), vec(0, 0, 0));
    set_shape(sim, numbered(2), shape);
    tac_geometry_release(shape.geometry);
    EXPECT_OK(tac_physics_set_mass(sim.physics, numbered(2), 10));
    EXPECT_OK(tac_physics_apply_impulse(sim.physics, numbered(2), vec(0, 20, 0), NULL));
    EXPECT_OK(tac_physics_set_joint_limits(sim.physics, numbered(3), &(tac_joint_limits){0, 0.25F}));
}

static void deliver_mail(rig from, rig to) {
    tac_mail mail;
    for (size_t cursor = 0; tac_world_next_mail(from.world, &cursor, &mail);)
        EXPECT_OK(tac_world_deliver(to.world, &mail));
    rig_destroy(from);
}

TEST(mail_outlives_its_geometry_and_its_world) {
    rig here = rig_with_door(), owner = rig_with_door(), direct = rig_with_door();
    set_residence(here, numbered(2), TAC_RESIDENCE_PROXY);
    uint64_t before = tac_physics_hash(here.physics);
    command_door(here);
    assert_int_equal(tac_physics_hash(here.physics), before);

    deliver_mail(here, owner);
    command_door(direct);
    ticks(owner, 30);
    ticks(direct, 30);
    assert_int_equal(collider_of(owner, numbered(2)).shape.type, TAC_SHAPE_HULL);
    EXPECT_NEAR(joint_state(owner, numbered(3)).position, 0.25, 0.02);
    tac_position wanted = position_of(direct, numbered(2));
    EXPECT_XYZ(position_of(owner, numbered(2)), wanted.x, wanted.y, wanted.z, 1e-4);
    rig_destroy(owner);
    rig_destroy(direct);
}

static void give_every_command(rig sim, tac_id crate, tac_id hero) {
    tac_physics *physics = sim.physics;
    tac_position point = at(1, 2, 3);
    tac_joint_def hinge = joint_of(TAC_JOINT_HINGE, hero, crate, at(2, 0, 0));
    hinge.id = numbered(9);
    hinge.break_force = 1e9F;
    EXPECT_OK(tac_physics_add_joint(physics, &hinge, NULL));
    EXPECT_OK(tac_physics_set_filter(physics, crate, 6, 5));
    EXPECT_OK(tac_physics_set_material(physics, crate, 0.25F, 0.75F));
    EXPECT_OK(tac_physics_set_damping(physics, crate, 0.5F, 2));
    EXPECT_OK(tac_physics_set_gravity_scale(physics, crate, 3));
    EXPECT_OK(tac_physics_set_density(physics, crate, 20));
    EXPECT_OK(tac_physics_set_impact_speed(physics, crate, 7));
    EXPECT_OK(tac_physics_raise_shell(physics, crate, OCTAHEDRON, 0));
    EXPECT_OK(tac_physics_drop_shell(physics, crate, 4));
    EXPECT_OK(tac_physics_raise_shell(physics, crate, STELLA, 7));
    EXPECT_OK(tac_physics_apply_force(physics, crate, vec(4, 5, 6), &point));
    EXPECT_OK(tac_physics_apply_torque_impulse(physics, crate, vec(1, 0, 2)));
    EXPECT_OK(tac_physics_set_enabled(physics, crate, false));
    EXPECT_OK(tac_physics_wake(physics, crate));
    EXPECT_OK(tac_physics_set_body_kind(physics, hero, TAC_BODY_KINEMATIC));
    EXPECT_OK(tac_physics_move_to(physics, hero, point, &(tac_quat){0, 1, 0, 0}));
    EXPECT_OK(tac_character_set(physics, hero, NULL));
    EXPECT_OK(tac_character_end(physics, hero));
    EXPECT_OK(tac_character_set(physics, hero, NULL));
    EXPECT_OK(tac_character_walk(physics, hero, vec(1, 0, 2)));
    EXPECT_OK(tac_character_jump(physics, hero, 3));
}

static rig rig_with_crate_and_hero(void) {
    rig sim = rig_without_gravity();
    spawn(sim, with_id(dynamic_solid(cube(0.5), at(0, 0, 0)), numbered(1)));
    spawn(sim, with_id(dynamic_solid(capsule(0.5, 0.4), at(4, 0, 0)), numbered(2)));
    return sim;
}

TEST(every_command_does_by_mail_what_it_does_directly_and_mail_cut_short_does_nothing) {
    rig here = rig_with_crate_and_hero(), owner = rig_with_crate_and_hero(),
        direct = rig_with_crate_and_hero();
    for (uint64_t n = 1; n <= 2; n++) set_residence(here, numbered(n), TAC_RESIDENCE_PROXY);
    give_every_command(here, numbered(1), numbered(2));
    give_every_command(direct, numbered(1), numbered(2));

    uint64_t before = tac_physics_hash(owner.physics);
    tac_mail mail;
    for (size_t cursor = 0; tac_world_next_mail(here.world, &cursor, &mail);) {
        while (mail.payload.size-- > 0)
            EXPECT_ERROR(tac_world_deliver(owner.world, &mail), TAC_ERR_ARGUMENT, NULL);
    }
    assert_int_equal(tac_physics_hash(owner.physics), before);

    deliver_mail(here, owner);
    ticks(owner, 10);
    ticks(direct, 10);
    assert_int_equal(tac_physics_hash(owner.physics), tac_physics_hash(direct.physics));
    rig_destroy(owner);
    rig_destroy(direct);
}
