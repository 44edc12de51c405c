/* Joins the gateway's two halves, and runs the thread. */
#include "node/gateway/desk.h"
#include "node/gateway/server.h"
#include "support/error.h"
#include "support/thread.h"

struct tac_gateway {
    tac_exchange exchange;
    tac_desk desk;
    tac_server server;
    pthread_t thread;
};

static void *run(void *server) {
    tac_server_run(server);
    return NULL;
}

static void release(tac_gateway *gateway) {
    tac_server_close(&gateway->server);
    tac_desk_release(&gateway->desk);
    tac_exchange_release(&gateway->exchange);
    tac_release(TAC_HEAP, gateway, sizeof *gateway);
}

tac_status tac_gateway_create(const tac_gateway_def *def, tac_gateway **gateway) {
    *gateway = NULL;
    tac_gateway *made = tac_allocate(TAC_HEAP, sizeof *made);
    if (!made) return TAC_ERR_MEMORY;
    tac_exchange_init(&made->exchange);
    tac_status status = tac_server_open(&made->server, def, &made->exchange);
    tac_desk_init(&made->desk, &made->exchange, made->server.settings.view_radius);
    if (status == TAC_OK) status = thread_start(&made->thread, run, &made->server);
    if (status == TAC_OK) {
        *gateway = made;
    } else {
        release(made);
    }
    return status;
}

void tac_gateway_destroy(tac_gateway *gateway) {
    if (!gateway) return;
    tac_exchange_stop(&gateway->exchange);
    tac_server_wake(&gateway->server);
    pthread_join(gateway->thread, NULL);
    release(gateway);
}

uint16_t tac_gateway_port(const tac_gateway *gateway) {
    return gateway->server.listener.port;
}

const tac_request *tac_gateway_take(tac_gateway *gateway, size_t *count) {
    return tac_desk_take(&gateway->desk, count);
}

void tac_gateway_admit(tac_gateway *gateway, uint64_t connection, tac_id player, uint64_t last_input) {
    tac_desk_admit(&gateway->desk, connection, player, last_input);
}

void tac_gateway_refuse(tac_gateway *gateway, uint64_t connection, tac_goodbye reason, const char *text) {
    tac_desk_refuse(&gateway->desk, connection, reason, text);
}

void tac_gateway_acknowledge(tac_gateway *gateway, tac_id player, uint64_t number) {
    tac_answer answer = {.kind = TAC_ANSWER_ACKNOWLEDGED,
                         .connection = tac_desk_connection_of(&gateway->desk, player),
                         .number = number};
    if (answer.connection) tac_desk_answer(&gateway->desk, answer, (tac_span){0});
}

void tac_gateway_tell(tac_gateway *gateway, tac_id player, tac_span message) {
    tac_answer answer = {.kind = TAC_ANSWER_MESSAGE,
                         .connection = tac_desk_connection_of(&gateway->desk, player)};
    if (answer.connection || tac_id_is_nil(player)) tac_desk_answer(&gateway->desk, answer, message);
}

void tac_gateway_dismiss(tac_gateway *gateway, tac_id player, tac_goodbye reason, const char *text) {
    tac_desk_refuse(&gateway->desk, tac_desk_connection_of(&gateway->desk, player), reason, text);
}

tac_status tac_gateway_compose(tac_gateway *gateway, const tac_tick_news *news, tac_bulletin **bulletin) {
    tac_status status = tac_desk_compose(&gateway->desk, news, bulletin);
    if (status != TAC_OK) tac_server_wake(&gateway->server);
    return status;
}

void tac_gateway_release(tac_gateway *gateway, tac_bulletin *bulletin) {
    if (!bulletin) return;
    tac_exchange_add_bulletin(&gateway->exchange, bulletin);
    tac_server_wake(&gateway->server);
}

bool tac_gateway_sight(const tac_gateway *gateway, double min_xz[2], double max_xz[2]) {
    return tac_interest_span(&gateway->desk.observer.interest, min_xz, max_xz);
}

void tac_gateway_start_afresh(tac_gateway *gateway, tac_goodbye reason) {
    tac_desk_start_afresh(&gateway->desk, reason);
    tac_server_wake(&gateway->server);
}

static void add_url(tac_codec *writer, const char *url) {
    if (url) tac_code_bytes(writer, &(tac_span){(const unsigned char *)url, strlen(url) + 1});
}

tac_status tac_gateway_set_regions(tac_gateway *gateway, const tac_region_map *map) {
    tac_dispatch written = {0};
    tac_codec regions = codec_writer(TAC_HEAP, &written.regions),
              urls = codec_writer(TAC_HEAP, &written.node_urls);
    tac_fields head = {0};
    put_var(&head, map->columns);
    put_var(&head, map->rows);
    tac_put_f64(&head, map->size);
    put_var(&head, map->own);
    tac_code_bytes(&regions, &(tac_span){head.bytes, head.size});
    for (size_t i = 0; i < (size_t)map->columns * map->rows; i++) {
        tac_write_counted(&regions, text_span(map->urls[i]));
        add_url(&urls, map->urls[i]);
    }
    for (size_t i = 0; i < map->other_url_count; i++) add_url(&urls, map->other_urls[i]);
    if (!codec_is_sound(&regions) || !codec_is_sound(&urls)) {
        tac_dispatch_release(&written);
        return TAC_ERR_MEMORY;
    }
    tac_exchange_set_regions(&gateway->exchange, written.regions, written.node_urls);
    tac_server_wake(&gateway->server);
    return TAC_OK;
}
