/* Making and forgetting pairs. A body's search is matched against its own list of pairs, so there is no table
 * of them, and the work is in proportion to that body's neighbours. */
#include "physics/broadphase/tree_walk.h"
#include "physics/physics.h"
#include "support/sort.h"

static bool find_in(tac_physics *physics, const tac_tree *tree, const tac_box_search *search, uint32_t slot) {
    tac_indices *found = &physics->broadphase.found;
    tac_tree_walk walk;
    walk_begin(&walk, tree);
    for (uint32_t other; (other = walk_next_in_box(&walk, search)) != TAC_NONE;) {
        if (other == slot || !tac_pairs_may_meet(physics, slot, other)) continue;
        if (!TAC_RESERVE_ONE(physics->allocator, *found)) return false;
        *TAC_PUSH(*found) = other;
        body_at(physics, other)->found = true;
    }
    return true;
}

static bool find_partners(tac_physics *physics, uint32_t slot) {
    tac_broadphase *broadphase = &physics->broadphase;
    const tac_body *body = body_at(physics, slot);
    broadphase->found.count = 0;
    if (!body_collides(body)) return true;
    tac_box_search search = {
        tree_item_box(body_is_static(body) ? &broadphase->fixed : &broadphase->moving, slot), body->mask};
    return find_in(physics, &broadphase->moving, &search, slot) &&
           (body_is_static(body) || find_in(physics, &broadphase->fixed, &search, slot));
}

/* Crosses off the partners that have a pair already, and forgets the pairs that have no partner. */
static void match_old_pairs(tac_physics *physics, uint32_t slot, bool disturbed) {
    tac_pairs *pairs = &physics->pairs;
    for (uint32_t edge = body_at(physics, slot)->first_edge, next; edge != TAC_NONE; edge = next) {
        next = edge_next(pairs, edge);
        tac_pair *pair = edge_pair(pairs, edge);
        tac_body *other = body_at(physics, edge_other(pairs, edge));
        if (disturbed) pair->stale = true;
        if (!other->found) {
            tac_pairs_part(physics, edge / 2);
        } else if (pair->barred) {
            pair->barred = false;
            pair->stale = true;
            tac_pairs_recount(pairs, pair);
        }
        other->found = false;
    }
}

static bool add_new_pairs(tac_physics *physics, uint32_t slot, bool disturbed) {
    tac_indices *found = &physics->broadphase.found;
    uint32_t new_count = 0;
    for (uint32_t i = 0; i < found->count; i++) {
        tac_body *other = body_at(physics, found->items[i]);
        if (other->found) found->items[new_count++] = found->items[i];
        other->found = false;
    }
    sort_indices(found->items, new_count);
    for (uint32_t i = 0; i < new_count; i++) {
        uint32_t index = tac_pairs_add(physics, slot, found->items[i]);
        if (index == TAC_NONE) return false;
        pair_at(physics, index)->stale = disturbed;
    }
    return true;
}

static bool pair_all(tac_physics *physics, const tac_indices *slots, bool disturbed) {
    for (uint32_t i = 0; i < slots->count; i++) {
        if (!find_partners(physics, slots->items[i])) return false;
        match_old_pairs(physics, slots->items[i], disturbed);
        if (!add_new_pairs(physics, slots->items[i], disturbed)) return false;
    }
    return true;
}

bool tac_broadphase_pair_escaped(tac_physics *physics) {
    tac_indices *escaped = &physics->broadphase.escaped;
    for (uint32_t i = 0; i < escaped->count; i++) {
        uint32_t slot = escaped->items[i];
        tac_box fat = physics->awake.movers.items[awake_index(physics, slot)].fat;
        tac_tree_entry entry = tree_item(slot, fat, body_tree_group(body_at(physics, slot)));
        if (!tac_tree_update(&physics->broadphase.moving, physics->allocator, entry)) return false;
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
    tac_box_search search = {tree_item_box(&physics->broadphase.fixed, slot), body->mask};
    tac_tree_walk walk;
    walk_begin(&walk, &physics->broadphase.moving);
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
