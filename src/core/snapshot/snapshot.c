/* Taking and restoring a snapshot. A restore builds a second world, and the two trade their contents only
 * once nothing can fail any more. */
#include <tactus/snapshot.h>

#include "core/rollback/rollback.h"
#include "core/snapshot/hooks.h"
#include "core/snapshot/world.h"
#include "support/envelope.h"
#include "support/files.h"
#include "support/float_mode.h"

/* Any change to what is durable needs a new version, a reader that still takes every older one, and a new
 * fixture. docs/snapshots.md has the format. */
static const tac_envelope SNAPSHOT = {0x53434154 /* "TACS" */, 1, "snapshot", "a snapshot"};

/* About what a static entity takes. Room for that spares most of the copying as the bytes grow. */
enum { USUAL_BYTES_A_SLOT = 256 };

struct tac_snapshot {
    tac_allocator allocator;
    tac_buffer bytes;
};

static void write_state(tac_codec *writer, tac_world *world) {
    tac_float_mode mode = tac_float_mode_enter();
    uint32_t start = tac_codec_begin_span(writer);
    tac_code_world(writer, world);
    tac_codec_end_span(writer, start);

    start = tac_codec_begin_span(writer);
    if (world->simulation.self) world->simulation.save(world->simulation.self, writer);
    tac_codec_end_span(writer, start);
    tac_float_mode_leave(mode);
}

static tac_status write_snapshot(tac_world *world, const tac_game *game, tac_buffer *bytes) {
    tac_codec writer = codec_writer(&world->store.allocator, bytes);
    tac_codec_got_memory(
        &writer, TAC_RESERVE(writer.allocator, *bytes, (size_t)world->store.slot_count * USUAL_BYTES_A_SLOT));
    tac_envelope_begin(&writer, &SNAPSHOT);
    write_state(&writer, world);
    uint32_t start = tac_codec_begin_span(&writer);
    TAC_TRY(writer.status);
    TAC_TRY(tac_game_save(world, game, bytes));
    tac_codec_end_span(&writer, start);
    tac_envelope_end(&writer, 0);
    return writer.status;
}

tac_status tac_world_save(tac_world *world, const tac_game *game, tac_snapshot **snapshot) {
    if (!tac_check_given(snapshot, "snapshot")) return TAC_ERR_ARGUMENT;
    *snapshot = NULL;
    tac_game taken;
    TAC_TRY(tac_check_saving(world, game, &taken));
    TAC_TRY(tac_world_check_open(world));

    tac_snapshot *made = tac_allocate(&world->store.allocator, sizeof *made);
    if (!made) return TAC_ERR_MEMORY;
    made->allocator = world->store.allocator;
    tac_status status = write_snapshot(world, &taken, &made->bytes);
    if (status == TAC_OK) {
        *snapshot = made;
    } else {
        tac_snapshot_destroy(made);
    }
    return status;
}

const void *tac_snapshot_bytes(const tac_snapshot *snapshot, size_t *size) {
    if (size) *size = snapshot ? snapshot->bytes.count : 0;
    return snapshot ? snapshot->bytes.items : NULL;
}

void tac_snapshot_destroy(tac_snapshot *snapshot) {
    if (!snapshot) return;
    tac_allocator allocator = snapshot->allocator;
    TAC_RELEASE(&allocator, snapshot->bytes);
    tac_release(&allocator, snapshot, sizeof *snapshot);
}

tac_status tac_sections_open(tac_span bytes, tac_sections *sections) {
    *sections = (tac_sections){0};
    tac_codec reader = codec_reader(NULL, bytes);
    tac_envelope_open(&reader, &SNAPSHOT);
    TAC_TRY(reader.status);
    tac_code_span(&reader, &sections->world);
    tac_code_span(&reader, &sections->simulation);
    tac_code_span(&reader, &sections->game);
    if (codec_is_sound(&reader) && reader.input.size == 0) return TAC_OK;
    return tac_fail(TAC_ERR_ARGUMENT, "the snapshot is corrupt: its sections do not add up to its size");
}

