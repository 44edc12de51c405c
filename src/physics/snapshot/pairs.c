/* The caches of pairs and manifolds. A pair keeps its place among the records, and its manifolds follow it.
 */
#include <tactus/limits.h>

#include "physics/snapshot/edges.h"

_Static_assert(sizeof(tac_pair) == 64, "code_pair must code what a pair has gained");
_Static_assert(sizeof(tac_manifold) == 232, "code_manifold must code what a manifold has gained");

/* clang-format off */
#define PAIR_FLAGS(X)                                                                                 \
    X(sensor) X(pushes) X(reports) X(wants_impacts) X(mid_impact) X(has_bullet) X(sunk) X(engulfed) \
    X(along_axis) X(touching) X(open) X(stale) X(barred) X(reached_body)
/* clang-format on */

#define MANIFOLD_FLAGS(X) X(kind.turns) X(labels[0].on_shell) X(labels[1].on_shell)

enum { LEAST_PAIR_SIZE = 8 /* a free one's */, LEAST_MANIFOLD_SIZE = 100 };

static void code_pair(tac_codec *codec, tac_pair *pair) {
    uint8_t on_shell = pair->on_shell;
    TAC_CODE_FLAGS(codec, tac_pair, pair, PAIR_FLAGS);
    tac_code_u8(codec, &on_shell);
    tac_code_u8(codec, &pair->cause);
    tac_code_vec3(codec, &pair->axis, TAC_LARGE_LENGTH, "pair.axis");
    if (pair->cause != TAC_REASON_NONE) {
        tac_code_u32(codec, &pair->cause_order);
    } else {
        tac_code_float(codec, &pair->clearance, INFINITY, "pair.clearance");
    }
    tac_code_float(codec, &pair->impulse, INFINITY, "pair.impulse");
    tac_code_u64(codec, &pair->grace_end);
    tac_code_u32(codec, &pair->next[0]);
    tac_code_u32(codec, &pair->next[1]);
    if (codec_reads(codec)) pair->on_shell = on_shell & 3U;
}

static void code_manifold(tac_codec *codec, tac_manifold *manifold) {
    TAC_CODE_FLAGS(codec, tac_manifold, manifold, MANIFOLD_FLAGS);
    tac_code_u8(codec, &manifold->colour);
    tac_code_u8(codec, &manifold->kind.points);
    tac_code_u32(codec, &manifold->listed);
    tac_code_vec3(codec, &manifold->normal, 2, "manifold.normal");
    tac_code_vec3(codec, &manifold->friction_impulse, TAC_LARGE_IMPULSE, "manifold.friction_impulse");
    tac_code_float(codec, &manifold->twist_impulse, TAC_LARGE_IMPULSE, "manifold.twist_impulse");
    tac_code_float(codec, &manifold->step_impulse, TAC_LARGE_IMPULSE, "manifold.step_impulse");
    tac_code_float(codec, &manifold->closing_speed, TAC_LARGE_IMPULSE, "manifold.closing_speed");
    tac_code_float(codec, &manifold->friction, TAC_LARGE_LENGTH, "manifold.friction");
    tac_code_float(codec, &manifold->restitution, 1, "manifold.restitution");
    tac_code_float(codec, &manifold->slide, TAC_LARGE_LENGTH, "manifold.slide");
    for (int side = 0; side < 2; side++) {
        tac_code_u32(codec, &manifold->labels[side].feature);
        tac_code_u32(codec, &manifold->labels[side].key);
    }
    int count = manifold->kind.points, most = manifold->kind.turns ? TAC_PATCH_POINTS : 1;
    if (!tac_codec_require(codec, count >= 1 && count <= most && manifold->colour <= TAC_NO_COLOUR,
                           "a manifold is out of range"))
        return;
    for (int i = 0; i < count; i++) {
        tac_manifold_point *point = &manifold->points[i];
        tac_code_vec3(codec, &point->arm_a, TAC_LARGE_LENGTH, "manifold.arm");
        tac_code_vec3(codec, &point->arm_b, TAC_LARGE_LENGTH, "manifold.arm");
        tac_code_float(codec, &point->separation, TAC_LARGE_LENGTH, "manifold.separation");
        tac_code_float(codec, &point->impulse, TAC_LARGE_IMPULSE, "manifold.impulse");
        tac_code_u32(codec, &manifold->names[i]);
    }
}

