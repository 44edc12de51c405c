/* One client's stream: the records that wait for it, and the frames that it has yet to acknowledge.
 *
 * Poses do not wait here. They are added when all before them has been sent and the client has room, so a
 * slow client gets the latest only. A geometry waits as a pointer, and is cut into pieces as it leaves. */
#pragma once

#include "node/replication/bulletin.h"
#include "node/replication/map.h"

enum { TAC_MAX_FRAMES_IN_FLIGHT = 16 };

/* It starts as all zeros. */
typedef struct tac_feed {
    tac_buffer queue;
    uint32_t sent;          /* bytes of the queue */
    uint32_t sealed;        /* where its last SYNC ends, while that has not been sent */
    uint32_t geometry_sent; /* bytes of the geometry at its front */
    bool failed;            /* a record was lost, for want of memory */
    tac_map geometries;     /* that the client has, by number */

    uint32_t last_frame, last_acknowledged;
    uint32_t frame_sizes[TAC_MAX_FRAMES_IN_FLIGHT], bytes_in_flight;

    /* The relay's part. */
    bool is_viewing, sees_all, owes_sync;
    uint64_t last_bulletin;
    tac_map links;         /* by slot */
    tac_indices moved;     /* links; some may since have ended */
    size_t view_size;      /* the bytes that its whole view may take to send */
    size_t peak_view_size; /* since the queue was last empty */
} tac_feed;

void tac_feed_release(tac_feed *feed);

void tac_feed_write(tac_feed *feed, tac_server_record_type type, const tac_span *parts, size_t count);

static inline void feed_write_fields(tac_feed *feed, tac_server_record_type type, const tac_fields *fields) {
    tac_span part = fields_span(fields);
    tac_feed_write(feed, type, &part, 1);
}

/* A record that is one `var`. */
void tac_feed_write_number(tac_feed *feed, tac_server_record_type type, uint64_t number);

/* Sends the geometry unless the client has it. NULL is allowed. */
void tac_feed_need_geometry(tac_feed *feed, tac_wire_geometry *geometry);
void tac_feed_forget_geometry(tac_feed *feed, uint64_t number);

/* Drops what waits. The stream can then only be ended. */
void tac_feed_drop_queue(tac_feed *feed);

/* Whether more waits than a client that was keeping up could have. */
bool tac_feed_has_overflowed(const tac_feed *feed);

/* Whether the client's acknowledgements allow another frame. */
bool tac_feed_has_room(const tac_feed *feed);

static inline bool feed_has_records(const tac_feed *feed) {
    return feed->sent < feed->queue.count;
}

/* Appends the next frame. */
void tac_feed_take_frame(tac_feed *feed, tac_codec *writer);

/* False for a frame that has not been sent, or that is before the last one acknowledged. */
bool tac_feed_acknowledge(tac_feed *feed, uint32_t frame);
