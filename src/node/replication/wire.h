/* Writing the fields and records of docs/protocol.md. */
#pragma once

#include <string.h>

#include "core/simulation.h"
#include "node/replication/protocol.h"

/* A pose as clients get it. */
typedef struct tac_wire_pose {
    int64_t position[3];
    int16_t rotation[3];
    uint8_t largest; /* the part of the quaternion that is left out */
    bool asleep;
} tac_wire_pose;

/* What a SPAWN's pose is a change from. */
static const tac_wire_pose TAC_WIRE_ORIGIN = {.largest = 3};

tac_wire_pose tac_wire_pose_of(const tac_entity *entity, bool asleep);

static inline bool wire_rotations_equal(const tac_wire_pose *a, const tac_wire_pose *b) {
    return a->largest == b->largest && a->rotation[0] == b->rotation[0] && a->rotation[1] == b->rotation[1] &&
           a->rotation[2] == b->rotation[2];
}

static inline bool wire_poses_equal(const tac_wire_pose *a, const tac_wire_pose *b) {
    return a->position[0] == b->position[0] && a->position[1] == b->position[1] &&
           a->position[2] == b->position[2] && wire_rotations_equal(a, b) && a->asleep == b->asleep;
}

/* A few fields of bounded size. It starts with `size` 0. */
typedef struct tac_fields {
    size_t size;
    unsigned char bytes[96];
} tac_fields;

static inline void put_u8(tac_fields *fields, uint64_t value) {
    assert(fields->size < sizeof fields->bytes);
    fields->bytes[fields->size++] = (unsigned char)value;
}

static inline void put_number(tac_fields *fields, uint64_t value, size_t size) {
    for (size_t i = 0; i < size; i++) put_u8(fields, value >> 8 * i);
}

static inline void put_var(tac_fields *fields, uint64_t value) {
    for (; value >= 0x80; value >>= 7) put_u8(fields, value | 0x80);
    put_u8(fields, value);
}

static inline tac_span fields_span(const tac_fields *fields) {
    return (tac_span){fields->bytes, fields->size};
}

void tac_put_f32(tac_fields *fields, float value);
void tac_put_f64(tac_fields *fields, double value);
void tac_put_id(tac_fields *fields, tac_id id);
void tac_put_pose(tac_fields *fields, const tac_wire_pose *from, const tac_wire_pose *to, bool teleported);

/* The fields of an EVENT. It may have TAC_WIRE_EVENT_ALREADY_OPEN among its flags. */
void tac_put_event(tac_fields *fields, const tac_shown_event *event, const uint32_t handles[2]);

/* Appends a `bytes` or `text` field. */
void tac_write_counted(tac_codec *writer, tac_span span);

/* Appends a record whose fields are these parts, end to end. */
void tac_write_record(tac_codec *writer, unsigned type, const tac_span *parts, size_t count);

/* Reading goes through a codec, whose first error stands. */
uint64_t tac_read_number(tac_codec *reader, size_t size);
uint64_t tac_read_var(tac_codec *reader);
tac_span tac_read_counted(tac_codec *reader);
double tac_read_f64(tac_codec *reader);
tac_id tac_read_id(tac_codec *reader);
