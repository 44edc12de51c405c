#include "node/client/client.h"

#include <stdio.h>
#include <stdlib.h>

enum { FRAMES_PER_ACK = 4 };

static void send_message(node_client *client, tac_buffer *message) {
    websocket_send(&client->socket, WEBSOCKET_FINAL | WEBSOCKET_BINARY, buffer_span(message));
    TAC_RELEASE(TAC_HEAP, *message);
}

void client_send_record(node_client *client, tac_client_record_type type, tac_span fields) {
    tac_buffer message = {0};
    tac_codec writer = codec_writer(TAC_HEAP, &message);
    tac_write_record(&writer, type, &fields, 1);
    send_message(client, &message);
}

static void write_ack(node_client *client, tac_codec *writer) {
    if (client->acknowledged_frame == client->last_frame) return;
    tac_fields fields = {0};
    put_number(&fields, client->acknowledged_frame = client->last_frame, 4);
    tac_span part = fields_span(&fields);
    tac_write_record(writer, TAC_CLIENT_ACK, &part, 1);
}

static void send_input(node_client *client, uint32_t number, double seen_tick, tac_span data) {
    tac_buffer message = {0};
    tac_codec writer = codec_writer(TAC_HEAP, &message);
    write_ack(client, &writer);
    tac_fields head = {0};
    put_var(&head, number);
    tac_put_f64(&head, seen_tick);
    put_var(&head, data.size);
    tac_write_record(&writer, TAC_CLIENT_INPUT, (const tac_span[]){fields_span(&head), data}, 2);
    send_message(client, &message);
}

static void add_copy(tac_buffer *slot, tac_span bytes) {
    *slot = (tac_buffer){0};
    keep_bytes(slot, bytes);
}

bool client_send_input(node_client *client, const void *data, size_t size) {
    if (client->waiting_inputs.count == TAC_MAX_WAITING_INPUTS) return false;
    if (!TAC_RESERVE_ONE(TAC_HEAP, client->waiting_inputs)) abort();
    add_copy(TAC_PUSH(client->waiting_inputs), (tac_span){data, size});
    client->last_input++;
    if (client->is_admitted)
        send_input(client, client->last_input, (double)client->world.tick, (tac_span){data, size});
    return true;
}

static void settle_inputs(node_client *client, tac_codec *fields) {
    client->acknowledged_input = (uint32_t)tac_read_var(fields);
    tac_codec_require(fields, client->acknowledged_input <= client->last_input,
                      "an input that was never sent is acknowledged");
    tac_buffer *waiting = client->waiting_inputs.items;
    while (client->waiting_inputs.count > client->last_input - client->acknowledged_input) {
        TAC_RELEASE(TAC_HEAP, waiting[0]);
        memmove(waiting, waiting + 1, --client->waiting_inputs.count * sizeof *waiting);
    }
}

static void read_admitted(node_client *client, tac_codec *fields) {
    client->is_admitted = true;
    client->player = tac_read_id(fields);
    for (size_t i = 0; i < sizeof client->secret.bytes; i++)
        client->secret.bytes[i] = (unsigned char)tac_read_number(fields, 1);
    settle_inputs(client, fields);
    uint32_t count = client->waiting_inputs.count;
    for (uint32_t i = 0; i < count; i++)
        send_input(client, client->last_input - count + 1 + i, 0,
                   buffer_span(&client->waiting_inputs.items[i]));
}

static void read_regions(node_client *client, tac_codec *fields) {
    client->columns = (uint32_t)tac_read_var(fields);
    client->rows = (uint32_t)tac_read_var(fields);
    tac_read_f64(fields);
    client->region = (uint32_t)tac_read_var(fields);
    for (uint32_t i = 0; i < client->columns * client->rows; i++) tac_read_counted(fields);
}

static void read_record(node_client *client, unsigned type, tac_codec *fields) {
    switch (type) {
    case TAC_SERVER_WELCOME:
        client->is_welcomed = tac_read_number(fields, 2) == TAC_PROTOCOL_VERSION;
        client->is_operator = tac_read_number(fields, 1) & 1;
        client->tick_rate = (uint32_t)tac_read_var(fields);
        client->view_radius = read_f32(fields);
        tac_read_counted(fields);
        break;
    case TAC_SERVER_ADMITTED: read_admitted(client, fields); break;
    case TAC_SERVER_GOODBYE:
        client->goodbye = (tac_goodbye)tac_read_number(fields, 1);
        keep_bytes(&client->detail, tac_read_counted(fields));
        keep_bytes(&client->url, tac_read_counted(fields));
        break;
    case TAC_SERVER_STATUS:
        client->paused = tac_read_number(fields, 1) & 1;
        client->entity_count = tac_read_var(fields);
        client->client_count = tac_read_var(fields);
        break;
    case TAC_SERVER_INPUT_ACK: settle_inputs(client, fields); break;
    case TAC_SERVER_MESSAGE:
        if (!TAC_RESERVE_ONE(TAC_HEAP, client->messages)) abort();
        add_copy(TAC_PUSH(client->messages), fields->input);
        fields->input.size = 0;
        break;
    case TAC_SERVER_REGIONS: read_regions(client, fields); break;
    default: replica_apply(&client->world, type, fields); break;
    }
    tac_codec_require(fields, fields->input.size == 0, "a record has more than is documented");
}

