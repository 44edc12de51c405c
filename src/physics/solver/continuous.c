#include "physics/solver/continuous.h"

#include "physics/contacts/encounter.h"
#include "physics/contacts/tolerances.h"
#include "physics/physics.h"

/* A sweep ends at a gap between 1 and 3 mm: a touch by the contract, but not yet an overlap, whose soft
 * contact would let part of the speed through. */
static const float IMPACT_GAP = 0.003F;
static const float IMPACT_TOLERANCE = 0.002F;

/* An impact at the very start of a step still needs a path of some length. */
static const float EARLIEST_ARRIVAL = 1e-6F;

static tac_gap exact_gauge(void *context, tac_placed a, tac_placed b, float enough, tac_vec3 hint) {
    (void)enough;
    ((tac_gate *)context)->exact_tests++;
    return tac_gap_between(a, b, hint);
}

static tac_sweep_result run(tac_sweep sweep, const tac_convex *moving, float target) {
    ((tac_gate *)sweep.context)->sweeps++;
    sweep.a = moving;
    sweep.target = target;
    return tac_sweep_first_touch(&sweep);
}

static tac_convex shrunk(tac_convex convex, float by) {
    tac_vec3 inwards = vec3(float_sign(convex.half.x), float_sign(convex.half.y), float_sign(convex.half.z));
    if (convex.radius > 0) {
        convex.radius -= by;
    } else {
        convex.half = vec3_add_scaled(convex.half, inwards, -by);
    }
    return convex;
}

static tac_gap gap_at_start(const tac_sweep *sweep, const tac_convex *moving) {
    tac_frame from = tac_path_frame(sweep->path_a, 0), fixed = tac_path_frame(sweep->path_b, 0);
    return exact_gauge(sweep->context, (tac_placed){moving, &from}, (tac_placed){sweep->b, &fixed}, 0,
                       sweep->hint);
}

/* A pair that already touches would freeze the body, so there only a small ball at its centre is kept out. */
static float core_impact_time(const tac_sweep *sweep, float thickness) {
    tac_convex core = {.kind = TAC_CONVEX_BALL, .radius = thickness / 4};
    tac_gap gap = gap_at_start(sweep, &core);
    if (gap.distance <= 0) {
        bool centre_outside = !gap.buried && gap.distance > -core.radius;
        return centre_outside && vec3_dot(sweep->path_a->carrier.shift, gap.normal) > 0 ? 0 : sweep->until;
    }
    tac_sweep_result result = run(*sweep, &core, 0);
    return result.touched ? result.time : sweep->until;
}

/* The time of the impact between two pieces, or the sweep's `until` if there is none before. */
static float impact_time(const tac_sweep *sweep, float thickness) {
    /* A graze is left to the contacts. A body that slides from one floor tile to the next is not stopped. */
    float size = vec3_smallest(vec3_abs(sweep->a->half)) + sweep->a->radius;
    tac_convex inner = shrunk(*sweep->a, float_min(TAC_SLOP, size / 4));
    tac_sweep_result deep = run(*sweep, &inner, 0);
    if (!deep.touched) return sweep->until;

    tac_sweep_result first = run(*sweep, sweep->a, IMPACT_GAP);
    if (!first.touched) return deep.time;
    return first.time > 0 ? first.time : core_impact_time(sweep, thickness);
}

static float earliest_impact(tac_physics *physics, const tac_pair *pair, float until) {
    tac_encounter encounter;
    tac_encounter_begin(&encounter, physics, pair->slots);
    tac_encounter_trace(&encounter, physics);
    const tac_surface *surfaces = encounter.meeting.surfaces;
    float thickness = body_thickness(body_at(physics, pair->slots[0]));

    tac_sweep sweep = {.path_a = &encounter.paths[0],
                       .path_b = &encounter.paths[1],
                       .tolerance = float_min(IMPACT_TOLERANCE, thickness / 8),
                       .until = until,
                       .gauge = exact_gauge,
                       .context = &physics->gate};
    for (int a = 0; a < surfaces[0].count; a++) {
        for (int b = 0; b < surfaces[1].count; b++) {
            sweep.a = &surfaces[0].pieces[a];
            sweep.b = &surfaces[1].pieces[b];
            sweep.until = impact_time(&sweep, thickness);
        }
    }
    return sweep.until;
}

static void stop_at(tac_physics *physics, uint32_t index, float time) {
    tac_mover *mover = &physics->awake.movers.items[index];
    tac_travel *travel = &physics->awake.travels.items[index];
    tac_entity *entity = mover->entity;
    tac_vec3 shift = vec3_scale(travel->shift, time);
    entity->position = position_add(position_add(entity->position, vec3_negate(travel->shift)), shift);
    entity->rotation = quat_turned(entity->rotation, vec3_scale(travel->turn, time - 1));
    /* The path is no longer steady, and the solver's separations are of a place that it did not reach. */
    travel->stray += vec3_length(travel->shift) + TAC_CONTACT_REACH;
    travel->shift = shift;
    travel->turn = vec3_scale(travel->turn, time);
    mover->arrival = float_max(time, EARLIEST_ARRIVAL);
}

/* The body's bounds cover its path, so all that it could hit is among its pairs. */
static void sweep_body(tac_physics *physics, uint32_t slot) {
    const tac_pairs *pairs = &physics->pairs;
    uint32_t index = awake_index(physics, slot);
    const tac_travel *travels = physics->awake.travels.items;
    float time = 1;
    for (uint32_t edge = body_at(physics, slot)->first_edge; edge != TAC_NONE;
         edge = edge_next(pairs, edge)) {
        const tac_pair *pair = edge_pair(pairs, edge);
        if (!pair->pushes || pair->barred || !body_is_static(body_at(physics, pair->slots[1]))) continue;
        if (pair->manifold == TAC_NONE && pair_clearance_after(pair, &travels[index], &travels[0]) > 0)
            continue;
        time = earliest_impact(physics, pair, time);
    }
    if (time < 1) stop_at(physics, index, time);
}

void tac_continuous_stop_fast_bodies(tac_physics *physics) {
    const tac_indices *fast = &physics->solver.fast;
    for (uint32_t i = 0; i < fast->count; i++) sweep_body(physics, fast->items[i]);
}
