/* Keeping the history up to date: the notes taken before changes, and the end of each tick. */
#include <string.h>

#include "physics/bodies/families.h"
#include "support/inline.h"

/* An era ends early once it has this many tracks more than twice those that go on. Otherwise a crowd that is
 * teleported in every tick would fill its columns with empty rows. */
enum { SPARE_TRACKS = 64 };

enum { FETCHED_AHEAD = 16 };

/* Makes the open era the history's own to write. */
static bool own_open_era(tac_physics *physics) {
    tac_history *history = &physics->history;
    tac_era *shared = history_open_era(history);
    if (shared->holders == 1) return true;
    tac_era *own = tac_era_copy(&history->stock, physics->allocator, shared);
    if (!own) return false;
    tac_era_drop(physics->allocator, shared);
    history->eras.items[history->eras.count - 1] = own;
    return true;
}

static void write_pose(const tac_physics *physics, const tac_track *track, tac_pose *rows) {
    rows[0] = pose_of(entity_at(physics, track->life.slot));
    if (track->attached) rows[1] = pose_of(entity_at(physics, family_head(physics, track->life.slot)));
}

static bool begin_track(tac_physics *physics, uint32_t slot) {
    tac_history *history = &physics->history;
    tac_era *era = history_open_era(history);
    const tac_stamp *stamp = &history->stamps.items[slot];
    const tac_body *body = body_at(physics, slot);
    tac_track track = {.form = form_of(body),
                       .life = {slot, stamp->life},
                       .room = box_empty(),
                       .row = era_rows(era),
                       .from = (uint8_t)era->length,
                       .until = TAC_TRACK_OPEN,
                       .attached = body->attached};
    if (!TAC_RESERVE_ONE(physics->allocator, era->tracks) ||
        !TAC_RESERVE(physics->allocator, era->poses, (size_t)era->poses.count + track_rows(&track))) {
        return false;
    }
    if (stamp->since < history->now && track.form.group != 0) {
        tac_rest rest = {
            track.form, pose_of(entity_at(physics, slot)), track.life, stamp->since, history->now, 0};
        if (!tac_rests_add(&history->rests, physics->allocator, &rest)) return false;
    }
    history_stamp(history, slot)->since = TAC_TRACKED;
    history_stamp(history, slot)->track = era->tracks.count;
    *TAC_PUSH(era->tracks) = track;
    era->begun++;
    tac_geometry_retain(track.form.geometry);
    era->poses.count += track_rows(&track);
    write_pose(physics, &track, track_pose(era, &track, era->length));
    return true;
}

/* The body's open track. NULL if there is no past to keep. */
static tac_track *note(tac_physics *physics, uint32_t slot) {
    tac_history *history = &physics->history;
    if (!history_has_begun(history)) return NULL;
    const tac_stamp *stamp = &history->stamps.items[slot];
    if (!own_open_era(physics) || (stamp->since <= history->now && !begin_track(physics, slot))) {
        history->out_of_memory = true;
        return NULL;
    }
    return stamp->since == TAC_TRACKED ? &history_open_era(history)->tracks.items[stamp->track] : NULL;
}

void tac_history_note_motion(tac_physics *physics, uint32_t slot) {
    note(physics, slot);
}

void tac_history_note_form(tac_physics *physics, uint32_t slot) {
    tac_track *track = note(physics, slot);
    if (track) track->outdated = true;
}

void tac_history_note_jump(tac_physics *physics, uint32_t slot) {
    tac_track *track = note(physics, slot);
    if (!track) return;
    track->outdated = track->jumped = true;
    for (uint32_t child = first_attachment(physics, slot); child != TAC_NONE;
         child = next_attachment(physics, child)) {
        tac_history_note_jump(physics, child);
    }
}

void tac_history_note_spawn(tac_physics *physics, uint32_t slot) {
    tac_history *history = &physics->history;
    if (!history_has_begun(history)) return;
    if (slot == history->stamps.count) *TAC_PUSH(history->stamps) = (tac_stamp){0};
    tac_stamp *stamp = history_stamp(history, slot);
    *stamp = (tac_stamp){.since = history->now + 1, .life = stamp->life + 1};
}

static bool open_era(tac_physics *physics) {
    tac_history *history = &physics->history;
    if (!TAC_RESERVE_ONE(physics->allocator, history->eras)) return false;
    tac_era *era = tac_era_take(&history->stock, physics->allocator, history->now);
    if (era) *TAC_PUSH(history->eras) = era;
    return era != NULL;
}

