#include "physics/characters/walker.h"
#include "physics/physics.h"

static void hold_bodies(const void *items, uint32_t count) {
    for (const tac_body *body = items; count > 0; count--, body++) tac_geometry_retain(body->geometry);
}

static void drop_bodies(const tac_allocator *allocator, const void *items, uint32_t count) {
    (void)allocator;
    for (const tac_body *body = items; count > 0; count--, body++) tac_geometry_release(body->geometry);
}

static bool has_geometry(const void *items, uint32_t count) {
    for (const tac_body *body = items; count > 0; count--, body++) {
        if (body->geometry) return true;
    }
    return false;
}

static const tac_custody GEOMETRIES = {.hold = hold_bodies, .drop = drop_bodies, .holds_any = has_geometry};

static void list_tree(tac_inventory *inventory, tac_tree *tree) {
    TAC_LIST_MARKED(inventory, tree->nodes, tree->node_marks);
    TAC_LIST_MARKED(inventory, tree->links, tree->node_marks);
    TAC_LIST_MARKED(inventory, tree->places, tree->place_marks);
    TAC_LIST_VALUE(inventory, tree->root);
    TAC_LIST_VALUE(inventory, tree->item_count);
    TAC_LIST_VALUE(inventory, tree->first_free);
    TAC_LIST_VALUE(inventory, tree->free_count);
}

static void list_bodies(tac_inventory *inventory, tac_physics *physics) {
    tac_bodies *bodies = &physics->bodies;
    TAC_LIST_HELD(inventory, bodies->records, &bodies->marks, &GEOMETRIES);
    TAC_LIST_MARKED(inventory, bodies->extras, bodies->extras_marks);
    TAC_LIST_VALUE(inventory, bodies->first_free_extras);
    TAC_LIST_MARKED(inventory, bodies->traits, bodies->traits_marks);
    TAC_LIST_VALUE(inventory, bodies->first_free_traits);
    TAC_LIST_ARRAY(inventory, bodies->unseen);
    TAC_LIST_ARRAY(inventory, bodies->forced);
    TAC_LIST_ARRAY(inventory, bodies->disturbed);
    TAC_LIST_ARRAY(inventory, physics->timers);
    TAC_LIST_ARRAY(inventory, physics->characters.walkers);

    TAC_LIST_MARKED(inventory, physics->awake.indices, bodies->marks);
    TAC_LIST_ARRAY(inventory, physics->awake.movers);
    TAC_LIST_ARRAY(inventory, physics->awake.travels);
}

static void list_places(tac_inventory *inventory, tac_broadphase *broadphase, tac_culling *culling) {
    for (int kind = 0; kind < TAC_TREE_KINDS; kind++) list_tree(inventory, &broadphase->trees[kind]);
    TAC_LIST_ARRAY(inventory, broadphase->misplaced);
    TAC_LIST_VALUE(inventory, broadphase->swell);

    list_tree(inventory, &culling->focus_tree);
    TAC_LIST_ARRAY(inventory, culling->foci);
    TAC_LIST_ARRAY(inventory, culling->review);
    TAC_LIST_VALUE(inventory, culling->culled_count);
    TAC_LIST_VALUE(inventory, culling->tree_is_stale);
}

static void list_contacts(tac_inventory *inventory, tac_pairs *pairs, tac_manifolds *manifolds) {
    TAC_LIST_MARKED(inventory, pairs->records, pairs->marks);
    TAC_LIST_ARRAY(inventory, pairs->active);
    TAC_LIST_VALUE(inventory, pairs->first_free);
    TAC_LIST_VALUE(inventory, pairs->count);
    TAC_LIST_VALUE(inventory, pairs->parked_count);
    TAC_LIST_VALUE(inventory, pairs->bullet_count);

    TAC_LIST_MARKED(inventory, manifolds->records, manifolds->marks);
    TAC_LIST_ARRAY(inventory, manifolds->listed);
    TAC_LIST_VALUE(inventory, manifolds->first_free);
}

static void list_joints(tac_inventory *inventory, tac_joints *joints) {
    TAC_LIST_ARRAY(inventory, joints->records);
    TAC_LIST_ARRAY(inventory, joints->buckets);
    TAC_LIST_ARRAY(inventory, joints->active);
    TAC_LIST_VALUE(inventory, joints->count);
    TAC_LIST_VALUE(inventory, joints->breakable_count);
    TAC_LIST_VALUE(inventory, joints->first_free);
    TAC_LIST_VALUE(inventory, joints->ever_added);
}

static void list_events(tac_inventory *inventory, tac_events *events) {
    TAC_LIST_ARRAY(inventory, events->making.records);
    TAC_LIST_ARRAY(inventory, events->making.keys);
    TAC_LIST_ARRAY(inventory, events->published.records);
    TAC_LIST_ARRAY(inventory, events->published.keys);
    TAC_LIST_VALUE(inventory, events->open_count);
}