static void write_pair(const tac_physics *physics, tac_codec *writer, tac_pair *pair) {
    code_pair(writer, pair);
    for (uint32_t index = pair->manifold; index != TAC_NONE; index = manifold_at(physics, index)->next) {
        tac_code_bool(writer, &(bool){true});
        code_manifold(writer, manifold_at(physics, index));
    }
    tac_code_bool(writer, &(bool){false});
}

/* Gives a manifold its colour and its place in the solver's list, both of which must be free. */
static void enrol(tac_physics *physics, tac_codec *reader, const tac_pair *pair, uint32_t index) {
    tac_manifold *manifold = manifold_at(physics, index);
    tac_body *a = body_at(physics, pair->slots[0]), *b = body_at(physics, pair->slots[1]);
    manifold->kind.two_bodies = body_is_dynamic(b);
    manifold->kind.bounces = manifold->restitution > 0;
    uint32_t colour = manifold->colour == TAC_NO_COLOUR ? 0 : 1U << manifold->colour;
    tac_codec_require(reader, pair->pushes && !((a->colours | b->colours) & colour),
                      "a manifold does not fit its bodies");
    a->colours |= colour;
    if (body_is_dynamic(b)) b->colours |= colour;

    uint32_t place = manifold->listed;
    tac_listed_manifold *listed = physics->manifolds.listed.items;
    bool awake = awake_index(physics, pair->slots[0]) != 0;
    bool fits = awake ? place < physics->manifolds.listed.count && listed[place].manifold == TAC_NO_MANIFOLD
                      : place == TAC_NONE;
    if (tac_codec_require(reader, fits, "a manifold is listed wrongly") && awake)
        listed[place] =
            (tac_listed_manifold){index, {pair->slots[0], pair->slots[1]}, manifold->kind, manifold->colour};
}

static void read_manifolds(tac_physics *physics, tac_codec *reader, tac_pair *pair) {
    tac_manifolds *manifolds = &physics->manifolds;
    uint32_t last = TAC_NONE;
    bool more = false;
    for (tac_code_bool(reader, &more); more; tac_code_bool(reader, &more)) {
        if (!tac_codec_got_memory(reader, TAC_RESERVE_ONE(physics->allocator, manifolds->records))) return;
        uint32_t index = manifolds->records.count++;
        *manifold_at(physics, index) = (tac_manifold){.next = TAC_NONE};
        *(last == TAC_NONE ? &pair->manifold : &manifold_at(physics, last)->next) = index;
        last = index;
        code_manifold(reader, manifold_at(physics, index));
        if (codec_is_sound(reader)) enrol(physics, reader, pair, index);
    }
}

static void read_pair(tac_physics *physics, tac_codec *reader, tac_pair *pair) {
    uint32_t first = pair->slots[0], second = pair->slots[1];
    if (!tac_codec_require(reader,
                           first != second && slot_has_body(physics, first) && slot_has_body(physics, second),
                           "a pair has no body"))
        return;
    const tac_body *a = body_at(physics, first), *b = body_at(physics, second);
    code_pair(reader, pair);
    bool fits = (pair->touching || !pair->open) && pair->cause <= TAC_REASON_RESHAPED &&
                pair->grace_end <= physics->schedule.tick + TAC_MAX_DELAY &&
                (!(a->wall || b->wall) || !(pair->reports || pair->open)) &&
                (!pair->pushes || body_is_dynamic(a)) &&
                (pair->barred || !body_is_triangles(a) || !body_is_triangles(b));
    tac_codec_require(reader, fits, "a pair does not fit its bodies");
    pair->shelled = body_has_shell(a) || body_has_shell(b);
    pair->manifold = pair->active = TAC_NONE;
    pair->previous[0] = pair->previous[1] = TAC_UNLINKED;
    physics->pairs.count++;
    physics->pairs.bullet_count += pair->has_bullet;
    physics->events.open_count += pair->open;
    tac_pairs_recount(&physics->pairs, pair);
    read_manifolds(physics, reader, pair);
    pair_note_solid(physics, pair);
}

