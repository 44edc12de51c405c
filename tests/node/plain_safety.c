/* The real node's limits and guards. After each, a bystander must still be served. */
#define _GNU_SOURCE /* for prlimit */
#include <signal.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include "node/client/await.h"
#include "node/gateway/assets.h"
#include "node/support/server.h"

#define TALLY(...) SERVE("--game", MODULE("tally"), __VA_ARGS__)
#define BYTES(text) ((tac_span){(const unsigned char *)(text), sizeof(text) - 1})

static void admit(node_client *client, server node) {
    client->plays = true;
    EXPECT(client_connect(client, node.port));
    AWAIT(client, client->is_admitted);
}

static void expect_served(node_client *client) {
    client_send_input(client, "x", 1);
    AWAIT(client, client->acknowledged_input == client->last_input);
}

static void finish(server node, node_client *bystander) {
    if (!bystander->socket.is_open) admit(bystander, node);
    expect_served(bystander);
    client_release(bystander);
    assert_int_equal(end_server(node, SIGTERM), 0);
}

static void expect_goodbye(node_client *client, tac_goodbye reason, const char *words) {
    AWAIT_GOODBYE(client, reason);
    EXPECT_TEXT((const char *)client->detail.items, words);
    client_release(client);
}

static void send_raw(node_client *client, unsigned head, tac_span message) {
    EXPECT(websocket_send(&client->socket, head, message));
}

TEST(a_malformed_message_closes_that_client_alone) {
    const struct {
        tac_span message;
        bool after_hello;
        tac_goodbye reason;
        const char *words;
    } cases[] = {
        {BYTES("\x02\x04\0\0\0\0"), false, TAC_GOODBYE_MALFORMED, "hello must come first"},
        {BYTES("\x01\x06HTTP\x01\0"), false, TAC_GOODBYE_MALFORMED, "not a Tactus hello"},
        {BYTES("\x01\x06TCTS\x02\0"), false, TAC_GOODBYE_VERSION, "version 1 of the protocol, not 2"},
        {BYTES(""), true, TAC_GOODBYE_MALFORMED, "end in the middle"},
        {BYTES("\x63\0"), true, TAC_GOODBYE_MALFORMED, "type"},
        {BYTES("\x02\x04\0\0\0\x7F"), true, TAC_GOODBYE_MALFORMED, "not in flight"},
        {BYTES("\x03\x0A\x01\0\0\0\0\0\0\0\0\0\x03\x0A\x01\0\0\0\0\0\0\0\0\0"), true, TAC_GOODBYE_MALFORMED,
         "one more than the last"},
    };
    server node = TALLY("--json-log");
    node_client bystander = {0}, client = {0};
    admit(&bystander, node);
    for (size_t i = 0; i < TAC_COUNT_OF(cases); i++) {
        if (cases[i].after_hello) admit(&client, node);
        if (!cases[i].after_hello) assert_int_equal(websocket_open(&client.socket, node.port, NULL), 101);
        send_raw(&client, WEBSOCKET_FINAL | WEBSOCKET_BINARY, cases[i].message);
        expect_goodbye(&client, cases[i].reason, cases[i].words);
        expect_served(&bystander);
    }
    admit(&client, node);
    send_raw(&client, WEBSOCKET_FINAL | WEBSOCKET_TEXT, BYTES("\x06"));
    expect_goodbye(&client, TAC_GOODBYE_MALFORMED, "binary");

    client.plays = false;
    EXPECT(client_connect(&client, node.port));
    client_send_record(&client, TAC_CLIENT_INPUT, BYTES("\x01\0\0\0\0\0\0\0\0\0"));
    expect_goodbye(&client, TAC_GOODBYE_MALFORMED, "admitted player");
    EXPECT_NEAR(read_metric(node.port, "tactus_goodbyes_total{reason=\"malformed\"}"), 8, 0);
    finish(node, &bystander);
}

