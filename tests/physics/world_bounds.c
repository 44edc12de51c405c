/* The edge of the world, under each policy. It reaches 10 m from the origin along each axis. */
#include "physics/support/shapes_levels.h"

static const tac_vec3 SIDES[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};

static tac_physics_def bounded_def(tac_bounds_policy policy) {
    tac_physics_def def = weightless_def();
    def.bounds_min = at(-10, -10, -10);
    def.bounds_max = at(10, 10, 10);
    def.bounds_policy = policy;
    return def;
}

static body leaving(tac_vec3 side, double from, double speed) {
    return moving(dynamic_solid(ball(0.5), at(side.x * from, side.y * from, side.z * from)),
                  vec(side.x * speed, side.y * speed, side.z * speed));
}

#define EXPECT_ALONG(got, side, amount, within) \
    EXPECT_XYZ(got, (side).x *(amount), (side).y *(amount), (side).z *(amount), within)

TEST(a_body_whose_position_leaves_by_any_side_is_despawned_and_the_game_is_told) {
    for (size_t i = 0; i < COUNT_OF(SIDES); i++) {
        rig sim = rig_from(bounded_def(TAC_BOUNDS_DESPAWN));
        body made = leaving(SIDES[i], 9.75, 6);
        made.collider.body = i % 2 ? TAC_BODY_KINEMATIC : TAC_BODY_DYNAMIC;
        made.collider.events = i % 3 != 0;
        made.entity.tag = 7;
        made.entity.name = "stray";
        tac_id id = spawn(sim, made);
        EXPECT_NO_EVENTS(ticks(sim, 2));

        EXPECT_EVENTS(tick(sim), 1);

        const tac_event *event = tac_physics_event(sim.physics, 0);
        assert_int_equal(event->kind, TAC_EVENT_OUT_OF_BOUNDS);
        EXPECT(tac_id_equal(event->a->id, id) && tac_id_equal(event->b->id, id) && event->a->tag == 7);
        assert_string_equal(event->a->name, "stray");
        EXPECT_ALONG(event->point, SIDES[i], 10.05, 1e-4);
        EXPECT(!tac_entity_find(sim.world, id) && !tac_event_side_entity(sim.world, event->a));
        EXPECT(tac_world_change(sim.world, 0)->what & TAC_CHANGE_DESPAWNED);
        EXPECT_NO_EVENTS(tick(sim));
        rig_destroy(sim);
    }
}

/* E3, F1 */
TEST(a_despawn_by_the_bounds_takes_the_attachments_and_stops_their_contacts_in_that_tick) {
    rig sim = rig_from(bounded_def(TAC_BOUNDS_DESPAWN));
    tac_id zone = spawn(sim, static_sensor(cube(5), at(12, 0, 0))),
           id = spawn(sim, leaving(SIDES[0], 9.85, 6));
    tac_id lance = spawn(sim, attachment(id, ball(0.5), at(3, 0, 0)));
    EXPECT_EVENTS(tick(sim), 2);
    event_log log = EXPECT_EVENTS(tick(sim), 3), stops = events_of_kind(log, TAC_EVENT_STOP);
    EXPECT_ID(EXPECT_EVENTS(events_of_kind(log, TAC_EVENT_OUT_OF_BOUNDS), 1).events[0].a.id, id);
    EXPECT_STOP(stops, 0, zone, id, TAC_REASON_DESPAWNED);
    EXPECT_STOP(stops, 1, zone, lance, TAC_REASON_DESPAWNED);
    assert_int_equal(tac_world_entity_count(sim.world), 1);
    rig_destroy(sim);
}

TEST(a_whole_crowd_can_leave_in_one_tick) {
    rig sim = rig_from(bounded_def(TAC_BOUNDS_DESPAWN));
    for (int i = 0; i < 300; i++)
        spawn(sim, moving(dynamic_solid(ball(0.01), at(9.9, i / 20.0 - 9, 0)), vec(i % 3 ? 60 : -1, 0, 0)));
    EXPECT_EVENTS(tick(sim), 200);
    assert_int_equal(tac_world_entity_count(sim.world), 100);
    rig_destroy(sim);
}

TEST(a_sleeper_that_is_teleported_outside_is_judged_even_by_a_tick_with_no_step) {
    rig sim = rig_from(bounded_def(TAC_BOUNDS_DESPAWN));
    tac_id id = spawn(sim, leaving(SIDES[0], 0, 0));
    ticks(sim, 60);
    sim.tick_rate = 1000;
    teleport(sim, id, at(0, 0, 50));
    EXPECT_EVENTS(events_of_kind(tick(sim), TAC_EVENT_OUT_OF_BOUNDS), 1);
    rig_destroy(sim);
}

