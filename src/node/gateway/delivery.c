#include "node/gateway/delivery.h"

#include "node/gateway/clients.h"

static void close_up_to(tac_server *server, uint64_t last_connection, tac_goodbye reason) {
    for (uint32_t i = 0; i < server->clients.count; i++) {
        tac_client *client = server->clients.items[i];
        if (client->connection && client->connection <= last_connection)
            tac_client_say_goodbye(server, client, reason, (tac_span){0});
    }
}

static void admit(tac_client *client, const tac_answer *answer) {
    client->player = answer->player;
    tac_fields head = {0}, tail = {0};
    tac_put_id(&head, answer->player);
    put_var(&tail, answer->number);
    const tac_span parts[] = {
        fields_span(&head), {client->secret.bytes, sizeof client->secret}, fields_span(&tail)};
    tac_feed_write(&client->feed, TAC_SERVER_ADMITTED, parts, TAC_COUNT_OF(parts));
}

static void give_answer(tac_server *server, tac_client *client, const tac_answer *answer, tac_span bytes) {
    if (!client || !client->connection) return;
    switch (answer->kind) {
    case TAC_ANSWER_ADMITTED: admit(client, answer); break;
    case TAC_ANSWER_ACKNOWLEDGED:
        if (answer->number > client->last_settled_input)
            client->last_settled_input = (uint32_t)answer->number;
        tac_feed_write_number(&client->feed, TAC_SERVER_INPUT_ACK, answer->number);
        break;
    case TAC_ANSWER_MESSAGE:
        /* One who has not been admitted yet may never be. */
        if (client->feed.is_viewing) tac_feed_write(&client->feed, TAC_SERVER_MESSAGE, &bytes, 1);
        break;
    case TAC_ANSWER_GOODBYE: tac_client_say_goodbye(server, client, answer->reason, bytes); break;
    }
}

/* Admissions come before the tick's entities, and all other answers after them. */
static void give_answers(tac_server *server, const tac_bulletin *bulletin, bool admissions) {
    for (uint32_t i = 0; i < bulletin->answers.count; i++) {
        const tac_answer *answer = &bulletin->answers.items[i];
        if ((answer->kind == TAC_ANSWER_ADMITTED) != admissions) continue;
        tac_span bytes = {answer->size ? bulletin->bytes.items + answer->offset : NULL, answer->size};
        if (answer->connection)
            give_answer(server, tac_client_find(server, answer->connection), answer, bytes);
        for (uint32_t j = 0; !answer->connection && j < server->clients.count; j++)
            give_answer(server, server->clients.items[j], answer, bytes);
    }
}

static void deliver_bulletin(tac_server *server, tac_bulletin *bulletin) {
    give_answers(server, bulletin, true);
    if (bulletin->has_world && !tac_relay_apply(&server->relay, bulletin)) {
        tac_server_warn(server, "out of memory: closing every client");
        for (uint32_t i = 0; i < server->clients.count; i++)
            tac_relay_drop_feed(&server->relay, &server->clients.items[i]->feed);
        close_up_to(server, UINT64_MAX, TAC_GOODBYE_UNAVAILABLE);
        server->has_lost_track = true;
        server->exchange->is_broken = true;
        return;
    }
    give_answers(server, bulletin, false);
    server->entity_count = bulletin->entity_count;
    if (server->paused == bulletin->paused) return;
    server->paused = bulletin->paused;
    for (uint32_t i = 0; i < server->clients.count; i++) {
        if (server->clients.items[i]->connection) tac_client_write_status(server, server->clients.items[i]);
    }
}

static void enter_era(tac_server *server, const tac_gateway_era *era) {
    if (server->era == era->number) return;
    close_up_to(server, era->last_connection, era->reason);
    tac_relay_release(&server->relay);
    server->era = era->number;
    server->has_lost_track = false;
}

static void take_regions(tac_server *server, tac_dispatch *dispatch) {
    const tac_buffer *urls = &dispatch->node_urls;
    for (size_t at = 0; at < urls->count; at += strlen((const char *)urls->items + at) + 1)
        tac_access_add_node(&server->access, (const char *)urls->items + at);
    tac_buffer old = server->regions;
    server->regions = dispatch->regions;
    dispatch->regions = old;
    tac_span fields = buffer_span(&server->regions);
    if (old.count == fields.size && memcmp(old.items, fields.bytes, fields.size) == 0) return;
    for (uint32_t i = 0; i < server->clients.count; i++) {
        tac_client *client = server->clients.items[i];
        if (client->connection) tac_feed_write(&client->feed, TAC_SERVER_REGIONS, &fields, 1);
    }
}

/* This comes before new bulletins, so that a client is judged by what it has had the time to take. */
static void close_overflowed(tac_server *server) {
    for (uint32_t i = 0; i < server->clients.count; i++) {
        tac_client *client = server->clients.items[i];
        if (tac_feed_has_overflowed(&client->feed))
            tac_client_expel(server, client, TAC_GOODBYE_TOO_SLOW, "it has fallen too far behind");
    }
}

void tac_deliver_dispatch(tac_server *server) {
    tac_dispatch dispatch = tac_exchange_take_dispatch(server->exchange);
    if (!dispatch.bulletins && !dispatch.regions.count && !dispatch.stops &&
        dispatch.era.number == server->era)
        return;
    if (dispatch.regions.count > 0) take_regions(server, &dispatch);
    close_overflowed(server);
    for (tac_bulletin *bulletin = dispatch.bulletins; bulletin; bulletin = bulletin->next) {
        if (bulletin->era == dispatch.era.number) enter_era(server, &dispatch.era);
        if (bulletin->era == server->era && !server->has_lost_track) deliver_bulletin(server, bulletin);
    }
    enter_era(server, &dispatch.era);
    server->is_stopping = dispatch.stops;
    for (uint32_t i = 0; i < server->clients.count; i++) {
        tac_client *client = server->clients.items[i];
        if (dispatch.stops)
            tac_client_say_goodbye(server, client, TAC_GOODBYE_UNAVAILABLE,
                                   text_span("the node is stopping"));
        tac_client_wake(client);
    }
    tac_dispatch_release(&dispatch);
}