/* Eight inputs that fill a message to the limit exactly, with `extra` more bytes in the last. */
static void send_full_message_in_pieces(node_client *client, size_t extra) {
    static const unsigned char data[TAC_MAX_CLIENT_INPUT_SIZE];
    tac_buffer message = {0};
    tac_codec writer = codec_writer(TAC_HEAP, &message);
    for (int i = 0; i < 8; i++) {
        size_t size = 1010 + (i == 7 ? extra : 0);
        tac_fields head = {0};
        put_var(&head, ++client->last_input);
        tac_put_f64(&head, 0);
        put_var(&head, size);
        tac_write_record(&writer, TAC_CLIENT_INPUT, (const tac_span[]){fields_span(&head), {data, size}}, 2);
    }
    assert_int_equal(message.count, TAC_MAX_CLIENT_MESSAGE_SIZE + extra);
    send_raw(client, WEBSOCKET_BINARY, (tac_span){message.items, 5000});
    send_raw(client, WEBSOCKET_FINAL, (tac_span){message.items + 5000, message.count - 5000});
    TAC_RELEASE(TAC_HEAP, message);
}

TEST(messages_and_inputs_are_taken_up_to_their_limits_and_no_further) {
    server node = TALLY("--json-log");
    node_client client = {0};
    admit(&client, node);
    send_full_message_in_pieces(&client, 0);
    client_send_input(&client, repeated("x", TAC_MAX_CLIENT_INPUT_SIZE), TAC_MAX_CLIENT_INPUT_SIZE);
    AWAIT(&client, client.acknowledged_input == 9);
    assert_int_equal(replica_find(&client.world, client.player)->tag, 8 * 1010 + TAC_MAX_CLIENT_INPUT_SIZE);
    send_full_message_in_pieces(&client, 1);
    expect_goodbye(&client, TAC_GOODBYE_MALFORMED, "at most 8192 bytes");

    admit(&client, node);
    client_send_input(&client, repeated("x", TAC_MAX_CLIENT_INPUT_SIZE + 1), TAC_MAX_CLIENT_INPUT_SIZE + 1);
    expect_goodbye(&client, TAC_GOODBYE_MALFORMED, "1024");
    finish(node, &client);
}

TEST(a_flood_is_closed_but_resending_every_waiting_input_is_no_flood) {
    server node = TALLY("--json-log");
    node_client resender = {0}, flooder = {0};
    admit(&resender, node);
    client_disconnect(&resender);
    while (client_send_input(&resender, "x", 1)) {
    }
    admit(&resender, node);
    AWAIT(&resender, resender.acknowledged_input == TAC_MAX_WAITING_INPUTS);
    assert_int_equal(replica_find(&resender.world, resender.player)->tag, TAC_MAX_WAITING_INPUTS);

    EXPECT(client_connect(&flooder, node.port));
    send_raw(&flooder, WEBSOCKET_FINAL | WEBSOCKET_BINARY, text_span(repeated("\x05\x01\x01", 700)));
    expect_goodbye(&flooder, TAC_GOODBYE_TOO_FAST, "300 records a second");
    finish(node, &resender);
}

/* Sends nothing, and returns once the node has closed the connection. */
static void expect_hang_up(int descriptor) {
    char bytes[256];
    ssize_t size = 1;
    while (size > 0) size = recv(descriptor, bytes, sizeof bytes, 0);
    assert_int_equal(size, 0);
    close(descriptor);
}

TEST(a_full_node_says_so_and_has_room_again_when_a_client_goes) {
    enum { SPARE_SOCKETS = 128 };
    server node = TALLY("--max-clients", "1");
    node_client first = {0}, second = {0};
    admit(&first, node);
    EXPECT(client_connect(&second, node.port));
    expect_goodbye(&second, TAC_GOODBYE_FULL, "as many clients");

    int idle[SPARE_SOCKETS + 1];
    for (size_t i = 0; i < TAC_COUNT_OF(idle); i++) idle[i] = connect_to_port(node.port);
    WAIT_UNTIL(strstr(log_of(node), "closed a new connection, as 129 are open"));
    expect_served(&first);
    for (size_t i = 0; i < TAC_COUNT_OF(idle); i++) shutdown(idle[i], SHUT_WR);
    for (size_t i = 0; i < TAC_COUNT_OF(idle); i++) expect_hang_up(idle[i]);
    client_release(&first);
    WAIT_UNTIL(read_metric(node.port, "tactus_clients") == 0);
    finish(node, &second);
}

