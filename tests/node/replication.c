/* What clients are sent of a world, tick by tick. */
#include <stdlib.h>

#include "node/support/rig.h"

TEST(an_entity_enters_within_the_radius_and_does_not_flicker_at_its_edge) {
    rig r;
    rig_open(&r, false);
    rig_spawn(&r, 1, at_x(0), NULL);
    rig_spawn(&r, 2, at_x(1.25 * RIG_VIEW_RADIUS), NULL);
    node_client *ann = rig_play(&r, 0, 1);
    EXPECT(seen(ann, 1) && !seen(ann, 2));
    assert_int_equal(seen(ann, 1)->shape, 0);
    for (int i = 0; i < 6; i++) {
        rig_move(&r, 2, RIG_VIEW_RADIUS * (i % 2 ? 1.15 : 1));
        rig_show(&r, ann);
    }
    assert_int_equal(ann->world.spawn_count, 2);
    assert_int_equal(seen(ann, 2)->teleports, 0); /* without physics, that is how things move */
    rig_move(&r, 1, -0.11 * RIG_VIEW_RADIUS);
    rig_show(&r, ann);
    EXPECT(!seen(ann, 2));
    rig_close(&r);
}

static size_t pose_size(tac_quat rotation) {
    tac_wire_pose pose = tac_wire_pose_of(&(tac_entity){.rotation = rotation}, false);
    tac_fields fields = {0};
    tac_put_pose(&fields, &TAC_WIRE_ORIGIN, &pose, false);
    return fields.size;
}

TEST(a_turn_about_y_alone_takes_a_third_of_the_bytes_of_any_other) {
    static const struct {
        tac_quat rotation;
        size_t size;
    } turns[] = {{{0, 0.6F, 0, 0.8F}, 2},  {{0.6F, 0, 0, 0.8F}, 6}, {{0, 0.8F, 0, -0.6F}, 2},
                 {{0, 0.8F, 0.6F, 0}, 6},  {{0, 1, 0, 0}, 2},       {{0, 0, 0.6F, 0.8F}, 6},
                 {{0, -0.6F, 0, 0.8F}, 2}, {{0.6F, 0.8F, 0, 0}, 6}, {{1, 0, 0, 0}, 6}};
    rig r;
    rig_open(&r, false);
    rig_spawn(&r, 1, at_x(0), NULL);
    node_client *ann = rig_play(&r, 0, 1);
    for (size_t i = 0; i < TAC_COUNT_OF(turns); i++) {
        tac_quat sent = turns[i].rotation;
        assert_int_equal(pose_size(sent), 1 + turns[i].size);
        EXPECT_OK(tac_entity_teleport(r.world, seen(ann, 1)->id, at_x(0), &sent));
        rig_show(&r, ann);
        tac_quat got = seen(ann, 1)->rotation;
        EXPECT_NEAR(hypotf(hypotf(got.x - sent.x, got.y - sent.y), hypotf(got.z - sent.z, got.w - sent.w)), 0,
                    1e-4);
    }
    rig_close(&r);
}

TEST(what_is_teleported_along_with_the_player_stays_in_view) {
    rig r;
    rig_open(&r, true);
    rig_spawn(&r, 1, at_x(0), NULL);
    rig_spawn(&r, 2, at_x(3), NULL);
    node_client *ann = rig_play(&r, 0, 1);
    rig_move(&r, 1, 1.9e7);
    rig_move(&r, 2, 1.9e7 + 3.0003);
    rig_show(&r, ann);
    assert_int_equal(ann->world.spawn_count, 2);
    assert_int_equal(seen(ann, 2)->teleports, 1);
    EXPECT_NEAR(seen(ann, 2)->position.x, 1.9e7 + 3.0003, 0.0005);
    rig_close(&r);
}

static void count_world_bytes(node_client *client, unsigned type, tac_span fields) {
    if (type != TAC_SERVER_TICK && type != TAC_SERVER_STATUS) *(size_t *)client->user += fields.size;
}

