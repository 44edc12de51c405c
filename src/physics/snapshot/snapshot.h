/* Physics's section of a snapshot: a durable part, which every later release reads, and then the caches.
 *
 * A reader builds new physics from the durable part, as if every body had just been spawned with its record.
 * That is a world which can go on. If the caches are of this version, it then lays them over that world,
 * which makes it the old one bit for bit. Nothing that can be worked out is stored, so there is little to
 * forge. */
#pragma once

#include "physics/physics.h"

/* Raise it with any change to what caches.c, pairs.c or joints.c code. No reader of the old one is needed. */
enum { TAC_CACHES_VERSION = 1 };

/* In place of that version. */
enum { TAC_NO_CACHES = 0 };

/* The simulation's functions of these names. `self` is the physics. */
void tac_snapshot_save(void *self, tac_codec *writer);
void tac_snapshot_stage(void *self, tac_world *staged, tac_codec *reader);
void tac_snapshot_trade(void *self, void *staged);

/* The durable part, in order. A reader passes over the contacts if the caches will bring them. */
void tac_code_bodies(tac_physics *physics, tac_codec *codec);
void tac_code_joints(tac_physics *physics, tac_codec *codec);
void tac_code_events(tac_physics *physics, tac_codec *codec);
void tac_code_contacts(tac_physics *physics, tac_codec *codec);

void tac_code_caches(tac_physics *physics, tac_codec *codec);
void tac_code_joint_caches(tac_physics *physics, tac_codec *codec);
void tac_code_pair_caches(tac_physics *physics, tac_codec *codec);

/* For numbers that have no limit of their own. */
#define TAC_LARGE_LENGTH 1e13F
#define TAC_LARGE_IMPULSE 1e30F

/* Flags are listed as X(field), and coded as the bits of a u32, lowest first. */
#define TAC_PACK_FLAG(field) bits |= (uint32_t)flagged->field << shift++;
#define TAC_UNPACK_FLAG(field) flagged->field = bits >> shift++ & 1;
#define TAC_CODE_FLAGS(codec, type, record, LIST) \
    do {                                          \
        __typeof__(type) *flagged = (record);     \
        uint32_t bits = 0, shift = 0;             \
        if (!codec_reads(codec)) {                \
            LIST(TAC_PACK_FLAG)                   \
        }                                         \
        tac_code_u32(codec, &bits);               \
        if (codec_reads(codec)) {                 \
            LIST(TAC_UNPACK_FLAG)                 \
        }                                         \
    } while (0)

static inline bool slot_is_alive(const tac_physics *physics, uint32_t slot) {
    return slot < physics->store->slot_count && entity_is_alive(entity_at(physics, slot));
}

static inline bool slot_has_body(const tac_physics *physics, uint32_t slot) {
    return slot_is_alive(physics, slot) && body_at(physics, slot)->seen;
}

/* Codes the slot of a living entity that has been seen, and returns whether the codec is still sound. */
static inline bool code_body_slot(const tac_physics *physics, tac_codec *codec, uint32_t *slot) {
    tac_code_u32(codec, slot);
    return tac_codec_require(codec, !codec_reads(codec) || slot_has_body(physics, *slot),
                             "a slot has no body");
}

/* A reader's way to refuse a list's length, which then becomes 0. */
static inline void code_count_up_to(tac_codec *codec, uint32_t *count, uint32_t most) {
    tac_code_u32(codec, count);
    if (codec_reads(codec) && !tac_codec_require(codec, *count <= most, "a list is too long")) *count = 0;
}
