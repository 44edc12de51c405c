#include "node/replication/wire.h"

#include <math.h>

/* Metres. It keeps what has fallen for years within the integers that JavaScript holds exactly. */
static const double FARTHEST = 1e12;

/* The three smallest parts of a unit quaternion are within ±1/√2. */
static const float ROTATION_SCALE = 32767 * 1.41421356F;

enum { LONGEST_VAR = 8 };

static int64_t quantise_coordinate(double metres) {
    double kept = metres < FARTHEST ? metres : FARTHEST;
    return llrint((kept > -FARTHEST ? kept : -FARTHEST) * TAC_UNITS_PER_METRE);
}

static int16_t quantise_i16(float value) {
    float kept = value < INT16_MAX ? value : INT16_MAX;
    return (int16_t)lrintf(kept > -INT16_MAX ? kept : -INT16_MAX);
}

tac_wire_pose tac_wire_pose_of(const tac_entity *entity, bool asleep) {
    tac_position at = entity->position;
    tac_wire_pose pose = {
        .position = {quantise_coordinate(at.x), quantise_coordinate(at.y), quantise_coordinate(at.z)},
        .asleep = asleep};
    const float parts[] = {entity->rotation.x, entity->rotation.y, entity->rotation.z, entity->rotation.w};
    for (uint8_t i = 1; i < 4; i++) {
        if (fabsf(parts[i]) > fabsf(parts[pose.largest])) pose.largest = i;
    }
    float scale = copysignf(ROTATION_SCALE, parts[pose.largest]);
    for (int i = 0; i < 3; i++) pose.rotation[i] = quantise_i16(parts[i + (i >= pose.largest)] * scale);
    return pose;
}

static void put_svar(tac_fields *fields, int64_t value) {
    put_var(fields, value < 0 ? 2 * (uint64_t)-value - 1 : 2 * (uint64_t)value);
}

void tac_put_f32(tac_fields *fields, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    put_number(fields, bits, sizeof bits);
}

void tac_put_f64(tac_fields *fields, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    put_number(fields, bits, sizeof bits);
}

void tac_put_id(tac_fields *fields, tac_id id) {
    for (int shift = 56; shift >= 0; shift -= 8) put_u8(fields, id.high >> shift);
    for (int shift = 56; shift >= 0; shift -= 8) put_u8(fields, id.low >> shift);
}

/* Returns its flags. Characters and most vehicles turn about Y alone, which takes one number and not three.
 */
static unsigned put_rotation(tac_fields *fields, const tac_wire_pose *pose) {
    enum { Y = 1, W = 3 };
    const int16_t *parts = pose->rotation; /* x, z, w if y is left out; x, y, z if w is */
    unsigned flags = (unsigned)pose->largest << TAC_POSE_LARGEST_SHIFT;
    if (pose->largest == Y && parts[0] == 0 && parts[1] == 0) {
        put_number(fields, (uint16_t)parts[2], 2);
    } else if (pose->largest == W && parts[0] == 0 && parts[2] == 0) {
        put_number(fields, (uint16_t)parts[1], 2);
    } else {
        flags |= TAC_POSE_ROTATION;
        for (int i = 0; i < 3; i++) put_number(fields, (uint16_t)parts[i], 2);
    }
    return flags;
}

void tac_put_pose(tac_fields *fields, const tac_wire_pose *from, const tac_wire_pose *to, bool teleported) {
    unsigned flags = (teleported ? TAC_POSE_TELEPORTED : 0) | (to->asleep ? TAC_POSE_ASLEEP : 0);
    size_t flags_at = fields->size;
    put_u8(fields, 0);
    for (int axis = 0; axis < 3; axis++) {
        if (to->position[axis] == from->position[axis]) continue;
        flags |= (unsigned)TAC_POSE_X << axis;
        put_svar(fields, to->position[axis] - from->position[axis]);
    }
    if (!wire_rotations_equal(from, to)) flags |= put_rotation(fields, to);
    fields->bytes[flags_at] = (unsigned char)flags;
}

static void put_details(tac_fields *fields, const tac_shown_event *event) {
    const double point[] = {event->point.x, event->point.y, event->point.z};
    const float normal[] = {event->normal.x, event->normal.y, event->normal.z};
    for (int axis = 0; axis < 3; axis++) put_svar(fields, quantise_coordinate(point[axis]));
    for (int axis = 0; axis < 3; axis++)
        put_number(fields, (uint16_t)quantise_i16(normal[axis] * INT16_MAX), 2);
    tac_put_f32(fields, event->speed);
    tac_put_f32(fields, event->impulse);
}

void tac_put_event(tac_fields *fields, const tac_shown_event *event, const uint32_t handles[2]) {
    put_u8(fields, event->kind);
    put_var(fields, handles[0]);
    put_var(fields, handles[1]);
    put_u8(fields, event->flags | (event->has_details ? TAC_WIRE_EVENT_DETAILS : 0U));
    put_u8(fields, event->reason);
    put_number(fields, (uint64_t)lrintf(event->time * UINT16_MAX), 2);
    if (event->has_details) put_details(fields, event);
    if (!tac_id_is_nil(event->joint)) tac_put_id(fields, event->joint);
}

static void write_span(tac_codec *writer, tac_span span) {
    tac_code_bytes(writer, &span);
}

void tac_write_counted(tac_codec *writer, tac_span span) {
    tac_fields head = {0};
    put_var(&head, span.size);
    write_span(writer, fields_span(&head));
    write_span(writer, span);
}

void tac_write_record(tac_codec *writer, unsigned type, const tac_span *parts, size_t count) {
    size_t size = 0;
    for (size_t i = 0; i < count; i++) size += parts[i].size;
    tac_fields head = {0};
    put_u8(&head, type);
    put_var(&head, size);
    /* Room comes first, so that no record is left half written. */
    size_t end = writer->output->count + head.size + size;
    if (!tac_codec_got_memory(writer, TAC_RESERVE(writer->allocator, *writer->output, end))) return;
    write_span(writer, fields_span(&head));
    for (size_t i = 0; i < count; i++) write_span(writer, parts[i]);
}

uint64_t tac_read_number(tac_codec *reader, size_t size) {
    tac_span span = {NULL, size};
    tac_code_bytes(reader, &span);
    uint64_t value = 0;
    for (size_t i = 0; i < span.size; i++) value |= (uint64_t)span.bytes[i] << 8 * i;
    return value;
}

uint64_t tac_read_var(tac_codec *reader) {
    uint64_t value = 0, byte = 0x80;
    for (int i = 0; i < LONGEST_VAR && byte >= 0x80; i++) {
        byte = tac_read_number(reader, 1);
        value |= (byte & 0x7F) << 7 * i;
    }
    tac_codec_require(reader, byte < 0x80 && value >> 53 == 0, "a number is 2^53 or more");
    return codec_is_sound(reader) ? value : 0;
}

tac_span tac_read_counted(tac_codec *reader) {
    tac_span span = {NULL, tac_read_var(reader)};
    tac_code_bytes(reader, &span);
    return span;
}

double tac_read_f64(tac_codec *reader) {
    uint64_t bits = tac_read_number(reader, sizeof bits);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

tac_id tac_read_id(tac_codec *reader) {
    tac_id id = {0, 0};
    for (int i = 0; i < 8; i++) id.high = id.high << 8 | tac_read_number(reader, 1);
    for (int i = 0; i < 8; i++) id.low = id.low << 8 | tac_read_number(reader, 1);
    return id;
}