static bool read_frame(node_client *client, tac_span frame) {
    tac_codec reader = codec_reader(NULL, frame);
    tac_codec_require(&reader, tac_read_number(&reader, 4) == ++client->last_frame,
                      "a frame is out of order");
    while (reader.input.size > 0 && codec_is_sound(&reader)) {
        tac_codec_require(&reader, !client->goodbye, "a record follows the goodbye");
        unsigned type = (unsigned)tac_read_number(&reader, 1);
        tac_span bytes = tac_read_counted(&reader);
        if (!codec_is_sound(&reader)) break;
        tac_codec fields = codec_reader(NULL, bytes);
        read_record(client, type, &fields);
        if (!codec_is_sound(&fields)) return false;
        if (client->on_record) client->on_record(client, type, bytes);
    }
    return codec_is_sound(&reader);
}

bool client_pump(node_client *client, int milliseconds) {
    bool is_open = websocket_read(&client->socket, milliseconds);
    for (tac_span frame; is_open && websocket_next(&client->socket, &frame);) {
        is_open = read_frame(client, frame);
        if (!is_open) snprintf(client->fault, sizeof client->fault, "%s", tac_last_error());
    }
    if (!is_open || client->socket.close_code) {
        client_disconnect(client);
        return false;
    }
    if (client->last_frame - client->acknowledged_frame >=
        (client->acks_with_inputs && !client->goodbye ? FRAMES_PER_ACK : 1)) {
        tac_buffer message = {0};
        tac_codec writer = codec_writer(TAC_HEAP, &message);
        write_ack(client, &writer);
        send_message(client, &message);
    }
    return true;
}

void client_disconnect(node_client *client) {
    websocket_close(&client->socket);
    client->is_admitted = false;
}

static void forget_connection(node_client *client) {
    client_disconnect(client);
    replica_release(&client->world);
    TAC_RELEASE(TAC_HEAP, client->detail);
    TAC_RELEASE(TAC_HEAP, client->url);
    memset(&client->socket, 0, sizeof *client - offsetof(node_client, socket));
}

bool client_knock(node_client *client, uint16_t port) {
    forget_connection(client);
    client->world.keeps_events = client->keeps_events;
    return websocket_knock(&client->socket, port, client->headers);
}

bool client_enter(node_client *client) {
    if (websocket_enter(&client->socket) != 101) return false;
    tac_fields head = {0}, middle = {0}, tail = {0};
    tac_span token = text_span(client->token), operator_token = text_span(client->operator_token);
    put_number(&head, TAC_PROTOCOL_MAGIC, 4);
    put_number(&head, TAC_PROTOCOL_VERSION, 2);
    put_u8(&head, client->plays);
    put_var(&head, token.size);
    put_var(&middle, operator_token.size);
    tac_put_id(&tail, client->player);
    const tac_span parts[] = {fields_span(&head),   token,
                              fields_span(&middle), operator_token,
                              fields_span(&tail),   {client->secret.bytes, sizeof client->secret}};
    tac_buffer message = {0};
    tac_codec writer = codec_writer(TAC_HEAP, &message);
    tac_write_record(&writer, TAC_CLIENT_HELLO, parts, TAC_COUNT_OF(parts));
    send_message(client, &message);
    return true;
}

bool client_connect(node_client *client, uint16_t port) {
    client_knock(client, port);
    return client_enter(client);
}

void client_view(node_client *client, tac_view_mode mode, tac_position point) {
    tac_fields fields = {0};
    put_u8(&fields, mode);
    tac_put_f64(&fields, point.x);
    tac_put_f64(&fields, point.y);
    tac_put_f64(&fields, point.z);
    client_send_record(client, TAC_CLIENT_VIEW, fields_span(&fields));
}

void client_operate(node_client *client, tac_operator_action action) {
    client_send_record(client, TAC_CLIENT_OPERATE, (tac_span){&(unsigned char){(unsigned char)action}, 1});
}

uint16_t client_moved_to(const node_client *client) {
    const char *colon = client->url.count ? strrchr((const char *)client->url.items, ':') : NULL;
    return colon ? (uint16_t)strtol(colon + 1, NULL, 10) : 0;
}

void client_release(node_client *client) {
    forget_connection(client);
    for (uint32_t i = 0; i < client->waiting_inputs.count; i++)
        TAC_RELEASE(TAC_HEAP, client->waiting_inputs.items[i]);
    for (uint32_t i = 0; i < client->messages.count; i++) TAC_RELEASE(TAC_HEAP, client->messages.items[i]);
    TAC_RELEASE(TAC_HEAP, client->waiting_inputs);
    TAC_RELEASE(TAC_HEAP, client->messages);
    memset(&client->player, 0, sizeof *client - offsetof(node_client, player));
}