static void list(void *self, tac_inventory *inventory) {
    tac_physics *physics = self;
    TAC_LIST_VALUE(inventory, physics->settings.gravity);
    TAC_LIST_VALUE(inventory, physics->schedule);
    TAC_LIST_VALUE(inventory, physics->profile.stats);
    TAC_LIST_VALUE(inventory, physics->rollback.published_at);
    list_bodies(inventory, physics);
    list_places(inventory, &physics->broadphase, &physics->culling);
    list_contacts(inventory, &physics->pairs, &physics->manifolds);
    list_joints(inventory, &physics->joints);
    list_events(inventory, &physics->events);
    tac_history_list(physics, inventory);
    list_tree(inventory, &physics->history.rests.tree);
}

void tac_mark_pair(const tac_physics *physics, uint32_t index) {
    if (!has_rollback(physics)) return;
    marks_note(&physics->pairs.marks, index);
    for (uint32_t manifold = pair_at(physics, index)->manifold; manifold != TAC_NONE;
         manifold = manifold_at(physics, manifold)->next)
        marks_note(&physics->manifolds.marks, manifold);
}

void tac_mark_body_and_pairs(const tac_physics *physics, uint32_t slot) {
    if (!has_rollback(physics)) return;
    mark_body(physics, slot);
    if (awake_index(physics, slot)) return;
    const tac_pairs *pairs = &physics->pairs;
    for (uint32_t edge = body_at(physics, slot)->first_edge; edge != TAC_NONE;
         edge = edge_next(pairs, edge)) {
        tac_mark_pair(physics, edge / 2);
        /* Judging their pair can find it squeezed. */
        if (edge_pair(pairs, edge)->pushes) mark_body(physics, edge_other(pairs, edge));
    }
}

/* The two lists of events trade places in each tick, so the one that had the room may not be the one that
 * gets the events back. */
static bool prepare(void *self) {
    tac_physics *physics = self;
    tac_event_list *making = &physics->events.making;
    tac_rollback_notes *notes = &physics->rollback;
    notes->published_at = (uintptr_t)physics->events.published.records.items;
    size_t room = (size_t)making->records.count + physics->events.open_count;
    if (room > notes->event_room) notes->event_room = room;
    return TAC_RESERVE(physics->allocator, making->records, notes->event_room) &&
           TAC_RESERVE(physics->allocator, making->keys, notes->event_room);
}

static void relink_published(tac_physics *physics) {
    tac_event_list *published = &physics->events.published;
    if (physics->rollback.published_at == (uintptr_t)published->records.items) return;
    for (uint32_t i = 0; i < published->keys.count; i++) {
        tac_event_key *key = &published->keys.items[i];
        tac_event_record *record =
            &published->records
                 .items[((uintptr_t)key->record - physics->rollback.published_at) / sizeof *record];
        record->event.a = &record->sides[0];
        record->event.b = &record->sides[1];
        key->record = record;
    }
}

/* With most of them awake, hardly a chunk is spared, and the walk would cost more than it saves. */
static void mark_awake_bodies(tac_physics *physics) {
    if (physics->awake.movers.count - 1 > physics->bodies.records.count / 2) {
        marks_set_all(&physics->store->marks, 1);
        marks_set_all(&physics->bodies.marks, 1);
        marks_set_all(&physics->bodies.extras_marks, 1);
        return;
    }
    for (uint32_t i = 1; i < physics->awake.movers.count; i++)
        mark_body(physics, physics->awake.movers.items[i].slot);
}

/* Likewise. */
static void mark_active_pairs(tac_physics *physics) {
    const tac_indices *active = &physics->pairs.active;
    if (active->count > physics->pairs.records.count / 2) {
        marks_set_all(&physics->pairs.marks, 1);
        marks_set_all(&physics->manifolds.marks, 1);
        return;
    }
    for (uint32_t i = 0; i < active->count; i++) tac_mark_pair(physics, active->items[i]);
}

/* Marks all that is on a list, since the next tick will change it with no further word. */
static void resume(void *self) {
    tac_physics *physics = self;
    relink_published(physics);
    const tac_bodies *bodies = &physics->bodies;
    const tac_indices *lists[] = {&bodies->unseen, &bodies->forced, &physics->broadphase.misplaced,
                                  &physics->culling.review};
    for (size_t which = 0; which < TAC_COUNT_OF(lists); which++) {
        for (uint32_t i = 0; i < lists[which]->count; i++) mark_body(physics, lists[which]->items[i]);
    }
    for (uint32_t i = 0; i < bodies->disturbed.count; i++)
        tac_mark_body_and_pairs(physics, bodies->disturbed.items[i]);
    mark_awake_bodies(physics);
    mark_active_pairs(physics);
}

const tac_rollback_table TAC_PHYSICS_ROLLBACK = {list, prepare, resume};
