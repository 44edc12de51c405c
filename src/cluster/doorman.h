/* Sends clients to the node that they should be at. It keeps the map of who serves what, and holds a
 * returning player at the door while their seat is looked up or is still on its way here. */
#pragma once

#include <pthread.h>

#include "cluster/region/region.h"

enum { TAC_MAX_STANDBYS = 16 };

typedef struct tac_socket_url {
    char text[TAC_NODE_TEXT_SIZE + sizeof "/ws"]; /* of its WebSocket, or "" */
} tac_socket_url;

typedef struct tac_node_map {
    tac_socket_url holders[TAC_MAX_REGIONS], standbys[TAC_MAX_STANDBYS];
} tac_node_map;

typedef struct tac_caller {
    tac_arrival resume;
    uint64_t deadline;    /* by tac_clock_now, as is the next */
    uint64_t next_lookup; /* 0 at first */
    bool is_located;
    uint32_t region; /* where the directory last had their seat, or TAC_NONE */
} tac_caller;

typedef struct tac_doorman {
    tac_gateway *gateway;
    tac_grid grid;

    /* The tick thread's. */
    tac_node_map told;
    uint32_t told_region, next_region;

    pthread_mutex_t lock; /* for the rest */
    tac_node_map map;
    uint64_t next_survey;
    TAC_ARRAY(tac_caller) callers;
} tac_doorman;

void tac_doorman_init(tac_doorman *doorman, tac_gateway *gateway, tac_grid grid);
void tac_doorman_release(tac_doorman *doorman);

/* For whichever thread has the connection: renews the map if it is due, and looks callers up. */
tac_redis_result tac_doorman_ask(tac_doorman *doorman, tac_redis *redis);

/* The rest are the tick thread's. Their answers go into the next bulletin. */

/* Holds a resume for a player who is not here. */
void tac_doorman_hold(tac_doorman *doorman, const tac_arrival *resume);

/* Sends a newcomer on to some region that is served. */
void tac_doorman_turn_away(tac_doorman *doorman, uint64_t connection);

void tac_doorman_send_away(tac_doorman *doorman, tac_id player, uint32_t region);

/* Tells clients of a changed map, adds to `arrivals` the callers whose players have come, and answers those
 * whose players are elsewhere. On a standby `own` is TAC_NONE, and the others are NULL. */
tac_status tac_doorman_attend(tac_doorman *doorman, uint32_t own, const tac_match *match,
                              tac_arrival_list *arrivals);

/* For when the gateway has closed every connection. */
void tac_doorman_forget_callers(tac_doorman *doorman);
