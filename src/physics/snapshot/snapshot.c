#include "physics/snapshot/snapshot.h"

#include <tactus/limits.h>

#include "physics/transfer/geometries.h"
#include "support/error.h"

static void code_settings(tac_codec *codec, tac_physics_def *def) {
    tac_code_vec3(codec, &def->gravity, TAC_MAX_GRAVITY, "gravity");
    tac_code_u32(codec, &def->step_rate);
    tac_code_u32(codec, &def->max_steps_per_tick);
    tac_code_float(codec, &def->default_radius, TAC_MAX_SIZE, "default_radius");
    tac_code_float(codec, &def->lod_radius, TAC_MAX_LOD_RADIUS, "lod_radius");
    tac_code_u32(codec, &def->shell_gate);
    tac_code_bool(codec, &def->sleep);
    tac_code_u32(codec, &def->bounds_policy);
    if (def->bounds_policy == TAC_BOUNDS_NONE) return;
    tac_code_position(codec, &def->bounds_min, TAC_MAX_COORDINATE, "bounds.min");
    tac_code_position(codec, &def->bounds_max, TAC_MAX_COORDINATE, "bounds.max");
}

static void code_schedule(tac_codec *codec, tac_schedule *schedule) {
    tac_code_u32(codec, &schedule->leftover.count);
    tac_code_u32(codec, &schedule->leftover.per_second);
    tac_codec_require(codec, schedule->leftover.count < schedule->leftover.per_second,
                      "the accumulator holds a whole step");
    tac_code_u32(codec, &schedule->order);
    tac_code_u32(codec, &schedule->step_count);
    schedule->steps_done = schedule->step_count;
    tac_code_u64(codec, &schedule->dropped_steps);
}

/* All that is durable, but for the settings and the contacts. */
static void code_state(tac_physics *physics, tac_codec *codec) {
    code_schedule(codec, &physics->schedule);
    uint32_t order = physics->schedule.order;
    tac_code_bodies(physics, codec);
    tac_code_joints(physics, codec);
    tac_code_events(physics, codec);
    physics->schedule.order = order;
}

/* The solver keeps poses and velocities within limits, but not all that it remembers. A world that goes on
 * must not lose its checkpoints over that, so caches that no reader would take are left out. */
static void write_caches(tac_physics *physics, tac_codec *writer) {
    if (!codec_is_sound(writer)) return;
    uint32_t start = writer->output->count;
    tac_code_u32(writer, &(uint32_t){TAC_CACHES_VERSION});
    tac_code_caches(physics, writer);
    if (writer->status != TAC_ERR_ARGUMENT) return;
    writer->status = TAC_OK;
    writer->output->count = start;
    tac_code_u32(writer, &(uint32_t){TAC_NO_CACHES});
}

void tac_snapshot_save(void *self, tac_codec *writer) {
    tac_physics *physics = self;
    uint32_t start = tac_codec_begin_span(writer);
    code_settings(writer, &physics->settings);
    code_state(physics, writer);
    tac_codec_end_span(writer, start);

    start = tac_codec_begin_span(writer);
    tac_code_contacts(physics, writer);
    tac_codec_end_span(writer, start);

    write_caches(physics, writer);
    tac_geometry_list_release(&physics->transfer.geometries, physics->allocator);
}

static tac_physics *create_like(const tac_physics *physics, tac_world *staged, tac_codec *reader) {
    tac_physics_def def = physics->settings;
    code_settings(reader, &def);
    def.simd =
        "scalar"; /* it takes no step, and the environment may have changed since the real one was made */
    tac_physics *made = NULL;
    if (codec_is_sound(reader)) reader->status = tac_physics_create(staged, &def, &made);
    return made;
}

/* Two records of one pair would each report its contact. */
static bool pairs_are_distinct(tac_physics *physics) {
    const tac_pairs *pairs = &physics->pairs;
    for (uint32_t slot = 0; slot < physics->bodies.records.count; slot++) {
        uint32_t first = body_at(physics, slot)->first_edge;
        for (uint32_t edge = first; edge != TAC_NONE; edge = edge_next(pairs, edge)) {
            tac_body *other = body_at(physics, edge_other(pairs, edge));
            if (other->found) return false;
            other->found = true;
        }
        for (uint32_t edge = first; edge != TAC_NONE; edge = edge_next(pairs, edge))
            body_at(physics, edge_other(pairs, edge))->found = false;
    }
    return true;
}

void tac_snapshot_stage(void *self, tac_world *staged, tac_codec *reader) {
    tac_span state = {0}, contacts = {0};
    uint32_t version = 0;
    tac_code_span(reader, &state);
    tac_code_span(reader, &contacts);
    tac_code_u32(reader, &version);
    tac_span caches = reader->input;

    reader->input = state;
    tac_physics *physics = create_like(self, staged, reader);
    if (!physics) return;
    code_state(physics, reader);
    tac_codec_require(reader, reader->input.size == 0, "a section has bytes after its end");
    if (version == TAC_CACHES_VERSION) {
        reader->input = caches;
        tac_code_caches(physics, reader);
    } else {
        reader->input = contacts;
        tac_code_contacts(physics, reader);
        if (codec_is_sound(reader)) tac_codec_got_memory(reader, tac_broadphase_place(physics));
    }
    if (codec_is_sound(reader) &&
        tac_codec_require(reader, pairs_are_distinct(physics), "a pair is repeated"))
        tac_codec_got_memory(reader, tac_events_reserve_start(&physics->events, physics->allocator));

    /* The bodies hold their geometries now. The stock would keep a second copy of each, as bytes. */
    tac_geometry_list_release(&physics->transfer.geometries, physics->allocator);
    tac_stock_release(physics);
}

void tac_snapshot_trade(void *self, void *staged) {
    tac_physics *kept = self, *spent = staged;
    TAC_SWAP(tac_physics, *kept, *spent);
    TAC_SWAP(tac_world *, kept->world, spent->world);
    TAC_SWAP(tac_store *, kept->store, spent->store);
    TAC_SWAP(const tac_allocator *, kept->allocator, spent->allocator);
    TAC_SWAP(tac_crew, kept->crew, spent->crew);
    kept->games = spent->games;
    kept->solver.kernels = spent->solver.kernels;
}
