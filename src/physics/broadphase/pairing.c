/* Making and forgetting pairs. A body's search is matched against its own list of pairs, so there is no table
 * of them, and the work is in proportion to that body's neighbours. */
#include "physics/broadphase/tree_walk.h"
#include "physics/physics.h"
#include "support/sort.h"

enum { SEARCH_COST = 400 }; /* nanoseconds, roughly */

enum { UPDATES_AHEAD = 4, NOTES_AHEAD = 8 };

/* The subject of the first is a body, whose partner follows it; that of the others is a pair. */
enum { FOUND_PARTNER, FOUND_PARTED, FOUND_UNBARRED };

/* Marks, among what a search has found, a body that has its pair already. */
static const uint32_t PAIRED = UINT32_C(1) << 31;

typedef struct searches {
    const tac_indices *slots; /* their bodies are marked `found` */
    bool disturbed;
} searches;

static bool find_in(tac_desk *desk, const tac_tree *tree, const tac_box_search *search, uint32_t slot) {
    tac_tree_walk walk;
    walk_begin(&walk, tree);
    for (uint32_t other; (other = walk_next_in_box(&walk, search)) != TAC_NONE;) {
        if (other == slot) continue;
        if (!TAC_RESERVE_ONE(desk->allocator, desk->found)) return false;
        *TAC_PUSH(desk->found) = other;
        __builtin_prefetch(body_at(desk->physics, other));
    }
    return true;
}

/* Lists the bodies whose boxes meet this one's, in order. */
static bool find_neighbours(tac_desk *desk, uint32_t slot) {
    const tac_tree *trees = desk->physics->broadphase.trees;
    const tac_body *body = body_at(desk->physics, slot);
    desk->found.count = 0;
    if (!body_collides(body)) return true;
    tac_box_search search = {tree_item_box(&trees[body->tree], slot), body->mask};
    for (int kind = body_is_static(body) ? TAC_TREE_MOVING : 0; kind < TAC_TREE_KINDS; kind++) {
        if (trees[kind].item_count > 0 && !find_in(desk, &trees[kind], &search, slot)) return false;
    }
    sort_indices(desk->found.items, desk->found.count);
    return true;
}

/* NULL if it is not there. */
static uint32_t *place_among(const tac_indices *found, uint32_t slot) {
    if (found->count == 0) return NULL;
    uint32_t *place = found->items;
    for (uint32_t count = found->count; count > 1; count -= count / 2)
        place += (place[count / 2] & ~PAIRED) <= slot ? count / 2 : 0;
    return *place == slot ? place : NULL;
}

/* If both bodies search, both find the same, and only one must say so. */
static bool speaks_for_both(const tac_physics *physics, uint32_t slot, uint32_t other) {
    return slot < other || !body_at(physics, other)->found;
}

/* Crosses off the neighbours that have a pair already, and notes the pairs that have no neighbour. Only a
 * command can have changed whether the bodies of a pair that is not barred may meet. */
static bool match_old_pairs(tac_desk *desk, uint32_t slot, bool disturbed) {
    const tac_physics *physics = desk->physics;
    const tac_pairs *pairs = &physics->pairs;
    for (uint32_t edge = body_at(physics, slot)->first_edge; edge != TAC_NONE;
         edge = edge_next(pairs, edge)) {
        uint32_t other = edge_other(pairs, edge), *place = place_among(&desk->found, other);
        bool barred = edge_pair(pairs, edge)->barred;
        if (place) *place |= PAIRED;
        bool stays = place && (!(barred || disturbed) || tac_pairs_may_meet(physics, slot, other));
        if ((stays && !barred) || !speaks_for_both(physics, slot, other)) continue;
        if (!desk_note(desk, stays ? FOUND_UNBARRED : FOUND_PARTED, edge / 2, 0)) return false;
    }
    return true;
}

static bool note_partners(tac_desk *desk, uint32_t slot) {
    for (uint32_t i = 0; i < desk->found.count; i++) {
        uint32_t other = desk->found.items[i];
        if (other & PAIRED || !speaks_for_both(desk->physics, slot, other) ||
            !tac_pairs_may_meet(desk->physics, slot, other)) {
            continue;
        }
        uint32_t *partner = desk_note(desk, FOUND_PARTNER, slot, sizeof *partner);
        if (!partner) return false;
        *partner = other;
    }
    return true;
}

static bool search_around(tac_desk *desk, const void *context, uint32_t first, uint32_t end) {
    const searches *all = context;
    for (uint32_t i = first; i < end; i++) {
        uint32_t slot = all->slots->items[i];
        if ((i - first) % TAC_LISTS_IN_A_FETCH == 0)
            tac_pairs_fetch_lists(desk->physics, all->slots->items + i, end - i);
        if (!find_neighbours(desk, slot) || !match_old_pairs(desk, slot, all->disturbed) ||
            !note_partners(desk, slot)) {
            return false;
        }
    }
    return true;
}