TEST(silence_is_closed_at_every_stage_but_a_pause_is_not_silence) {
    server node = TALLY("--idle-seconds", "3");
    int mute = connect_to_port(node.port), halfway = connect_to_port(node.port);
    EXPECT(write(halfway, "GET / HT", 8) == 8);
    node_client no_hello = {0}, silent = {0}, waiting = {0};
    assert_int_equal(websocket_open(&no_hello.socket, node.port, NULL), 101);
    admit(&silent, node);
    admit(&waiting, node);
    client_operate(&waiting, TAC_OPERATE_PAUSE);
    AWAIT(&waiting, waiting.paused && !client_pump(&no_hello, 0));
    expect_goodbye(&no_hello, TAC_GOODBYE_TOO_SLOW, "no hello");
    expect_goodbye(&silent, TAC_GOODBYE_TOO_SLOW, "silent");
    EXPECT_TEXT(fetch_page(node.port, "/healthz"), "200 OK");
    EXPECT_NEAR(read_metric(node.port, "tactus_clients"), 1, 0);
    client_operate(&waiting, TAC_OPERATE_RESUME);
    expect_served(&waiting);
    client_release(&waiting);
    expect_hang_up(mute);
    expect_hang_up(halfway);
    finish(node, &waiting);
}

#ifdef __linux__
TEST(running_out_of_descriptors_does_not_spin_and_mends_itself) {
    server node = TALLY("--json-log");
    node_client bystander = {0};
    admit(&bystander, node);
    struct rlimit before;
    EXPECT(prlimit(node.pid, RLIMIT_NOFILE, NULL, &before) == 0);
    EXPECT(prlimit(node.pid, RLIMIT_NOFILE, &(struct rlimit){24, before.rlim_max}, NULL) == 0);
    uint64_t start = tac_clock_now();
    int waiting[32];
    for (size_t i = 0; i < TAC_COUNT_OF(waiting); i++) waiting[i] = connect_to_port(node.port);
    WAIT_UNTIL(strstr(log_of(node), "out of descriptors"));
    for (int i = 0; i < 10; i++) expect_served(&bystander);
    unsigned tries = 0;
    for (const char *at = log_of(node); (at = strstr(at, "out of descriptors")); at++) tries++;
    EXPECT(tries <= 2 + (tac_clock_now() - start) / TAC_NANOSECONDS);

    for (size_t i = 0; i < TAC_COUNT_OF(waiting); i++) close(waiting[i]);
    EXPECT(prlimit(node.pid, RLIMIT_NOFILE, &before, NULL) == 0);
    EXPECT_TEXT(fetch_page(node.port, "/healthz"), "200 OK");
    finish(node, &bystander);
}
#endif

enum { REFUSED, GUEST, OPERATOR };

static int standing_of(server node, const char *headers, const char *operator_token) {
    node_client client = {.headers = headers, .operator_token = operator_token};
    if (client_connect(&client, node.port)) AWAIT(&client, client.is_welcomed || client.goodbye);
    int standing = client.is_welcomed ? GUEST + client.is_operator : REFUSED;
    client_release(&client);
    return standing;
}

TEST(on_loopback_only_the_nodes_own_page_connects_and_only_a_direct_visitor_operates) {
    server node = TALLY("--origins", "http://localhost:5173");
    assert_int_equal(standing_of(node, NULL, NULL), OPERATOR);
    assert_int_equal(standing_of(node, json("Origin: http://127.0.0.1:%d\r\n", node.port), NULL), OPERATOR);
    assert_int_equal(standing_of(node, "Origin: http://localhost:5173\r\n", NULL), OPERATOR);
    assert_int_equal(standing_of(node, "Origin: http://localhost:5174\r\n", NULL), REFUSED);
    assert_int_equal(standing_of(node, "Origin: https://other.example\r\n", NULL), REFUSED);
    assert_int_equal(standing_of(node, "Origin: null\r\n", NULL), REFUSED);
    assert_int_equal(standing_of(node, json("Origin: http://%s\r\n", repeated("a", 400)), NULL), REFUSED);
    assert_int_equal(standing_of(node, NULL, "a token that was never set"), REFUSED);
    EXPECT_TEXT(log_of(node), "refused a page of https://other.example");

    /* A page whose own name has been pointed at this machine. */
    assert_int_equal(standing_of(node, "Host: rebound.example\r\nOrigin: http://rebound.example\r\n", NULL),
                     REFUSED);
    tac_buffer answer = {0};
    assert_int_equal(
        http_exchange(node.port, "GET /metrics HTTP/1.1\r\nHost: rebound.example\r\n\r\n", &answer), 403);
    TAC_RELEASE(TAC_HEAP, answer);

    for (const char *const *name = WORDS("X-Forwarded-For", "Forwarded", "X-Real-IP", "Via",
                                         "X-Forwarded-Host", "X-Forwarded-Proto");
         *name; name++)
        assert_int_equal(standing_of(node, json("%s: x\r\n", *name), NULL), GUEST);
    finish(node, &(node_client){0});
}

