#include "physics/solver/first_impact.h"

#include "physics/contacts/encounter.h"
#include "physics/contacts/tolerances.h"
#include "physics/shells/piece_pairs.h"

/* A sweep ends at a gap between 1 and 3 mm: a touch by the contract, but not yet an overlap, whose soft
 * contact would let part of the speed through. */
static const float IMPACT_GAP = 0.003F;
static const float IMPACT_TOLERANCE = 0.002F;

/* The cosine of 20°: ground that bends by less than this within a step is the same ground. */
static const float SAME_GROUND = 0.94F;

/* The body is on side 0 of the encounter. */
typedef struct impact_search {
    tac_encounter encounter;
    const tac_physics *physics;
    tac_gate *gate;
    const tac_pair *pair;
    float thickness;
    bool core_only;
    tac_impact *first;
} impact_search;

/* The gate has no say here: a body is stopped by the true surface. */
static tac_gap signed_gauge(void *context, tac_placed a, tac_placed b, float enough, tac_vec3 hint) {
    ((tac_gate *)context)->exact_tests++;
    return enough < 0 ? tac_gap_or_depth_between(a, b) : tac_gap_between(a, b, hint);
}

static tac_sweep_result run(tac_sweep sweep, const tac_convex *moving, float target) {
    ((tac_gate *)sweep.context)->sweeps++;
    sweep.a = moving;
    sweep.target = target;
    return tac_sweep_first_touch(&sweep);
}

/* A pair that already touches would freeze the body, so there only a small ball at its centre is kept out. */
static tac_sweep_result core_impact(const tac_sweep *sweep, float thickness) {
    tac_convex core = {.kind = TAC_CONVEX_BALL, .radius = thickness / 4};
    tac_sweep_result result = run(*sweep, &core, 0);
    if (!result.touched || result.time > 0) return result;
    const tac_gap *gap = &result.gap;
    tac_vec3 approach = vec3_sub(tac_path_velocity(sweep->path_a, 0, gap->point_a),
                                 tac_path_velocity(sweep->path_b, 0, gap->point_a));
    bool centre_outside = !gap->buried && gap->distance > -core.radius;
    result.touched = centre_outside && vec3_dot(gap->normal, approach) > 0;
    return result;
}

static bool is_pressing_along(const impact_search *search, tac_vec3 normal) {
    const tac_pair *pair = search->pair;
    if (pair->slots[0] != search->encounter.slots[0]) normal = vec3_negate(normal);
    for (uint32_t index = pair->manifold; index != TAC_NONE;
         index = manifold_at(search->physics, index)->next) {
        if (vec3_dot(manifold_at(search->physics, index)->normal, normal) > SAME_GROUND) return true;
    }
    return false;
}

/* The shortest way out of one triangle may be sideways, where its neighbour covers it. */
static tac_vec3 ground_normal(const tac_sweep *sweep, const tac_sweep_result *deep) {
    if (sweep->b->kind != TAC_CONVEX_TRIANGLE) return deep->gap.normal;
    tac_frame frame = tac_path_frame(sweep->path_b, deep->time);
    return vec3_negate(axes_to_outer(&frame.axes, sweep->b->triangle->normal));
}

/* There are three outcomes. A graze is no impact, so a body slides from one floor tile to the next. Going
 * deep into what it already touches, or glides on, is left to the contacts until its core is in danger. Any
 * other hit stops it just short. */
static tac_sweep_result piece_impact(const impact_search *search, const tac_sweep *sweep, bool *at_core) {
    tac_sweep_result deep = run(*sweep, sweep->a, -float_min(TAC_SLOP, search->thickness / 4));
    if (!deep.touched) return deep;
    bool glides =
        search->core_only || deep.time == 0 || is_pressing_along(search, ground_normal(sweep, &deep));
    if (!glides) {
        tac_sweep_result first = run(*sweep, sweep->a, IMPACT_GAP);
        if (!first.touched || first.time > 0) return first.touched ? first : deep;
    }
    *at_core = true;
    return core_impact(sweep, search->thickness);
}

/* As if the body were fixed to the piece that it hit. A ball's turning takes nothing along. */
static tac_vec3 carry_after(const tac_sweep *sweep, float time) {
    if (path_only_slides(sweep->path_b)) return vec3_scale(sweep->path_b->carrier.shift, 1 - time);
    tac_frame then = tac_path_frame(sweep->path_b, time), end = tac_path_frame(sweep->path_b, 1);
    bool turns = !vec3_is_zero(sweep->path_b->carrier.turn) && sweep->b->kind != TAC_CONVEX_BALL;
    if (!turns) return vec3_sub(end.origin, then.origin);
    tac_vec3 centre = tac_path_frame(sweep->path_a, time).origin;
    return vec3_sub(frame_to_outer(&end, frame_to_local(&then, centre)), centre);
}

static float sweep_pieces(void *context, const tac_piece_pair *pair) {
    impact_search *search = context;
    const tac_encounter *encounter = &search->encounter;
    tac_impact *first = search->first;
    tac_path storage[2];
    tac_sweep sweep = {.a = pair->convexes[0],
                       .b = pair->convexes[1],
                       .path_a = piece_pair_path(pair, 0, encounter->paths, &storage[0]),
                       .path_b = piece_pair_path(pair, 1, encounter->paths, &storage[1]),
                       .tolerance = float_min(IMPACT_TOLERANCE, search->thickness / 8),
                       .until = first->time,
                       .gauge = signed_gauge,
                       .context = search->gate};
    if (tac_piece_pair_starts_behind(pair, sweep.path_a, sweep.path_b)) return first->time;
    bool at_core = false;
    tac_sweep_result hit = piece_impact(search, &sweep, &at_core);
    if (!hit.touched || hit.time >= first->time) return first->time;

    *first = (tac_impact){.time = hit.time,
                          .other = encounter->slots[1],
                          .carry = carry_after(&sweep, hit.time),
                          .at_core = at_core};
    if (!hit.gap.buried) {
        first->point = position_add(encounter->origin, hit.gap.point_a);
        first->normal = hit.gap.normal;
    }
    return first->time;
}

void tac_first_impact(tac_desk *desk, const tac_pair *pair, uint32_t side, tac_impact *first) {
    const tac_physics *physics = desk->physics;
    uint32_t slot = pair->slots[side], other = pair->slots[1 - side];
    impact_search search;
    search.physics = physics;
    search.gate = &desk->gate;
    search.pair = pair;
    search.thickness = body_thickness(body_at(physics, slot));
    /* Stopping one limb short stretches its joints, which at a modest speed is worse than letting it sink in.
     */
    const tac_travel *travel = travel_of(physics, slot);
    search.core_only = body_is_joined(physics, slot) && vec3_length(travel->shift) < 2 * search.thickness;
    search.first = first;
    tac_encounter_begin(&search.encounter, physics, (uint32_t[]){slot, other});
    tac_encounter_trace(&search.encounter, physics);
    tac_piece_pairs_along(search.encounter.meeting.surfaces, search.encounter.paths, IMPACT_GAP, sweep_pieces,
                          &search);
}
