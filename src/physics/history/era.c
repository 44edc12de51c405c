#include "physics/history/era.h"

#include <string.h>

/* A tree is built anew if it would grow by more than one part in this many. */
enum { REBUILD_PARTS = 2 };

/* In metres. A walker that is jostled by less than this needs no new box. */
static const float ROOM_MARGIN = 0.1F;

/* An angle of up to π, over the distance between its two quaternions, is at most π / √2. */
static const float ANGLE_PER_CHORD = 2.23F;

static tac_era *find_spare(tac_history_stock *stock, const tac_allocator *allocator) {
    for (uint32_t i = 0; i < stock->eras.count; i++) {
        if (stock->eras.items[i]->holders == 0) return stock->eras.items[i];
    }
    if (!TAC_RESERVE_ONE(allocator, stock->eras)) return NULL;
    tac_era *era = tac_allocate(allocator, sizeof *era);
    if (era) *TAC_PUSH(stock->eras) = era;
    return era;
}

tac_era *tac_era_take(tac_history_stock *stock, const tac_allocator *allocator, uint64_t start) {
    tac_era *era = find_spare(stock, allocator);
    if (!era) return NULL;
    era->start = start;
    era->holders = 1;
    era->stocked = true;
    return era;
}

tac_era *tac_era_copy(tac_history_stock *stock, const tac_allocator *allocator, const tac_era *from) {
    tac_era *to = tac_era_take(stock, allocator, from->start);
    if (!to) return NULL;
    if (!tac_tree_copy(&to->tree, allocator, &from->tree) || !TAC_COPY(allocator, to->poses, from->poses) ||
        !TAC_COPY(allocator, to->tracks, from->tracks)) {
        tac_era_drop(allocator, to);
        return NULL;
    }
    to->length = from->length;
    to->begun = from->begun;
    memcpy(to->columns, from->columns, sizeof to->columns);
    for (uint32_t i = 0; i < to->tracks.count; i++) tac_geometry_retain(to->tracks.items[i].form.geometry);
    return to;
}

static void free_if_unwanted(const tac_allocator *allocator, tac_era *era) {
    if (era->holders > 0 || era->stocked) return;
    TAC_RELEASE(allocator, era->poses);
    TAC_RELEASE(allocator, era->tracks);
    tac_tree_release(&era->tree, allocator);
    tac_release(allocator, era, sizeof *era);
}

void tac_era_drop(const tac_allocator *allocator, tac_era *era) {
    if (--era->holders > 0) return;
    for (uint32_t i = 0; i < era->tracks.count; i++) tac_geometry_release(era->tracks.items[i].form.geometry);
    era->length = era->begun = era->poses.count = era->tracks.count = 0;
    tac_tree_clear(&era->tree);
    free_if_unwanted(allocator, era);
}

void tac_history_stock_release(tac_history_stock *stock, const tac_allocator *allocator) {
    for (uint32_t i = 0; i < stock->eras.count; i++) {
        stock->eras.items[i]->stocked = false;
        free_if_unwanted(allocator, stock->eras.items[i]);
    }
    TAC_RELEASE(allocator, stock->eras);
    TAC_RELEASE(allocator, stock->entries);
}

bool tac_era_index(tac_era *era, tac_history_stock *stock, const tac_allocator *allocator) {
    tac_tree *tree = &era->tree;
    uint32_t count = stock->entries.count;
    if (count > tree->item_count / REBUILD_PARTS) {
        if (!TAC_RESERVE(allocator, stock->entries, (size_t)count + tree->item_count)) return false;
        tac_tree_list(tree, stock->entries.items + count);
        return tac_tree_build(tree, allocator, stock->entries.items, count + tree->item_count);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!tac_tree_insert(tree, allocator, stock->entries.items[i])) return false;
    }
    return true;
}

/* In a straight line, and by the shortest turn. */
static tac_pose pose_between(const tac_pose *from, const tac_pose *to, float fraction) {
    tac_position a = from->position, b = to->position;
    tac_vec3 turn = vec3_scale(tac_turn_between(from->rotation, to->rotation), fraction);
    return (tac_pose){
        {a.x + (b.x - a.x) * fraction, a.y + (b.y - a.y) * fraction, a.z + (b.z - a.z) * fraction},
        quat_turned(from->rotation, turn)};
}

static const tac_position ORIGIN = {0, 0, 0};

