/* What a client says: put together, held to its limits and rights, and passed to the tick thread. */
#include "node/gateway/clients.h"
#include "node/replication/client_record.h"
#include "support/error.h"
#include "support/pace.h"

/* The burst allows for every waiting input being sent again at once. */
enum { RECORDS_A_SECOND = 300, RECORDS_IN_A_BURST = 600 };

/* Sets the last error, for the goodbye's detail. */
static tac_goodbye fault(tac_goodbye reason, const char *detail) {
    tac_fail(TAC_ERR_ARGUMENT, "%s", detail);
    return reason;
}

static tac_goodbye spend_allowance(tac_client *client, uint64_t now) {
    uint64_t cost = TAC_NANOSECONDS / RECORDS_A_SECOND;
    if (client->allowance_spent_until < now) client->allowance_spent_until = now;
    client->allowance_spent_until += cost;
    if (client->allowance_spent_until - now <= RECORDS_IN_A_BURST * cost) return TAC_GOODBYE_NONE;
    tac_fail(TAC_ERR_ARGUMENT, "it sends more than %d records a second", RECORDS_A_SECOND);
    return TAC_GOODBYE_TOO_FAST;
}

static tac_goodbye post(tac_server *server, const tac_client *client, tac_note note) {
    note.request.connection = client->connection;
    if (note.kind == TAC_NOTE_REQUEST) note.request.player = client->player;
    if (tac_exchange_post(server->exchange, &note)) return TAC_GOODBYE_NONE;
    return fault(TAC_GOODBYE_UNAVAILABLE, "the node is not keeping up");
}

static void welcome(const tac_server *server, tac_client *client) {
    tac_fields fields = {0};
    put_number(&fields, TAC_PROTOCOL_VERSION, 2);
    put_u8(&fields, client->is_operator);
    put_var(&fields, server->settings.tick_rate);
    tac_put_f32(&fields, server->settings.view_radius);
    const tac_span parts[] = {fields_span(&fields), buffer_span(&server->title)},
                   regions = buffer_span(&server->regions);
    tac_feed_write(&client->feed, TAC_SERVER_WELCOME, parts, TAC_COUNT_OF(parts));
    if (regions.size > 0) tac_feed_write(&client->feed, TAC_SERVER_REGIONS, &regions, 1);
    tac_client_write_status(server, client);
}

static tac_goodbye hear_hello(tac_server *server, tac_client *client, const tac_client_record *hello) {
    if (hello->operator_token.size > 0) {
        if (!tac_access_is_token(&server->access, hello->operator_token))
            return fault(TAC_GOODBYE_FORBIDDEN, "that is not the operator's token");
        client->is_operator = true;
    }
    if (!hello->plays && server->settings.no_watchers && !client->is_operator)
        return fault(TAC_GOODBYE_REFUSED, "only operators may watch");
    if (server->by_connection.count >= server->settings.max_clients)
        return fault(TAC_GOODBYE_FULL, "the node has as many clients as it takes");

    tac_request request = {.kind = TAC_REQUEST_WATCH};
    if (hello->plays && tac_id_is_nil(hello->player)) {
        request = (tac_request){.kind = TAC_REQUEST_JOIN, .data = hello->join_token};
        if (lws_get_random(server->context, request.secret.bytes, sizeof request.secret) !=
            sizeof request.secret)
            return fault(TAC_GOODBYE_UNAVAILABLE, "the node has no random numbers");
    } else if (hello->plays) {
        request = (tac_request){.kind = TAC_REQUEST_RESUME, .player = hello->player, .secret = hello->secret};
    }
    if (!tac_map_put(&server->by_connection, server->last_connection + 1, client->index))
        return TAC_GOODBYE_UNAVAILABLE;
    client->connection = ++server->last_connection;
    client->plays = hello->plays;
    client->secret = request.secret;
    welcome(server, client);
    return post(server, client,
                (tac_note){.kind = TAC_NOTE_HELLO, .request = request, .is_operator = client->is_operator});
}

/* The first number on a connection may be any: a node that was killed may have lost inputs that it
 * acknowledged. */
static tac_goodbye hear_input(tac_server *server, tac_client *client, const tac_client_record *input) {
    if (tac_id_is_nil(client->player))
        return fault(TAC_GOODBYE_MALFORMED, "only an admitted player may send input");
    if (client->last_input == 0) {
        client->last_settled_input = input->number - 1;
    } else if (input->number - 1 != client->last_input) {
        return fault(TAC_GOODBYE_MALFORMED, "an input's number must be one more than the last");
    }
    client->last_input = input->number;
    if (input->number > (uint64_t)client->last_settled_input + TAC_MAX_WAITING_INPUTS) {
        tac_fail(TAC_ERR_ARGUMENT, "it has more than %d inputs unacknowledged", TAC_MAX_WAITING_INPUTS);
        return TAC_GOODBYE_TOO_FAST;
    }
    tac_request request = {.kind = TAC_REQUEST_INPUT,
                           .number = input->number,
                           .seen_tick = input->seen_tick,
                           .data = input->data};
    return post(server, client, (tac_note){.kind = TAC_NOTE_REQUEST, .request = request});
}

