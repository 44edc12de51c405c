#include "node/gateway/server.h"

#include <stdarg.h>
#include <stddef.h>
#include <unistd.h>

#include "node/gateway/clients.h"
#include "node/gateway/delivery.h"
#include "node/gateway/pages.h"
#include "support/error.h"
#include "support/pace.h"

enum {
    SPARE_SOCKETS = 128, /* beside the clients': for HTTP, and for those who are told that the node is full */
    SPARE_DESCRIPTORS = 64, /* for files, Redis and the game */
    MOST_CLIENTS = 1000000,
    ACCEPTS_AT_ONCE = 64,
    WARNINGS_A_SECOND = 10,
    SHORTEST_GATHERING = 100, /* microseconds, of which each client adds one */
    LONGEST_GATHERING = 2000,
    FAREWELL_MICROSECONDS = 500000
};

/* What an accepted socket has from its first byte to its last. */
typedef struct socket_state {
    tac_page page;
    bool is_trusted; /* as its request's headers showed */
    tac_client *client;
} socket_state;

void tac_server_warn(tac_server *server, const char *format, ...) {
    if (!server->settings.log || server->warnings_this_second++ >= WARNINGS_A_SECOND) return;
    char message[2 * TAC_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    server->settings.log(server->settings.user, true, message);
}

tac_codec tac_server_begin_frame(tac_server *server) {
    server->frame.count = LWS_PRE;
    return codec_writer(TAC_HEAP, &server->frame);
}

bool tac_server_send(tac_server *server, struct lws *socket, const tac_codec *writer,
                     enum lws_write_protocol kind) {
    size_t size = server->frame.count - LWS_PRE;
    server->traffic.bytes_sent += size;
    return codec_is_sound(writer) && lws_write(socket, server->frame.items + LWS_PRE, size, kind) >= 0;
}

static void adopt(tac_server *server, int descriptor) {
    socket_state *state =
        server->socket_count < server->max_sockets ? tac_allocate(TAC_HEAP, sizeof *state) : NULL;
    if (!state) {
        close(descriptor);
        server->traffic.connections_refused++;
        tac_server_warn(server, "closed a new connection, as %u are open", server->socket_count);
        return;
    }
    struct lws *socket = lws_adopt_socket_vhost(lws_get_vhost(server->listening), descriptor);
    if (!socket) {
        tac_release(TAC_HEAP, state, sizeof *state);
        return;
    }
    lws_set_opaque_user_data(socket, state);
    server->socket_count++;
    server->traffic.connections++;
}

static void accept_connections(tac_server *server) {
    for (int i = 0, descriptor; i < ACCEPTS_AT_ONCE; i++) {
        descriptor = tac_listener_accept(&server->listener, &server->is_starved);
        if (descriptor < 0) break;
        adopt(server, descriptor);
    }
    if (!server->is_starved) return;
    tac_server_warn(server, "out of descriptors or memory: accepting no connections for a second");
    lws_rx_flow_control(server->listening, 0);
}

static void forget_client(tac_server *server, socket_state *state) {
    if (state->client) tac_client_destroy(server, state->client);
    state->client = NULL;
}

static void forget_socket(tac_server *server, struct lws *socket, socket_state *state) {
    forget_client(server, state);
    tac_page_release(&state->page);
    tac_release(TAC_HEAP, state, sizeof *state);
    lws_set_opaque_user_data(socket, NULL);
    server->socket_count--;
}

/* Returns false to close the socket. */
static bool serve(tac_server *server, struct lws *socket, enum lws_callback_reasons reason, void *in,
                  size_t size) {
    socket_state *state = lws_get_opaque_user_data(socket);
    if (!state) return true;
    tac_client *client = state->client;
    switch (reason) {
    case LWS_CALLBACK_HTTP: return tac_page_begin(server, socket, in, &state->page);
    case LWS_CALLBACK_HTTP_WRITEABLE: return tac_page_continue(server, socket, &state->page);
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        return tac_page_allow_upgrade(server, socket, in, &state->is_trusted);
    case LWS_CALLBACK_ESTABLISHED:
        state->client = tac_client_create(server, socket, state->is_trusted);
        return state->client != NULL;
    case LWS_CALLBACK_RECEIVE:
        if (client) tac_client_receive(server, client, (tac_span){in, size});
        return true;
    case LWS_CALLBACK_SERVER_WRITEABLE: return client && tac_client_send(server, client);
    case LWS_CALLBACK_CLOSED: forget_client(server, state); return true;
    case LWS_CALLBACK_WSI_DESTROY: forget_socket(server, socket, state); return true;
    default: return true;
    }
}

static tac_server *owner_of(const struct lws *socket) {
    return lws_context_user(lws_get_context(socket));
}

static int on_event(struct lws *socket, enum lws_callback_reasons reason, void *user, void *in, size_t size) {
    (void)user;
    switch (reason) {
    case LWS_CALLBACK_RAW_RX_FILE: accept_connections(owner_of(socket)); return 0;
    case LWS_CALLBACK_HTTP:
    case LWS_CALLBACK_HTTP_WRITEABLE:
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
    case LWS_CALLBACK_ESTABLISHED:
    case LWS_CALLBACK_RECEIVE:
    case LWS_CALLBACK_SERVER_WRITEABLE:
    case LWS_CALLBACK_CLOSED:
    case LWS_CALLBACK_WSI_DESTROY: return serve(owner_of(socket), socket, reason, in, size) ? 0 : -1;
    default: return 0; /* these may come with a stand-in for a socket, which holds nothing of ours */
    }
}

static tac_server *server_of(lws_sorted_usec_list_t *timer) {
    return (tac_server *)((char *)timer - offsetof(tac_server, timer));
}

static void each_second(lws_sorted_usec_list_t *timer) {
    tac_server *server = server_of(timer);
    server->warnings_this_second = 0;
    if (server->is_starved) lws_rx_flow_control(server->listening, 1);
    server->is_starved = false;
    for (uint32_t i = 0; i < server->clients.count; i++) tac_client_check(server, server->clients.items[i]);
    lws_sul_schedule(server->context, 0, timer, each_second, LWS_US_PER_SEC);
}

static void give_up_waiting(lws_sorted_usec_list_t *timer) {
    server_of(timer)->has_stopped = true;
    tac_server_wake(server_of(timer));
}

/* Each round polls every socket, so with many clients it is far cheaper to let a millisecond's messages
 * gather than to wake for each. */
static void let_messages_gather(const tac_server *server) {
    uint64_t microseconds =
        server->clients.count < LONGEST_GATHERING ? server->clients.count : LONGEST_GATHERING;
    if (microseconds >= SHORTEST_GATHERING) tac_sleep(1000 * microseconds);
}

void tac_server_run(tac_server *server) {
    each_second(&server->timer);
    while (!server->is_stopping && lws_service(server->context, 0) >= 0) {
        tac_deliver_dispatch(server);
        let_messages_gather(server);
    }
    lws_rx_flow_control(server->listening, 0);
    lws_sul_schedule(server->context, 0, &server->timer, give_up_waiting, FAREWELL_MICROSECONDS);
    while (server->clients.count > 0 && !server->has_stopped && lws_service(server->context, 0) >= 0) {
    }
    lws_sul_schedule(server->context, 0, &server->timer, NULL, LWS_SET_TIMER_USEC_CANCEL);
}

void tac_server_wake(tac_server *server) {
    lws_cancel_service(server->context);
}

static bool take_settings(tac_server *server, const tac_gateway_def *def) {
    tac_gateway_def *settings = &server->settings;
    *settings = *def;
    settings->bind = settings->operator_token = settings->origins = settings->title = NULL;
    if (settings->tick_rate == 0) settings->tick_rate = 60;
    if (settings->view_radius == 0) settings->view_radius = 100;
    if (settings->max_clients == 0) settings->max_clients = 2000;
    if (settings->idle_seconds == 0) settings->idle_seconds = 30;
    return tac_check_range(settings->view_radius, 1, TAC_MAX_LOD_RADIUS, "view_radius") &&
           tac_check_range(settings->max_clients, 1, MOST_CLIENTS, "max_clients") &&
           tac_check_range(settings->idle_seconds, 1, UINT32_MAX, "idle_seconds");
}

/* Returns the process's limit. */
static uint64_t fit_descriptors(tac_server *server) {
    uint32_t spare = SPARE_SOCKETS + SPARE_DESCRIPTORS, *max_clients = &server->settings.max_clients;
    uint64_t limit = tac_raise_descriptor_limit(*max_clients + spare);
    server->max_sockets = *max_clients + SPARE_SOCKETS;
    if (limit >= *max_clients + spare) return limit;
    uint32_t fitting = (uint32_t)(limit > 2 * spare ? limit - spare : limit / 2);
    if (fitting >= *max_clients) return limit;
    *max_clients = fitting;
    server->max_sockets = fitting + SPARE_SOCKETS;
    tac_server_warn(server, "taking at most %u clients, as the process may open only %u descriptors", fitting,
                    (uint32_t)limit);
    return limit;
}

/* Takes over the listener's descriptor. */
static bool start_library(tac_server *server) {
    /* The library has a table as long as the process's limit, which can be a billion. Given a limit of its
     * own, it searches a list instead, so it gets one only then. */
    uint64_t descriptor_limit = fit_descriptors(server);
    bool is_vast = descriptor_limit > 2 * (uint64_t)MOST_CLIENTS;
    server->protocols[0] = (struct lws_protocols){
        .name = "tactus", .callback = on_event, .rx_buffer_size = 1024, .tx_packet_size = 256 * 1024};
    struct lws_context_creation_info info = {
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .protocols = server->protocols,
        .options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS | LWS_SERVER_OPTION_VALIDATE_UTF8,
        .user = server,
        .uid = -1,
        .gid = -1,
        .max_http_header_data = 16384,
        .timeout_secs = TAC_HANDSHAKE_SECONDS,
        .timeout_secs_ah_idle = TAC_HANDSHAKE_SECONDS,
        .fd_limit_per_thread = is_vast ? server->max_sockets + SPARE_DESCRIPTORS : 0};
    lws_set_log_level(0, NULL);
    server->context = lws_create_context(&info);
    struct lws_vhost *host = server->context ? lws_create_vhost(server->context, &info) : NULL;
    if (!host) {
        close(server->listener.descriptor);
        return false;
    }
    lws_sock_file_fd_type listening = {.filefd = server->listener.descriptor};
    server->listening = lws_adopt_descriptor_vhost(host, LWS_ADOPT_RAW_FILE_DESC, listening, "tactus", NULL);
    return server->listening != NULL;
}

tac_status tac_server_open(tac_server *server, const tac_gateway_def *def, tac_exchange *exchange) {
    if (!take_settings(server, def)) return TAC_ERR_ARGUMENT;
    server->exchange = exchange;
    server->relay = (tac_relay){
        .tick_rate = server->settings.tick_rate, .audience = server, .find_feed = tac_client_find_feed};
    tac_codec writer = codec_writer(TAC_HEAP, &server->title);
    tac_write_counted(&writer, text_span(def->title));
    if (!codec_is_sound(&writer) || !TAC_RESERVE(TAC_HEAP, server->frame, LWS_PRE)) return TAC_ERR_MEMORY;
    TAC_TRY(tac_access_init(&server->access, def->origins, def->operator_token));
    TAC_TRY(tac_listener_open(def->bind ? def->bind : "127.0.0.1", def->port, &server->listener));
    server->access.is_on_loopback = server->listener.is_loopback;
    return start_library(server) ? TAC_OK : tac_fail(TAC_ERR_SYSTEM, "libwebsockets could not start");
}

void tac_server_close(tac_server *server) {
    if (server->context) lws_context_destroy(server->context);
    tac_relay_release(&server->relay);
    tac_access_release(&server->access);
    tac_map_release(&server->by_connection);
    TAC_RELEASE(TAC_HEAP, server->clients);
    TAC_RELEASE(TAC_HEAP, server->title);
    TAC_RELEASE(TAC_HEAP, server->regions);
    TAC_RELEASE(TAC_HEAP, server->frame);
}
