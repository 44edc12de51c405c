/* What the gateway promises a driver, a clustered one above all. */
#include "core/transfer.h"
#include "node/support/rig.h"

static unsigned count_requests(const rig *r, tac_request_kind kind) {
    unsigned count = 0;
    for (uint32_t i = 0; i < r->requests.count; i++) count += r->requests.items[i].kind == kind;
    return count;
}

/* Rule 3 of the cluster: nothing leaves before its commit. */
TEST(a_discarded_bulletin_is_never_heard_of_and_its_clients_resume) {
    rig r;
    rig_open(&r, false);
    rig_spawn(&r, 1, at_x(0), NULL);
    node_client *ann = rig_play(&r, 0, 1);
    client_send_input(ann, "go", 2);
    tac_request input = rig_await(&r, TAC_REQUEST_INPUT);
    EXPECT(input.number == 1 && input.seen_tick == 1 && input.data.size == 2);
    rig_move(&r, 1, 5);
    rig_step(&r);
    tac_gateway_acknowledge(r.gateway, rig_id(1), 1);
    tac_gateway_tell(r.gateway, rig_id(1), text_span("you win"));
    tac_bulletin_discard(rig_compose(&r));
    tac_gateway_start_afresh(r.gateway, TAC_GOODBYE_UNAVAILABLE);
    AWAIT_GOODBYE(ann, TAC_GOODBYE_UNAVAILABLE);
    EXPECT(ann->world.tick == 1 && ann->acknowledged_input == 0 && ann->messages.count == 0);

    tac_secret secret = ann->secret;
    rig_play(&r, 0, 1);
    EXPECT(seen(ann, 1)->position.x == 5);
    assert_memory_equal(&r.requests.items[r.requests.count - 1].secret, &secret, sizeof secret);
    assert_int_equal(rig_await(&r, TAC_REQUEST_INPUT).number, 1);
    assert_int_equal(count_requests(&r, TAC_REQUEST_LOST), 0);
    rig_close(&r);
}

TEST(a_player_who_moves_gets_the_last_tick_and_then_the_url) {
    rig r;
    rig_open(&r, false);
    node_client *ann = rig_play(&r, 0, 1);
    tac_gateway_tell(r.gateway, rig_id(1), text_span("farewell"));
    tac_gateway_dismiss(r.gateway, rig_id(1), TAC_GOODBYE_MOVED, "ws://127.0.0.1:81/ws");
    rig_tick(&r, 2);
    AWAIT_GOODBYE(ann, TAC_GOODBYE_MOVED);
    EXPECT(ann->world.is_synced && ann->world.tick == 2 && ann->messages.count == 1);
    assert_int_equal(client_moved_to(ann), 81);
    assert_int_equal(ann->socket.close_code, 4000 + TAC_GOODBYE_MOVED);
    rig_take(&r);
    assert_int_equal(count_requests(&r, TAC_REQUEST_LOST), 0);
    rig_close(&r);
}

TEST(one_who_is_refused_or_still_waits_learns_nothing) {
    rig r;
    rig_open(&r, false);
    rig_spawn(&r, 1, at_x(0), NULL);
    node_client *waiting = &r.clients[0], *watcher = &r.clients[1];
    waiting->plays = true;
    uint64_t connection = rig_knock(&r, waiting).connection;
    tac_gateway_refuse(r.gateway, rig_knock(&r, watcher).connection, TAC_GOODBYE_REFUSED, "private");
    tac_gateway_tell(r.gateway, (tac_id){0, 0}, text_span("for those inside"));
    rig_tick(&r, 1);
    tac_gateway_refuse(r.gateway, connection, TAC_GOODBYE_REFUSED, NULL);
    rig_tick(&r, 1);
    for (int i = 0; i < 2; i++) {
        AWAIT_GOODBYE(&r.clients[i], TAC_GOODBYE_REFUSED);
        EXPECT(r.clients[i].world.tick_count == 0 && r.clients[i].messages.count == 0);
    }
    assert_string_equal(watcher->detail.items, "private");
    rig_close(&r);
}

TEST(a_player_is_lost_only_when_no_connection_is_or_may_become_theirs) {
    rig r;
    rig_open(&r, false);
    node_client *first = rig_play(&r, 0, 1), *second = &r.clients[1], *third = &r.clients[2];
    second->player = third->player = rig_id(1);
    rig_play(&r, 1, 1);
    AWAIT_GOODBYE(first, TAC_GOODBYE_REPLACED);

    third->plays = true;
    uint64_t impostor = rig_knock(&r, third).connection;
    client_disconnect(second);
    AWAIT(third, third->client_count == 1);
    rig_take(&r);
    assert_int_equal(count_requests(&r, TAC_REQUEST_LOST), 0);
    tac_gateway_refuse(r.gateway, impostor, TAC_GOODBYE_UNKNOWN_PLAYER, NULL);
    EXPECT(tac_id_equal(rig_await(&r, TAC_REQUEST_LOST).player, rig_id(1)));

    tac_gateway_admit(r.gateway, 999, rig_id(2), 0);
    EXPECT(tac_id_equal(rig_await(&r, TAC_REQUEST_LOST).player, rig_id(2)));
    rig_close(&r);
}

