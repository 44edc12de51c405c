/* A history as bytes. Entities are named by id, and those that are gone are left out. Trees are built anew.
 */
#include <string.h>
#include <tactus/limits.h>

#include "physics/bodies/collider.h"
#include "physics/history/past.h"
#include "physics/transfer/geometries.h"
#include "physics/transfer/record.h"
#include "support/error.h"

/* Bytes that the record of a stamp, an era, a track or a rest exceeds. */
enum { LEAST_STAMP_SIZE = 24, LEAST_ERA_SIZE = 12, LEAST_RECORD_SIZE = 64 };

/* Bodies may drift past the limit of what can be written. */
static const double FARTHEST = 1e18;

typedef struct coder {
    tac_physics *physics;
    tac_history *history;
    tac_codec *codec;
} coder;

static void require(const coder *with, bool holds) {
    tac_codec_require(with->codec, holds, "history: its records do not fit together");
}

static void code_life(const coder *with, tac_life *life) {
    tac_id id = codec_reads(with->codec) ? (tac_id){0, 0} : entity_at(with->physics, life->slot)->id;
    tac_code_id(with->codec, &id);
    if (!codec_reads(with->codec)) return;
    const tac_entity *entity = tac_store_find(with->physics->store, id);
    tac_codec_require(with->codec, entity != NULL, "history: names an entity that is not there");
    *life = (tac_life){entity ? entity->slot : 0, 0};
}

static void code_pose(tac_codec *codec, tac_pose *pose) {
    tac_code_position(codec, &pose->position, FARTHEST, "history.position");
    tac_code_rotation(codec, &pose->rotation, "history.rotation");
}

/* A form that was read does not hold its geometry yet. */
static void code_form(const coder *with, tac_form *form) {
    tac_codec *codec = with->codec;
    tac_body body = form_as_body(form);
    tac_shape shape = tac_body_shape(&body);
    tac_code_shape(with->physics, codec, &with->physics->transfer.geometries, &shape);
    TAC_CODEC_CHECK(codec, tac_check_shape(&shape));
    tac_code_shell(codec, &form->shell, &shape);
    tac_code_u32(codec, &form->group);
    if (!codec_reads(codec) || !codec_is_sound(codec)) return;
    tac_convex convex = tac_convex_of_shape(&shape);
    *form =
        (tac_form){shape_geometry(&shape), convex.half, convex.radius, convex.kind, form->shell, form->group};
}

/* That of an open track follows from the track. */
static bool stamp_matters(const coder *with, uint32_t slot) {
    uint64_t since = with->history->stamps.items[slot].since;
    return since != TAC_TRACKED && since > 0 && entity_is_alive(entity_at(with->physics, slot));
}

static void code_stamp(const coder *with, tac_life life) {
    code_life(with, &life);
    if (!codec_is_sound(with->codec)) return;
    tac_stamp *stamp = &with->history->stamps.items[life.slot];
    require(with, stamp->since != TAC_TRACKED);
    tac_code_u64(with->codec, &stamp->since);
    require(with, stamp->since <= with->history->now + 1);
}

static void code_stamps(const coder *with) {
    bool reads = codec_reads(with->codec);
    uint32_t count = 0;
    for (uint32_t slot = 0; !reads && slot < with->history->stamps.count; slot++)
        count += stamp_matters(with, slot);
    tac_code_count(with->codec, &count, LEAST_STAMP_SIZE);
    for (uint32_t slot = 0; count > 0 && codec_is_sound(with->codec); slot++) {
        if (!reads && !stamp_matters(with, slot)) continue;
        code_stamp(with, (tac_life){slot, 0});
        count--;
    }
}

/* All but its poses. */
static void code_track(const coder *with, tac_track *track) {
    code_life(with, &track->life);
    code_form(with, &track->form);
    uint32_t from = track->from, until = track->until;
    tac_code_u32(with->codec, &from);
    tac_code_u32(with->codec, &until);
    require(with, from < until && until <= TAC_TRACK_OPEN);
    track->from = (uint8_t)from;
    track->until = (uint8_t)until;
    tac_code_bool(with->codec, &track->attached);
    tac_code_bool(with->codec, &track->outdated);
    tac_code_bool(with->codec, &track->jumped);
}

