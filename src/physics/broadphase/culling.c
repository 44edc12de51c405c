#include "physics/broadphase/tree_walk.h"
#include "physics/commands/disturb.h"
#include "physics/physics.h"
#include "physics/solver/islands.h"
#include "support/sort.h"

/* The gap between the two radii keeps a body at the edge from flickering. */
static const float CULLING_RADII = 1.1F;

/* Where a focus is before it is spawned and after it is gone. Its square is still a float. */
static const tac_vec3 NOWHERE = {1e18F, 1e18F, 1e18F};

bool tac_culling_reserve(tac_culling *culling, const tac_allocator *allocator, size_t slots) {
    return culling->radius == 0 ||
           (TAC_RESERVE(allocator, culling->foci, slots) && TAC_RESERVE(allocator, culling->review, slots));
}

void tac_culling_release(tac_culling *culling, const tac_allocator *allocator) {
    TAC_RELEASE(allocator, culling->foci);
    TAC_RELEASE(allocator, culling->focus_entries);
    TAC_RELEASE(allocator, culling->review);
    tac_tree_release(&culling->focus_tree, allocator);
}

void tac_culling_add(tac_physics *physics, uint32_t slot) {
    tac_culling *culling = &physics->culling;
    tac_body *body = body_at(physics, slot);
    culling_review(culling, body, slot);
    if (body->focus && culling->radius > 0)
        *TAC_PUSH(culling->foci) = (tac_focus){.slot = slot, .is_new = true};
}

void tac_culling_remove(tac_physics *physics, uint32_t slot) {
    physics->culling.culled_count -= body_at(physics, slot)->culled;
}

/* The move of one focus. Each radius is squared, once a little short and once a little long, for rounding. */
typedef struct focus_move {
    tac_vec3 from, to;
    float restoring_short, restoring_long, culling_short, culling_long;
    bool items_are_tight; /* an item's box is its bounds, not just around them */
} focus_move;

/* The squared distances from a point to the nearest and the farthest part of a box. */
typedef struct span {
    float nearest, farthest;
} span;

static inline span span_on_axis(span sum, float point, float min, float max) {
    float outside = float_max(min - point, point - max), farthest = float_max(point - min, max - point);
    /* The greater of that and 0. Written as a maximum it becomes a branch, and the caller's loop is not
     * vectorised. */
    float nearest = 0.5F * (outside + fabsf(outside));
    return (span){sum.nearest + nearest * nearest, sum.farthest + farthest * farthest};
}

static inline span span_to(tac_vec3 point, tac_box box) {
    span sum = span_on_axis((span){0, 0}, point.x, box.min.x, box.max.x);
    return span_on_axis(span_on_axis(sum, point.y, box.min.y, box.max.y), point.z, box.min.z, box.max.z);
}

TAC_ALWAYS_INLINE uint32_t lanes_passed_over_if(const tac_node *node, focus_move move, bool tight) {
    int32_t passed[TAC_TREE_WIDTH];
#pragma GCC unroll 1 /* unrolled first, it would not become vector code */
    for (uint32_t lane = 0; lane < TAC_TREE_WIDTH; lane++) {
        span before = span_to(move.from, node_box(node, lane)),
             after = span_to(move.to, node_box(node, lane));
        int32_t entered = (after.nearest <= move.restoring_long) &
                          ((tight ? before.nearest : before.farthest) > move.restoring_short);
        int32_t left = (before.nearest <= move.culling_long) &
                       ((tight ? after.nearest : after.farthest) > move.culling_short);
        passed[lane] = -(entered | left);
    }
    return lane_bits(passed);
}

static inline uint32_t lanes_passed_over(const tac_node *node, const void *search) {
    const focus_move *move = search;
    return move->items_are_tight && (node->children[0] & TAC_TREE_ITEM)
               ? lanes_passed_over_if(node, *move, true)
               : lanes_passed_over_if(node, *move, false);
}

static void review_passed_over(tac_physics *physics, const tac_tree *tree, const focus_move *move) {
    tac_tree_walk walk;
    walk_begin(&walk, tree);
    for (uint32_t slot; (slot = walk_next(&walk, lanes_passed_over, move)) != TAC_NONE;) {
        culling_review(&physics->culling, body_at(physics, slot), slot);
    }
}

static float squared(float value) {
    return value > 0 ? value * value : -1;
}

