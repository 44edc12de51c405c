#include "physics/bodies/families.h"
#include "physics/contacts/touches.h"
#include "physics/solver/islands.h"

void tac_pairs_release(tac_pairs *pairs, const tac_allocator *allocator) {
    TAC_RELEASE(allocator, pairs->records);
    TAC_RELEASE(allocator, pairs->active);
}

void tac_pairs_fetch_lists(const tac_physics *physics, const uint32_t *slots, uint32_t count) {
    uint32_t edges[TAC_LISTS_IN_A_FETCH];
    if (count > TAC_LISTS_IN_A_FETCH) count = TAC_LISTS_IN_A_FETCH;
    for (uint32_t i = 0; i < count; i++) edges[i] = body_at(physics, slots[i])->first_edge;
    while (count > 0) {
        uint32_t left = 0;
        for (uint32_t i = 0; i < count; i++) {
            edges[left] = edges[i];
            left += edges[i] != TAC_NONE;
        }
        count = left;
        for (uint32_t i = 0; i < count; i++) {
            __builtin_prefetch(body_at(physics, edge_other(&physics->pairs, edges[i])));
            edges[i] = edge_next(&physics->pairs, edges[i]);
        }
    }
}

static bool bodies_push(const tac_body *a, const tac_body *b) {
    return !a->sensor && !b->sensor && (body_is_dynamic(a) || body_is_dynamic(b));
}

/* A sleeping character learns from its pairs that its ground has gone. */
static bool bodies_matter(const tac_body *a, const tac_body *b) {
    if ((body_is_static(a) && body_is_static(b)) || (body_is_triangles(a) && body_is_triangles(b)))
        return false;
    return (a->events && b->events) || bodies_push(a, b) ||
           ((a->character || b->character) && !a->sensor && !b->sensor);
}

bool tac_pairs_may_meet(const tac_physics *physics, uint32_t a, uint32_t b) {
    const tac_body *first = body_at(physics, a), *second = body_at(physics, b);
    if (!body_collides(first) || !body_collides(second)) return false;
    if (!(first->group & second->mask) || !(second->group & first->mask)) return false;
    if (!bodies_matter(first, second)) return false;
    if (first->extras == TAC_NONE && second->extras == TAC_NONE) return true;
    if (first->extras != TAC_NONE && second->extras != TAC_NONE && tac_joints_bind(physics, a, b))
        return false;
    return !tac_families_keep_apart(physics, a, b);
}

void tac_pairs_recount(tac_pairs *pairs, tac_pair *pair) {
    pairs->parked_count -= pair->parked;
    pair->parked = pair->shelled && !pair->touching && !pair->barred;
    pairs->parked_count += pair->parked;
}

float tac_pairs_impulse(const tac_physics *physics, const tac_pair *pair) {
    if (pair->active != TAC_NONE) return pair->impulse;
    return pair_step_impulse(physics, pair) * (float)physics->schedule.steps_done;
}

static void set_active(tac_physics *physics, uint32_t index, bool active) {
    tac_indices *list = &physics->pairs.active;
    tac_pair *pair = pair_at(physics, index);
    if (active == (pair->active != TAC_NONE)) return;
    if (active) {
        tac_mark_pair(physics, index);
        pair->impulse = tac_pairs_impulse(physics, pair);
        pair->active = list->count;
        *TAC_PUSH(*list) = index;
    } else {
        uint32_t last = list->items[--list->count];
        list->items[pair->active] = last;
        pair_at(physics, last)->active = pair->active;
        pair->active = TAC_NONE;
    }
}

static void refresh_activity(tac_physics *physics, uint32_t index) {
    const tac_pair *pair = pair_at(physics, index);
    set_active(physics, index, awake_index(physics, pair->slots[0]) || awake_index(physics, pair->slots[1]));
    tac_manifolds_refresh_listing(physics, pair);
}

void tac_pairs_refresh_activity(tac_physics *physics, uint32_t slot) {
    for (uint32_t edge = body_at(physics, slot)->first_edge; edge != TAC_NONE;
         edge = edge_next(&physics->pairs, edge)) {
        refresh_activity(physics, edge / 2);
    }
}