static uint32_t last_column(const tac_era *era, const tac_track *track) {
    return track->until == TAC_TRACK_OPEN ? era->length : track->until;
}

static void code_track_poses(tac_codec *codec, const tac_era *era, const tac_track *track) {
    for (uint32_t column = track->from; column <= last_column(era, track); column++) {
        for (uint32_t row = 0; row < track_rows(track); row++)
            code_pose(codec, track_pose(era, track, column) + row);
    }
}

static void write_era(const coder *with, tac_era *era) {
    uint32_t count = 0, rows = 0;
    for (uint32_t i = 0; i < era->tracks.count; i++) {
        if (!life_goes_on(with->physics, era->tracks.items[i].life)) continue;
        count++;
        rows += track_rows(&era->tracks.items[i]);
    }
    tac_code_u32(with->codec, &era->length);
    tac_code_u32(with->codec, &era->begun);
    tac_code_u32(with->codec, &rows);
    tac_code_u32(with->codec, &count);
    for (uint32_t i = 0; i < era->tracks.count; i++) {
        tac_track track = era->tracks.items[i];
        if (!life_goes_on(with->physics, track.life)) continue;
        code_track(with, &track);
        code_track_poses(with->codec, era, &track);
    }
}

/* Returns the next free row. */
static uint32_t read_track(const coder *with, tac_era *era, uint32_t row, bool may_be_open) {
    tac_track track = {.row = row};
    code_track(with, &track);
    uint32_t index = era->tracks.count, last = last_column(era, &track);
    bool open = track.until == TAC_TRACK_OPEN;
    require(with, track.from <= last && last <= era->length && row + track_rows(&track) <= era_rows(era) &&
                      (may_be_open || !open) &&
                      (index == 0 || era->tracks.items[index - 1].from <= track.from));
    if (codec_is_sound(with->codec)) code_track_poses(with->codec, era, &track);
    if (!codec_is_sound(with->codec)) return row;

    track.room = box_empty();
    *TAC_PUSH(era->tracks) = track;
    tac_geometry_retain(track.form.geometry);
    if (open) with->history->stamps.items[track.life.slot] = (tac_stamp){TAC_TRACKED, index, 0};
    tac_box box = box_empty();
    for (uint32_t column = track.from; column < last; column++)
        box = box_union(box, tac_track_box(era, &track, column));
    if (track.from < last)
        *TAC_PUSH(with->physics->history.stock.entries) = tree_item(index, box, track.form.group);
    return row + track_rows(&track);
}

/* Returns the tick at which the next one starts. */
static uint64_t read_era(const coder *with, uint64_t start, bool is_open) {
    tac_codec *codec = with->codec;
    const tac_allocator *allocator = with->physics->allocator;
    tac_history_stock *stock = &with->physics->history.stock;
    uint32_t length = 0, begun = 0, rows = 0, count = 0;
    tac_code_u32(codec, &length);
    tac_code_u32(codec, &begun);
    tac_code_u32(codec, &rows);
    tac_code_count(codec, &count, LEAST_RECORD_SIZE);
    require(with,
            (is_open ? length < TAC_ERA_TICKS : length > 0 && length <= TAC_ERA_TICKS) && rows <= 2 * count);
    if (!codec_is_sound(codec)) return start;
    tac_era *era = tac_era_take(stock, allocator, start);
    tac_codec_got_memory(codec, era != NULL);
    if (!era) return start;
    *TAC_PUSH(with->history->eras) = era;
    stock->entries.count = 0;
    if (!tac_codec_got_memory(codec, TAC_RESERVE(allocator, era->poses, (size_t)rows * (length + 1)) &&
                                         TAC_RESERVE(allocator, era->tracks, count) &&
                                         TAC_RESERVE(allocator, stock->entries, count))) {
        return start;
    }
    era->length = length;
    era->begun = begun;
    era->poses.count = rows * (length + 1);
    if (rows > 0) memset(era->poses.items, 0, era->poses.count * sizeof *era->poses.items);
    for (uint32_t column = 0; column <= length; column++) era->columns[column] = column * rows;
    for (uint32_t i = 0, row = 0; i < count && codec_is_sound(codec); i++)
        row = read_track(with, era, row, is_open);
    if (codec_is_sound(codec)) tac_codec_got_memory(codec, tac_era_index(era, stock, allocator));
    return start + length;
}

