/* A running 64-bit hash, for comparing states. Feed it fields, never whole structs: padding is not state. */
#pragma once

#include <string.h>
#include <tactus/id.h>

#define TAC_HASH_SEED UINT64_C(0x7461637475730001)

static inline uint64_t hash_word(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15); /* 2^64 over the golden ratio */
    hash = (hash ^ hash >> 32) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ hash >> 29;
}

static inline uint64_t hash_id(uint64_t hash, tac_id id) {
    return hash_word(hash_word(hash, id.high), id.low);
}

static inline uint64_t hash_float(uint64_t hash, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return hash_word(hash, bits);
}

static inline uint64_t hash_double(uint64_t hash, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return hash_word(hash, bits);
}

static inline uint64_t hash_vec3(uint64_t hash, tac_vec3 v) {
    return hash_float(hash_float(hash_float(hash, v.x), v.y), v.z);
}

static inline uint64_t hash_position(uint64_t hash, tac_position p) {
    return hash_double(hash_double(hash_double(hash, p.x), p.y), p.z);
}

static inline uint64_t hash_quat(uint64_t hash, tac_quat q) {
    return hash_float(hash_float(hash_float(hash_float(hash, q.x), q.y), q.z), q.w);
}

static inline uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) hash = hash_word(hash, ((const unsigned char *)bytes)[i]);
    return hash_word(hash, size);
}
