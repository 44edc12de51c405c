/* Attachments and sources (F1, F2). */
#include "physics/support/slow_geometry.h"

/* A solid hull at the origin, with a sword 2 m along its x axis. */
typedef struct ship {
    rig sim;
    tac_id hull, sword;
} ship;

static ship ship_in(rig sim, tac_body_kind kind) {
    body hull = dynamic_solid(ball(0.5), at(0, 0, 0));
    hull.collider.body = kind;
    hull.entity.name = "hull";
    ship made = {sim, spawn(sim, hull), {0}};
    body sword = attachment(made.hull, ball(0.25), at(2, 0, 0));
    sword.entity.tag = 5;
    made.sword = spawn(sim, sword);
    return made;
}

static ship new_ship(void) {
    return ship_in(rig_without_gravity(), TAC_BODY_KINEMATIC);
}

/* F1 */
TEST(an_attachment_follows_a_falling_turning_parent_and_adds_no_mass) {
    ship craft = ship_in(rig_with_gravity(), TAC_BODY_DYNAMIC);
    EXPECT_OK(tac_entity_set_angular_velocity(craft.sim.world, craft.hull, vec(0, PI / 2, 0)));
    ticks(craft.sim, 60);
    EXPECT(position_of(craft.sim, craft.hull).y < -4);
    EXPECT_XYZ(position_of(craft.sim, craft.sword), 0, position_of(craft.sim, craft.hull).y, -2, 1e-3);
    EXPECT_NEAR(
        angle_between(pose_of(craft.sim, craft.sword).rotation, pose_of(craft.sim, craft.hull).rotation), 0,
        1e-5);
    EXPECT_NEAR(state_of(craft.sim, craft.hull).mass, 1000 * PI / 6, 0.01);
    tac_collider_def sword = collider_of(craft.sim, craft.sword);
    EXPECT(sword.sensor && sword.body == TAC_BODY_KINEMATIC && tac_id_equal(sword.parent, craft.hull));
    rig_destroy(craft.sim);
}

/* F1 */
TEST(an_attachment_has_its_own_events_which_name_the_parent) {
    ship craft = new_ship();
    tac_id target = spawn(craft.sim, static_solid(ball(0.1), at(2, 3, 0)));
    set_velocity(craft.sim, craft.hull, vec(0, 360, 0));

    logged_event start = EXPECT_PASS(tick(craft.sim), craft.sword, target);

    EXPECT(start.a.tag == 5 && tac_id_equal(start.a.parent, craft.hull) && tac_id_is_nil(start.b.parent));
    EXPECT_NEAR(start.details.speed, 360, 0.5);
    assert_string_equal(tac_physics_event(craft.sim.physics, 0)->a->parent_name, "hull");
    rig_destroy(craft.sim);
}

/* F1 */
TEST(a_family_never_meets_itself_but_meets_another) {
    ship craft = new_ship();
    tac_id reach = spawn(craft.sim, attachment(craft.hull, ball(3), at(0, 0, 0)));
    EXPECT_NO_EVENTS(ticks(craft.sim, 2));
    tac_id rival = spawn(craft.sim, kinematic_solid(ball(0.5), at(0, 9, 0)));
    tac_id lance = spawn(craft.sim, attachment(rival, ball(0.5), at(0, -6, 0)));
    EXPECT_ONLY_START(tick(craft.sim), reach, lance);
    rig_destroy(craft.sim);
}

/* F1 */
TEST(a_new_local_pose_is_reached_over_the_tick_even_on_a_parent_that_is_still) {
    for (tac_body_kind kind = TAC_BODY_DYNAMIC; kind <= TAC_BODY_STATIC; kind++) {
        ship craft = ship_in(rig_without_gravity(), kind);
        craft.sim.tick_rate = 20;
        tac_quat quarter = turn_about(vec(0, 0, 1), PI / 2);
        EXPECT_OK(tac_entity_teleport(craft.sim.world, craft.hull, at(10, 0, 0), &quarter));
        tac_id target = spawn(craft.sim, static_sensor(ball(0.25), at(10, 4.5, 0)));
        EXPECT_NO_EVENTS(ticks(craft.sim, 30));

        move_to(craft.sim, craft.sword, at(6, 0, 0));

        EXPECT_NEAR(EXPECT_PASS(tick(craft.sim), craft.sword, target).details.time, 0.5, 0.0025);
        EXPECT_NO_EVENTS(tick(craft.sim));
        EXPECT_XYZ(position_of(craft.sim, craft.sword), 10, 6, 0, 1e-5);
        rig_destroy(craft.sim);
    }
}

