#include "node/gateway/pages.h"

#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

#include "node/gateway/assets.h"
#include "node/gateway/clients.h"

enum { PIECE_SIZE = 32 * 1024, SECONDS_TO_SEND = 60, HEADER_SIZE = 300 };

static const char PLAIN_TEXT[] = "text/plain; charset=utf-8";

/* The page may connect to other hosts, to follow its player through a cluster. */
static const char COMMON_HEADERS[] =
    "Connection: close\r\n"
    "Cache-Control: no-cache\r\n"
    "X-Content-Type-Options: nosniff\r\n"
    "Referrer-Policy: no-referrer\r\n"
    "Content-Security-Policy: default-src 'self'; img-src 'self' data:; connect-src 'self' ws: wss:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'\r\n";

static const char NO_VIEWER[] = "This Tactus node was built without the viewer (-DTACTUS_VIEWER=OFF).\n"
                                "It serves games at /ws, and has /healthz and /metrics.\n";

typedef struct response {
    const char *status, *content_type;
    const char *more_headers; /* or NULL */
    tac_span body;
} response;

typedef struct request_headers {
    char host[HEADER_SIZE], origin[HEADER_SIZE];
    tac_visit visit;
} request_headers;

/* One that is too long must not pass for one that is missing. */
static void copy_header(struct lws *socket, enum lws_token_indexes name, char text[HEADER_SIZE]) {
    text[0] = '\0';
    if (lws_hdr_total_length(socket, name) > 0 && lws_hdr_copy(socket, text, HEADER_SIZE, name) <= 0)
        memcpy(text, "?", sizeof "?");
}

static bool is_forwarded(struct lws *socket) {
    static const char *const names[] = {"forwarded:", "x-forwarded-host:", "x-forwarded-proto:"};
    for (size_t i = 0; i < TAC_COUNT_OF(names); i++) {
        if (lws_hdr_custom_length(socket, names[i], (int)strlen(names[i])) >= 0) return true;
    }
    return lws_hdr_total_length(socket, WSI_TOKEN_X_FORWARDED_FOR) > 0 ||
           lws_hdr_total_length(socket, WSI_TOKEN_HTTP_X_REAL_IP) > 0 ||
           lws_hdr_total_length(socket, WSI_TOKEN_HTTP_VIA) > 0;
}

static void read_headers(struct lws *socket, request_headers *headers) {
    copy_header(socket, WSI_TOKEN_HOST, headers->host);
    copy_header(socket, WSI_TOKEN_ORIGIN, headers->origin);
    headers->visit = (tac_visit){headers->host, headers->origin, is_forwarded(socket)};
}

bool tac_page_continue(tac_server *server, struct lws *socket, tac_page *page) {
    if (page->left.size == 0) return false;
    tac_span piece = {page->left.bytes, page->left.size < PIECE_SIZE ? page->left.size : PIECE_SIZE};
    tac_codec writer = tac_server_begin_frame(server);
    tac_code_bytes(&writer, &piece);
    page->left = (tac_span){page->left.bytes + piece.size, page->left.size - piece.size};
    lws_callback_on_writable(socket);
    return tac_server_send(server, socket, &writer, LWS_WRITE_HTTP);
}

/* Sends the head, and the body too if `whole`. */
static bool send_head(tac_server *server, struct lws *socket, response answer, bool whole) {
    char head[sizeof COMMON_HEADERS + HEADER_SIZE];
    snprintf(head, sizeof head, "HTTP/1.1 %s\r\nContent-Type: %s\r\nContent-Length: %zu\r\n%s%s\r\n",
             answer.status, answer.content_type, answer.body.size,
             answer.more_headers ? answer.more_headers : "", COMMON_HEADERS);
    tac_codec writer = tac_server_begin_frame(server);
    tac_span text = text_span(head);
    tac_code_bytes(&writer, &text);
    if (whole) tac_code_bytes(&writer, &answer.body);
    return tac_server_send(server, socket, &writer, LWS_WRITE_HTTP_HEADERS);
}

static response plain(const char *status, const char *text) {
    return (response){status, PLAIN_TEXT, NULL, text_span(text)};
}

static response refuse_host(tac_server *server, const request_headers *headers) {
    tac_server_warn(server, "refused a request for the host %s, which is not among the origins",
                    headers->host);
    return plain("403 Forbidden",
                 "This node does not answer to that name. Behind a proxy, give it with --origins.\n");
}

static void write_counter(FILE *page, const char *name, const char *help, uint64_t value) {
    fprintf(page, "# HELP tactus_%s %s\n# TYPE tactus_%s counter\ntactus_%s %" PRIu64 "\n", name, help, name,
            name, value);
}

