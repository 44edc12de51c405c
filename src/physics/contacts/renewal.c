#include "physics/contacts/renewal.h"

#include <float.h>

#include "physics/contacts/findings.h"
#include "physics/physics.h"

/* The cosine of 10°. A patch on a mesh or a compound continues a manifold whose normal is this near its own.
 */
static const float SAME_NORMAL = 0.985F;

/* In radians: how far a patch may lean from a face, and be slid along it. That is 20 µm over the longest
 * slide. */
static const float SLIDE_TILT = 1e-5F;

/* Where neither body turns, the deepest point does the work of all. It is put at their centre, for events. */
static tac_patch_point merged_point(const tac_patch *patch) {
    tac_patch_point merged = {patch->points[0].position, patch->points[0].separation, 0};
    for (int i = 1; i < patch->count; i++) {
        merged.position = vec3_add(merged.position, patch->points[i].position);
        merged.separation = float_min(merged.separation, patch->points[i].separation);
    }
    merged.position = vec3_scale(merged.position, 1 / (float)patch->count);
    return merged;
}

static float carried_impulse(const tac_manifold *old, uint32_t name, int new_count) {
    /* A lone point that rolls or slides onto the next feature is still the same point. */
    if (new_count == 1 && old->kind.points == 1) return old->points[0].impulse;
    for (int i = 0; i < old->kind.points; i++) {
        if (old->names[i] == name) return old->points[i].impulse;
    }
    return 0;
}

static void take_points(tac_manifold *manifold, const tac_patch_point *points, int count,
                        const tac_vec3 pivots[2]) {
    float impulses[TAC_PATCH_POINTS];
    for (int i = 0; i < count; i++) impulses[i] = carried_impulse(manifold, points[i].name, count);
    for (int i = 0; i < count; i++) {
        manifold->points[i] =
            (tac_manifold_point){vec3_sub(points[i].position, pivots[0]), points[i].separation,
                                 vec3_sub(points[i].position, pivots[1]), impulses[i]};
        manifold->names[i] = points[i].name;
    }
    manifold->kind.points = (uint8_t)count;
}

void tac_renewal_begin(tac_renewal *renewal, tac_desk *desk, tac_pair *pair) {
    renewal->desk = desk;
    renewal->pair = pair;
    renewal->old = pair->manifold;
    renewal->last = pair->manifold = TAC_NONE;
    renewal->least_separation = FLT_MAX;
    renewal->nearest = NULL;
    renewal->slide = 0;
}

static bool continues(const tac_manifold *old, const tac_patch *patch, const tac_piece_label labels[2]) {
    if (old->labels[0].key != labels[0].key || old->labels[1].key != labels[1].key) return false;
    return (labels[0].key != TAC_NONE && labels[1].key != TAC_NONE) ||
           vec3_dot(old->normal, patch->normal) > SAME_NORMAL;
}

/* Patches come in much the same order each time, so the search usually ends at once. */
static uint32_t take_over(tac_renewal *renewal, const tac_patch *patch, const tac_piece_label labels[2]) {
    for (uint32_t *link = &renewal->old; *link != TAC_NONE;
         link = &manifold_at(renewal->desk->physics, *link)->next) {
        uint32_t index = *link;
        if (!continues(manifold_at(renewal->desk->physics, index), patch, labels)) continue;
        *link = manifold_at(renewal->desk->physics, index)->next;
        return index;
    }
    return TAC_NONE;
}

static tac_manifold *keep(tac_renewal *renewal, uint32_t index) {
    const tac_physics *physics = renewal->desk->physics;
    *(renewal->last == TAC_NONE ? &renewal->pair->manifold : &manifold_at(physics, renewal->last)->next) =
        index;
    renewal->last = index;
    manifold_at(physics, index)->next = TAC_NONE;
    return manifold_at(physics, index);
}

static tac_manifold *draft(tac_renewal *renewal) {
    const tac_physics *physics = renewal->desk->physics;
    const tac_pair *pair = renewal->pair;
    tac_manifold *manifold =
        desk_note(renewal->desk, TAC_FOUND_NEW_MANIFOLD, pair_index(physics, pair), sizeof *manifold);
    if (!manifold) return NULL;
    const tac_body *a = body_at(physics, pair->slots[0]), *b = body_at(physics, pair->slots[1]);
    *manifold = (tac_manifold){
        .listed = TAC_NONE,
        .kind = {.turns = body_can_turn(a) || body_can_turn(b), .two_bodies = body_is_dynamic(b)}};
    return manifold;
}

bool tac_renewal_add(void *context, const tac_patch *patch, const tac_piece_label labels[2]) {
    tac_renewal *renewal = context;
    uint32_t index = take_over(renewal, patch, labels);
    tac_manifold *manifold = index == TAC_NONE ? draft(renewal) : keep(renewal, index);
    if (!manifold) return false;

    uint8_t old_count = manifold->kind.points;
    manifold->normal = patch->normal;
    bool slides =
        renewal->slide > 0 && vec3_length(vec3_sub(patch->normal, renewal->slide_normal)) < SLIDE_TILT;
    manifold->slide = slides ? renewal->slide : 0;
    manifold->labels[0] = labels[0];
    manifold->labels[1] = labels[1];
    tac_patch_point merged = merged_point(patch);
    take_points(manifold, manifold->kind.turns ? patch->points : &merged,
                manifold->kind.turns ? patch->count : 1, renewal->pivots);
    if (manifold->kind.points != old_count && manifold->listed != TAC_NONE)
        renewal->desk->physics->manifolds.listed.items[manifold->listed].kind = manifold->kind;

    if (renewal->nearest && merged.separation >= renewal->least_separation) return true;
    renewal->least_separation = merged.separation;
    renewal->nearest = index == TAC_NONE ? &renewal->nearest_draft : manifold;
    if (index == TAC_NONE) renewal->nearest_draft = *manifold;
    return true;
}

bool tac_renewal_end(tac_renewal *renewal) {
    if (renewal->old == TAC_NONE) return true;
    uint32_t *first = desk_note(renewal->desk, TAC_FOUND_OLD_MANIFOLDS,
                                pair_index(renewal->desk->physics, renewal->pair), sizeof *first);
    if (first) *first = renewal->old;
    return first != NULL;
}