/* F1 */
TEST(an_attachment_is_teleported_disabled_and_despawned_with_its_parent) {
    ship craft = new_ship();
    rig sim = craft.sim;
    spawn(sim, static_sensor(ball(0.1), at(2, 2, 0)));
    tac_id target = spawn(sim, static_sensor(ball(0.1), at(2, 4, 0)));
    tick(sim);
    teleport(sim, craft.hull, at(0, 4, 0));
    EXPECT_XYZ(position_of(sim, craft.sword), 2, 4, 0, 1e-6);
    EXPECT_ONLY_START(tick(sim), craft.sword, target);

    EXPECT_OK(tac_physics_set_enabled(sim.physics, craft.hull, false));
    EXPECT_ONLY_STOP(tick(sim), craft.sword, target, TAC_REASON_DISABLED);
    EXPECT(!state_of(sim, craft.sword).collides);
    EXPECT_OK(tac_physics_set_enabled(sim.physics, craft.hull, true));
    EXPECT_ONLY_START(tick(sim), craft.sword, target);

    EXPECT_OK(tac_entity_despawn(sim.world, craft.hull));
    assert_null(tac_entity_find(sim.world, craft.sword));
    logged_event stop = EXPECT_ONLY_STOP(tick(sim), craft.sword, target, TAC_REASON_DESPAWNED);
    EXPECT(tac_id_equal(stop.a.parent, craft.hull));
    rig_destroy(sim);
}

/* F1 */
TEST(an_attachment_keeps_its_own_switch_and_can_go_alone) {
    ship craft = new_ship();
    EXPECT_OK(tac_physics_set_enabled(craft.sim.physics, craft.sword, false));
    EXPECT_OK(tac_physics_set_enabled(craft.sim.physics, craft.hull, false));
    EXPECT_OK(tac_physics_set_enabled(craft.sim.physics, craft.hull, true));
    EXPECT(!state_of(craft.sim, craft.sword).collides);

    EXPECT_OK(tac_entity_despawn(craft.sim.world, craft.sword));
    spawn(craft.sim, with_id(static_sensor(ball(1), at(9, 0, 0)), craft.sword));
    EXPECT_OK(tac_entity_despawn(craft.sim.world, craft.hull));
    tick(craft.sim);
    EXPECT_XYZ(position_of(craft.sim, craft.sword), 9, 0, 0, 0);
    rig_destroy(craft.sim);
}

/* F1 */
TEST(a_parent_must_be_alive_and_have_no_parent) {
    ship craft = new_ship();
    EXPECT_ERROR(try_spawn(craft.sim, attachment(numbered(9), ball(1), at(0, 0, 0)), NULL),
                 TAC_ERR_UNKNOWN_ENTITY, NULL);
    EXPECT_ERROR(try_spawn(craft.sim, attachment(craft.sword, ball(1), at(0, 0, 0)), NULL),
                 TAC_ERR_WRONG_KIND, NULL);
    EXPECT_ERROR(try_spawn(craft.sim, attachment(craft.hull, ball(1), at(2e5, 0, 0)), NULL), TAC_ERR_ARGUMENT,
                 "position");
    EXPECT_ERROR(tac_entity_set_velocity(craft.sim.world, craft.sword, vec(1, 0, 0)), TAC_ERR_WRONG_KIND,
                 NULL);
    assert_int_equal(tac_world_entity_count(craft.sim.world), 2);
    rig_destroy(craft.sim);
}

