/* The durable records of bodies: each head in order of slot, followed by its attachments, oldest first. */
#include <tactus/limits.h>

#include "physics/bodies/families.h"
#include "physics/bodies/sight.h"
#include "physics/bodies/world_bounds.h"
#include "physics/snapshot/snapshot.h"
#include "physics/solver/islands.h"
#include "physics/transfer/record.h"
#include "support/error.h"

/* What a parcel's record leaves out, because it means nothing in another world. */
typedef struct standing {
    bool culled, dynamic_at_home, orphan;
    bool arms_now, meets_source_now; /* as the next tick begins, where the record says 0 ticks */
} standing;

#define STANDING_FLAGS(X) X(culled) X(dynamic_at_home) X(orphan) X(arms_now) X(meets_source_now)

static void code_wall(tac_physics *physics, tac_codec *codec, uint32_t slot) {
    tac_vec3 half = body_at(physics, slot)->half;
    tac_code_vec3(codec, &half, 2 * (float)TAC_MAX_COORDINATE, "wall");
    if (tac_codec_require(codec, vec3_smallest(half) >= TAC_MIN_SIZE, "wall: is too thin") &&
        codec_reads(codec))
        tac_world_bounds_adopt_wall(physics, slot, half);
}

static void write_body(tac_physics *physics, tac_codec *writer, uint32_t slot) {
    const tac_body *body = body_at(physics, slot);
    tac_code_u32(writer, &slot);
    if (body->wall) {
        code_wall(physics, writer, slot);
        return;
    }
    tac_body_record record;
    tac_record_body(physics, slot, &record);
    record.collider.body = body->kind;
    standing state = {body->culled, body->dynamic_at_home, body->orphan,
                      !body->armed && record.collider.arm_after == 0,
                      body->has_source && record.collider.source_ticks == 0};
    TAC_CODE_FLAGS(writer, standing, &state, STANDING_FLAGS);
    tac_code_body_alone(physics, writer, &record);
}

static void write_family(tac_physics *physics, tac_codec *writer, uint32_t head) {
    write_body(physics, writer, head);
    uint32_t child = first_attachment(physics, head);
    while (child != TAC_NONE && next_attachment(physics, child) != TAC_NONE)
        child = next_attachment(physics, child);
    for (; child != TAC_NONE; child = extras_at(physics, child)->previous_sibling)
        write_body(physics, writer, child);
}

/* TAC_NONE if it has none. */
static uint32_t find_parent(const tac_physics *physics, tac_codec *reader, tac_id id) {
    if (tac_id_is_nil(id)) return TAC_NONE;
    const tac_entity *parent = tac_store_find(physics->store, id);
    bool is_head =
        parent && body_at(physics, parent->slot)->seen && !body_at(physics, parent->slot)->attached;
    tac_codec_require(reader, is_head, "parent: has not been given, or is an attachment");
    return is_head ? parent->slot : TAC_NONE;
}

static void adopt(tac_physics *physics, uint32_t slot, uint32_t parent, tac_body_record *record,
                  standing state) {
    tac_body *body = body_at(physics, slot);
    body->culled = state.culled;
    body->dynamic_at_home = state.dynamic_at_home;
    body->orphan = state.orphan;
    physics->culling.culled_count += state.culled;
    if (state.arms_now) record->collider.arm_after = 1;
    if (state.meets_source_now) record->collider.source_ticks = 1;
    tac_sight_adopt(physics, slot, &record->collider, parent);
    tac_record_restore_extras(physics, slot, record);
    tac_record_restore_motion(physics, slot, record);
    if (!state.arms_now && !state.meets_source_now) return;
    if (state.arms_now) extras_at(physics, slot)->arm_tick = physics->schedule.tick;
    if (state.meets_source_now) extras_at(physics, slot)->source_end_tick = physics->schedule.tick;
    tac_timers_update(physics, slot);
}