static void refresh_shells(tac_physics *physics, tac_pair *pair) {
    pair->shelled =
        body_has_shell(body_at(physics, pair->slots[0])) || body_has_shell(body_at(physics, pair->slots[1]));
    tac_pairs_recount(&physics->pairs, pair);
}

void tac_pairs_refresh_shells(tac_physics *physics, uint32_t slot) {
    for (uint32_t edge = body_at(physics, slot)->first_edge; edge != TAC_NONE;
         edge = edge_next(&physics->pairs, edge)) {
        refresh_shells(physics, edge_pair(&physics->pairs, edge));
    }
}

/* All that linking or unlinking an edge writes. Half of TAC_NONE is past the end of any marks. */
static void mark_links(const tac_physics *physics, uint32_t edge) {
    const tac_pair *pair = edge_pair(&physics->pairs, edge);
    mark_body(physics, pair->slots[edge % 2]);
    marks_note(&physics->pairs.marks, edge / 2);
    marks_note(&physics->pairs.marks, pair->next[edge % 2] / 2);
    marks_note(&physics->pairs.marks, pair->previous[edge % 2] / 2);
}

static void link_edge(tac_physics *physics, uint32_t edge) {
    tac_pair *pair = edge_pair(&physics->pairs, edge);
    uint32_t *first = &body_at(physics, pair->slots[edge % 2])->first_edge;
    pair->previous[edge % 2] = TAC_NONE;
    pair->next[edge % 2] = *first;
    mark_links(physics, edge);
    if (*first != TAC_NONE) edge_pair(&physics->pairs, *first)->previous[*first % 2] = edge;
    *first = edge;
}

static void unlink_edge(tac_physics *physics, uint32_t edge) {
    const tac_pair *pair = edge_pair(&physics->pairs, edge);
    uint32_t next = pair->next[edge % 2], previous = pair->previous[edge % 2];
    mark_links(physics, edge);
    if (next != TAC_NONE) edge_pair(&physics->pairs, next)->previous[next % 2] = previous;
    if (previous != TAC_NONE) {
        edge_pair(&physics->pairs, previous)->next[previous % 2] = next;
    } else {
        body_at(physics, pair->slots[edge % 2])->first_edge = next;
    }
}

static uint32_t take_record(tac_pairs *pairs, const tac_allocator *allocator) {
    uint32_t index = pairs->first_free;
    if (index != TAC_NONE) {
        pairs->first_free = pairs->records.items[index].slots[1];
        return index;
    }
    if (!TAC_RESERVE_ONE(allocator, pairs->records) ||
        !TAC_RESERVE(allocator, pairs->active, pairs->records.capacity)) {
        return TAC_NONE;
    }
    return pairs->records.count++;
}

/* Dynamic before kinematic before static. */
static bool comes_first(const tac_physics *physics, uint32_t a, uint32_t b) {
    uint8_t kind_a = body_at(physics, a)->kind, kind_b = body_at(physics, b)->kind;
    return kind_a != kind_b ? kind_a < kind_b : a < b;
}

static bool bodies_want_impacts(const tac_body *a, const tac_body *b) {
    return (a->wants_impacts || b->wants_impacts) && !a->sensor && !b->sensor;
}

void tac_pairs_refresh_impacts(tac_physics *physics, uint32_t slot) {
    const tac_pairs *pairs = &physics->pairs;
    for (uint32_t edge = body_at(physics, slot)->first_edge; edge != TAC_NONE;
         edge = edge_next(pairs, edge)) {
        tac_pair *pair = edge_pair(pairs, edge);
        tac_mark_pair(physics, edge / 2);
        pair->wants_impacts =
            bodies_want_impacts(body_at(physics, slot), body_at(physics, edge_other(pairs, edge)));
        if (!pair->wants_impacts) pair->mid_impact = false;
    }
}

