/* Finding the bodies that a cast or a shape may meet, in the broad phase's trees. */
#include "physics/broadphase/tree_walk.h"
#include "physics/contacts/encounter.h"
#include "physics/queries/cast_body.h"

/* Stands for the inverse of zero. Unlike infinity, it gives no NaN when multiplied by zero. */
static const float NEVER = 1e30F;

/* Distances along a cast are widened by this factor, for rounding. */
static const float WIDENING = 1 + 8 * FLT_EPSILON;

/* A cast, as the trees' floats see it: a box that moves. */
typedef struct tree_cast {
    tac_box start;
    tac_vec3 inverse_direction;
    uint32_t mask;
    float limit;
} tree_cast;

typedef struct waiting_child {
    uint32_t child;
    float entry; /* the distance at which the cast reaches its box */
} waiting_child;

static float inverse_of(float value) {
    return fabsf(value) > 1 / NEVER ? 1 / value : NEVER;
}

typedef struct interval {
    float entry, exit;
} interval;

static inline interval within_slab(interval so_far, float from_min, float from_max, float inverse) {
    float a = from_min * inverse, b = from_max * inverse;
    return (interval){float_max(so_far.entry, float_min(a, b)), float_min(so_far.exit, float_max(a, b))};
}

static inline uint32_t lanes_on_the_way(const tac_node *node, tree_cast cast,
                                        float entries[restrict TAC_TREE_WIDTH]) {
    int32_t passed[TAC_TREE_WIDTH];
    tac_vec3 min = cast.start.min, max = cast.start.max, inverse = cast.inverse_direction;
#pragma GCC unroll 1 /* unrolled first, it would not become vector code */
    for (uint32_t lane = 0; lane < TAC_TREE_WIDTH; lane++) {
        interval inside = {0, cast.limit};
        inside = within_slab(inside, node->min_x[lane] - max.x, node->max_x[lane] - min.x, inverse.x);
        inside = within_slab(inside, node->min_y[lane] - max.y, node->max_y[lane] - min.y, inverse.y);
        inside = within_slab(inside, node->min_z[lane] - max.z, node->max_z[lane] - min.z, inverse.z);
        entries[lane] = inside.entry;
        passed[lane] = -((inside.entry <= inside.exit * WIDENING) & ((node->groups[lane] & cast.mask) != 0));
    }
    return lane_bits(passed);
}

/* Adds a node's children to the stack, with the nearest on top. */
static uint32_t push_children(const tac_node *node, const tree_cast *cast, waiting_child *stack,
                              uint32_t count) {
    float entries[TAC_TREE_WIDTH];
    uint32_t first = count;
    for (uint32_t lanes = lanes_on_the_way(node, *cast, entries); lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        uint32_t at = count++;
        for (; at > first && stack[at - 1].entry < entries[lane]; at--) stack[at] = stack[at - 1];
        stack[at] = (waiting_child){node->children[lane], entries[lane]};
    }
    return count;
}

static tree_cast tree_cast_of(const tac_cast *cast, uint32_t mask) {
    /* The box is never flat, so a ray that runs exactly along a face is not lost. */
    tac_box own =
        box_grown(cast->surface ? tac_surface_box(cast->surface, cast->rotation) : (tac_box){0}, 1e-5F);
    tac_vec3 direction = cast->direction;
    return (tree_cast){box_at(cast->origin, own),
                       vec3(inverse_of(direction.x), inverse_of(direction.y), inverse_of(direction.z)), mask,
                       cast->length};
}

static inline bool find_target(const tac_physics *physics, const tac_search_filter *filter, tac_source source,
                               uint32_t item, tac_target *target) {
    return past_target(physics, &filter->past, source, item, target) &&
           filter->wants(filter->context, target->entity->slot);
}

void tac_cast_through(const tac_physics *physics, const tac_cast *cast, const tac_search_filter *filter,
                      tac_cast_visitor *visit, void *context) {
    tree_cast walk = tree_cast_of(cast, filter->mask);
    for (tac_source source = 0; source < TAC_SOURCE_COUNT; source++) {
        const tac_tree *tree = past_tree(physics, &filter->past, source);
        if (!tree) continue;
        waiting_child stack[TAC_TREE_STACK];
        stack[0] = (waiting_child){tree->root, 0};
        for (uint32_t count = tree->item_count > 0; count > 0 && walk.limit >= 0;) {
            waiting_child next = stack[--count];
            if (next.entry > walk.limit * WIDENING) continue;
            tac_target target;
            tac_cast_hit hit;
            if (!(next.child & TAC_TREE_ITEM)) {
                count = push_children(&tree->nodes.items[next.child], &walk, stack, count);
            } else if (find_target(physics, filter, source, next.child & ~TAC_TREE_ITEM, &target) &&
                       tac_cast_against(cast, filter->shell_threshold, &target, walk.limit, &hit)) {
                walk.limit = visit(context, &hit);
            }
        }
    }
}

typedef struct nearest_search {
    const tac_physics *physics;
    tac_cast_hit *nearest;
    bool found;
} nearest_search;

/* The walls of the world have no ids, so the slot has the last word. */
static bool wins_tie(const tac_physics *physics, uint32_t slot, uint32_t other) {
    tac_id id = entity_at(physics, slot)->id, other_id = entity_at(physics, other)->id;
    return tac_id_equal(id, other_id) ? slot < other : tac_id_less(id, other_id);
}

static float keep_nearest(void *context, const tac_cast_hit *hit) {
    nearest_search *search = context;
    if (!search->found || hit->distance < search->nearest->distance ||
        wins_tie(search->physics, hit->slot, search->nearest->slot)) {
        *search->nearest = *hit;
    }
    search->found = true;
    return hit->distance;
}

bool tac_cast_nearest(const tac_physics *physics, const tac_cast *cast, const tac_search_filter *filter,
                      tac_cast_hit *hit) {
    nearest_search search = {physics, hit, false};
    tac_cast_through(physics, cast, filter, keep_nearest, &search);
    return search.found;
}

void tac_search_around(const tac_physics *physics, const tac_surface *surface, tac_position position,
                       tac_quat rotation, float margin, const tac_search_filter *filter,
                       tac_neighbour_visitor *visit, void *context) {
    tac_box own = tac_surface_box(surface, rotation);
    tac_box_search search = {box_at(position, box_grown(own, margin)), filter->mask};
    float own_size = vec3_dot(vec3_sub(own.max, own.min), vec3_splat(0.5F));
    tac_meeting meeting = {.surfaces[0] = *surface, .frames[0].axes = axes_from_quat(rotation)};

    for (tac_source source = 0; source < TAC_SOURCE_COUNT; source++) {
        const tac_tree *tree = past_tree(physics, &filter->past, source);
        if (!tree) continue;
        tac_tree_walk walk;
        walk_begin(&walk, tree);
        for (uint32_t item; (item = walk_next_in_box(&walk, &search)) != TAC_NONE;) {
            tac_target target;
            if (!find_target(physics, filter, source, item, &target)) continue;
            const tac_body *body = target.body;
            const tac_entity *entity = target.entity;
            tac_position origin = own_size <= shape_size(&body->shape) ? position : entity->position;
            meeting.frames[0].origin = position_offset(position, origin);
            meeting.frames[1] = frame_of(entity, body, origin);
            body_surface(body, filter->shell_threshold, &meeting.surfaces[1]);
            if (!visit(context, entity->slot, &meeting, origin)) return;
        }
    }
}