TEST(what_sleeps_or_stands_still_costs_no_bytes) {
    rig r;
    rig_open(&r, true);
    for (uint64_t i = 1; i <= 10; i++) rig_spawn(&r, i, at_x(2 * (double)i), NULL);
    node_client *ann = rig_play(&r, 0, 1);
    EXPECT(!seen(ann, 5)->asleep);
    rig_tick(&r, 2 * RIG_TICK_RATE);
    rig_catch_up(&r, ann);
    EXPECT(seen(ann, 5)->asleep);

    size_t bytes = 0;
    ann->user = &bytes;
    ann->on_record = count_world_bytes;
    EXPECT_OK(tac_entity_set_tag(r.world, rig_id(5), 0));
    rig_tick(&r, 10);
    rig_catch_up(&r, ann);
    assert_int_equal(bytes, 0);
    EXPECT_OK(tac_entity_set_velocity(r.world, rig_id(5), (tac_vec3){0, 1, 0}));
    rig_show(&r, ann);
    assert_int_equal(bytes, 3);
    EXPECT(!seen(ann, 5)->asleep);
    rig_close(&r);
}

/* E2 and E3, as one client sees them. */
TEST(contacts_stay_paired_as_entities_enter_and_leave_the_view) {
    rig r;
    rig_open(&r, true);
    tac_collider_def sensor = rig_sensor(1);
    rig_spawn(&r, 1, at_x(0), NULL);
    rig_spawn(&r, 2, at_x(100), &sensor);
    rig_spawn(&r, 3, at_x(101), &sensor);
    node_client *ann = rig_play(&r, 0, 1);
    assert_int_equal(ann->world.event_count, 0);
    rig_move(&r, 1, 90);
    rig_show(&r, ann);
    assert_int_equal(last_event(ann)->flags, TAC_SHOWN_SENSOR | TAC_WIRE_EVENT_ALREADY_OPEN);
    rig_move(&r, 1, 0);
    rig_show(&r, ann);
    assert_int_equal(last_event(ann)->reason, TAC_WIRE_REASON_OUT_OF_VIEW);

    rig_move(&r, 1, 90);
    rig_play(&r, 0, 1);
    EXPECT(replica_in_contact(&ann->world, seen(ann, 2), seen(ann, 3)));
    EXPECT_OK(tac_entity_despawn(r.world, rig_id(3)));
    rig_show(&r, ann);
    assert_int_equal(last_event(ann)->reason, TAC_REASON_DESPAWNED);
    assert_int_equal(ann->world.event_count, 2);
    rig_close(&r);
}

TEST(impacts_and_broken_joints_come_with_their_details) {
    rig r;
    rig_open(&r, true);
    tac_collider_def ball = tac_collider_def_default();
    ball.impact_speed = 1;
    for (uint64_t i = 1; i <= 4; i++) rig_spawn(&r, i, at_x(2 * (double)i), &ball);
    tac_joint_def joint = tac_joint_def_default();
    joint.id = rig_id(77);
    joint.a = rig_id(3);
    joint.b = rig_id(4);
    joint.break_force = 1;
    EXPECT_OK(tac_physics_add_joint(r.physics, &joint, NULL));
    node_client *ann = rig_play(&r, 0, 1);
    EXPECT_OK(tac_entity_set_velocity(r.world, rig_id(4), (tac_vec3){5, 0, 0}));
    rig_show(&r, ann);
    assert_int_equal(last_event(ann)->kind, TAC_EVENT_JOINT_BROKEN);
    EXPECT(tac_id_equal(last_event(ann)->joint, joint.id));

    EXPECT_OK(tac_entity_set_velocity(r.world, rig_id(1), (tac_vec3){6, 0, 0}));
    for (int i = 0; i < RIG_TICK_RATE && last_event(ann)->kind != TAC_EVENT_IMPACT; i++) rig_show(&r, ann);
    const tac_shown_event *impact = last_event(ann);
    assert_int_equal(impact->kind, TAC_EVENT_IMPACT);
    EXPECT_NEAR(impact->point.x, 3.5, 0.1);
    EXPECT_NEAR(impact->normal.x, 1, 1e-4);
    EXPECT_NEAR(impact->speed, 6, 0.01);
    EXPECT(impact->impulse > 0);
    rig_close(&r);
}