static tac_id lay_trail_over(ship craft, uint32_t source_ticks) {
    body trail = static_sensor(cube(3), at(0, 0, 0));
    trail.collider.source = craft.hull;
    trail.collider.source_ticks = source_ticks;
    return spawn(craft.sim, trail);
}

/* F2 */
TEST(a_trail_ignores_its_sources_family_for_its_first_ticks) {
    ship craft = new_ship();
    ticks(craft.sim, 60);
    tac_id trail = lay_trail_over(craft, 3);
    EXPECT_NO_EVENTS(ticks(craft.sim, 3));
    event_log log = EXPECT_EVENTS(tick(craft.sim), 2);
    EXPECT_START(log, 0, craft.hull, trail);
    EXPECT_START(log, 1, craft.sword, trail);
    rig_destroy(craft.sim);
}

/* F2 */
TEST(by_default_it_ignores_them_for_ever_and_nobody_else) {
    ship craft = new_ship();
    tac_id trail = lay_trail_over(craft, tac_collider_def_default().source_ticks);
    tac_id stranger = spawn(craft.sim, kinematic_sensor(ball(0.1), at(0, 2, 0)));
    EXPECT_ONLY_START(ticks(craft.sim, 200), stranger, trail);
    rig_destroy(craft.sim);
}

/* F2 */
TEST(a_rocket_fired_by_an_attachment_leaves_through_the_hull) {
    ship craft = new_ship();
    body made = moving(dynamic_solid(ball(0.2), at(2, 0, 0)), vec(-6, 0, 0));
    made.collider.source = craft.sword;
    tac_id rocket = spawn(craft.sim, made);
    EXPECT_NO_EVENTS(ticks(craft.sim, 60));
    EXPECT_XYZ(position_of(craft.sim, rocket), -4, 0, 0, 1e-4);
    rig_destroy(craft.sim);
}

/* F1, F2 */
TEST(a_query_names_the_parent_and_ignores_attachments_with_it) {
    ship craft = new_ship();
    tac_overlap_query query = query_for(ball(5), at(0, 0, 0));
    hit_list found = overlap(craft.sim, query);
    EXPECT(found.count == 2 && tac_id_equal(found.hits[1].parent, craft.hull) && found.hits[1].tag == 5);
    query.ignore_count = 1;
    query.ignore = &craft.sword;
    assert_int_equal(overlap(craft.sim, query).count, 1);
    query.ignore = &craft.hull;
    assert_int_equal(overlap(craft.sim, query).count, 0);
    rig_destroy(craft.sim);
}

/* F2 */
TEST(a_rocket_still_ignores_the_ship_after_its_gun_is_gone) {
    rig sim = rig_without_gravity();
    tac_id hull = spawn(sim, kinematic_solid(ball(3), at(0, 0, 0)));
    tac_id gun = spawn(sim, attachment(hull, ball(0.2), at(1, 0, 0)));
    body rocket = moving(kinematic_sensor(ball(0.1), at(1, 0, 0)), vec(2, 0, 0));
    rocket.collider.source = gun;
    spawn(sim, rocket);
    EXPECT_NO_EVENTS(tick(sim));
    EXPECT_OK(tac_entity_despawn(sim.world, gun));
    EXPECT_NO_EVENTS(ticks(sim, 90));
    rig_destroy(sim);
}

/* F1, E8 */
TEST(an_attachment_that_has_come_to_rest_does_not_sweep_its_last_move_again) {
    rig sim = rig_without_gravity();
    tac_id post = spawn(sim, static_solid(ball(0.1), at(0, -5, 0)));
    tac_id sword = spawn(sim, attachment(post, ball(0.2), at(-1, 5, 0)));
    move_to(sim, sword, at(1, 5, 0));
    tick(sim);
    /* It is in the middle of the sword's old path, and turns so that it is tested in every step. */
    body spinner = kinematic_solid(cuboid(0.6, 0.1, 0.1), at(0, 0, 0));
    spinner.entity.angular_velocity = vec(40, 0, 0);
    spawn(sim, spinner);
    EXPECT_NO_EVENTS(ticks(sim, 5));
    rig_destroy(sim);
}