static void read_body(tac_physics *physics, tac_codec *reader, uint32_t slot) {
    tac_entity *entity = entity_at(physics, slot);
    standing state = {0};
    tac_body_record record = {0};
    TAC_CODE_FLAGS(reader, standing, &state, STANDING_FLAGS);
    tac_code_body_alone(physics, reader, &record);
    const tac_collider_def *collider = &record.collider;
    uint32_t parent = find_parent(physics, reader, collider->parent);
    tac_codec_require(reader, !state.meets_source_now || !tac_id_is_nil(collider->source),
                      "source: is missing");
    tac_codec_require(reader, !state.culled || (collider->cullable && physics->culling.radius > 0),
                      "it cannot be culled");
    tac_codec_require(reader,
                      !state.dynamic_at_home || (collider->shape.type < TAC_SHAPE_MESH &&
                                                 !record.is_character && parent == TAC_NONE),
                      "it cannot be dynamic");
    tac_codec_require(reader, entity->residence != TAC_RESIDENCE_SCENERY || collider->body == TAC_BODY_STATIC,
                      "body: must be static, for scenery");
    if (record.is_character) tac_codec_got_memory(reader, tac_characters_reserve(physics, 1));
    tac_codec_blame(reader, entity->id);
    if (!codec_is_sound(reader)) return;

    /* Core's section has the entity as it was, and adopting would work its pose out anew. */
    tac_entity kept = *entity;
    uint32_t changed = physics->store->changed.count;
    adopt(physics, slot, parent, &record, state);
    tac_islands_set_rest(physics, slot, record.rest_steps);
    *entity = kept;
    physics->store->changed.count = changed;
}

static void read_bodies(tac_physics *physics, tac_codec *reader) {
    /* What the first tick finds must come after the events of the commands that were given before the save.
     */
    for (uint32_t slot = 0; slot < physics->bodies.records.count; slot++)
        body_at(physics, slot)->order = physics->schedule.order;
    for (uint32_t slot = 0; codec_is_sound(reader);) {
        tac_code_u32(reader, &slot);
        if (slot == TAC_NONE) break;
        if (!tac_codec_require(reader, slot_is_alive(physics, slot) && !body_at(physics, slot)->seen,
                               "a body has no entity of its own"))
            break;
        if (entity_at(physics, slot)->residence == TAC_RESIDENCE_FIXTURE) {
            code_wall(physics, reader, slot);
        } else {
            read_body(physics, reader, slot);
        }
    }
}

static void write_bodies(tac_physics *physics, tac_codec *writer) {
    for (uint32_t slot = 0; slot < physics->bodies.records.count && codec_is_sound(writer); slot++) {
        if (slot_has_body(physics, slot) && !body_at(physics, slot)->attached)
            write_family(physics, writer, slot);
    }
    tac_code_u32(writer, &(uint32_t){TAC_NONE});
}

static bool awaits_sight(const tac_physics *physics, uint32_t slot) {
    return slot_is_alive(physics, slot) && (!body_at(physics, slot)->seen || body_at(physics, slot)->orphan);
}

/* In the order in which `collider_for` will be asked. */
static void write_unseen(const tac_physics *physics, tac_codec *writer) {
    const tac_indices *unseen = &physics->bodies.unseen;
    for (uint32_t i = 0; i < unseen->count; i++) {
        if (awaits_sight(physics, unseen->items[i])) tac_code_u32(writer, &unseen->items[i]);
    }
    tac_code_u32(writer, &(uint32_t){TAC_NONE});
}

static void read_unseen(tac_physics *physics, tac_codec *reader) {
    tac_indices *unseen = &physics->bodies.unseen;
    unseen->count = 0;
    for (uint32_t slot = 0; codec_is_sound(reader);) {
        tac_code_u32(reader, &slot);
        if (slot == TAC_NONE) break;
        bool fits = awaits_sight(physics, slot) && !body_at(physics, slot)->found &&
                    entity_at(physics, slot)->residence != TAC_RESIDENCE_FIXTURE;
        if (!tac_codec_require(reader, fits, "an entity cannot be waiting for its first sight")) break;
        body_at(physics, slot)->found = true;
        *TAC_PUSH(*unseen) = slot;
    }
    for (uint32_t slot = 0; slot < physics->bodies.records.count; slot++) {
        tac_codec_require(reader, body_at(physics, slot)->found == awaits_sight(physics, slot),
                          "an entity has no body");
        body_at(physics, slot)->found = false;
    }
}

void tac_code_bodies(tac_physics *physics, tac_codec *codec) {
    if (codec_reads(codec)) {
        read_bodies(physics, codec);
        read_unseen(physics, codec);
    } else {
        write_bodies(physics, codec);
        write_unseen(physics, codec);
    }
}