static tac_visibility by_tag(void *user, tac_id player, const tac_entity *entity) {
    (void)player;
    EXPECT_ERROR(tac_entity_despawn(user, tac_entity_id(entity)), TAC_ERR_BUSY, NULL);
    return tac_entity_tag(entity);
}

static void refuse_the_secret(node_client *client, unsigned type, tac_span fields) {
    (void)client;
    (void)type;
    for (size_t i = 0; i + 6 <= fields.size; i++) EXPECT(memcmp(fields.bytes + i, "secret", 6) != 0);
}

TEST(what_the_game_hides_leaks_through_no_change_event_or_attachment) {
    rig r;
    rig_open(&r, true);
    r.game.user = r.world;
    r.game.visibility = by_tag;
    tac_collider_def sensor = rig_sensor(1), sword = rig_sensor(1);
    sword.parent = rig_id(2);
    rig_spawn(&r, 1, at_x(0), &sensor);
    rig_spawn(&r, 2, at_x(10), &sensor);
    rig_spawn(&r, 3, at_x(0), &sword);
    rig_spawn(&r, 4, at_x(20), &sensor);
    node_client *ann = rig_play(&r, 0, 1), *operator_ = rig_watch(&r, 1, TAC_VIEW_POINT);
    ann->on_record = refuse_the_secret;
    assert_int_equal(ann->world.entities.count, 4);

    /* All in the tick in which they are hidden. */
    EXPECT_OK(tac_entity_set_tag(r.world, rig_id(2), TAC_HIDDEN));
    EXPECT_OK(tac_entity_set_tag(r.world, rig_id(4), TAC_VISIBLE_WITHOUT_DATA));
    EXPECT_OK(tac_entity_set_data(r.world, rig_id(2), "secret", 6));
    EXPECT_OK(tac_entity_set_data(r.world, rig_id(4), "secret", 6));
    rig_move(&r, 2, 1);
    rig_show(&r, ann);
    EXPECT(!seen(ann, 2) && !seen(ann, 3) && seen(ann, 4));
    assert_int_equal(ann->world.event_count, 0);
    assert_int_equal(ann->world.pose_count, 0);
    rig_catch_up(&r, operator_);
    assert_int_equal(operator_->world.contacts.count, 2);

    ann->on_record = NULL;
    EXPECT_OK(tac_entity_set_tag(r.world, rig_id(2), TAC_VISIBLE));
    EXPECT_OK(tac_entity_set_tag(r.world, rig_id(4), TAC_VISIBLE));
    rig_show(&r, ann);
    assert_int_equal(ann->world.contacts.count, 2);
    assert_string_equal(seen(ann, 4)->data.items, "secret");
    rig_close(&r);
}

TEST(a_stalled_client_skips_poses_but_no_event_and_holds_up_nobody) {
    rig r;
    rig_open(&r, true);
    tac_collider_def sensor = rig_sensor(1);
    rig_spawn(&r, 1, at_x(0), &sensor);
    rig_spawn(&r, 2, at_x(5), &sensor);
    node_client *stalled = rig_play(&r, 0, 1), *quick = rig_play(&r, 1, 2);
    for (int i = 1; i <= 200; i++) {
        rig_move(&r, 2, i % 2 ? 1 : 5 + i / 100.0);
        rig_show(&r, quick);
    }
    rig_catch_up(&r, stalled);
    assert_int_equal(seen(quick, 2)->teleports, 200);
    EXPECT(stalled->world.pose_count < 20);
    assert_int_equal(stalled->world.event_count, 200);
    EXPECT_NEAR(seen(stalled, 2)->position.x, 7, 0.0005);
    rig_close(&r);
}

