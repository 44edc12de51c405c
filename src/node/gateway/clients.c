#include "node/gateway/clients.h"

#include "support/pace.h"

/* A WebSocket's close code is this plus the goodbye's reason: the range that is free for applications. */
enum { FIRST_CLOSE_CODE = 4000 };

const char *tac_goodbye_name(tac_goodbye reason) {
    static const char *const names[TAC_GOODBYE_COUNT] = {[TAC_GOODBYE_NONE] = "none",
                                                         [TAC_GOODBYE_VERSION] = "version",
                                                         [TAC_GOODBYE_MALFORMED] = "malformed",
                                                         [TAC_GOODBYE_REFUSED] = "refused",
                                                         [TAC_GOODBYE_FORBIDDEN] = "forbidden",
                                                         [TAC_GOODBYE_REPLACED] = "replaced",
                                                         [TAC_GOODBYE_LEFT] = "left",
                                                         [TAC_GOODBYE_TOO_FAST] = "too_fast",
                                                         [TAC_GOODBYE_FULL] = "full",
                                                         [TAC_GOODBYE_TOO_SLOW] = "too_slow",
                                                         [TAC_GOODBYE_UNAVAILABLE] = "unavailable",
                                                         [TAC_GOODBYE_MOVED] = "moved",
                                                         [TAC_GOODBYE_UNKNOWN_PLAYER] = "unknown_player",
                                                         [TAC_GOODBYE_RESTARTED] = "restarted"};
    return names[reason];
}

tac_client *tac_client_create(tac_server *server, struct lws *socket, bool is_trusted) {
    if (server->is_stopping || !TAC_RESERVE_ONE(TAC_HEAP, server->clients)) return NULL;
    tac_client *client = tac_allocate(TAC_HEAP, sizeof *client);
    if (!client) return NULL;
    *client = (tac_client){.socket = socket,
                           .index = server->clients.count,
                           .is_operator = is_trusted,
                           .last_heard = tac_clock_now()};
    *TAC_PUSH(server->clients) = client;
    return client;
}

static void leave_the_game(tac_server *server, tac_client *client) {
    if (!client->connection) return;
    tac_relay_drop_feed(&server->relay, &client->feed);
    tac_map_remove(&server->by_connection, client->connection);
    tac_exchange_post(server->exchange,
                      &(tac_note){.kind = TAC_NOTE_CLOSED, .request.connection = client->connection});
    client->connection = 0;
}

void tac_client_destroy(tac_server *server, tac_client *client) {
    leave_the_game(server, client);
    tac_client *last = server->clients.items[--server->clients.count];
    server->clients.items[client->index] = last;
    last->index = client->index;
    if (last->connection) tac_map_put(&server->by_connection, last->connection, last->index);
    tac_feed_release(&client->feed);
    TAC_RELEASE(TAC_HEAP, client->partial_message);
    tac_release(TAC_HEAP, client, sizeof *client);
}

tac_client *tac_client_find(const tac_server *server, uint64_t connection) {
    uint32_t index = tac_map_find(&server->by_connection, connection);
    return index == TAC_NONE ? NULL : server->clients.items[index];
}

tac_feed *tac_client_find_feed(void *server, uint64_t connection) {
    tac_client *client = tac_client_find(server, connection);
    return client ? &client->feed : NULL;
}

void tac_client_say_goodbye(tac_server *server, tac_client *client, tac_goodbye reason, tac_span text) {
    if (client->goodbye) return;
    tac_feed *feed = &client->feed;
    tac_relay_seal(&server->relay, feed);
    leave_the_game(server, client);
    if (reason == TAC_GOODBYE_TOO_SLOW || feed->failed) tac_feed_drop_queue(feed);
    client->goodbye = reason;
    server->traffic.goodbyes[reason]++;

    tac_fields head = {0}, tail = {0};
    put_u8(&head, reason);
    put_var(reason == TAC_GOODBYE_MOVED ? &head : &tail, 0);
    put_var(&head, text.size);
    const tac_span parts[] = {fields_span(&head), text, fields_span(&tail)};
    tac_feed_write(feed, TAC_SERVER_GOODBYE, parts, TAC_COUNT_OF(parts));
    lws_set_timeout(client->socket, PENDING_TIMEOUT_USER_OK, TAC_HANDSHAKE_SECONDS);
    lws_callback_on_writable(client->socket);
}

void tac_client_expel(tac_server *server, tac_client *client, tac_goodbye reason, const char *detail) {
    if (client->goodbye) return;
    char address[64] = "";
    lws_get_peer_simple(client->socket, address, sizeof address);
    tac_server_warn(server, "closed a client at %s as %s: %s", address, tac_goodbye_name(reason), detail);
    tac_client_say_goodbye(server, client, reason, text_span(detail));
}

/* The socket stays open until the goodbye is acknowledged, or given up on. Whatever came to a closed one
 * would reset the connection, and destroy what is still on its way. */
static bool can_send(const tac_client *client) {
    const tac_feed *feed = &client->feed;
    if (!client->goodbye) return (feed_has_records(feed) || feed->owes_sync) && tac_feed_has_room(feed);
    return feed_has_records(feed) || feed->last_acknowledged == feed->last_frame;
}

void tac_client_wake(tac_client *client) {
    if (can_send(client)) lws_callback_on_writable(client->socket);
}

bool tac_client_send(tac_server *server, tac_client *client) {
    if (!can_send(client)) return true;
    tac_feed *feed = &client->feed;
    tac_relay_seal(&server->relay, feed);
    if (feed->failed) tac_client_expel(server, client, TAC_GOODBYE_UNAVAILABLE, "the node is out of memory");
    if (client->goodbye && !feed_has_records(feed)) {
        char name[16];
        int size = snprintf(name, sizeof name, "%s", tac_goodbye_name(client->goodbye));
        lws_close_reason(client->socket, FIRST_CLOSE_CODE + client->goodbye, (unsigned char *)name,
                         (size_t)size);
        return false;
    }
    tac_codec writer = tac_server_begin_frame(server);
    tac_feed_take_frame(feed, &writer);
    server->traffic.frames_sent++;
    if (!tac_server_send(server, client->socket, &writer, LWS_WRITE_BINARY)) return false;
    tac_client_wake(client);
    return true;
}

void tac_client_write_status(const tac_server *server, tac_client *client) {
    tac_fields fields = {0};
    put_u8(&fields, server->paused);
    put_var(&fields, server->entity_count);
    put_var(&fields, server->by_connection.count);
    feed_write_fields(&client->feed, TAC_SERVER_STATUS, &fields);
}

void tac_client_check(tac_server *server, tac_client *client) {
    if (client->goodbye) return;
    uint64_t allowed = client->connection ? server->settings.idle_seconds : TAC_HANDSHAKE_SECONDS;
    /* In a paused world, all that a client has to acknowledge is the status of a second ago. */
    if (tac_clock_now() - client->last_heard > allowed * TAC_NANOSECONDS + TAC_NANOSECONDS / 2) {
        tac_client_expel(server, client, TAC_GOODBYE_TOO_SLOW,
                         client->connection ? "it has been silent for too long" : "it has sent no hello");
    } else if (client->connection) {
        tac_client_write_status(server, client);
        tac_client_wake(client);
    }
}