uint32_t tac_pairs_add(tac_physics *physics, uint32_t a, uint32_t b) {
    uint32_t index = take_record(&physics->pairs, physics->allocator);
    if (index == TAC_NONE) return TAC_NONE;
    const tac_body *first = body_at(physics, a), *second = body_at(physics, b);
    bool in_order = comes_first(physics, a, b);
    tac_pair *pair = pair_at(physics, index);
    *pair = (tac_pair){.slots = {in_order ? a : b, in_order ? b : a},
                       .manifold = TAC_NONE,
                       .sensor = first->sensor || second->sensor,
                       .pushes = bodies_push(first, second),
                       .reports = first->events && second->events,
                       .wants_impacts = bodies_want_impacts(first, second),
                       .has_bullet = first->bullet || second->bullet,
                       .active = TAC_NONE};
    physics->pairs.count++;
    physics->pairs.bullet_count += pair->has_bullet;
    link_edge(physics, 2 * index);
    link_edge(physics, 2 * index + 1);
    pair_note_solid(physics, pair);
    refresh_shells(physics, pair);
    refresh_activity(physics, index);
    return index;
}

static void swap_sides(tac_physics *physics, uint32_t index) {
    tac_pair *pair = pair_at(physics, index);
    unlink_edge(physics, 2 * index);
    unlink_edge(physics, 2 * index + 1);
    uint32_t first = pair->slots[0];
    pair->slots[0] = pair->slots[1];
    pair->slots[1] = first;
    if (pair->on_shell == 1 || pair->on_shell == 2) pair->on_shell = pair->on_shell == 1 ? 2 : 1;
    link_edge(physics, 2 * index);
    link_edge(physics, 2 * index + 1);
}

void tac_pairs_refresh_kinds(tac_physics *physics, uint32_t slot) {
    const tac_pairs *pairs = &physics->pairs;
    for (uint32_t edge = body_at(physics, slot)->first_edge, next; edge != TAC_NONE; edge = next) {
        next = edge_next(pairs, edge); /* a swap moves the edge to the front, which has been passed */
        tac_pair *pair = edge_pair(pairs, edge);
        tac_manifolds_clear(physics, pair);
        pair->pushes = bodies_push(body_at(physics, pair->slots[0]), body_at(physics, pair->slots[1]));
        if (!comes_first(physics, pair->slots[0], pair->slots[1])) swap_sides(physics, edge / 2);
        pair_note_solid(physics, pair);
    }
}

static void remove_pair(tac_physics *physics, uint32_t index) {
    tac_pairs *pairs = &physics->pairs;
    tac_pair *pair = pair_at(physics, index);
    set_active(physics, index, false);
    unlink_edge(physics, 2 * index);
    unlink_edge(physics, 2 * index + 1);
    pairs->parked_count -= pair->parked;
    pairs->bullet_count -= pair->has_bullet;
    pairs->count--;
    *pair = (tac_pair){.slots = {TAC_NONE, pairs->first_free}};
    pairs->first_free = index;
}

static bool is_in_grace(const tac_physics *physics, const tac_pair *pair) {
    return pair->grace_end > physics->schedule.tick;
}

void tac_pairs_part(tac_physics *physics, uint32_t index) {
    const tac_pair *pair = pair_at(physics, index);
    if (!pair->touching && pair->manifold == TAC_NONE && !is_in_grace(physics, pair))
        remove_pair(physics, index);
}

static void end_pair(tac_physics *physics, uint32_t index, tac_reason reason) {
    tac_pair *pair = pair_at(physics, index);
    tac_mark_pair(physics, index);
    if (pair->touching)
        tac_touch_end(physics, pair, reason, schedule_moment(&physics->schedule, physics->schedule.order));
    if (pair->manifold != TAC_NONE) {
        tac_manifolds_clear(physics, pair);
        for (int side = 0; side < 2; side++) {
            if (body_is_dynamic(body_at(physics, pair->slots[side])))
                tac_islands_wake(physics, pair->slots[side]);
        }
    }
    if (pair_has_character(physics, pair)) tac_characters_note_pair(physics, pair->slots);
    if (reason == TAC_REASON_DESPAWNED || !is_in_grace(physics, pair)) {
        remove_pair(physics, index);
    } else {
        pair->barred = true;
        tac_pairs_recount(&physics->pairs, pair);
    }
}

void tac_pairs_end_ruled_out(tac_physics *physics, uint32_t slot, tac_reason reason) {
    const tac_pairs *pairs = &physics->pairs;
    for (uint32_t edge = body_at(physics, slot)->first_edge, next; edge != TAC_NONE; edge = next) {
        next = edge_next(pairs, edge);
        if (!tac_pairs_may_meet(physics, slot, edge_other(pairs, edge))) end_pair(physics, edge / 2, reason);
    }
}