TEST(a_client_that_falls_too_far_behind_is_closed_and_may_resume) {
    rig r;
    rig_open(&r, false);
    node_client *stalled = rig_play(&r, 0, 1), *quick = rig_play(&r, 1, 2);
    static const unsigned char message[60000];
    for (int i = 0; i < 40; i++) {
        tac_gateway_tell(r.gateway, (tac_id){0, 0}, (tac_span){message, sizeof message});
        rig_show(&r, quick);
    }
    assert_int_equal(quick->messages.count, 40);
    AWAIT_GOODBYE(stalled, TAC_GOODBYE_TOO_SLOW);
    EXPECT(tac_id_equal(rig_await(&r, TAC_REQUEST_LOST).player, rig_id(1)));
    rig_close(&r);
}

static void spawn_shape(rig *r, uint64_t number, tac_position position, tac_geometry *geometry) {
    tac_collider_def collider = tac_collider_def_default();
    collider.shape = tac_shape_of(geometry);
    collider.body = TAC_BODY_STATIC;
    rig_spawn(r, number, position, &collider);
}

static tac_codec geometry_of(const node_client *client, uint64_t number) {
    return codec_reader(
        NULL, buffer_span(&replica_find_geometry(&client->world, seen(client, number)->geometry)->bytes));
}

static void expect_numbers(tac_codec *reader, const char *kinds, const double *values) {
    for (; *kinds; kinds++, values++) {
        double got =
            *kinds == 'f' ? read_f32(reader) : (double)tac_read_number(reader, *kinds == 'b' ? 1 : 4);
        EXPECT_NEAR(got, *values, 0);
    }
}
#define EXPECT_NUMBERS(reader, kinds, ...) expect_numbers(reader, kinds, (const double[]){__VA_ARGS__})

TEST(a_terrain_larger_than_any_backlog_is_seen_from_its_far_corner_and_sent_once) {
    enum { SIDE = 700 };
    float *heights = calloc((size_t)SIDE * SIDE, sizeof *heights);
    heights[1] = -3;
    tac_geometry *terrain = NULL;
    EXPECT_OK(tac_geometry_create_heightfield(NULL, heights, SIDE, SIDE, 10, 20, &terrain));
    free(heights);
    rig r;
    rig_open(&r, true);
    rig_spawn(&r, 1, (tac_position){6990, 5, 13980}, NULL);
    spawn_shape(&r, 2, at_x(0), terrain);
    spawn_shape(&r, 3, at_x(7000), terrain);
    tac_geometry_release(terrain);
    node_client *ann = rig_play(&r, 0, 1);
    tac_codec reader = geometry_of(ann, 3);
    EXPECT_NUMBERS(&reader, "buuffff", TAC_SHAPE_HEIGHTFIELD, SIDE, SIDE, 10, 20, 0, -3);
    assert_int_equal(reader.input.size, (SIDE * SIDE - 2) * sizeof(float));

    rig_move(&r, 1, -1000);
    rig_show(&r, ann);
    assert_int_equal(ann->world.entities.count, 1);
    rig_move(&r, 1, -10);
    rig_show(&r, ann);
    EXPECT(seen(ann, 2) && ann->world.geometries.count == 1);
    rig_close(&r);
}

