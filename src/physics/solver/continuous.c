#include "physics/solver/continuous.h"

#include "physics/commands/pushes.h"
#include "physics/contacts/encounter.h"
#include "physics/contacts/tolerances.h"
#include "physics/solver/first_impact.h"
#include "physics/solver/islands.h"

/* An impact at the very start of a step still needs a path of some length. */
static const float EARLIEST_ARRIVAL = 1e-6F;

enum { SWEEP_COST = 200 }; /* nanoseconds, roughly */

/* The subject of each is a body: it has a tac_impact, is no longer squeezed, or is no longer by a solid. */
enum { FOUND_IMPACT, FOUND_FREE, FOUND_CLEAR };

/* The contacts have let the centre come this far, so they would do it again from the same pose, and the body
 * would hang there. Its approach is stopped here instead. */
static void stop_approach(tac_physics *physics, uint32_t slot, const tac_impact *impact) {
    tac_position point = position_add(impact->point, impact->carry);
    float closing = tac_closing_speed(physics, (uint32_t[]){slot, impact->other}, point, impact->normal);
    if (closing <= 0) return;
    bool shared = body_is_dynamic(body_at(physics, impact->other));
    float yield = 1 / tac_push_resistance(physics, slot, point, impact->normal);
    if (shared) yield += 1 / tac_push_resistance(physics, impact->other, point, impact->normal);
    tac_vec3 impulse = vec3_scale(impact->normal, closing / yield);
    tac_push_impulse(physics, slot, vec3_negate(impulse), &point);
    if (shared) tac_push_impulse(physics, impact->other, impulse, &point);
}

/* A body in free flight must not keep the speed that it gained in the time that it gives up, or each bounce
 * would be higher than the last. */
static void give_back_gravity(tac_physics *physics, uint32_t slot, float lost_time) {
    const tac_body *body = body_at(physics, slot);
    if (body->colours != 0 || body_is_joined(physics, slot)) return;
    tac_entity *entity = entity_at(physics, slot);
    float seconds = lost_time * physics->schedule.step_seconds;
    entity->velocity = vec3_add_scaled(entity->velocity, physics->settings.gravity,
                                       -traits_of(physics, body)->gravity_scale * seconds);
}

/* A bullet goes on with what it hit, or that might be gone by the next step. */
static void stop_at(tac_physics *physics, uint32_t slot, const tac_impact *impact) {
    tac_mover *mover = &physics->awake.movers.items[awake_index(physics, slot)];
    tac_travel *travel = &physics->awake.travels.items[awake_index(physics, slot)];
    tac_vec3 old_drift = mover->arrival < 1 ? mover->drift : vec3_splat(0);
    float undone = 1 - float_min(impact->time / mover->arrival, 1);
    tac_vec3 shift =
        vec3_add_scaled(vec3_sub(impact->carry, old_drift), vec3_sub(travel->shift, old_drift), -undone);
    /* A core at the very centre is no nearer for any turn, and turning is how the body gets free. */
    bool may_turn = impact->at_core && !body_at(physics, slot)->geometry;
    tac_vec3 turn = vec3_scale(travel->turn, may_turn ? 0 : -undone);
    body_move(body_at(physics, slot), mover->entity, shift, turn);
    give_back_gravity(physics, slot, undone * mover->arrival);

    /* The path is no longer steady, and the solver's separations are of a place that it did not reach. */
    travel->stray += vec3_length(travel->shift) + vec3_length(impact->carry) + TAC_CONTACT_REACH;
    travel->shift = vec3_add(travel->shift, shift);
    travel->turn = vec3_add(travel->turn, turn);
    mover->arrival =
        float_max(vec3_is_zero(impact->carry) ? float_min(impact->time, mover->arrival) : impact->time,
                  EARLIEST_ARRIVAL);
    mover->drift = impact->carry;
    if (impact->at_core) stop_approach(physics, slot, impact);
}

/* A body that is not fast is swept only so that it does not sink deep into what it meets, and through to
 * whatever is behind. Where it has contact points already, those hold it, unless something is pressing it
 * through. */
static bool is_worth_a_sweep(const tac_physics *physics, const tac_pair *pair, bool fast) {
    if (!pair->pushes || pair->barred) return false;
    if (pair->manifold != TAC_NONE) return fast || pair->sunk;
    float clearance =
        pair_clearance_after(pair, travel_of(physics, pair->slots[0]), travel_of(physics, pair->slots[1]));
    return clearance <= (fast ? 0 : -TAC_HARMLESS_TRAVEL);
}

static bool stops_bullets(const tac_body *body) {
    return !body_is_static(body) && !(body->bullet && body_is_dynamic(body));
}

typedef struct sweeps {
    const uint32_t *slots;
    bool (*is_target)(const tac_body *body);
    bool of_bullets;
} sweeps;