static void write_metrics(const tac_server *server, FILE *page) {
    if (server->settings.write_metrics) server->settings.write_metrics(server->settings.user, page);
    const tac_traffic *traffic = &server->traffic;
    fprintf(page,
            "# HELP tactus_clients Players and watchers who are connected.\n# TYPE tactus_clients gauge\n"
            "tactus_clients %u\n",
            server->by_connection.count);
    write_counter(page, "sent_bytes_total", "Of frames and HTTP responses.", traffic->bytes_sent);
    write_counter(page, "received_bytes_total", "Of clients' messages.", traffic->bytes_received);
    write_counter(page, "sent_frames_total", "To all clients.", traffic->frames_sent);
    write_counter(page, "connections_total", "Accepted, for HTTP or WebSocket.", traffic->connections);
    write_counter(page, "refused_connections_total", "Closed at once, as too many were open.",
                  traffic->connections_refused);
    fputs("# HELP tactus_goodbyes_total Clients that the node has closed.\n# TYPE tactus_goodbyes_total "
          "counter\n",
          page);
    for (tac_goodbye reason = TAC_GOODBYE_VERSION; reason < TAC_GOODBYE_COUNT; reason++) {
        fprintf(page, "tactus_goodbyes_total{reason=\"%s\"} %" PRIu64 "\n", tac_goodbye_name(reason),
                traffic->goodbyes[reason]);
    }
}

static response report(const tac_server *server, bool is_metrics, tac_page *page) {
    response written = plain("200 OK", NULL);
    FILE *text = open_memstream(&page->text, &written.body.size);
    if (!text) return plain("500 Internal Server Error", "out of memory\n");
    if (is_metrics) {
        written.content_type = "text/plain; version=0.0.4; charset=utf-8";
        write_metrics(server, text);
    } else if (!server->settings.write_health) {
        fputs("ok\n", text);
    } else if (!server->settings.write_health(server->settings.user, text)) {
        written.status = "503 Service Unavailable";
    }
    if (fclose(text) != 0) return plain("500 Internal Server Error", "out of memory\n");
    written.body.bytes = (const unsigned char *)page->text;
    return written;
}

static response route(tac_server *server, const char *path, tac_page *page) {
    if (strcmp(path, "/metrics") == 0) return report(server, true, page);
    if (strcmp(path, "/healthz") == 0) return report(server, false, page);
    if (strcmp(path, "/ws") == 0) return plain("426 Upgrade Required", "This is for WebSocket clients.\n");
    for (const web_asset *asset = tac_web_assets; asset->path; asset++) {
        if (strcmp(path, asset->path) != 0) continue;
        /* The files are the same on every node, and a game's own page imports the client from here. */
        return (response){
            "200 OK", asset->content_type, "Access-Control-Allow-Origin: *\r\n", {asset->bytes, asset->size}};
    }
    return strcmp(path, "/") == 0 ? plain("200 OK", NO_VIEWER)
                                  : plain("404 Not Found", "There is no such page.\n");
}

bool tac_page_begin(tac_server *server, struct lws *socket, const char *path, tac_page *page) {
    if (page->has_begun) return false;
    page->has_begun = true;
    request_headers headers;
    read_headers(socket, &headers);
    bool is_head = lws_hdr_total_length(socket, WSI_TOKEN_HEAD_URI) > 0;
    if (!is_head && lws_hdr_total_length(socket, WSI_TOKEN_GET_URI) == 0) {
        response refusal = plain("405 Method Not Allowed", "Only GET and HEAD are allowed.\n");
        refusal.more_headers = "Allow: GET, HEAD\r\n";
        send_head(server, socket, refusal, true);
        return false;
    }
    response answer = tac_access_knows_host(&server->access, &headers.visit) ? route(server, path, page)
                                                                             : refuse_host(server, &headers);
    if (!is_head) page->left = answer.body;
    lws_set_timeout(socket, PENDING_TIMEOUT_HTTP_CONTENT, SECONDS_TO_SEND);
    lws_callback_on_writable(socket);
    return send_head(server, socket, answer, false);
}

void tac_page_release(tac_page *page) {
    free(page->text);
}

bool tac_page_allow_upgrade(tac_server *server, struct lws *socket, const char *protocol, bool *is_trusted) {
    request_headers headers;
    read_headers(socket, &headers);
    char path[HEADER_SIZE];
    copy_header(socket, WSI_TOKEN_GET_URI, path);
    response refusal;
    if (strcasecmp(protocol, "websocket") != 0 || strcmp(path, "/ws") != 0) {
        refusal = plain("404 Not Found", "The only upgrade is to WebSocket, at /ws.\n");
    } else if (!tac_access_knows_host(&server->access, &headers.visit)) {
        refusal = refuse_host(server, &headers);
    } else if (!tac_access_allows_origin(&server->access, &headers.visit)) {
        tac_server_warn(server, "refused a page of %s, which is not among the origins", headers.origin);
        refusal = plain("403 Forbidden", "Pages of that origin may not connect. Allow it with --origins.\n");
    } else {
        *is_trusted = tac_access_trusts(&server->access, &headers.visit);
        return true;
    }
    send_head(server, socket, refusal, true);
    return false;
}