static void code_records(tac_physics *physics, tac_codec *codec) {
    tac_pairs *pairs = &physics->pairs;
    uint32_t count = pairs->records.count;
    tac_code_count(codec, &count, LEAST_PAIR_SIZE);
    tac_codec_got_memory(codec, TAC_RESERVE(physics->allocator, pairs->records, count) &&
                                    TAC_RESERVE(physics->allocator, pairs->active, pairs->records.capacity));
    for (uint32_t index = 0; index < count && codec_is_sound(codec); index++) {
        if (codec_reads(codec)) *TAC_PUSH(pairs->records) = (tac_pair){0};
        tac_pair *pair = pair_at(physics, index);
        tac_code_u32(codec, &pair->slots[0]);
        tac_code_u32(codec, &pair->slots[1]);
        if (pair->slots[0] == TAC_NONE) continue;
        if (codec_reads(codec)) {
            read_pair(physics, codec, pair);
        } else {
            write_pair(physics, codec, pair);
        }
    }
    tac_code_u32(codec, &pairs->first_free);
}

static void code_active(tac_physics *physics, tac_codec *codec) {
    tac_pairs *pairs = &physics->pairs;
    code_count_up_to(codec, &pairs->active.count, pairs->count);
    for (uint32_t place = 0; place < pairs->active.count; place++) {
        uint32_t *index = &pairs->active.items[place];
        tac_code_u32(codec, index);
        if (!codec_reads(codec)) continue;
        /* A free record has 0 there. */
        if (!tac_codec_require(codec,
                               *index < pairs->records.count && pair_at(physics, *index)->active == TAC_NONE,
                               "a pair cannot be active"))
            return;
        pair_at(physics, *index)->active = place;
    }
}

static bool free_list_is_whole(const tac_pairs *pairs) {
    uint32_t index = pairs->first_free;
    for (uint32_t left = pairs->records.count - pairs->count; left > 0; left--) {
        if (index >= pairs->records.count || pairs->records.items[index].slots[0] != TAC_NONE) return false;
        index = pairs->records.items[index].slots[1];
    }
    return index == TAC_NONE;
}

void tac_code_pair_caches(tac_physics *physics, tac_codec *codec) {
    tac_manifolds *manifolds = &physics->manifolds;
    uint32_t listed = manifolds->listed.count;
    tac_code_count(codec, &listed, LEAST_MANIFOLD_SIZE);
    if (!tac_codec_got_memory(codec, TAC_RESERVE(physics->allocator, manifolds->listed, listed))) return;
    while (manifolds->listed.count < listed) *TAC_PUSH(manifolds->listed) = (tac_listed_manifold){0};

    code_records(physics, codec);
    code_active(physics, codec);
    tac_edge_table table = TAC_EDGE_TABLE(tac_pair, physics->pairs.records);
    uint32_t edges = 0;
    for (uint32_t slot = 0; slot < physics->bodies.records.count; slot++)
        edges += code_edges(codec, &table, slot, &body_at(physics, slot)->first_edge);
    if (!codec_reads(codec) || !codec_is_sound(codec)) return;

    tac_codec_require(codec, edges == 2 * physics->pairs.count && free_list_is_whole(&physics->pairs),
                      "a pair is on no list");
    for (uint32_t place = 0; place < listed; place++)
        tac_codec_require(codec, manifolds->listed.items[place].manifold != TAC_NO_MANIFOLD,
                          "a listed manifold is missing");
    tac_codec_got_memory(codec,
                         TAC_RESERVE(physics->allocator, manifolds->listed, manifolds->records.capacity));
}
