/* Finding the bodies that a cast or a shape may meet, in the broad phase's trees. */
#include "physics/broadphase/tree_walk.h"
#include "physics/contacts/encounter.h"
#include "physics/queries/cast_body.h"
#include "physics/queries/cast_walk.h"

/* NULL if there is nothing to find there. */
static inline const tac_tree *tree_to_search(const tac_physics *physics, const tac_search_filter *filter,
                                             tac_source source) {
    return source == TAC_SOURCE_SENSORS && filter->solids_only ? NULL
                                                               : past_tree(physics, &filter->past, source);
}

static inline bool find_target(const tac_physics *physics, const tac_search_filter *filter, tac_source source,
                               uint32_t item, tac_target *target) {
    if (!past_target(physics, &filter->past, source, item, target)) return false;
    if (source_is_past(source)) return filter->wants(filter->context, target->entity->slot);
    /* Its records are seldom in the cache, and are better waited for together than one after another. */
    __builtin_prefetch(target->entity);
    __builtin_prefetch(&target->entity->rotation.w);
    __builtin_prefetch(&target->entity->slot);
    __builtin_prefetch(target->body);
    return filter->wants(filter->context, item);
}

void tac_cast_through(const tac_physics *physics, const tac_cast *cast, const tac_search_filter *filter,
                      tac_cast_visitor *visit, void *context) {
    /* The box is never flat, so a ray that runs exactly along a face is not lost. */
    tac_box own =
        box_grown(cast->surface ? tac_surface_box(cast->surface, cast->rotation) : (tac_box){0}, 1e-5F);
    tac_cast_walk walk;
    cast_walk_aim(&walk, box_at(cast->origin, own), cast->direction, filter->mask);
    float limit = cast->length;
    for (tac_source source = 0; source < TAC_SOURCE_COUNT; source++) {
        const tac_tree *tree = tree_to_search(physics, filter, source);
        if (!tree) continue;
        cast_walk_begin(&walk, tree);
        for (uint32_t item; (item = cast_walk_next(&walk, limit)) != TAC_NONE;) {
            tac_target target;
            tac_cast_hit hit;
            if (!find_target(physics, filter, source, item, &target) ||
                !tac_cast_against(cast, filter->shell_threshold, &target, limit, &hit)) {
                continue;
            }
            limit = visit(context, &hit);
            if (limit < 0) return;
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
        const tac_tree *tree = tree_to_search(physics, filter, source);
        if (!tree) continue;
        tac_tree_walk walk;
        walk_begin(&walk, tree);
        for (uint32_t item; (item = walk_next_in_box(&walk, &search)) != TAC_NONE;) {
            tac_target target;
            if (!find_target(physics, filter, source, item, &target)) continue;
            const tac_body *body = target.body;
            const tac_entity *entity = target.entity;
            tac_position origin = own_size <= body_size(body) ? position : entity->position;
            meeting.frames[0].origin = position_offset(position, origin);
            meeting.frames[1] = frame_of(entity, body, origin);
            body_surface(body, filter->shell_threshold, &meeting.surfaces[1]);
            if (!visit(context, entity->slot, &meeting, origin)) return;
        }
    }
}
