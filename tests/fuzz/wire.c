/* Whatever a few clients say, in whatever pieces, the match goes on and all that they are sent keeps to the
 * protocol. An input is a list of steps: a byte for the step and its client, then a size and as many bytes.
 */
#include "fuzz/support/fuzzer.h"
#include "fuzz/wire/no_sockets.h"
#include "node/gateway/delivery.h"
#include "node/reception.h"
#include "node/support/tally_match.h"

enum { CLIENTS = 4, LONG_PIECE_SIZE = 3000, MOST_BYTES = 1024 };

typedef enum step { MESSAGE, PIECE, LONG_PIECE, TEXT, RESUME, HANG_UP, TICK, SECOND, STEP_COUNT } step;

typedef struct line {
    struct lws socket;
    tac_client *client; /* NULL while it is closed */
    tac_id player;      /* the last that it was admitted as */
    tac_secret secret;
} line;

typedef struct session {
    tac_match *match;
    tac_reception reception;
    tac_server *server;
    line lines[CLIENTS];
} session;

static void hang_up(session *node, line *end) {
    if (!end->client) return;
    if (!tac_id_is_nil(end->client->player)) {
        end->player = end->client->player;
        end->secret = end->client->secret;
    }
    tac_client_destroy(node->server, end->client);
    replica_release(&end->socket.world);
    end->socket = (struct lws){0};
    end->client = NULL;
}

/* The first client is trusted, as one on the node's own machine is. */
static void receive(session *node, line *end, tac_span piece, step kind) {
    if (!end->client) end->client = tac_client_create(node->server, &end->socket, end == node->lines);
    end->socket.is_binary = kind != TEXT;
    end->socket.is_final = kind != PIECE;
    tac_buffer copy = copy_of(piece);
    tac_client_receive(node->server, end->client, buffer_span(&copy));
    TAC_RELEASE(TAC_HEAP, copy);
}

static tac_fields hello(bool plays, const char *token, tac_id player, tac_secret secret) {
    tac_fields fields = {0};
    put_number(&fields, TAC_PROTOCOL_MAGIC, 4);
    put_number(&fields, TAC_PROTOCOL_VERSION, 2);
    put_u8(&fields, plays);
    for (int i = 0; i < 2; i++) { /* to join, and as an operator */
        put_var(&fields, strlen(token));
        for (const char *letter = token; *letter; letter++) put_u8(&fields, (unsigned char)*letter);
    }
    tac_put_id(&fields, player);
    for (size_t i = 0; i < sizeof secret.bytes; i++) put_u8(&fields, secret.bytes[i]);
    return fields;
}

/* With the secret of the next client, which no mutation would find. */
static void resume(session *node, uint32_t index) {
    const line *other = &node->lines[(index + 1) % CLIENTS];
    tac_fields fields = other->client ? hello(true, "", other->client->player, other->client->secret)
                                      : hello(true, "", other->player, other->secret);
    tac_buffer message = {0};
    tac_codec writer = codec_writer(TAC_HEAP, &message);
    tac_write_record(&writer, TAC_CLIENT_HELLO, (const tac_span[]){fields_span(&fields)}, 1);
    receive(node, &node->lines[index], buffer_span(&message), MESSAGE);
    TAC_RELEASE(TAC_HEAP, message);
}

static tac_match *new_match(void) {
    tac_match *match = new_tally(NULL);
    tac_match_set_replaying(match, true); /* so that no input makes it nap */
    return match;
}

/* As a node takes them, but that it never pauses. */
static void take_requests(session *node, tac_arrival_list *arrivals) {
    uint64_t tick = tac_world_tick_count(tac_match_world(node->match));
    size_t count = 0;
    const tac_request *requests = tac_gateway_take(node->reception.gateway, &count);
    for (size_t i = 0; i < count; i++) {
        if (requests[i].kind == TAC_REQUEST_OPERATE && requests[i].action == TAC_OPERATE_RESTART) {
            tac_match_destroy(node->match);
            node->match = new_match();
            tac_gateway_start_afresh(node->reception.gateway, TAC_GOODBYE_RESTARTED);
            arrivals->count = 0;
            return;
        }
        tac_arrival arrival;
        if (tac_reception_translate(&node->reception, &requests[i], tick, &arrival))
            EXPECT(TAC_APPEND(TAC_HEAP, *arrivals, arrival));
    }
}

static void run_tick(session *node) {
    tac_arrival_list arrivals = {0};
    take_requests(node, &arrivals);
    play_tick(node->match, arrivals.items, arrivals.count, NULL);
    TAC_RELEASE(TAC_HEAP, arrivals);
    size_t count = 0;
    const tac_outcome *outcomes = tac_match_outcomes(node->match, &count);
    for (size_t i = 0; i < count; i++) tac_reception_answer(&node->reception, &outcomes[i]);

    tac_tick_news news = {.world = tac_match_world(node->match)};
    tac_bulletin *bulletin = NULL;
    EXPECT_OK(tac_gateway_compose(node->reception.gateway, &news, &bulletin));
    tac_gateway_release(node->reception.gateway, bulletin);
    tac_deliver_dispatch(node->server);
}

static void send_what_is_due(session *node) {
    for (line *end = node->lines; end < node->lines + CLIENTS; end++) {
        while (end->socket.wants_to_write) {
            end->socket.wants_to_write = false;
            if (!tac_client_send(node->server, end->client)) hang_up(node, end);
        }
    }
}