static bool settle(tac_physics *physics, const tac_note *note) {
    if (note->kind == FOUND_PARTNER)
        return tac_pairs_add(physics, note->subject, *(const uint32_t *)note_details(note)) != TAC_NONE;
    if (note->kind == FOUND_PARTED) {
        tac_pairs_part(physics, note->subject);
    } else {
        tac_pair *pair = pair_at(physics, note->subject);
        pair->barred = false;
        pair->stale = true;
        tac_pairs_recount(&physics->pairs, pair);
    }
    return true;
}

TAC_ALWAYS_INLINE void fetch_to_settle(const tac_physics *physics, const tac_note *note) {
    if (!note) return;
    if (note->kind != FOUND_PARTNER) {
        __builtin_prefetch(pair_at(physics, note->subject), 1);
        return;
    }
    uint32_t partner = *(const uint32_t *)note_details(note);
    __builtin_prefetch(body_at(physics, partner), 1);
    __builtin_prefetch(&physics->awake.indices.items[partner]);
}

static void mark_found(tac_physics *physics, const tac_indices *slots, bool found) {
    for (uint32_t i = 0; i < slots->count; i++) body_at(physics, slots->items[i])->found = found;
}

static bool pair_all(tac_physics *physics, const tac_indices *slots, bool disturbed) {
    mark_found(physics, slots, true);
    bool searched =
        tac_crew_survey(&physics->crew, &(tac_survey){search_around, &(searches){slots, disturbed},
                                                      slots->count, SEARCH_COST});
    mark_found(physics, slots, false);
    if (!searched) return false;
    tac_notes notes = crew_notes(&physics->crew), ahead = notes;
    for (int i = 0; i < NOTES_AHEAD; i++) fetch_to_settle(physics, notes_next(&ahead));
    for (const tac_note *note; (note = notes_next(&notes));) {
        fetch_to_settle(physics, notes_next(&ahead));
        if (!settle(physics, note)) return false;
    }
    return true;
}

TAC_ALWAYS_INLINE void fetch_for_update(const tac_physics *physics, uint32_t slot) {
    const tac_tree *tree = &physics->broadphase.trees[TAC_TREE_MOVING];
    fetch_node_to_write(&tree->nodes.items[tree->places.items[slot] / TAC_TREE_WIDTH]);
    fetch_record(&physics->awake.movers.items[awake_index(physics, slot)].fat, sizeof(tac_box));
    __builtin_prefetch(body_at(physics, slot));
}

bool tac_broadphase_pair_escaped(tac_physics *physics) {
    tac_indices *escaped = &physics->broadphase.escaped;
    for (uint32_t i = 0; i < escaped->count; i++) {
        if (i + UPDATES_AHEAD < escaped->count) fetch_for_update(physics, escaped->items[i + UPDATES_AHEAD]);
        uint32_t slot = escaped->items[i];
        tac_box fat = physics->awake.movers.items[awake_index(physics, slot)].fat;
        tac_tree_entry entry = tree_item(slot, fat, body_tree_group(body_at(physics, slot)));
        if (!tac_tree_update(&physics->broadphase.trees[TAC_TREE_MOVING], physics->allocator, entry))
            return false;
    }
    bool paired = pair_all(physics, escaped, false);
    escaped->count = 0;
    return paired;
}

bool tac_broadphase_pair_disturbed(tac_physics *physics) {
    return pair_all(physics, &physics->bodies.disturbed, true);
}

static bool is_lone_static(const tac_physics *physics, uint32_t slot) {
    const tac_body *body = body_at(physics, slot);
    if (!body_is_static(body) || body->first_edge != TAC_NONE) return false;
    if (!body_collides(body)) return true;
    tac_box_search search = {tree_item_box(&physics->broadphase.trees[body->tree], slot), body->mask};
    tac_tree_walk walk;
    walk_begin(&walk, &physics->broadphase.trees[TAC_TREE_MOVING]);
    return walk_next_in_box(&walk, &search) == TAC_NONE;
}

void tac_broadphase_excuse_lone_statics(tac_physics *physics) {
    tac_indices *disturbed = &physics->bodies.disturbed;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < disturbed->count; i++) {
        uint32_t slot = disturbed->items[i];
        if (is_lone_static(physics, slot)) {
            body_calm(body_at(physics, slot));
        } else {
            disturbed->items[kept++] = slot;
        }
    }
    disturbed->count = kept;
}
