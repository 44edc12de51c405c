/* The overlap query. */
#include <tactus/limits.h>
#include <tactus/queries.h>

#include "physics/broadphase/tree_walk.h"
#include "physics/collider.h"
#include "physics/contacts/encounter.h"
#include "physics/families.h"
#include "physics/queries/shortlist.h"
#include "physics/step.h"
#include "support/error.h"
#include "support/float_mode.h"
#include "support/sized.h"

void tac_overlap_query_init(tac_overlap_query *query, size_t size) {
    static const tac_overlap_query defaults = {.rotation.w = 1, .mask = UINT32_MAX, .sensors = true};
    tac_def_give(query, size, &defaults, sizeof defaults);
}

static bool check_query(const tac_overlap_query *given, tac_overlap_query *query) {
    *query = tac_overlap_query_default();
    return tac_def_take(query, sizeof *query, given, "query") && tac_check_shape(&query->shape) &&
           tac_check_position(query->position, TAC_MAX_COORDINATE, "position") &&
           tac_check_rotation(&query->rotation, "rotation") &&
           (query->ignore_count == 0 || tac_check_given(query->ignore, "ignore"));
}

static bool is_wanted(const tac_physics *physics, const tac_overlap_query *query, uint32_t slot) {
    if (body_at(physics, slot)->sensor && !query->sensors) return false;
    tac_id own = entity_at(physics, slot)->id, head = entity_at(physics, family_head(physics, slot))->id;
    for (size_t i = 0; i < query->ignore_count; i++) {
        if (tac_id_equal(query->ignore[i], own) || tac_id_equal(query->ignore[i], head)) return false;
    }
    return true;
}

/* The meeting has the query's shape on its first side. */
static void offer_if_touched(const tac_physics *physics, const tac_overlap_query *query, tac_meeting *meeting,
                             uint32_t slot, tac_shortlist *hits) {
    const tac_body *body = body_at(physics, slot);
    const tac_entity *entity = entity_at(physics, slot);
    bool query_is_smaller = convex_size(&meeting->surfaces[0].pieces[0]) < convex_size(&body->shape);
    tac_position origin = query_is_smaller ? query->position : entity->position;
    meeting->frames[0].origin = position_offset(query->position, origin);
    meeting->frames[1] = frame_of(entity, body, origin);
    tac_surface_make(&meeting->surfaces[1], &body->shape, body->shell, 0);

    tac_gate exact = {0};
    tac_touch touch = tac_meeting_probe(meeting, &exact, 0, vec3_splat(0));
    if (touch.gap.distance > 0) return;
    tac_part part = touch.pieces[1] < meeting->surfaces[1].shell_count ? TAC_PART_SHELL : TAC_PART_BODY;
    tac_hit hit = {entity->id, parent_id(physics, slot), entity->tag, part};
    tac_shortlist_offer(hits, &hit, sizeof hit);
}

static void find_hits(const tac_physics *physics, const tac_overlap_query *query, tac_shortlist *hits) {
    tac_convex shape = tac_convex_of_shape(&query->shape);
    tac_meeting meeting = {.surfaces[0] = {.count = 1, .pieces = {shape}},
                           .frames[0].axes = axes_from_quat(query->rotation)};
    tac_box bounds =
        box_grown(box_of_extents(axes_extents(&meeting.frames[0].axes, shape.half)), shape.radius);
    tac_box_search search = {box_at(query->position, bounds), query->mask};

    const tac_tree *trees[] = {&physics->broadphase.fixed, &physics->broadphase.moving};
    for (size_t i = 0; i < TAC_COUNT_OF(trees); i++) {
        tac_tree_walk walk;
        walk_begin(&walk, trees[i]);
        for (uint32_t slot; (slot = walk_next_in_box(&walk, &search)) != TAC_NONE;) {
            if (is_wanted(physics, query, slot)) offer_if_touched(physics, query, &meeting, slot, hits);
        }
    }
}

tac_status tac_physics_overlap(tac_physics *physics, const tac_overlap_query *query, tac_hit *hits,
                               size_t hit_size, size_t capacity, size_t *count) {
    TAC_TRY(tac_physics_check_open(physics));
    tac_overlap_query taken;
    tac_shortlist list;
    if (!check_query(query, &taken) || !tac_shortlist_begin(&list, hits, hit_size, capacity, count, "hits")) {
        return TAC_ERR_ARGUMENT;
    }
    tac_float_mode mode = tac_float_mode_enter();
    bool ready = tac_step_before_query(physics);
    if (ready) find_hits(physics, &taken, &list);
    tac_float_mode_leave(mode);
    *count = tac_shortlist_finish(&list);
    return ready ? TAC_OK : TAC_ERR_MEMORY;
}