static void take_step(session *node, uint32_t index, step kind, tac_span bytes) {
    static const unsigned char zeros[LONG_PIECE_SIZE];
    line *end = &node->lines[index];
    switch (kind) {
    case LONG_PIECE: receive(node, end, (tac_span){zeros, sizeof zeros}, PIECE); break;
    case RESUME: resume(node, index); break;
    case HANG_UP: hang_up(node, end); break;
    case TICK:
        run_tick(node);
        send_what_is_due(node);
        break;
    case SECOND:
        if (end->client) tac_client_check(node->server, end->client);
        break;
    default: receive(node, end, bytes, kind); break;
    }
}

void fuzz_one(tac_span input) {
    session node = {.match = new_match()};
    tac_node_def def = tac_node_def_default();
    def.operator_token = "op";
    def.max_clients = CLIENTS - 1;
    EXPECT_OK(tac_reception_open(&node.reception, &def, node.match));
    node.reception.reconnect_ticks = 2;
    node.server = latest_server();

    for (tac_codec steps = codec_reader(NULL, input); steps.input.size >= 2;) {
        uint32_t head = (uint32_t)tac_read_number(&steps, 1);
        tac_span bytes = {NULL, tac_read_number(&steps, 1)};
        if (bytes.size > steps.input.size) bytes.size = steps.input.size;
        tac_code_bytes(&steps, &bytes);
        take_step(&node, head % CLIENTS, head / CLIENTS % STEP_COUNT, bytes);
    }
    take_step(&node, 0, TICK, (tac_span){0});

    /* All who are gone leave the match in the end. */
    for (uint32_t i = 0; i < CLIENTS; i++) hang_up(&node, &node.lines[i]);
    for (uint32_t n = 0; n < node.reception.reconnect_ticks + 2; n++) run_tick(&node);
    assert_int_equal(node.server->by_connection.count, 0);
    assert_int_equal(tac_world_player_count(tac_match_world(node.match)), 0);
    tac_reception_close(&node.reception);
    tac_match_destroy(node.match);
}

static void add_step(tac_codec *steps, uint32_t client, step kind, tac_span bytes) {
    tac_code_u8(steps, &(uint8_t){(uint8_t)(kind * CLIENTS + client)});
    tac_code_u8(steps, &(uint8_t){(uint8_t)bytes.size});
    tac_code_bytes(steps, &bytes);
}

/* Its first bytes come as a piece of their own. */
static void add_record(tac_codec *steps, uint32_t client, tac_client_record_type type, tac_fields fields) {
    const unsigned char head[] = {(unsigned char)type, (unsigned char)fields.size};
    add_step(steps, client, PIECE, (tac_span){head, sizeof head});
    add_step(steps, client, MESSAGE, fields_span(&fields));
}

static tac_fields input_of(uint32_t number, const char *text) {
    tac_fields fields = {0};
    put_var(&fields, number);
    tac_put_f64(&fields, 1);
    put_var(&fields, strlen(text));
    for (; *text; text++) put_u8(&fields, (unsigned char)*text);
    return fields;
}

static tac_fields view_of(tac_view_mode mode) {
    tac_fields fields = {0};
    put_u8(&fields, mode);
    for (int axis = 0; axis < 3; axis++) tac_put_f64(&fields, 70);
    return fields;
}

void fuzz_make_seeds(const char *folder) {
    const tac_span nothing = {0};
    tac_buffer seed = {0};
    tac_codec steps = codec_writer(TAC_HEAP, &seed);
    add_record(&steps, 1, TAC_CLIENT_HELLO, hello(true, "op", (tac_id){0}, (tac_secret){0}));
    add_record(&steps, 2, TAC_CLIENT_HELLO, hello(false, "", (tac_id){0}, (tac_secret){0}));
    add_step(&steps, 0, TICK, nothing);
    add_record(&steps, 1, TAC_CLIENT_ACK, (tac_fields){4, {1}});
    add_record(&steps, 1, TAC_CLIENT_INPUT, input_of(1, "say hi"));
    add_seed(folder, buffer_span(&seed));
    add_record(&steps, 1, TAC_CLIENT_VIEW, view_of(TAC_VIEW_WHOLE_WORLD));
    add_record(&steps, 2, TAC_CLIENT_VIEW, view_of(TAC_VIEW_POINT));
    add_step(&steps, 0, RESUME, nothing);
    add_step(&steps, 0, TICK, nothing);
    add_seed(folder, buffer_span(&seed));
    add_record(&steps, 0, TAC_CLIENT_INPUT, input_of(2, "bye now"));
    add_record(&steps, 2, TAC_CLIENT_LEAVE, (tac_fields){0});
    add_seed(folder, buffer_span(&seed));
    add_record(&steps, 0, TAC_CLIENT_OPERATE, (tac_fields){1, {TAC_OPERATE_RESTART}});
    add_seed(folder, buffer_span(&seed));
    TAC_RELEASE(TAC_HEAP, seed);
}

size_t fuzz_mutate(unsigned char *bytes, size_t size, size_t room, random_source *chance) {
    if (room > MOST_BYTES && size <= MOST_BYTES) room = MOST_BYTES;
    return random_below(chance, 2) ? mutate_fields(bytes, size, room, chance)
                                   : LLVMFuzzerMutate(bytes, size, room);
}
