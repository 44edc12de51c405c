#include "node/replication/feed.h"

enum {
    FRAME_SIZE = 64 * 1024, /* a frame ends with the record that passes this */
    MAX_BYTES_IN_FLIGHT = 512 * 1024,
    SPARE_BACKLOG = 1024 * 1024, /* beside the view's own size */
    KEPT_CAPACITY = 4096         /* of an empty queue, beside four times what it last held */
};

typedef struct queued_record {
    tac_span whole;
    tac_wire_geometry *geometry; /* if it stands for one */
} queued_record;

static queued_record front_record(const tac_feed *feed) {
    const unsigned char *start = feed->queue.items + feed->sent;
    tac_codec reader = codec_reader(NULL, (tac_span){start + 1, feed->queue.count - feed->sent - 1});
    tac_span fields = tac_read_counted(&reader);
    queued_record record = {{start, feed->queue.count - feed->sent - reader.input.size}, NULL};
    if (*start == TAC_SERVER_GEOMETRY) memcpy(&record.geometry, fields.bytes, sizeof record.geometry);
    return record;
}

static void pop_record(tac_feed *feed, const queued_record *record) {
    tac_wire_geometry_drop(record->geometry);
    feed->sent += (uint32_t)record->whole.size;
    feed->geometry_sent = 0;
}

void tac_feed_drop_queue(tac_feed *feed) {
    while (feed_has_records(feed)) {
        queued_record record = front_record(feed);
        pop_record(feed, &record);
    }
    TAC_RELEASE(TAC_HEAP, feed->queue);
    feed->sent = feed->sealed = 0;
    feed->failed = false;
}

void tac_feed_release(tac_feed *feed) {
    tac_feed_drop_queue(feed);
    tac_map_release(&feed->geometries);
    tac_map_release(&feed->links);
    TAC_RELEASE(TAC_HEAP, feed->moved);
}

void tac_feed_write(tac_feed *feed, tac_server_record_type type, const tac_span *parts, size_t count) {
    if (feed->failed) return;
    tac_codec writer = codec_writer(TAC_HEAP, &feed->queue);
    tac_write_record(&writer, type, parts, count);
    feed->failed = !codec_is_sound(&writer);
}

void tac_feed_write_number(tac_feed *feed, tac_server_record_type type, uint64_t number) {
    tac_fields fields = {0};
    put_var(&fields, number);
    feed_write_fields(feed, type, &fields);
}

void tac_feed_need_geometry(tac_feed *feed, tac_wire_geometry *geometry) {
    if (!geometry || tac_map_find(&feed->geometries, geometry->number) != TAC_NONE) return;
    feed->failed |= !tac_map_put(&feed->geometries, geometry->number, 0);
    tac_feed_write(feed, TAC_SERVER_GEOMETRY, &(tac_span){(const unsigned char *)&geometry, sizeof geometry},
                   1);
    if (!feed->failed) tac_wire_geometry_hold(geometry);
}

void tac_feed_forget_geometry(tac_feed *feed, uint64_t number) {
    if (tac_map_find(&feed->geometries, number) == TAC_NONE) return;
    tac_map_remove(&feed->geometries, number);
    tac_feed_write_number(feed, TAC_SERVER_FORGET, number);
}

bool tac_feed_has_overflowed(const tac_feed *feed) {
    return feed->failed || feed->queue.count - feed->sent > SPARE_BACKLOG + feed->peak_view_size;
}

bool tac_feed_has_room(const tac_feed *feed) {
    return feed->last_frame - feed->last_acknowledged < TAC_MAX_FRAMES_IN_FLIGHT &&
           feed->bytes_in_flight < MAX_BYTES_IN_FLIGHT;
}

/* Returns whether that was the last. */
static bool write_piece(tac_feed *feed, const tac_wire_geometry *geometry, tac_codec *writer) {
    tac_fields head = {0};
    put_var(&head, geometry->number);
    put_var(&head, geometry->bytes.count);
    uint32_t left = geometry->bytes.count - feed->geometry_sent, size = left < FRAME_SIZE ? left : FRAME_SIZE;
    const tac_span parts[] = {fields_span(&head), {geometry->bytes.items + feed->geometry_sent, size}};
    tac_write_record(writer, TAC_SERVER_GEOMETRY, parts, TAC_COUNT_OF(parts));
    feed->geometry_sent += size;
    return size == left;
}

/* Gives back the room of what has been sent, once that is most of the queue. */
static void compact(tac_feed *feed) {
    tac_buffer *queue = &feed->queue;
    if (feed->sent >= feed->sealed) feed->sealed = 0;
    if (feed->sent == 0 || feed->sent < queue->count / 2) return;
    queue->count -= feed->sent;
    memmove(queue->items, queue->items + feed->sent, queue->count);
    if (feed->sealed) feed->sealed -= feed->sent;
    if (queue->count == 0) {
        feed->peak_view_size = feed->view_size;
        if (queue->capacity > KEPT_CAPACITY + (size_t)4 * feed->sent) TAC_RELEASE(TAC_HEAP, *queue);
    }
    feed->sent = 0;
}

void tac_feed_take_frame(tac_feed *feed, tac_codec *writer) {
    const tac_buffer *frame = writer->output;
    uint32_t start = frame->count, number = ++feed->last_frame;
    tac_code_u32(writer, &number);
    while (feed_has_records(feed) && frame->count - start < FRAME_SIZE && codec_is_sound(writer)) {
        queued_record record = front_record(feed);
        if (!record.geometry) tac_code_bytes(writer, &record.whole);
        if (!record.geometry || write_piece(feed, record.geometry, writer)) pop_record(feed, &record);
    }
    feed->frame_sizes[number % TAC_MAX_FRAMES_IN_FLIGHT] = frame->count - start;
    feed->bytes_in_flight += frame->count - start;
    compact(feed);
}

bool tac_feed_acknowledge(tac_feed *feed, uint32_t frame) {
    if (frame - feed->last_acknowledged > feed->last_frame - feed->last_acknowledged) return false;
    while (feed->last_acknowledged != frame)
        feed->bytes_in_flight -= feed->frame_sizes[++feed->last_acknowledged % TAC_MAX_FRAMES_IN_FLIGHT];
    return true;
}
