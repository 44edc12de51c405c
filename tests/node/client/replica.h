/* A client's copy of the world, decoded as docs/protocol.md says. It holds the server to every promise made
 * there: a broken one fails the reader, with the cause as the last error. */
#pragma once

#include "node/replication/map.h"
#include "node/replication/wire.h"

typedef struct seen_entity {
    uint32_t handle;
    tac_id id, parent;
    tac_buffer name, data; /* each followed by a zero that is not counted */
    int64_t units[3];
    tac_position position;
    tac_quat rotation;
    bool asleep;
    uint32_t teleports, open_contacts;
    uint32_t tag, owner; /* the owner is the region + 1, or 0 */
    uint8_t flags, body, shape, shell;
    float sizes[3], shell_scale;
    uint64_t geometry;
} seen_entity;

typedef struct seen_event {
    uint64_t tick;
    tac_shown_event event; /* its flags may have TAC_WIRE_EVENT_ALREADY_OPEN */
} seen_event;

typedef struct seen_geometry {
    uint64_t number, size;
    tac_buffer bytes;
} seen_geometry;

/* It starts as all zeros. */
typedef struct replica {
    uint64_t tick, work_us;
    bool is_synced; /* it is the server's world at the end of `tick` */
    uint64_t tick_count, sync_count, pose_count, spawn_count, event_count;

    TAC_ARRAY(seen_entity) entities;
    tac_map by_handle;
    tac_map contacts; /* the open ones, by their two handles */
    TAC_ARRAY(seen_geometry) geometries;

    bool keeps_events;
    TAC_ARRAY(seen_event) events;
} replica;

/* Passes over records that are not about the world. */
void replica_apply(replica *world, unsigned type, tac_codec *fields);

/* Leaves it empty and ready for use. */
void replica_release(replica *world);

/* NULL if there is none. Valid until the next record. */
const seen_entity *replica_find(const replica *world, tac_id id);
const seen_entity *replica_find_named(const replica *world, const char *name);
const seen_geometry *replica_find_geometry(const replica *world, uint64_t number);

/* Either may be NULL. */
bool replica_in_contact(const replica *world, const seen_entity *a, const seen_entity *b);

/* Replaces the buffer's bytes, and puts a zero after them. */
void keep_bytes(tac_buffer *buffer, tac_span bytes);

float read_f32(tac_codec *fields);