/* Of an attachment, whose parent's pose is in the next row. */
static tac_pose local_pose(const tac_pose rows[2]) {
    tac_quat to_local = quat_inverse(rows[1].rotation);
    tac_vec3 arm = quat_rotate(to_local, position_offset(rows[0].position, rows[1].position));
    return (tac_pose){position_add(ORIGIN, arm), quat_multiply(to_local, rows[0].rotation)};
}

tac_pose tac_track_pose_at(const tac_era *era, const tac_track *track, uint32_t column, float fraction) {
    const tac_pose *from = track_pose(era, track, column), *to = track_pose(era, track, column + 1);
    if (fraction == 0) return *from;
    if (!track->attached) return pose_between(from, to, fraction);

    /* It swings round with its parent, and does not cut the corner (F1). */
    tac_pose local_from = local_pose(from), local_to = local_pose(to);
    tac_pose local = pose_between(&local_from, &local_to, fraction);
    tac_pose parent = pose_between(from + 1, to + 1, fraction);
    tac_vec3 arm = quat_rotate(parent.rotation, position_offset(local.position, ORIGIN));
    return (tac_pose){position_add(parent.position, arm), quat_multiply(parent.rotation, local.rotation)};
}

/* No less than the angle of the shortest turn between them. */
static float angle_bound(tac_quat a, tac_quat b) {
    float sign = float_sign(a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w);
    tac_quat chord = {a.x - sign * b.x, a.y - sign * b.y, a.z - sign * b.z, a.w - sign * b.w};
    return ANGLE_PER_CHORD *
           sqrtf(chord.x * chord.x + chord.y * chord.y + chord.z * chord.z + chord.w * chord.w);
}

/* A point strays from the line between its two places by at most an eighth of its greatest acceleration, in
 * metres a tick squared. */
static float stray_of(const tac_track *track, const tac_pose *from, const tac_pose *to, float reach) {
    if (!track->attached) {
        float turn = angle_bound(from->rotation, to->rotation);
        return turn * turn * reach / 8;
    }
    tac_pose local_from = local_pose(from), local_to = local_pose(to);
    float swing = angle_bound(from[1].rotation, to[1].rotation);
    float turn = swing + angle_bound(local_from.rotation, local_to.rotation);
    float slide = vec3_length(position_offset(local_to.position, local_from.position));
    float arm = vec3_length(position_offset(local_from.position, ORIGIN)) + slide;
    float rounding = 8 * FLT_EPSILON * (arm + reach);
    return (turn * turn * reach + swing * swing * arm + 2 * swing * slide) / 8 + rounding;
}

tac_box tac_track_box(const tac_era *era, const tac_track *track, uint32_t column) {
    const tac_pose *from = track_pose(era, track, column), *to = track_pose(era, track, column + 1);
    tac_body body = form_as_body(&track->form);
    tac_box bounds = body_bounds(&body, to->rotation, 1);
    bool straight = !track->attached && quat_equal(from->rotation, to->rotation);
    if (straight && column > track->from) return box_at(to->position, bounds);

    float stray = stray_of(track, from, to, body_core_reach(&body, 1));
    return box_union(box_at(from->position, box_grown(body_bounds(&body, from->rotation, 1), stray)),
                     box_at(to->position, box_grown(bounds, stray)));
}

bool tac_track_is_covered(const tac_era *era, tac_track *track, tac_box *more) {
    const tac_pose *from = track_pose(era, track, era->length - 1), *to = track_pose(era, track, era->length);
    if (track->attached || !quat_equal(from->rotation, to->rotation)) {
        track->room = box_empty();
        *more = tac_track_box(era, track, era->length - 1);
        return false;
    }
    if (box_contains(track->room, box_at(to->position, (tac_box){0}))) return true;

    tac_vec3 shift = position_offset(to->position, from->position);
    tac_vec3 ahead = vec3_scale(shift, (float)(TAC_ERA_TICKS - era->length));
    track->room = box_union(box_at(from->position, (tac_box){0}),
                            box_at(to->position, box_swept(box_of_extents(vec3_splat(ROOM_MARGIN)), ahead)));
    tac_body body = form_as_body(&track->form);
    tac_box bounds = body_bounds(&body, to->rotation, 1);
    *more = (tac_box){box_at(position_add(ORIGIN, track->room.min), bounds).min,
                      box_at(position_add(ORIGIN, track->room.max), bounds).max};
    return false;
}