TEST(meshes_and_compounds_arrive_whole_and_are_forgotten_when_long_unused) {
    static const tac_vec3 points[] = {{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {0, 0, 3}};
    tac_geometry *mesh = NULL, *hull = NULL, *compound = NULL;
    EXPECT_OK(tac_geometry_create_mesh(NULL, points, 3, (const uint32_t[]){0, 2, 1}, 1, &mesh));
    EXPECT_OK(tac_geometry_create_hull(NULL, points, 4, &hull));
    const tac_child children[] = {{tac_shape_capsule(2, 0.5F), {1, 2, 3}, {0, 1, 0, 0}, 0},
                                  {tac_shape_of(hull), {0, 0, 0}, {0, 0, 0, 1}, 0}};
    EXPECT_OK(tac_geometry_create_compound(NULL, children, sizeof *children, 2, &compound));
    rig r;
    rig_open(&r, true);
    spawn_shape(&r, 1, at_x(0), mesh);
    spawn_shape(&r, 2, at_x(0), compound);
    tac_geometry_release(mesh);
    tac_geometry_release(hull);
    tac_geometry_release(compound);
    node_client *ann = rig_play(&r, 0, 1);
    tac_codec reader = geometry_of(ann, 1);
    EXPECT_NUMBERS(&reader, "bufffffffffuuuu", TAC_SHAPE_MESH, 3, 0, 0, 0, 1, 0, 0, 0, 2, 0, 1, 0, 2, 1);
    reader = geometry_of(ann, 2);
    EXPECT_NUMBERS(&reader, "bufffffffbff", TAC_SHAPE_COMPOUND, 2, 1, 2, 3, 0, 1, 0, 0, TAC_SHAPE_CAPSULE, 2,
                   0.5);
    EXPECT_NUMBERS(&reader, "fffffffbu", 0, 0, 0, 0, 0, 0, 1, TAC_SHAPE_HULL, 4);
    assert_int_equal(reader.input.size, 4 * 12 + 4 + 4 * 12);

    EXPECT_OK(tac_entity_despawn(r.world, rig_id(2)));
    rig_tick(&r, 2048);
    rig_catch_up(&r, ann);
    assert_int_equal(ann->world.geometries.count, 1);
    rig_close(&r);
}

TEST(an_operator_sees_a_whole_world_of_sixty_thousand_and_then_one_point) {
    enum { COUNT = 60000 };
    rig r;
    rig_open(&r, false);
    for (uint64_t i = 1; i <= COUNT; i++) rig_spawn(&r, i, at_x(100 * (double)i), NULL);
    node_client *ann = rig_watch(&r, 0, TAC_VIEW_WHOLE_WORLD);
    assert_int_equal(ann->world.entities.count, COUNT);
    for (uint64_t i = 1; i <= COUNT; i++) rig_move(&r, i, -100 * (double)i);
    rig_spawn(&r, COUNT + 1, at_x(1), NULL);
    rig_show(&r, ann);
    assert_int_equal(ann->world.pose_count, COUNT);
    EXPECT(seen(ann, COUNT)->position.x == -100 * COUNT && seen(ann, COUNT + 1));

    /* With no tick, as while paused. */
    client_view(ann, TAC_VIEW_POINT, at_x(-500));
    rig_hear(&r, ann);
    tac_gateway_release(r.gateway, rig_compose(&r));
    AWAIT(ann, ann->world.entities.count == 1 && ann->world.is_synced);
    EXPECT(seen(ann, 5));
    rig_close(&r);
}

TEST(an_entity_is_shown_only_after_its_first_sight_and_one_that_lived_no_tick_leaves_no_trace) {
    rig r;
    rig_open(&r, true);
    rig_spawn(&r, 2, at_x(0), NULL);
    node_client *ann = &r.clients[0];
    rig_knock(&r, ann);
    tac_gateway_release(r.gateway, rig_compose(&r));
    rig_catch_up(&r, ann);
    assert_int_equal(ann->world.entities.count, 0);
    rig_spawn(&r, 3, at_x(5), NULL);
    EXPECT_OK(tac_entity_despawn(r.world, rig_id(3)));
    rig_show(&r, ann);
    assert_int_equal(ann->world.entities.count, 1);
    assert_int_equal(seen(ann, 2)->shape, TAC_SHAPE_BALL);
    rig_close(&r);
}