/* The body's box covers its path, so all that it could hit is among its pairs. */
static bool sweep_body(tac_desk *desk, const sweeps *all, uint32_t slot) {
    const tac_physics *physics = desk->physics;
    const tac_pairs *pairs = &physics->pairs;
    const tac_body *body = body_at(physics, slot);
    if (all->of_bullets && !body->bullet) return true;
    bool fast = is_fast(body, travel_of(physics, slot)), squeezed = false, by_a_solid = false;
    tac_impact first = {.time = 1};
    for (uint32_t edge = body->first_edge; edge != TAC_NONE; edge = edge_next(pairs, edge)) {
        const tac_pair *pair = edge_pair(pairs, edge);
        squeezed |= pair->sunk;
        /* A static side is always the second. */
        if (!pair->pushes || (edge % 2 == 1 && !all->of_bullets)) continue;
        const tac_body *other = body_at(physics, edge_other(pairs, edge));
        by_a_solid |= pair->manifold == TAC_NONE && body_is_static(other);
        if (all->is_target(other) && is_worth_a_sweep(physics, pair, fast))
            tac_first_impact(desk, pair, edge % 2, &first);
    }
    if (body->squeezed && !squeezed && !desk_note(desk, FOUND_FREE, slot, 0)) return false;
    if (body->by_a_solid && !by_a_solid && !desk_note(desk, FOUND_CLEAR, slot, 0)) return false;
    if (first.time >= 1) return true;
    tac_impact *impact = desk_note(desk, FOUND_IMPACT, slot, sizeof *impact);
    if (impact) *impact = first;
    return impact != NULL;
}

static bool sweep_bodies(tac_desk *desk, const void *context, uint32_t first, uint32_t end) {
    const sweeps *all = context;
    for (uint32_t i = first; i < end; i++) {
        if ((i - first) % TAC_LISTS_IN_A_FETCH == 0)
            tac_pairs_fetch_lists(desk->physics, all->slots + i, end - i);
        if (!sweep_body(desk, all, all->slots[i])) return false;
    }
    return true;
}

/* No target is itself swept in the same round, so the order cannot matter. */
static bool stop_all(tac_physics *physics, const sweeps *all, uint32_t count) {
    if (!tac_crew_survey(&physics->crew, &(tac_survey){sweep_bodies, all, count, SWEEP_COST})) return false;
    tac_notes notes = crew_notes(&physics->crew);
    for (const tac_note *note; (note = notes_next(&notes));) {
        if (note->kind == FOUND_IMPACT) {
            stop_at(physics, note->subject, note_details(note));
        } else if (note->kind == FOUND_FREE) {
            body_at(physics, note->subject)->squeezed = false;
        } else {
            body_at(physics, note->subject)->by_a_solid = false;
        }
    }
    return true;
}

/* Puts the bullets that the last round has carried along at the front of the fast, and counts them. */
static uint32_t list_carried(tac_physics *physics) {
    uint32_t count = 0;
    tac_notes notes = crew_notes(&physics->crew);
    for (const tac_note *note; (note = notes_next(&notes));) {
        if (note->kind != FOUND_IMPACT || vec3_is_zero(((const tac_impact *)note_details(note))->carry))
            continue;
        store_mark(physics->store, entity_at(physics, note->subject), TAC_CHANGE_MOTION);
        tac_broadphase_note_travel(physics, awake_index(physics, note->subject));
        physics->solver.fast.items[count++] = note->subject;
    }
    return count;
}

static bool sleeps_in_harms_way(const tac_physics *physics, const tac_pair *pair, int side) {
    const tac_body *body = body_at(physics, pair->slots[side]);
    return body->bullet && body_is_dynamic(body) && !awake_index(physics, pair->slots[side]) &&
           travels_beyond(travel_of(physics, pair->slots[1 - side]), 0) &&
           is_worth_a_sweep(physics, pair, true);
}

/* A bullet at rest is in as much danger of being passed through as one in flight. */
static bool wake_threatened_bullets(tac_physics *physics) {
    tac_solver *solver = &physics->solver;
    uint32_t first_woken = physics->awake.movers.count;
    for (uint32_t i = 0, count = physics->pairs.active.count; i < count; i++) {
        const tac_pair *pair = pair_at(physics, physics->pairs.active.items[i]);
        for (int side = 0; side < 2 && pair->has_bullet; side++) {
            if (sleeps_in_harms_way(physics, pair, side)) tac_islands_wake(physics, pair->slots[side]);
        }
    }
    uint32_t awake = physics->awake.movers.count;
    if (!TAC_RESERVE(physics->allocator, solver->fast, awake) ||
        !TAC_RESERVE(physics->allocator, solver->attachments, awake) ||
        !TAC_RESERVE(physics->allocator, physics->broadphase.escaped, awake)) {
        return false;
    }
    for (uint32_t index = first_woken; index < awake; index++) {
        uint32_t slot = physics->awake.movers.items[index].slot;
        const tac_body *body = body_at(physics, slot);
        if (body->attached) *TAC_PUSH(solver->attachments) = slot;
        if (body->bullet && body_is_dynamic(body)) *TAC_PUSH(solver->fast) = slot;
    }
    return true;
}

bool tac_continuous_stop_fast_bodies(tac_physics *physics) {
    const tac_indices *fast = &physics->solver.fast;
    if (!stop_all(physics, &(sweeps){fast->items, body_is_static, false}, fast->count)) return false;
    if (physics->pairs.bullet_count == 0) return true;

    /* Every other path is final now. */
    if (!wake_threatened_bullets(physics) ||
        !stop_all(physics, &(sweeps){fast->items, stops_bullets, true}, fast->count))
        return false;

    /* Being carried must not take a bullet through a wall either. */
    uint32_t carried = list_carried(physics);
    return tac_broadphase_pair_escaped(physics) &&
           stop_all(physics, &(sweeps){fast->items, body_is_static, false}, carried);
}