TEST(a_client_may_not_run_far_ahead_of_its_acknowledgements) {
    rig r;
    rig_open(&r, false);
    node_client *ann = rig_play(&r, 0, 1);
    while (client_send_input(ann, "", 0)) {
    }
    rig_hear(&r, ann);
    assert_int_equal(count_requests(&r, TAC_REQUEST_INPUT), TAC_MAX_WAITING_INPUTS);
    client_send_record(ann, TAC_CLIENT_INPUT, (tac_span){(const unsigned char[11]){0x81, 2}, 11});
    AWAIT_GOODBYE(ann, TAC_GOODBYE_TOO_FAST);
    rig_close(&r);
}

TEST(a_tick_without_its_bulletin_starts_afresh_rather_than_mislead) {
    rig r;
    rig_open(&r, false);
    node_client *ann = rig_play(&r, 0, 1);
    rig_step(&r);
    rig_step(&r);
    tac_bulletin *bulletin = NULL;
    EXPECT_ERROR(tac_gateway_compose(r.gateway, &(tac_tick_news){.world = r.world}, &bulletin),
                 TAC_ERR_ARGUMENT, "without its bulletin");
    AWAIT_GOODBYE(ann, TAC_GOODBYE_UNAVAILABLE);
    rig_await(&r, TAC_REQUEST_LOST);
    rig_close(&r);
}

static uint32_t owner_by_residence(void *user, const tac_entity *entity) {
    (void)user;
    return entity_is_proxy(entity) ? 5 : 0;
}

/* C3, as a client sees it. */
TEST(a_neighbours_contacts_are_shown_once_and_lost_events_are_made_up_for) {
    rig r;
    rig_open(&r, true);
    tac_border_news news = {.owner_of = owner_by_residence};
    r.border = &news;
    rig_spawn(&r, 1, at_x(0), NULL);
    rig_spawn(&r, 2, at_x(5), NULL);
    node_client *ann = rig_play(&r, 0, 2);
    assert_int_equal(seen(ann, 1)->owner, 1);

    tac_shown_event start = {
        .kind = TAC_SHOWN_START, .ids = {rig_id(1), rig_id(2)}, .has_details = true, .speed = 3};
    EXPECT_OK(tac_world_set_residence(r.world, rig_id(1), TAC_RESIDENCE_PROXY));
    news = (tac_border_news){NULL, owner_by_residence, start.ids, 1, &start, 1, &start, 1};
    for (int i = 0; i < 3 * RIG_TICK_RATE; i++) rig_show(&r, ann);
    EXPECT(seen(ann, 1)->owner == 6 && (seen(ann, 1)->flags & TAC_LOOK_PROXY));
    EXPECT(ann->world.event_count == 1 && last_event(ann)->speed == 3);

    news = (tac_border_news){.owner_of = owner_by_residence};
    rig_tick(&r, RIG_TICK_RATE - 1);
    rig_catch_up(&r, ann);
    assert_int_equal(ann->world.contacts.count, 1);
    rig_tick(&r, RIG_TICK_RATE);
    rig_catch_up(&r, ann);
    assert_int_equal(last_event(ann)->reason, TAC_REASON_CULLED);

    news.open_contacts = &(tac_shown_event){.ids = {rig_id(1), rig_id(2)}};
    news.open_contact_count = 1;
    rig_show(&r, ann);
    EXPECT(ann->world.contacts.count == 1 && (last_event(ann)->flags & TAC_WIRE_EVENT_ALREADY_OPEN));

    double low[2], high[2];
    EXPECT(tac_gateway_sight(r.gateway, low, high));
    EXPECT_NEAR(high[0], 5 + 1.25 * RIG_VIEW_RADIUS, 1e-6);
    rig_close(&r);
}

TEST(clients_learn_the_regions_and_pages_of_the_clusters_nodes_may_connect) {
    rig r;
    rig_open(&r, false);
    node_client *ann = rig_watch(&r, 0, TAC_VIEW_POINT), *bob = &r.clients[1];
    bob->headers = "Origin: http://localhost:81\r\n";
    EXPECT(!client_connect(bob, tac_gateway_port(r.gateway)));
    const char *urls[] = {"ws://127.0.0.1:81/ws", NULL};
    EXPECT_OK(tac_gateway_set_regions(r.gateway, &(tac_region_map){2, 1, 50, 1, urls, NULL, 0}));
    AWAIT(ann, ann->columns == 2 && ann->rows == 1 && ann->region == 1);

    /* That node has died, and its page lives on. */
    urls[0] = NULL;
    EXPECT_OK(tac_gateway_set_regions(r.gateway, &(tac_region_map){2, 1, 50, 0, urls, NULL, 0}));
    AWAIT(ann, ann->region == 0);
    rig_knock(&r, bob);
    AWAIT(bob, bob->columns == 2);
    rig_close(&r);
}
