#include "support/bytes.h"

#include <math.h>
#include <string.h>

#include "support/error.h"
#include "support/hash.h"

/* How far a rotation's squared length may be from 1. Rounding comes to a thousandth of this. */
static const float UNIT_TOLERANCE = 1e-3F;

static uint64_t load_little_endian(const unsigned char *bytes, size_t size) {
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++) value |= (uint64_t)bytes[i] << 8 * i;
    return value;
}

static void store_little_endian(unsigned char *bytes, size_t size, uint64_t value) {
    for (size_t i = 0; i < size; i++) bytes[i] = (unsigned char)(value >> 8 * i);
}

void tac_codec_require(tac_codec *codec, bool holds, const char *message) {
    if (codec_is_sound(codec) && !holds) codec->status = tac_fail(TAC_ERR_ARGUMENT, "%s", message);
}

bool tac_codec_got_memory(tac_codec *codec, bool got) {
    if (codec_is_sound(codec) && !got) codec->status = TAC_ERR_MEMORY;
    return codec_is_sound(codec);
}

static void require_input(tac_codec *codec, size_t count, size_t item_size) {
    tac_codec_require(codec, count <= codec->input.size / item_size,
                      "the bytes end in the middle of a record");
}

static void read_bytes(tac_codec *codec, tac_span *span) {
    require_input(codec, span->size, 1);
    if (!codec_is_sound(codec) || span->size == 0) {
        *span = (tac_span){NULL, 0};
        return;
    }
    span->bytes = codec->input.bytes;
    codec->input.bytes += span->size;
    codec->input.size -= span->size;
}

static void write_bytes(tac_codec *codec, tac_span span) {
    tac_buffer *output = codec->output;
    if (!codec_is_sound(codec) || span.size == 0) return;
    if (!tac_codec_got_memory(codec, TAC_RESERVE(codec->allocator, *output, output->count + span.size)))
        return;
    memcpy(output->items + output->count, span.bytes, span.size);
    output->count += (uint32_t)span.size;
}

void tac_code_bytes(tac_codec *codec, tac_span *span) {
    if (codec_reads(codec)) {
        read_bytes(codec, span);
    } else {
        write_bytes(codec, *span);
    }
}

/* Returns what was written or read. */
static uint64_t code_number(tac_codec *codec, uint64_t value, size_t size) {
    unsigned char bytes[sizeof value];
    store_little_endian(bytes, size, value);
    tac_span span = {bytes, size};
    tac_code_bytes(codec, &span);
    return load_little_endian(span.bytes, span.size);
}

void tac_code_span(tac_codec *codec, tac_span *span) {
    span->size = (size_t)code_number(codec, span->size, sizeof(uint32_t));
    tac_code_bytes(codec, span);
}

void tac_code_count(tac_codec *codec, uint32_t *count, size_t least_size) {
    tac_code_u32(codec, count);
    if (codec_reads(codec)) require_input(codec, *count, least_size);
    if (!codec_is_sound(codec)) *count = 0;
}

void tac_code_bool(tac_codec *codec, bool *value) {
    uint64_t number = code_number(codec, *value, 1);
    tac_codec_require(codec, number <= 1, "a flag is neither 0 nor 1");
    *value = number == 1;
}

void tac_code_u32(tac_codec *codec, uint32_t *value) {
    *value = (uint32_t)code_number(codec, *value, sizeof *value);
}

void tac_code_u64(tac_codec *codec, uint64_t *value) {
    *value = code_number(codec, *value, sizeof *value);
}

void tac_code_id(tac_codec *codec, tac_id *id) {
    tac_code_u64(codec, &id->high);
    tac_code_u64(codec, &id->low);
}

void tac_code_float(tac_codec *codec, float *value, float limit, const char *name) {
    uint32_t bits;
    memcpy(&bits, value, sizeof bits);
    tac_code_u32(codec, &bits);
    memcpy(value, &bits, sizeof bits);
    TAC_CODEC_CHECK(codec, tac_check_range(*value, -limit, limit, name));
}

void tac_code_vec3(tac_codec *codec, tac_vec3 *value, float limit, const char *name) {
    tac_code_float(codec, &value->x, limit, name);
    tac_code_float(codec, &value->y, limit, name);
    tac_code_float(codec, &value->z, limit, name);
}

static void code_double(tac_codec *codec, double *value) {
    uint64_t bits;
    memcpy(&bits, value, sizeof bits);
    tac_code_u64(codec, &bits);
    memcpy(value, &bits, sizeof bits);
}

void tac_code_position(tac_codec *codec, tac_position *value, double limit, const char *name) {
    code_double(codec, &value->x);
    code_double(codec, &value->y);
    code_double(codec, &value->z);
    TAC_CODEC_CHECK(codec, tac_check_position(*value, limit, name));
}

void tac_code_rotation(tac_codec *codec, tac_quat *value, const char *name) {
    float *parts[] = {&value->x, &value->y, &value->z, &value->w}, squared_length = 0;
    for (size_t i = 0; i < TAC_COUNT_OF(parts); i++) {
        tac_code_float(codec, parts[i], 1 + UNIT_TOLERANCE, name);
        squared_length += *parts[i] * *parts[i];
    }
    if (codec_is_sound(codec) && fabsf(squared_length - 1) > UNIT_TOLERANCE)
        codec->status = tac_fail(TAC_ERR_ARGUMENT, "%s: must be of unit length", name);
}

void tac_buffer_patch_u32(tac_buffer *buffer, size_t offset, uint32_t value) {
    assert(offset + sizeof value <= buffer->count);
    store_little_endian(buffer->items + offset, sizeof value, value);
}

uint64_t tac_checksum(tac_span span) {
    uint64_t hash = hash_word(TAC_HASH_SEED, span.size);
    for (size_t at = 0; at < span.size; at += sizeof hash) {
        size_t left = span.size - at;
        hash = hash_word(hash, load_little_endian(span.bytes + at, left < sizeof hash ? left : sizeof hash));
    }
    return hash;
}
