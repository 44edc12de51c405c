#include "physics/solver/continuous.h"

#include "physics/contacts/encounter.h"
#include "physics/contacts/tolerances.h"
#include "physics/shells/piece_pairs.h"

/* A sweep ends at a gap between 1 and 3 mm: a touch by the contract, but not yet an overlap, whose soft
 * contact would let part of the speed through. */
static const float IMPACT_GAP = 0.003F;
static const float IMPACT_TOLERANCE = 0.002F;

/* An impact at the very start of a step still needs a path of some length. */
static const float EARLIEST_ARRIVAL = 1e-6F;

/* The search for one body's first impact. The body is on side 0. */
typedef struct impact_search {
    tac_gate *gate;
    const tac_path *paths;
    float thickness;
    float time;
    tac_vec3 carry; /* how far what it hit goes on along the normal, in the rest of the step */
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

static tac_sweep_result piece_impact(const tac_sweep *sweep, float thickness) {
    /* A graze is left to the contacts. A body that slides from one floor tile to the next is not stopped. */
    tac_sweep_result deep = run(*sweep, sweep->a, -float_min(TAC_SLOP, thickness / 4));
    if (!deep.touched) return deep;
    tac_sweep_result first = run(*sweep, sweep->a, IMPACT_GAP);
    if (!first.touched) return deep;
    return first.time > 0 ? first : core_impact(sweep, thickness);
}

static float sweep_pieces(void *context, const tac_piece_pair *pair) {
    impact_search *search = context;
    tac_path storage[2];
    tac_sweep sweep = {.a = pair->convexes[0],
                       .b = pair->convexes[1],
                       .path_a = piece_pair_path(pair, 0, search->paths, &storage[0]),
                       .path_b = piece_pair_path(pair, 1, search->paths, &storage[1]),
                       .tolerance = float_min(IMPACT_TOLERANCE, search->thickness / 8),
                       .until = search->time,
                       .gauge = signed_gauge,
                       .context = search->gate};
    if (tac_piece_pair_starts_behind(pair, sweep.path_a, sweep.path_b)) return search->time;
    tac_sweep_result impact = piece_impact(&sweep, search->thickness);
    if (!impact.touched || impact.time >= search->time) return search->time;

    search->time = impact.time;
    search->carry = vec3_splat(0);
    if (!impact.gap.buried) {
        float speed =
            vec3_dot(tac_path_velocity(sweep.path_b, impact.time, impact.gap.point_b), impact.gap.normal);
        search->carry =
            vec3_scale(impact.gap.normal, speed * float_max(sweep.path_b->arrival - impact.time, 0));
    }
    return search->time;
}

static void sweep_against(tac_physics *physics, uint32_t slot, uint32_t other, impact_search *search) {
    tac_encounter encounter;
    tac_encounter_begin(&encounter, physics, (uint32_t[]){slot, other});
    tac_encounter_trace(&encounter, physics);
    search->paths = encounter.paths;
    tac_piece_pairs_along(encounter.meeting.surfaces, encounter.paths, IMPACT_GAP, sweep_pieces, search);
    search->paths = NULL;
}

/* A bullet goes on with what it hit, or it might chase a receding target for ever. */
static void stop_at(tac_physics *physics, uint32_t slot, const impact_search *impact) {
    tac_mover *mover = &physics->awake.movers.items[awake_index(physics, slot)];
    tac_travel *travel = &physics->awake.travels.items[awake_index(physics, slot)];
    float undone = 1 - float_min(impact->time / mover->arrival, 1);
    tac_vec3 shift = vec3_add_scaled(impact->carry, travel->shift, -undone),
             turn = vec3_scale(travel->turn, -undone);
    body_move(body_at(physics, slot), mover->entity, shift, turn);
    /* The path is no longer steady, and the solver's separations are of a place that it did not reach. */
    travel->stray += vec3_length(travel->shift) + vec3_length(impact->carry) + TAC_CONTACT_REACH;
    travel->shift = vec3_add(travel->shift, shift);
    travel->turn = vec3_add(travel->turn, turn);
    mover->arrival = float_max(impact->time, EARLIEST_ARRIVAL);
}

static bool could_reach(const tac_physics *physics, const tac_pair *pair) {
    const tac_travel *travels = physics->awake.travels.items;
    if (!pair->pushes || pair->barred) return false;
    return pair->manifold != TAC_NONE ||
           pair_clearance_after(pair, &travels[awake_index(physics, pair->slots[0])],
                                &travels[awake_index(physics, pair->slots[1])]) <= 0;
}

/* The body's box covers its path, so all that it could hit is among its pairs. Returns whether it was
 * carried. */
static bool sweep_body(tac_physics *physics, uint32_t slot, bool against_statics) {
    const tac_pairs *pairs = &physics->pairs;
    impact_search search = {
        .gate = &physics->gate, .thickness = body_thickness(body_at(physics, slot)), .time = 1};
    for (uint32_t edge = body_at(physics, slot)->first_edge; edge != TAC_NONE;
         edge = edge_next(pairs, edge)) {
        const tac_body *other = body_at(physics, edge_other(pairs, edge));
        bool wanted = against_statics ? body_is_static(other)
                                      : !body_is_static(other) && !(other->bullet && body_is_dynamic(other));
        if (wanted && could_reach(physics, edge_pair(pairs, edge)))
            sweep_against(physics, slot, edge_other(pairs, edge), &search);
    }
    if (search.time < 1) stop_at(physics, slot, &search);
    return !vec3_is_zero(search.carry);
}

bool tac_continuous_stop_fast_bodies(tac_physics *physics) {
    tac_indices *fast = &physics->solver.fast;
    for (uint32_t i = 0; i < fast->count; i++) sweep_body(physics, fast->items[i], true);

    /* Every other path is final now. */
    uint32_t carried = 0;
    for (uint32_t i = 0; i < fast->count; i++) {
        uint32_t slot = fast->items[i];
        if (!body_at(physics, slot)->bullet || !sweep_body(physics, slot, false)) continue;
        tac_broadphase_note_travel(physics, awake_index(physics, slot));
        fast->items[carried++] = slot;
    }

    /* Being carried must not take a bullet through a wall either. */
    if (!tac_broadphase_pair_escaped(physics)) return false;
    for (uint32_t i = 0; i < carried; i++) sweep_body(physics, fast->items[i], true);
    return true;
}