static tac_status read_state(const tac_world *world, const tac_sections *sections, tac_world *staged) {
    const tac_simulation *simulation = &world->simulation;
    tac_float_mode mode = tac_float_mode_enter();
    tac_codec reader = codec_reader(&staged->store.allocator, sections->world);
    tac_code_world(&reader, staged);
    if (simulation->self && reader.input.size == 0 && codec_is_sound(&reader)) {
        reader.input = sections->simulation;
        simulation->stage(simulation->self, staged, &reader);
    }
    tac_codec_require(&reader, reader.input.size == 0, "a section has bytes after its end");
    tac_float_mode_leave(mode);
    if (reader.status != TAC_ERR_ARGUMENT) return reader.status;
    return tac_fail(TAC_ERR_ARGUMENT, "the snapshot is corrupt: %s", tac_last_error());
}

static tac_status load_game(tac_world *world, const tac_game *game, tac_span state) {
    tac_buffer aligned = {0};
    if (game->load && !tac_buffer_append(&world->store.allocator, &aligned, state)) return TAC_ERR_MEMORY;
    tac_status status = tac_game_load(world, game, &aligned);
    TAC_RELEASE(&world->store.allocator, aligned);
    return status;
}

static void trade_contents(tac_world *world, tac_world *staged) {
    tac_rollback_forget(world->rollback);
    if (world->simulation.self) world->simulation.trade(world->simulation.self, staged->simulation.self);
    staged->store.shared = world->store.shared;
    TAC_SWAP(tac_store, world->store, staged->store);
    TAC_SWAP(tac_players, world->players, staged->players);
    TAC_SWAP(tac_buffer, world->outbox, staged->outbox);
    world->ids_made = staged->ids_made;
    world->tick_count = staged->tick_count;
    world->failed = false;
    world->reported = TAC_OK;
}

tac_status tac_world_restore(tac_world *world, const tac_game *game, const void *bytes, size_t size) {
    tac_game taken;
    TAC_TRY(tac_check_saving(world, game, &taken));
    if (size > 0 && !tac_check_given(bytes, "bytes")) return TAC_ERR_ARGUMENT;
    tac_sections sections;
    TAC_TRY(tac_sections_open((tac_span){bytes, size}, &sections));
    if ((sections.simulation.size > 0) != (world->simulation.self != NULL)) {
        return tac_fail(TAC_ERR_ARGUMENT, world->simulation.self
                                              ? "the snapshot has no physics, and this world has"
                                              : "the snapshot has physics, and this world has none");
    }

    tac_world_def def = tac_world_def_default();
    def.allocator = world->store.allocator;
    tac_world *staged = NULL;
    TAC_TRY(tac_world_create(&def, &staged));
    staged->staged = true;
    tac_status status = read_state(world, &sections, staged);
    if (status == TAC_OK) status = load_game(world, &taken, sections.game);
    if (status == TAC_OK) trade_contents(world, staged);
    tac_world_destroy(staged);
    return status;
}

tac_status tac_snapshot_write_file(const tac_snapshot *snapshot, const char *path) {
    if (!tac_check_given(snapshot, "snapshot") || !tac_check_given(path, "path")) return TAC_ERR_ARGUMENT;
    return tac_file_replace(path, buffer_span(&snapshot->bytes));
}

tac_status tac_snapshot_read_file(const tac_allocator *allocator, const char *path, tac_buffer *bytes) {
    return tac_envelope_read_file(&SNAPSHOT, allocator, path, bytes);
}

tac_status tac_world_restore_file(tac_world *world, const tac_game *game, const char *path) {
    if (!tac_check_given(world, "world") || !tac_check_given(path, "path")) return TAC_ERR_ARGUMENT;
    tac_buffer bytes = {0};
    tac_status status = tac_snapshot_read_file(&world->store.allocator, path, &bytes);
    if (status == TAC_OK) {
        status = tac_world_restore(world, game, bytes.items, bytes.count);
        if (status != TAC_OK) tac_fail(status, "%s: %s", path, tac_last_error());
    }
    TAC_RELEASE(&world->store.allocator, bytes);
    return status;
}