static void track_the_awake(tac_physics *physics) {
    const tac_mover *movers = physics->awake.movers.items;
    for (uint32_t i = 1; i < physics->awake.movers.count; i++) {
        if (physics->history.stamps.items[movers[i].slot].since == TAC_TRACKED) continue;
        if (i + FETCHED_AHEAD < physics->awake.movers.count) {
            __builtin_prefetch(body_at(physics, movers[i + FETCHED_AHEAD].slot));
            fetch_record(movers[i + FETCHED_AHEAD].entity, sizeof(tac_pose));
        }
        note(physics, movers[i].slot);
    }
}

void tac_history_begin_tick(tac_physics *physics) {
    tac_history *history = &physics->history;
    if (physics->settings.history == 0 || history_has_begun(history)) return;
    history->stamps.count = physics->store->slot_count;
    for (uint32_t slot = 0; slot < history->stamps.count; slot++)
        *history_stamp(history, slot) = (tac_stamp){0};
    if (!open_era(physics)) history->out_of_memory = true;
    track_the_awake(physics);
}

static bool add_column(tac_physics *physics, tac_era *era) {
    uint32_t rows = era_rows(era);
    tac_history_stock *stock = &physics->history.stock;
    stock->entries.count = 0;
    if (!TAC_RESERVE(physics->allocator, era->poses, (size_t)era->poses.count + rows) ||
        !TAC_RESERVE(physics->allocator, stock->entries, era->tracks.count - era->tree.item_count)) {
        return false;
    }
    era->columns[++era->length] = era->poses.count;
    era->poses.count += rows;
    return true;
}

static void extend_track(tac_physics *physics, tac_era *era, uint32_t index) {
    tac_track *track = &era->tracks.items[index];
    tac_pose *rows = track_pose(era, track, era->length);
    if (track->jumped) {
        memcpy(rows, track_pose(era, track, era->length - 1), track_rows(track) * sizeof *rows);
    } else {
        write_pose(physics, track, rows);
    }
    tac_box box;
    if (tac_track_is_covered(era, track, &box)) return;
    if (index < era->tree.item_count) {
        tac_tree_grow(&era->tree, index, box);
    } else {
        *TAC_PUSH(physics->history.stock.entries) = tree_item(index, box, track->form.group);
    }
}

/* Entities lie in another order than the tracks, and the tick has pushed them out of the cache. GCC drops a
 * call of a function that only fetches. */
TAC_ALWAYS_INLINE void fetch_ahead(const tac_physics *physics, const tac_era *era, uint32_t index) {
    if (index >= era->tracks.count) return;
    const tac_entity *entity = entity_at(physics, era->tracks.items[index].life.slot);
    __builtin_prefetch(&entity->position);
    __builtin_prefetch(&entity->rotation.w);
}

/* Returns how many stay open. */
static uint32_t extend_tracks(tac_physics *physics, tac_era *era, bool era_ends) {
    uint32_t open_count = 0;
    for (uint32_t i = 0; i < era->tracks.count; i++) {
        fetch_ahead(physics, era, i + FETCHED_AHEAD);
        tac_track *track = &era->tracks.items[i];
        if (track->until != TAC_TRACK_OPEN) continue;
        extend_track(physics, era, i);
        if (era_ends || track->outdated || !awake_index(physics, track->life.slot)) {
            track->until = (uint8_t)era->length;
            history_stamp(&physics->history, track->life.slot)->since = physics->history.now;
        } else {
            open_count++;
        }
    }
    return open_count;
}

static bool forget_the_oldest(tac_physics *physics) {
    tac_history *history = &physics->history;
    if (history->now < physics->settings.history) return true;
    uint64_t oldest = history->now - physics->settings.history;
    tac_era **eras = history->eras.items;
    while (eras[0]->start + eras[0]->length <= oldest) {
        tac_era_drop(physics->allocator, eras[0]);
        memmove((void *)eras, (void *)(eras + 1), --history->eras.count * sizeof *eras);
    }
    return tac_rests_forget_before(&history->rests, physics->allocator, oldest);
}

bool tac_history_end_tick(tac_physics *physics) {
    tac_history *history = &physics->history;
    if (physics->settings.history == 0) return true;
    if (tac_history_check(history) != TAC_OK || !own_open_era(physics)) return false;
    tac_era *era = history_open_era(history);
    if (!add_column(physics, era)) return false;
    history->now++;

    uint32_t awake_count = physics->awake.movers.count - 1;
    bool era_ends = era->length == TAC_ERA_TICKS || era->begun > 2 * awake_count + SPARE_TRACKS;
    uint32_t open_count = extend_tracks(physics, era, era_ends);
    if (!tac_era_index(era, &physics->history.stock, physics->allocator) || !forget_the_oldest(physics) ||
        (era_ends && !open_era(physics))) {
        return false;
    }
    if (open_count < awake_count) track_the_awake(physics);
    return !history->out_of_memory;
}