TEST(no_policy_touches_a_static_body_or_an_attachment_that_is_outside) {
    for (tac_bounds_policy policy = TAC_BOUNDS_NONE; policy <= TAC_BOUNDS_WALL; policy++) {
        rig sim = rig_from(bounded_def(policy));
        tac_id rock = spawn(sim, static_solid(ball(1), at(30, 0, 0)));
        tac_id lance = spawn(sim, attachment(spawn(sim, leaving(SIDES[2], 0, 1)), ball(1), at(11, 0, 0)));
        EXPECT_NO_EVENTS(ticks(sim, 60));
        EXPECT_XYZ(position_of(sim, rock), 30, 0, 0, 0);
        EXPECT_XYZ(position_of(sim, lance), 11, 1, 0, 1e-4);
        rig_destroy(sim);
    }
}

TEST(a_clamp_puts_a_body_on_the_edge_and_takes_only_its_outward_velocity) {
    for (size_t i = 0; i < COUNT_OF(SIDES); i++) {
        rig sim = rig_from(bounded_def(TAC_BOUNDS_CLAMP));
        tac_id id = spawn(sim, leaving(SIDES[i], 9, 100));
        EXPECT_NO_EVENTS(tick(sim));
        EXPECT_ALONG(position_of(sim, id), SIDES[i], 10, 1e-9);
        EXPECT_XYZ(velocity_of(sim, id), 0, 0, 0, 0);
        rig_destroy(sim);
    }
    rig sim = rig_from(bounded_def(TAC_BOUNDS_CLAMP));
    tac_id id = spawn(sim, moving(kinematic_solid(ball(0.5), at(9, 0, 30)), vec(120, 6, -3)));
    tac_id lance = spawn(sim, attachment(id, ball(0.1), at(0, 2, 0)));
    tick(sim);
    EXPECT_XYZ(velocity_of(sim, id), 0, 6, -3, 0);
    EXPECT_XYZ(position_of(sim, lance), 10, 2.1, 10, 1e-5);
    assert_int_equal(overlap(sim, query_for(ball(0.01), at(10, 0, 10))).count, 1);
    rig_destroy(sim);
}

TEST(a_body_that_gravity_holds_against_a_clamp_stays_there) {
    tac_physics_def def = bounded_def(TAC_BOUNDS_CLAMP);
    def.gravity = vec(0, -GRAVITY, 0);
    rig sim = rig_from(def);
    tac_id id = spawn(sim, leaving(SIDES[3], 9, 0));
    ticks(sim, 180);
    EXPECT_XYZ(position_of(sim, id), 0, -10, 0, 1e-9);
    EXPECT_XYZ(velocity_of(sim, id), 0, 0, 0, 0);
    rig_destroy(sim);
}

TEST(a_wrap_keeps_the_velocity_and_the_way_past_the_edge) {
    for (size_t i = 0; i < 2 * COUNT_OF(SIDES); i++) {
        rig sim = rig_from(bounded_def(TAC_BOUNDS_WRAP));
        tac_id id = spawn(sim, leaving(SIDES[i / 2], i % 2 ? 9 : 2009, 120));
        EXPECT_NO_EVENTS(tick(sim));
        EXPECT_ALONG(position_of(sim, id), SIDES[i / 2], -9, 1e-4);
        EXPECT_ALONG(velocity_of(sim, id), SIDES[i / 2], 120, 0);
        rig_destroy(sim);
    }
}

/* E8, E3, F1 */
TEST(a_wrap_is_a_teleport_for_the_whole_family) {
    rig sim = rig_from(bounded_def(TAC_BOUNDS_WRAP));
    tac_id exit = spawn(sim, static_sensor(cube(1), at(10, 0, 0)));
    tac_id entry = spawn(sim, static_sensor(cube(1), at(-10, 3, 0)));
    spawn(sim, static_solid(cuboid(1, 9, 9), at(0, 0, 0)));
    tac_id id = spawn(sim, leaving(SIDES[0], 9.85, 6));
    tac_id flag = spawn(sim, attachment(id, ball(0.5), at(0, 3, 0)));
    EXPECT_ONLY_START(tick(sim), exit, id);
    event_log log = EXPECT_EVENTS(ticks(sim, 2), 2);
    EXPECT_ONLY_STOP(events_of_kind(log, TAC_EVENT_STOP), exit, id, TAC_REASON_SEPARATED);
    EXPECT_ONLY_START(events_of_kind(log, TAC_EVENT_START), entry, flag);
    EXPECT_XYZ(position_of(sim, flag), -9.85, 3, 0, 1e-4);
    rig_destroy(sim);
}

