/* Players and operators of a real node: what the game tells them, and what outlasts a crash. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "node/client/await.h"
#include "node/support/server.h"

#define TALLY "--game", MODULE("tally")

static void join(node_client *client, server node) {
    client->plays = true;
    EXPECT(client_connect(client, node.port));
    AWAIT(client, client->is_admitted && replica_find(&client->world, client->player));
}

static void send_text(node_client *client, const char *text) {
    EXPECT(client_send_input(client, text, strlen(text)));
}

static uint32_t tag_of(const node_client *client, tac_id id) {
    const seen_entity *entity = replica_find(&client->world, id);
    return entity ? entity->tag : UINT32_MAX;
}

static const char *last_message(const node_client *client) {
    return client->messages.count ? (const char *)client->messages.items[client->messages.count - 1].items
                                  : "";
}

/* The view is empty only once the node has taken all that was sent before, even in a pause. */
static void look_away(node_client *client) {
    client_view(client, TAC_VIEW_POINT, (tac_position){1e4, 0, 0});
}

TEST(the_game_greets_refuses_tells_everyone_and_dismisses) {
    server node = SERVE(TALLY);
    node_client ann = {0}, bob = {0}, rogue = {.plays = true, .token = "rogue"};
    join(&ann, node);
    join(&bob, node);
    EXPECT(client_connect(&rogue, node.port));
    AWAIT_GOODBYE(&rogue, TAC_GOODBYE_REFUSED);
    assert_string_equal((const char *)rogue.detail.items, "not you");
    assert_string_equal(last_message(&bob), "welcome");

    send_text(&bob, "say hello");
    AWAIT(&ann, strcmp(last_message(&ann), "hello") == 0);
    assert_int_equal(ann.messages.count, 2);
    tac_id gone = bob.player;
    send_text(&bob, "bye cheat");
    AWAIT_GOODBYE(&bob, TAC_GOODBYE_LEFT);
    assert_string_equal((const char *)bob.detail.items, "cheat");
    AWAIT(&ann, !replica_find(&ann.world, gone));
    EXPECT_NEAR(read_metric(node.port, "tactus_players"), 1, 0);

    send_text(&ann, "nap");
    WAIT_UNTIL(read_metric(node.port, "tactus_tick_overruns_total") >= 1 &&
               read_metric(node.port, "tactus_ticks_dropped_total") >= 4);
    assert_int_equal(end_server(node, SIGTERM), 0);
    AWAIT_GOODBYE(&ann, TAC_GOODBYE_UNAVAILABLE);
    client_release(&ann);
    client_release(&bob);
    client_release(&rogue);
}

TEST(a_tick_that_the_game_fails_ends_a_run_and_a_node_but_a_node_only_logs_a_mistake) {
    outcome ended[] = {TACTUS("run", TALLY, "--options", "clumsy"),
                       TACTUS("serve", TALLY, "--port", "0", "--options", "doomed")};
    for (size_t i = 0; i < TAC_COUNT_OF(ended); i++) {
        assert_int_equal(ended[i].status, 1);
        EXPECT_TEXT(ended[i].err, "tick 3 failed: the dice are lost");
    }
    server node = SERVE(TALLY, "--options", "clumsy");
    WAIT_UNTIL(read_metric(node.port, "tactus_tick") > 3);
    assert_int_equal(end_server(node, SIGTERM), 0);
    EXPECT_TEXT(log_of(node), "the dice are lost");
}

TEST(users_text_stays_text_in_both_logs_and_tokens_stay_out) {
    setenv("TACTUS_OPERATOR_TOKEN", "hunter2", 1);
    server nodes[] = {SERVE(TALLY), SERVE(TALLY, "--json-log")};
    unsetenv("TACTUS_OPERATOR_TOKEN");
    for (size_t i = 0; i < TAC_COUNT_OF(nodes); i++) {
        node_client ann = {.token = "swordfish", .operator_token = "hunter2"}, bob = {0};
        join(&ann, nodes[i]);
        join(&bob, nodes[i]);
        EXPECT(ann.is_operator && !bob.is_operator);
        send_text(&ann, "bye \"\n\033[2J\xff%s");
        AWAIT_GOODBYE(&ann, TAC_GOODBYE_LEFT);
        assert_int_equal(end_server(nodes[i], SIGTERM), 0);
        EXPECT(!strstr(log_of(nodes[i]), "hunter2") && !strstr(log_of(nodes[i]), "swordfish"));
        client_release(&ann);
        client_release(&bob);
    }
    EXPECT_TEXT(log_of(nodes[0]), "dismissed: '\\u000a\\u001b[2J\\ufffd%s\n");
    EXPECT_TEXT(log_of(nodes[1]), "Z','level':'info','event':'player_dismissed','message':'player ",
                "dismissed: \\'\\u000a\\u001b[2J\\ufffd%s'}\n");
}