static void read_eras(const coder *with, uint32_t count) {
    tac_physics *physics = with->physics;
    tac_history *history = with->history;
    uint32_t slots = physics->store->slot_count;
    if (!tac_codec_got_memory(with->codec, TAC_RESERVE(physics->allocator, history->eras, count) &&
                                               TAC_RESERVE(physics->allocator, history->stamps, slots + 1))) {
        return;
    }
    history->stamps.count = slots;
    memset(history->stamps.items, 0, slots * sizeof *history->stamps.items);
    uint64_t start = 0;
    tac_code_u64(with->codec, &start);
    require(with, start < TAC_TRACKED / 2);
    history->now = start;
    for (uint32_t i = 0; i < count && codec_is_sound(with->codec); i++)
        history->now = read_era(with, history->now, i + 1 == count);
    require(with, physics->settings.history > 0 &&
                      (start == 0 || history->now - start >= physics->settings.history));
}

static void write_eras(const coder *with) {
    tac_code_u64(with->codec, &with->history->eras.items[0]->start);
    for (uint32_t i = 0; i < with->history->eras.count; i++) write_era(with, with->history->eras.items[i]);
}

static void code_rest(const coder *with, tac_rest *rest) {
    code_life(with, &rest->life);
    code_form(with, &rest->form);
    code_pose(with->codec, &rest->pose);
    tac_code_u64(with->codec, &rest->from);
    tac_code_u64(with->codec, &rest->until);
    require(with, rest->from < rest->until && rest->until <= with->history->now);
}

static void write_rests(const coder *with) {
    const tac_rests *rests = &with->history->rests;
    uint32_t count = 0;
    for (uint32_t i = 0, at = rests->oldest; i < rests->tree.item_count;
         i++, at = rests->records.items[at].next)
        count += life_goes_on(with->physics, rests->records.items[at].life);
    tac_code_u32(with->codec, &count);
    for (uint32_t i = 0, at = rests->oldest; i < rests->tree.item_count;
         i++, at = rests->records.items[at].next) {
        tac_rest rest = rests->records.items[at];
        if (life_goes_on(with->physics, rest.life)) code_rest(with, &rest);
    }
}

static void read_rests(const coder *with) {
    uint32_t count = 0;
    tac_code_count(with->codec, &count, LEAST_RECORD_SIZE);
    for (uint32_t i = 0; i < count; i++) {
        tac_rest rest = {0};
        code_rest(with, &rest);
        if (!codec_is_sound(with->codec)) return;
        tac_codec_got_memory(with->codec,
                             tac_rests_add(&with->history->rests, with->physics->allocator, &rest));
    }
}

static void code_all(const coder *with) {
    uint32_t era_count = with->history->eras.count;
    tac_code_count(with->codec, &era_count, LEAST_ERA_SIZE);
    if (era_count == 0) return;
    if (codec_reads(with->codec)) {
        read_eras(with, era_count);
        read_rests(with);
    } else {
        write_eras(with);
        write_rests(with);
    }
    code_stamps(with);
}

void tac_history_code(tac_physics *physics, tac_codec *codec) {
    coder with = {physics, &physics->history, codec};
    if (codec_is_sound(codec)) codec->status = tac_history_check(with.history);
    uint32_t length = physics->settings.history;
    tac_code_u32(codec, &length);
    if (!codec_reads(codec)) {
        uint32_t start = tac_codec_begin_span(codec);
        code_all(&with);
        tac_codec_end_span(codec, start);
        return;
    }
    tac_span own = {0};
    tac_code_span(codec, &own);
    if (!codec_is_sound(codec) || length != physics->settings.history) return;
    tac_codec reader = codec_reader(codec->allocator, own);
    with.codec = &reader;
    code_all(&with);
    require(&with, reader.input.size == 0);
    codec->status = reader.status;
}
