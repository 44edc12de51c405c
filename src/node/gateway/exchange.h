/* All that passes between the tick thread and the gateway's. Its lock is held only to add to a list or swap
 * one. */
#pragma once

#include <pthread.h>

#include "node/gateway/gateway.h"

typedef enum tac_note_kind {
    TAC_NOTE_HELLO,   /* a request to join, resume or watch; connections are numbered in this order */
    TAC_NOTE_REQUEST, /* any other */
    TAC_NOTE_VIEW,
    TAC_NOTE_CLOSED
} tac_note_kind;

/* From a connection to the tick thread. Each has the request's `connection`. */
typedef struct tac_note {
    tac_note_kind kind;
    tac_request request;
    uint32_t offset; /* of the request's data, among the bytes */
    bool is_operator;
    tac_view_mode mode;
    tac_position point;
} tac_note;

typedef struct tac_notes {
    TAC_ARRAY(tac_note) list;
    tac_buffer bytes;
} tac_notes;

/* The latest start afresh. */
typedef struct tac_gateway_era {
    uint64_t number;
    uint64_t last_connection; /* that it closes */
    tac_goodbye reason;
} tac_gateway_era;

/* From the tick thread to the gateway's. Who takes it frees the bulletins and the buffers. */
typedef struct tac_dispatch {
    tac_bulletin *bulletins;
    tac_gateway_era era;
    tac_buffer regions;   /* the fields of a new REGIONS record, or nothing */
    tac_buffer node_urls; /* with it: those of the cluster's nodes, each ended by a zero */
    bool stops;
} tac_dispatch;

typedef struct tac_exchange {
    pthread_mutex_t lock;
    tac_notes notes;
    tac_dispatch dispatch;
    tac_bulletin *last_bulletin;
    size_t waiting_size;
    atomic_bool is_broken; /* something was lost on the way, so the tick thread must start afresh */
} tac_exchange;

void tac_exchange_init(tac_exchange *exchange);
void tac_exchange_release(tac_exchange *exchange);

/* Copies the request's data. False if too much is waiting already; a TAC_NOTE_CLOSED is taken even then. */
bool tac_exchange_post(tac_exchange *exchange, const tac_note *note);

/* Swaps the waiting notes for these, which are emptied. */
void tac_exchange_take_notes(tac_exchange *exchange, tac_notes *notes);

void tac_exchange_add_bulletin(tac_exchange *exchange, tac_bulletin *bulletin);
void tac_exchange_set_era(tac_exchange *exchange, tac_gateway_era era);

/* Takes over both buffers. */
void tac_exchange_set_regions(tac_exchange *exchange, tac_buffer regions, tac_buffer node_urls);

void tac_exchange_stop(tac_exchange *exchange);
tac_dispatch tac_exchange_take_dispatch(tac_exchange *exchange);

void tac_dispatch_release(tac_dispatch *dispatch);
void tac_notes_release(tac_notes *notes);
