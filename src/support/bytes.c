#include "support/bytes.h"

#include "support/error.h"
#include "support/hash.h"

/* How far a rotation's squared length may be from 1. Rounding comes to a thousandth of this. */
static const float UNIT_TOLERANCE = 1e-3F;

/* The checksum runs this many hashes side by side, which take the words in turn, to hide their latency. */
enum { CHECKSUM_LANES = 4 };

bool tac_buffer_append(const tac_allocator *allocator, tac_buffer *buffer, tac_span added) {
    if (added.size == 0) return true;
    if (!TAC_RESERVE(allocator, *buffer, buffer->count + added.size)) return false;
    memcpy(buffer->items + buffer->count, added.bytes, added.size);
    buffer->count += (uint32_t)added.size;
    return true;
}

void tac_codec_refuse(tac_codec *codec, const char *message) {
    if (codec_is_sound(codec)) codec->status = tac_fail(TAC_ERR_ARGUMENT, "%s", message);
}

void tac_codec_refuse_number(tac_codec *codec, double value, double limit, const char *name) {
    TAC_CODEC_CHECK(codec, tac_check_range(value, -limit, limit, name));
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

void tac_code_bytes(tac_codec *codec, tac_span *span) {
    if (codec_reads(codec)) {
        read_bytes(codec, span);
    } else if (codec_is_sound(codec)) {
        tac_codec_got_memory(codec, tac_buffer_append(codec->allocator, codec->output, *span));
    }
}

void tac_code_slowly(tac_codec *codec, void *value, size_t size) {
    tac_span span = {value, size};
    tac_code_bytes(codec, &span);
    if (!codec_reads(codec)) return;
    if (span.size > 0) {
        memcpy(value, span.bytes, size);
    } else {
        memset(value, 0, size);
    }
}

void tac_code_span(tac_codec *codec, tac_span *span) {
    uint32_t size = (uint32_t)span->size;
    tac_code_u32(codec, &size);
    if (codec_reads(codec)) span->size = size;
    tac_code_bytes(codec, span);
}

uint32_t tac_codec_begin_span(tac_codec *writer) {
    tac_code_u32(writer, &(uint32_t){0});
    return writer->output->count;
}

void tac_codec_end_span(tac_codec *writer, uint32_t start) {
    if (codec_is_sound(writer))
        tac_buffer_patch_u32(writer->output, start - sizeof start, writer->output->count - start);
}

void tac_code_buffer(tac_codec *codec, tac_buffer *buffer) {
    tac_span span = buffer_span(buffer);
    tac_code_span(codec, &span);
    if (codec_reads(codec)) tac_codec_got_memory(codec, tac_buffer_append(codec->allocator, buffer, span));
}

void tac_code_count(tac_codec *codec, uint32_t *count, size_t least_size) {
    tac_code_u32(codec, count);
    if (codec_reads(codec)) require_input(codec, *count, least_size);
    if (!codec_is_sound(codec)) *count = 0;
}

void tac_code_vec3(tac_codec *codec, tac_vec3 *value, float limit, const char *name) {
    code_in_place(codec, value, sizeof *value);
    if (fabsf(value->x) <= limit && fabsf(value->y) <= limit && fabsf(value->z) <= limit) return;
    TAC_CODEC_CHECK(codec, tac_check_vec3(*value, limit, name));
}

void tac_code_double(tac_codec *codec, double *value, double limit, const char *name) {
    code_in_place(codec, value, sizeof *value);
    if (!(fabs(*value) <= limit)) tac_codec_refuse_number(codec, *value, limit, name);
}

void tac_code_position(tac_codec *codec, tac_position *value, double limit, const char *name) {
    code_in_place(codec, value, sizeof *value);
    if (fabs(value->x) <= limit && fabs(value->y) <= limit && fabs(value->z) <= limit) return;
    TAC_CODEC_CHECK(codec, tac_check_position(*value, limit, name));
}

void tac_code_rotation(tac_codec *codec, tac_quat *value, const char *name) {
    code_in_place(codec, value, sizeof *value);
    float squared_length =
        value->x * value->x + value->y * value->y + value->z * value->z + value->w * value->w;
    if (fabsf(squared_length - 1) <= UNIT_TOLERANCE || !codec_is_sound(codec)) return;
    codec->status = tac_fail(TAC_ERR_ARGUMENT, "%s: must be finite, and of unit length", name);
}

void tac_buffer_patch_u32(tac_buffer *buffer, size_t offset, uint32_t value) {
    assert(offset + sizeof value <= buffer->count);
    memcpy(buffer->items + offset, &value, sizeof value);
}

uint64_t tac_checksum(tac_span span) {
    uint64_t lanes[CHECKSUM_LANES] = {0}, words[CHECKSUM_LANES];
    size_t at = 0;
    for (; span.size - at >= sizeof words; at += sizeof words) {
        memcpy(words, span.bytes + at, sizeof words);
#pragma GCC unroll 4
        for (int i = 0; i < CHECKSUM_LANES; i++) lanes[i] = hash_word(lanes[i] + TAC_HASH_SEED, words[i]);
    }
    memset(words, 0, sizeof words);
    if (at < span.size) memcpy(words, span.bytes + at, span.size - at);
    uint64_t hash = hash_word(TAC_HASH_SEED, span.size);
    for (int i = 0; i < CHECKSUM_LANES; i++) hash = hash_word(hash_word(hash, lanes[i]), words[i]);
    return hash;
}
