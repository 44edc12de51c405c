/* The gateway as a driver sees it: HTTP and WebSocket on a thread of its own. docs/protocol.md is the wire.
 *
 * Once in each period, paused or not, the driver:
 *   1. takes the requests, and runs its tick if one is due;
 *   2. gives its answers (admit, refuse, acknowledge, tell, dismiss), which only gather;
 *   3. composes a bulletin of those answers and of what the tick changed;
 *   4. releases the bulletin, at once or after a commit. No client hears of any of it before that.
 *
 * Every tick needs its bulletin, composed before the world changes again. All calls are the tick thread's,
 * unless they say otherwise, and none waits for a client. */
#pragma once

#include <stdio.h>

#include "node/replication/bulletin.h"
#include "node/replication/news.h"

typedef struct tac_gateway tac_gateway;

/* Zero gives each field its default. Text is copied. */
typedef struct tac_gateway_def {
    const char *bind;           /* a numeric address; default 127.0.0.1 */
    uint16_t port;              /* 0 for any that is free */
    const char *operator_token; /* without one, only direct visitors of a node on loopback are operators */
    const char *origins;   /* other pages that may connect, such as "https://a.example,https://b.example" */
    const char *title;     /* of the game or scene, for people */
    uint32_t tick_rate;    /* ticks a second; default 60 */
    float view_radius;     /* metres; default 100 */
    uint32_t max_clients;  /* default 2,000 */
    uint32_t idle_seconds; /* of silence before a client is closed; default 30 */
    bool no_watchers;      /* but for operators */

    /* These are called on the gateway's thread, and may be NULL. The gateway adds its own metrics: those of
     * clients and bytes. `write_health` returns whether all is well. */
    void *user;
    void (*write_metrics)(void *user, FILE *page);
    bool (*write_health)(void *user, FILE *page);
    void (*log)(void *user, bool is_warning, const char *message);
} tac_gateway_def;

/* Listens and starts the thread. The error's message names a port in use or a bad address. */
tac_status tac_gateway_create(const tac_gateway_def *def, tac_gateway **gateway);

/* Sends what has been released, says `unavailable` to everyone, and ends within a second. NULL is allowed. */
void tac_gateway_destroy(tac_gateway *gateway);

uint16_t tac_gateway_port(const tac_gateway *gateway);

typedef enum tac_request_kind {
    TAC_REQUEST_JOIN,   /* `data` is the token, and `secret` is new and random. Admit or refuse it. */
    TAC_REQUEST_RESUME, /* `player` and `secret` are what the client claims. Admit or refuse it. */
    TAC_REQUEST_WATCH,  /* needs no answer, but may be refused */
    TAC_REQUEST_INPUT,  /* `player`, `number`, `seen_tick`, `data`. A resent number may come twice. */
    TAC_REQUEST_LEAVE,  /* `player` asks to go for good */
    TAC_REQUEST_LOST,   /* `player` has no connection any more, and may yet resume */
    TAC_REQUEST_OPERATE /* `action`, from someone who has the right */
} tac_request_kind;

typedef struct tac_request {
    tac_request_kind kind;
    tac_operator_action action;
    uint64_t connection; /* never 0, and never used again */
    tac_id player;
    tac_secret secret;
    uint64_t number;
    double seen_tick; /* finite and not negative; 0 for now */
    tac_span data;    /* followed by a zero byte; a token has no other */
} tac_request;

/* What clients have asked since the last call, in order. Valid until the next. */
const tac_request *tac_gateway_take(tac_gateway *gateway, size_t *count);

/* The answers. One for a connection or a player that is not here is dropped; if an admitted connection has
 * gone meanwhile, a TAC_REQUEST_LOST follows. A player's earlier connection is closed as `replaced`. `text`
 * is the URL for TAC_GOODBYE_MOVED, and otherwise a detail for people, or NULL. A dismissal gives no
 * TAC_REQUEST_LOST. */
void tac_gateway_admit(tac_gateway *gateway, uint64_t connection, tac_id player, uint64_t last_input);
void tac_gateway_refuse(tac_gateway *gateway, uint64_t connection, tac_goodbye reason, const char *text);
void tac_gateway_acknowledge(tac_gateway *gateway, tac_id player, uint64_t number);
void tac_gateway_tell(tac_gateway *gateway, tac_id player, tac_span message); /* nil tells every client */
void tac_gateway_dismiss(tac_gateway *gateway, tac_id player, tac_goodbye reason, const char *text);

/* The first bulletin, and the first after tac_gateway_start_afresh, reads the whole world; the others read
 * what changed. After an error there is no bulletin: the gateway has started afresh, its players are reported
 * lost, and the driver may go on. */
tac_status tac_gateway_compose(tac_gateway *gateway, const tac_tick_news *news, tac_bulletin **bulletin);

/* Takes the bulletin over. Any thread may call it, or tac_bulletin_discard in its place. Release in the order
 * of composing. Having discarded one, discard all later ones and start afresh. */
void tac_gateway_release(tac_gateway *gateway, tac_bulletin *bulletin);

/* The box in x and z around all that clients could see in the last bulletin, which is endless if one sees the
 * whole world. False if none sees anything. */
bool tac_gateway_sight(const tac_gateway *gateway, double min_xz[2], double max_xz[2]);

/* For when the world is replaced or dropped. Forgets it and any answers not yet composed, and closes every
 * connection whose hello has been taken, with no TAC_REQUEST_LOST: TAC_GOODBYE_RESTARTED makes them join
 * anew, and TAC_GOODBYE_UNAVAILABLE resume. It takes effect after what has been released. */
void tac_gateway_start_afresh(tac_gateway *gateway, tac_goodbye reason);

typedef struct tac_region_map {
    uint32_t columns, rows;
    double size;
    uint32_t own;            /* this node's region */
    const char *const *urls; /* of each region's node, as "ws://host:port/ws", or NULL */
    /* Of the cluster's other nodes, such as standbys. Pages of all these nodes may connect to this one. */
    const char *const *other_urls;
    size_t other_url_count;
} tac_region_map;

/* Tells present and later clients, at once. Call it when the map changes. */
tac_status tac_gateway_set_regions(tac_gateway *gateway, const tac_region_map *map);
