/* Short ways to save and restore, and to tamper with the bytes. */
#pragma once

#include "physics/support/mayhem.h"
#include "physics/support/transfer_rig.h"

enum { SNAPSHOT_VERSION_AT = 4, SNAPSHOT_SIZE_AT = 8, SNAPSHOT_CONTENTS_AT = 12, SNAPSHOT_CHECKSUM_SIZE = 8 };

/* A copy of the bytes, for `discard`. */
static inline tac_buffer saved_world(tac_world *world, const tac_game *hooks) {
    static const tac_allocator heap = {0};
    tac_snapshot *snapshot = NULL;
    EXPECT_OK(tac_world_save(world, hooks, &snapshot));
    tac_span span = {0};
    span.bytes = tac_snapshot_bytes(snapshot, &span.size);
    tac_buffer copy = {0};
    tac_codec copier = codec_writer(&heap, &copy);
    tac_code_bytes(&copier, &span);
    tac_snapshot_destroy(snapshot);
    return copy;
}

static inline tac_buffer saved(const mayhem *game) {
    return saved_world(game->sim.world, hooks_of(game));
}

static inline tac_status try_restore(mayhem *game, tac_buffer bytes) {
    return tac_world_restore(game->sim.world, hooks_of(game), bytes.items, bytes.count);
}

static inline void expect_same_bytes(tac_buffer got, tac_buffer wanted) {
    uint32_t at = SNAPSHOT_CONTENTS_AT;
    while (at < got.count && at < wanted.count && got.items[at] == wanted.items[at]) at++;
    if (at < got.count || at < wanted.count)
        FAIL("%u bytes differ from the %u wanted, at %u", got.count, wanted.count, at);
}

/* Gives changed bytes the checksum that makes them pass for whole. */
static inline void reseal_snapshot(tac_buffer bytes) {
    size_t size = bytes.count - SNAPSHOT_CHECKSUM_SIZE;
    uint64_t checksum = tac_checksum((tac_span){bytes.items, size});
    memcpy(bytes.items + size, &checksum, sizeof checksum);
}

/* With their version before them. */
static inline tac_span caches_of(tac_buffer bytes) {
    tac_sections sections;
    EXPECT_OK(tac_sections_open(bytes_of(bytes), &sections));
    tac_codec reader = codec_reader(NULL, sections.simulation);
    tac_span passed = {0};
    tac_code_span(&reader, &passed); /* the state */
    tac_code_span(&reader, &passed); /* the contacts */
    EXPECT_OK(reader.status);
    return reader.input;
}

static inline bool has_caches(tac_buffer bytes) {
    return caches_of(bytes).size > sizeof(uint32_t);
}

/* Makes the caches seem to be another release's: of another version, and unreadable. */
static inline void estrange_caches(tac_buffer bytes) {
    tac_span caches = caches_of(bytes);
    memset(bytes.items + (caches.bytes - bytes.items), 0xEE, caches.size);
    reseal_snapshot(bytes);
}

static inline void despawn_everything(rig sim) {
    EXPECT_OK(tac_physics_flush(sim.physics));
    for (const tac_entity *entity = NULL; (entity = tac_store_next(tac_world_store(sim.world), entity));) {
        if (entity->residence == TAC_RESIDENCE_SCENERY) continue;
        EXPECT_OK(entity_is_proxy(entity)
                      ? tac_world_remove_proxy(sim.world, entity->id, TAC_DEPARTURE_DESPAWNED)
                      : tac_entity_despawn(sim.world, entity->id));
    }
}

static inline void expect_every_start_to_stop(rig sim, tally *contacts) {
    despawn_everything(sim);
    tick(sim);
    count_events(contacts, sim);
    assert_int_equal(contacts->open_count, 0);
}