static tac_goodbye hear_view(tac_server *server, const tac_client *client, const tac_client_record *view) {
    if (!client->is_operator && view->mode != (client->plays ? TAC_VIEW_OWN_ENTITY : TAC_VIEW_POINT))
        return fault(TAC_GOODBYE_FORBIDDEN, "that view needs the operator's token");
    return post(server, client, (tac_note){.kind = TAC_NOTE_VIEW, .mode = view->mode, .point = view->point});
}

static tac_goodbye hear_record(tac_server *server, tac_client *client, const tac_client_record *record) {
    if ((record->type == TAC_CLIENT_HELLO) != (client->connection == 0))
        return fault(TAC_GOODBYE_MALFORMED, "a hello must come first, and once");
    switch (record->type) {
    case TAC_CLIENT_HELLO: return hear_hello(server, client, record);
    case TAC_CLIENT_INPUT: return hear_input(server, client, record);
    case TAC_CLIENT_VIEW: return hear_view(server, client, record);
    case TAC_CLIENT_ACK:
        if (tac_feed_acknowledge(&client->feed, record->number)) return TAC_GOODBYE_NONE;
        return fault(TAC_GOODBYE_MALFORMED, "it acknowledges a frame that is not in flight");
    case TAC_CLIENT_OPERATE:
        if (!client->is_operator)
            return fault(TAC_GOODBYE_FORBIDDEN, "that action needs the operator's token");
        return post(server, client,
                    (tac_note){.kind = TAC_NOTE_REQUEST,
                               .request = {.kind = TAC_REQUEST_OPERATE, .action = record->action}});
    case TAC_CLIENT_LEAVE:
        if (!tac_id_is_nil(client->player))
            post(server, client, (tac_note){.kind = TAC_NOTE_REQUEST, .request.kind = TAC_REQUEST_LEAVE});
        tac_client_say_goodbye(server, client, TAC_GOODBYE_LEFT, (tac_span){0});
        break;
    }
    return TAC_GOODBYE_NONE;
}

static tac_goodbye hear_message(tac_server *server, tac_client *client, tac_span message) {
    uint64_t now = client->last_heard = tac_clock_now();
    tac_goodbye reason;
    do {
        tac_client_record record;
        reason = tac_client_record_read(&message, &record);
        if (reason) break;
        /* An acknowledgement of something new is free: the server sets the pace of those. */
        if (record.type != TAC_CLIENT_ACK || record.number == client->feed.last_acknowledged)
            reason = spend_allowance(client, now);
        if (!reason) reason = hear_record(server, client, &record);
    } while (!reason && !client->goodbye && message.size > 0);
    return reason;
}

static tac_goodbye hear_piece(tac_server *server, tac_client *client, tac_span piece) {
    tac_buffer *partial = &client->partial_message;
    if (!lws_frame_is_binary(client->socket)) return fault(TAC_GOODBYE_MALFORMED, "messages must be binary");
    if (partial->count + piece.size > TAC_MAX_CLIENT_MESSAGE_SIZE) {
        tac_fail(TAC_ERR_ARGUMENT, "a message must be at most %d bytes", TAC_MAX_CLIENT_MESSAGE_SIZE);
        return TAC_GOODBYE_MALFORMED;
    }
    bool is_last = lws_is_final_fragment(client->socket);
    if (is_last && partial->count == 0) return hear_message(server, client, piece);
    if (!is_last && piece.size == 0) return spend_allowance(client, tac_clock_now());

    if (!tac_buffer_append(TAC_HEAP, partial, piece)) return TAC_GOODBYE_UNAVAILABLE;
    if (!is_last) return TAC_GOODBYE_NONE;
    tac_goodbye reason = hear_message(server, client, buffer_span(partial));
    TAC_RELEASE(TAC_HEAP, *partial);
    return reason;
}

/* All else that is said after a goodbye is ignored. */
static void hear_acknowledgements(tac_client *client, tac_span message) {
    for (tac_client_record record; message.size > 0 && !tac_client_record_read(&message, &record);) {
        if (record.type == TAC_CLIENT_ACK) tac_feed_acknowledge(&client->feed, record.number);
    }
}

void tac_client_receive(tac_server *server, tac_client *client, tac_span piece) {
    server->traffic.bytes_received += piece.size;
    if (client->goodbye) {
        hear_acknowledgements(client, piece);
    } else {
        tac_goodbye reason = hear_piece(server, client, piece);
        if (reason) tac_client_expel(server, client, reason, tac_last_error());
    }
    tac_client_wake(client);
}