TEST(behind_a_proxy_nobody_operates_without_the_token) {
    server node = TALLY("--origins", "https://play.example");
    assert_int_equal(standing_of(node, "Host: play.example\r\nOrigin: https://play.example\r\n", NULL),
                     GUEST);
    assert_int_equal(standing_of(node, "Host: play.example\r\nOrigin: http://play.example\r\n", NULL),
                     REFUSED);
    assert_int_equal(standing_of(node, NULL, NULL), GUEST);
    finish(node, &(node_client){0});
    EXPECT_REFUSAL(TACTUS("serve", "--game", MODULE("tally"), "--port", "0", "--origins", "play.example"),
                   "origins", "play.example");
}

TEST(operating_and_seeing_everything_need_the_whole_token) {
    server node = TALLY("--operator-token", "sesame");
    assert_int_equal(standing_of(node, NULL, "sesame"), OPERATOR);
    assert_int_equal(standing_of(node, NULL, NULL), GUEST);
    for (const char *const *wrong = WORDS("sesam", "sesame!", "Sesame"); *wrong; wrong++)
        assert_int_equal(standing_of(node, NULL, *wrong), REFUSED);

    node_client guest = {0};
    EXPECT(client_connect(&guest, node.port));
    client_view(&guest, TAC_VIEW_WHOLE_WORLD, (tac_position){0, 0, 0});
    expect_goodbye(&guest, TAC_GOODBYE_FORBIDDEN, "view");
    admit(&guest, node);
    client_view(&guest, TAC_VIEW_POINT, (tac_position){0, 0, 0});
    expect_goodbye(&guest, TAC_GOODBYE_FORBIDDEN, "view");
    admit(&guest, node);
    client_operate(&guest, TAC_OPERATE_PAUSE);
    expect_goodbye(&guest, TAC_GOODBYE_FORBIDDEN, "action");
    finish(node, &guest);

    node = TALLY("--operator-token", "sesame", "--no-watchers");
    assert_int_equal(standing_of(node, NULL, NULL), REFUSED);
    assert_int_equal(standing_of(node, NULL, "sesame"), OPERATOR);
    finish(node, &guest);
}

TEST(pages_are_served_whole_with_their_types_and_a_policy) {
    server node = TALLY("--json-log");
    EXPECT_TEXT(fetch_page(node.port, "/"), "200 OK", "default-src", "nosniff",
                tac_web_assets[0].path ? "text/html" : "without the viewer");
    tac_buffer answer = {0};
    for (const web_asset *asset = tac_web_assets; asset->path; asset++) {
        assert_int_equal(http_exchange(node.port, json("GET %s?v=1 HTTP/1.0\r\n\r\n", asset->path), &answer),
                         200);
        EXPECT(answer.count > asset->size && strstr((const char *)answer.items, asset->content_type));
        assert_memory_equal(answer.items + answer.count - asset->size, asset->bytes, asset->size);
    }
    assert_int_equal(http_exchange(node.port, "HEAD /healthz HTTP/1.0\r\n\r\n", &answer), 200);
    assert_string_equal(answer.items + answer.count - 4, "\r\n\r\n");
    assert_int_equal(http_exchange(node.port, "DELETE / HTTP/1.0\r\n\r\n", &answer), 405);
    assert_int_equal(http_exchange(node.port, "GET /ws HTTP/1.0\r\n\r\n", &answer), 426);
    assert_int_equal(http_exchange(node.port, "GET /nothing HTTP/1.0\r\n\r\n", &answer), 404);
    assert_int_equal(http_exchange(node.port,
                                   "GET / HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n",
                                   &answer),
                     404);
    EXPECT(http_exchange(node.port, "not a request\r\n\r\n", &answer) != 200);
    TAC_RELEASE(TAC_HEAP, answer);
    finish(node, &(node_client){0});
}