TEST(an_operator_pauses_steps_and_restarts_and_the_record_replays_it_all) {
    const char *record = path_beside_scene("operated.journal");
    server node = SERVE(TALLY, "--record", record);
    node_client ann = {0}, late = {.plays = true, .token = "late"};
    join(&ann, node);
    client_operate(&ann, TAC_OPERATE_PAUSE);
    AWAIT(&ann, ann.paused);
    double tick = read_metric(node.port, "tactus_tick");
    EXPECT(client_connect(&late, node.port));
    AWAIT(&late, late.is_welcomed);
    send_text(&ann, "held");
    EXPECT_NEAR(read_metric(node.port, "tactus_tick"), tick, 0);
    EXPECT_TEXT(fetch_page(node.port, "/healthz"), " 200");

    client_operate(&ann, TAC_OPERATE_STEP);
    client_operate(&ann, TAC_OPERATE_STEP);
    AWAIT(&ann, ann.world.tick == (uint64_t)tick + 2 && replica_find_named(&ann.world, "late"));
    AWAIT(&ann, ann.acknowledged_input == 1 && tag_of(&ann, ann.player) == 4);
    send_text(&ann, "held");
    look_away(&ann);
    AWAIT(&ann, ann.world.entities.count == 0);
    client_view(&ann, TAC_VIEW_OWN_ENTITY, (tac_position){0, 0, 0});
    assert_int_equal(ann.acknowledged_input, 1);
    EXPECT_NEAR(read_metric(node.port, "tactus_tick"), tick + 2, 0);
    client_operate(&ann, TAC_OPERATE_RESUME);
    AWAIT(&ann, !ann.paused);
    send_text(&ann, "abc");
    AWAIT(&ann, tag_of(&ann, ann.player) == 11);

    client_operate(&ann, TAC_OPERATE_RESTART);
    AWAIT_GOODBYE(&ann, TAC_GOODBYE_RESTARTED);
    client_release(&ann);
    join(&ann, node);
    assert_int_equal(ann.world.entities.count, 2);
    assert_int_equal(end_server(node, SIGTERM), 0);
    outcome got = TACTUS("replay", record, TALLY, "--json");
    assert_int_equal(got.status, 0);
    EXPECT_TEXT(got.out, "'joins':2,'inputs':3,'entities':3", "\n{'from':0,",
                "'joins':1,'inputs':0,'entities':2");
    client_release(&ann);
    client_release(&late);
}

TEST(a_pause_holds_only_so_many_inputs_and_loses_none_of_the_rest) {
    enum { PLAYERS = 64, EACH = TAC_MAX_WAITING_INPUTS };
    static const char input[TAC_MAX_CLIENT_INPUT_SIZE];
    node_client *players = lasting_memory(PLAYERS * sizeof *players), *end = players + PLAYERS, admin = {0};
    server node = SERVE(TALLY);
    for (node_client *player = players; player < end; player++) {
        player->plays = true;
        EXPECT(client_connect(player, node.port));
    }
    for (node_client *player = players; player < end; player++)
        AWAIT(player, player->is_admitted && replica_find(&player->world, player->player));
    join(&admin, node);
    client_operate(&admin, TAC_OPERATE_PAUSE);
    AWAIT(&admin, admin.paused);
    for (node_client *player = players; player < end; player++) {
        for (size_t i = 0; i < EACH; i++) EXPECT(client_send_input(player, input, sizeof input));
        look_away(player);
    }
    size_t sent_away = 0;
    for (node_client *player = players; player < end; player++) {
        AWAIT(player, player->goodbye || (player->world.is_synced && player->world.entities.count == 0));
        sent_away += player->goodbye == TAC_GOODBYE_UNAVAILABLE;
    }
    EXPECT(sent_away > 0);

    client_operate(&admin, TAC_OPERATE_RESUME);
    for (node_client *player = players; player < end; player++) {
        if (player->goodbye) join(player, node);
        AWAIT(&admin, tag_of(&admin, player->player) == EACH * sizeof input);
    }
    for (node_client *player = players; player < end; player++) client_release(player);
    client_release(&admin);
    assert_int_equal(end_server(node, SIGTERM), 0);
}

TEST(after_a_kill_players_reconnect_to_their_entities_and_the_absent_leave) {
    const char *state = path_beside_scene("players.state");
    server node = SERVE(TALLY, "--state", state);
    node_client ann = {0}, bob = {0};
    join(&ann, node);
    join(&bob, node);
    send_text(&ann, "abcd");
    WAIT_UNTIL(strstr(TACTUS("replay", state, TALLY).out, " 1 inputs"));
    end_server(node, SIGKILL);

    tac_id before = ann.player;
    node = SERVE(TALLY, "--state", state, "--reconnect-seconds", "2");
    join(&ann, node);
    EXPECT(tac_id_equal(ann.player, before));
    send_text(&ann, "ef");
    AWAIT(&ann, ann.acknowledged_input == 2 && ann.world.is_synced);
    assert_int_equal(tag_of(&ann, before), 6);
    EXPECT(replica_find(&ann.world, bob.player));
    AWAIT(&ann, !replica_find(&ann.world, bob.player));
    EXPECT(replica_find(&ann.world, before));
    EXPECT(client_connect(&bob, node.port));
    AWAIT_GOODBYE(&bob, TAC_GOODBYE_UNKNOWN_PLAYER);
    assert_int_equal(end_server(node, SIGTERM), 0);
    client_release(&ann);
    client_release(&bob);
}

/* T7: characters and contacts too, in a build that has them. */
TEST(the_starter_game_is_playable_and_its_record_replays) {
    const char *game = TACTUS_PHYSICS ? MODULE("coins") : MODULE("chase"),
               *record = path_beside_scene("starter.journal");
    server node = SERVE("--game", game, "--record", record, "--threads", "2");
    node_client ann = {0};
    join(&ann, node);
    const unsigned char forward[20] = {0, 0, 0x80, 0x3F};
    EXPECT(client_send_input(&ann, forward, sizeof forward));
    AWAIT(&ann, replica_find(&ann.world, ann.player)->position.z < 4);
    AWAIT(&ann, ann.messages.count >= 2);
    EXPECT_TEXT((const char *)ann.messages.items[1].items, TACTUS_PHYSICS ? "Coins: 1" : "You are it");
    assert_int_equal(end_server(node, SIGTERM), 0);
    outcome got = TACTUS("replay", record, "--game", game);
    assert_int_equal(got.status, 0);
    EXPECT_TEXT(got.out, "1 joins, 1 inputs");
    client_release(&ann);
}