/* E8 */
TEST(walls_keep_every_shape_in_at_any_speed_and_in_silence) {
    for (size_t i = 0; i < THING_KINDS * COUNT_OF(SIDES); i++) {
        rig sim = rig_from(bounded_def(TAC_BOUNDS_WALL));
        body made = leaving(SIDES[i / THING_KINDS], 8, i % 2 ? 390 : 5);
        made.collider.shape = thing_of((thing_kind)(i % THING_KINDS));
        made.collider.restitution = 0.5F;
        made.collider.impact_speed = 1;
        made.collider.group = 1U << i;
        tac_id id = place(sim, made);
        for (int n = 0; n < 40; n++) {
            EXPECT_NO_EVENTS(tick(sim));
            EXPECT_XYZ(position_of(sim, id), 0, 0, 0, 10);
        }
        rig_destroy(sim);
    }
}

TEST(a_crate_rests_on_a_wall_that_no_query_list_or_walk_shows) {
    tac_physics_def def = bounded_def(TAC_BOUNDS_WALL);
    def.gravity = vec(0, -GRAVITY, 0);
    rig sim = rig_from(def);
    assert_null(tac_world_next_entity(sim.world, NULL));
    tac_id crate = spawn(sim, dynamic_solid(cube(0.5), at(0, -9, 0)));
    tick(sim);
    assert_int_equal(tac_world_change_count(sim.world), 1);
    EXPECT_NO_EVENTS(ticks(sim, 120));
    EXPECT_XYZ(position_of(sim, crate), 0, -9.5, 0, 0.005);
    EXPECT(state_of(sim, crate).asleep);

    EXPECT(contact_count(sim, crate) == 0 && stats_of(sim).open_contacts == 0);
    assert_int_equal(tac_world_entity_count(sim.world), 1);
    assert_null(tac_world_next_entity(sim.world, tac_world_next_entity(sim.world, NULL)));
    assert_null(tac_entity_find(sim.world, (tac_id){0, 0}));
    assert_int_equal(overlap(sim, query_for(ball(50), at(0, 0, 0))).count, 1);
    for (size_t i = 0; i < COUNT_OF(SIDES); i++)
        assert_int_equal(cast_hits(sim, ray_from(at(3, 3, 3), SIDES[i])).count, 0);
    rig_destroy(sim);
}

TEST(walls_stand_at_the_edges_of_the_largest_world) {
    tac_physics_def def = bounded_def(TAC_BOUNDS_WALL);
    def.bounds_min = at(-TAC_MAX_COORDINATE, -10, -TAC_MAX_COORDINATE);
    def.bounds_max = at(TAC_MAX_COORDINATE, 10, TAC_MAX_COORDINATE);
    rig sim = rig_from(def);
    body made = smooth(dynamic_solid(ball(0.5), at(TAC_MAX_COORDINATE - 3, -7, 1234567)));
    tac_id id = spawn(sim, moving(made, vec(9, -9, 0)));
    ticks(sim, 60);
    EXPECT_XYZ(position_of(sim, id), TAC_MAX_COORDINATE - 0.5, -9.5, 1234567, 0.02);
    rig_destroy(sim);
}

TEST(bounds_that_enclose_nothing_are_refused) {
    tac_physics_def defs[] = {bounded_def(TAC_BOUNDS_WRAP), bounded_def(TAC_BOUNDS_WALL),
                              bounded_def(TAC_BOUNDS_CLAMP), bounded_def(TAC_BOUNDS_WALL + 1)};
    defs[0].bounds_max.y = -10;
    defs[1].bounds_min.z = 11;
    defs[2].bounds_min.x = NAN;
    tac_world *world;
    tac_physics *physics;
    EXPECT_OK(tac_world_create(NULL, &world));
    for (size_t i = 0; i < COUNT_OF(defs); i++)
        EXPECT_ERROR(tac_physics_create(world, &defs[i], &physics), TAC_ERR_ARGUMENT, "bounds");
    EXPECT_OK(tac_world_destroy(world));
}
