/* Durable bytes: fields laid end to end, little-endian, with no padding.
 *
 * A codec either writes or reads, through the same calls, so one function describes a record in both
 * directions and the two cannot disagree. Its first error stands, and from then on it reads zeros. */
#pragma once

#include <math.h>
#include <string.h>
#include <tactus/id.h>

#include "support/inline.h"
#include "support/memory.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are coded as they lie in memory");

typedef TAC_ARRAY(unsigned char) tac_buffer;

typedef struct tac_span {
    const unsigned char *bytes;
    size_t size;
} tac_span;

static inline tac_span buffer_span(const tac_buffer *buffer) {
    return (tac_span){buffer->items, buffer->count};
}

/* Without its final zero. NULL is empty. */
static inline tac_span text_span(const char *text) {
    return (tac_span){(const unsigned char *)text, text ? strlen(text) : 0};
}

static inline bool spans_equal(tac_span a, tac_span b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.bytes, b.bytes, a.size) == 0);
}

/* False if out of memory, and then the buffer is as it was. */
bool tac_buffer_append(const tac_allocator *allocator, tac_buffer *buffer, tac_span added);

typedef struct tac_codec {
    const tac_allocator *allocator;
    tac_buffer *output; /* NULL for a reader */
    tac_span input;     /* what is yet to be read */
    tac_status status;
} tac_codec;

static inline tac_codec codec_writer(const tac_allocator *allocator, tac_buffer *output) {
    return (tac_codec){.allocator = allocator, .output = output};
}

static inline tac_codec codec_reader(const tac_allocator *allocator, tac_span input) {
    return (tac_codec){.allocator = allocator, .input = input};
}

static inline bool codec_reads(const tac_codec *codec) {
    return codec->output == NULL;
}

static inline bool codec_is_sound(const tac_codec *codec) {
    return codec->status == TAC_OK;
}

/* Runs a check of support/error.h's kind, unless that would replace the message of an earlier error. */
#define TAC_CODEC_CHECK(codec, check) \
    ((void)(codec_is_sound(codec) && !(check) && ((codec)->status = TAC_ERR_ARGUMENT)))

__attribute__((cold)) void tac_codec_refuse(tac_codec *codec, const char *message);

/* Returns whether the codec is still sound. */
static inline bool tac_codec_require(tac_codec *codec, bool holds, const char *message) {
    if (!holds) tac_codec_refuse(codec, message);
    return holds && codec_is_sound(codec);
}

/* Passes on whether memory was got, and returns whether the codec is still sound. */
bool tac_codec_got_memory(tac_codec *codec, bool got);

/* A reader fills in `span->bytes`, which then points into its input. */
void tac_code_bytes(tac_codec *codec, tac_span *span);

/* The same, after the size, which a reader fills in too. */
void tac_code_span(tac_codec *codec, tac_span *span);

/* The same for a buffer. A reader fills one that is empty, by its own allocator. */
void tac_code_buffer(tac_codec *codec, tac_buffer *buffer);

/* How many items follow. A reader refuses more than its input could hold at `least_size` bytes each. */
void tac_code_count(tac_codec *codec, uint32_t *count, size_t least_size);

/* A writer's way to a span whose size it does not know yet: `begin` returns what `end` takes. */
uint32_t tac_codec_begin_span(tac_codec *writer);
void tac_codec_end_span(tac_codec *writer, uint32_t start);

void tac_code_slowly(tac_codec *codec, void *value, size_t size);
__attribute__((cold)) void tac_codec_refuse_number(tac_codec *codec, double value, double limit,
                                                   const char *name);

/* Inline, because a snapshot codes millions of fields between two ticks. */
TAC_ALWAYS_INLINE void code_in_place(tac_codec *codec, void *value, size_t size) {
    tac_buffer *output = codec->output;
    if (output && output->capacity - output->count >= size && codec_is_sound(codec)) {
        uint32_t at = output->count;
        memcpy(output->items + at, value, size);
        output->count = at + (uint32_t)size;
    } else {
        tac_code_slowly(codec, value, size);
    }
}

static inline void tac_code_u8(tac_codec *codec, uint8_t *value) {
    code_in_place(codec, value, sizeof *value);
}

static inline void tac_code_u32(tac_codec *codec, uint32_t *value) {
    code_in_place(codec, value, sizeof *value);
}

static inline void tac_code_u64(tac_codec *codec, uint64_t *value) {
    code_in_place(codec, value, sizeof *value);
}

static inline void tac_code_id(tac_codec *codec, tac_id *id) {
    tac_code_u64(codec, &id->high);
    tac_code_u64(codec, &id->low);
}

static inline void tac_code_bool(tac_codec *codec, bool *value) {
    uint8_t number = !codec_reads(codec) && *value;
    tac_code_u8(codec, &number);
    tac_codec_require(codec, number <= 1, "a flag is neither 0 nor 1");
    *value = number == 1;
}

/* These refuse what is beyond ±limit or not a number, in both directions: what is written can be read. */
static inline void tac_code_float(tac_codec *codec, float *value, float limit, const char *name) {
    code_in_place(codec, value, sizeof *value);
    if (!(fabsf(*value) <= limit)) tac_codec_refuse_number(codec, *value, limit, name);
}

void tac_code_vec3(tac_codec *codec, tac_vec3 *value, float limit, const char *name);
void tac_code_double(tac_codec *codec, double *value, double limit, const char *name);
void tac_code_position(tac_codec *codec, tac_position *value, double limit, const char *name);

/* Refuses one that is not of unit length, and keeps the bits of one that is. */
void tac_code_rotation(tac_codec *codec, tac_quat *value, const char *name);

/* Replaces a number that was written at this offset before it was known. */
void tac_buffer_patch_u32(tac_buffer *buffer, size_t offset, uint32_t value);

/* Any change within eight aligned bytes changes it. It guards against accidents, not against forgery. */
uint64_t tac_checksum(tac_span span);