/* `from` is NULL for a new focus, and `to` for one that is gone. */
static void review_around(tac_physics *physics, const tac_position *from, const tac_position *to) {
    static const tac_position origin = {0, 0, 0};
    focus_move move = {.from = from ? position_offset(*from, origin) : NOWHERE,
                       .to = to ? position_offset(*to, origin) : NOWHERE};
    float restoring = physics->culling.radius, culling = CULLING_RADII * restoring;
    float magnitude =
        float_max(from ? vec3_largest(vec3_abs(move.from)) : 0, to ? vec3_largest(vec3_abs(move.to)) : 0);
    float rounding = 8 * FLT_EPSILON * (magnitude + culling);
    move.restoring_short = squared(restoring - rounding);
    move.restoring_long = squared(restoring + rounding);
    move.culling_short = squared(culling - rounding);
    move.culling_long = squared(culling + rounding);

    review_passed_over(physics, &physics->broadphase.trees[TAC_TREE_MOVING], &move);
    move.items_are_tight = physics->broadphase.swell == 1;
    for (int kind = 0; kind < TAC_TREE_MOVING; kind++)
        review_passed_over(physics, &physics->broadphase.trees[kind], &move);
}

static bool same_position(tac_position a, tac_position b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static void follow_foci(tac_physics *physics) {
    tac_culling *culling = &physics->culling;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < culling->foci.count; i++) {
        tac_focus focus = culling->foci.items[i];
        const tac_entity *entity = entity_at(physics, focus.slot);
        bool alive = entity_is_alive(entity);
        if (!alive || focus.is_new || !same_position(focus.position, entity->position)) {
            if (culling->focus_tree.item_count > 0 && (alive || !focus.is_new)) {
                review_around(physics, focus.is_new ? NULL : &focus.position,
                              alive ? &entity->position : NULL);
            }
            culling->tree_is_stale = true;
        }
        if (alive)
            culling->foci.items[kept++] = (tac_focus){.position = entity->position, .slot = focus.slot};
    }
    culling->foci.count = kept;
}

static bool rebuild_focus_tree(tac_physics *physics) {
    tac_culling *culling = &physics->culling;
    uint32_t count = culling->foci.count;
    /* The first focus and the last change the answer for every body, near or far. */
    if ((count == 0) != (culling->focus_tree.item_count == 0)) {
        for (uint32_t slot = 0; slot < physics->bodies.records.count; slot++)
            culling_review(culling, body_at(physics, slot), slot);
    }
    if (!TAC_RESERVE(physics->allocator, culling->focus_entries, count)) return false;
    for (uint32_t i = 0; i < count; i++) {
        culling->focus_entries.items[i] =
            tree_item(i, box_at(culling->foci.items[i].position, (tac_box){0}), 1);
    }
    culling->tree_is_stale =
        !tac_tree_build(&culling->focus_tree, physics->allocator, culling->focus_entries.items, count);
    return !culling->tree_is_stale;
}

static bool has_focus_within(const tac_physics *physics, uint32_t slot, float radius) {
    const tac_entity *entity = entity_at(physics, slot);
    tac_box bounds = body_bounds(body_at(physics, slot), entity->rotation, 1);
    tac_box_search search = {box_at(entity->position, box_grown(bounds, radius)), 1};
    tac_tree_walk walk;
    walk_begin(&walk, &physics->culling.focus_tree);
    for (uint32_t index; (index = walk_next_in_box(&walk, &search)) != TAC_NONE;) {
        tac_vec3 focus = position_offset(physics->culling.foci.items[index].position, entity->position);
        if (span_to(focus, bounds).nearest <= radius * radius) return true;
    }
    return false;
}

static bool should_switch(const tac_physics *physics, uint32_t slot) {
    if (!entity_is_alive(entity_at(physics, slot))) return false;
    const tac_culling *culling = &physics->culling;
    bool culled = body_at(physics, slot)->culled;
    if (culling->foci.count == 0) return culled;
    return culled ? has_focus_within(physics, slot, culling->radius)
                  : !has_focus_within(physics, slot, CULLING_RADII * culling->radius);
}

static void cull(tac_physics *physics, uint32_t slot) {
    physics->culling.culled_count++;
    tac_pairs_end_ruled_out(physics, slot, TAC_REASON_CULLED);
    if (awake_index(physics, slot) && !body_at(physics, slot)->attached) tac_awake_remove(physics, slot);
}

static void restore(tac_physics *physics, uint32_t slot) {
    physics->culling.culled_count--;
    tac_disturb(physics, slot);
    tac_islands_wake(physics, slot);
}

bool tac_culling_update(tac_physics *physics) {
    tac_culling *culling = &physics->culling;
    follow_foci(physics);
    if (culling->tree_is_stale && !rebuild_focus_tree(physics)) return false;

    tac_indices *review = &culling->review;
    uint32_t switching = 0;
    for (uint32_t i = 0; i < review->count; i++) {
        uint32_t slot = review->items[i];
        tac_body *body = body_at(physics, slot);
        body->under_review = false;
        if (!should_switch(physics, slot)) continue;
        mark_body(physics, slot);
        body->culled = !body->culled;
        review->items[switching++] = slot;
    }
    review->count = 0;

    physics->schedule.order++;
    sort_indices(review->items, switching);
    for (uint32_t i = 0; i < switching; i++) {
        (body_at(physics, review->items[i])->culled ? cull : restore)(physics, review->items[i]);
        refresh_joints(physics, review->items[i]);
    }
    return true;
}
