#include "physics/contacts/narrow.h"

#include "physics/contacts/findings.h"
#include "physics/contacts/impacts.h"
#include "physics/contacts/starts.h"
#include "support/inline.h"

enum { FETCH_DISTANCE = 12, PAIRS_IN_A_RUN = 24 };

/* Roughly, in nanoseconds: of a pair that may or may not be due, and of one that is. */
enum { ACTIVE_COST = 60, JUDGING_COST = 200 };

/* Disturbed pairs are judged this many at a time. When a level loads, all their notes at once would take more
 * memory than the pairs. */
enum { PAIRS_IN_A_ROUND = 1024 };

/* Spends a step's travel from what the pair's last test allows, and says whether that has run out. */
static bool is_due(const tac_physics *physics, tac_pair *pair, const tac_travel *a, const tac_travel *b) {
    tac_vec3 approach = vec3_sub(a->shift, b->shift);
    if (a->stray + b->stray == 0 && vec3_is_zero(approach)) return pair->stale;
    if (pair->manifold == TAC_NONE) {
        pair->clearance = pair_clearance_after(pair, a, b);
        return pair->clearance <= 0 || pair->stale;
    }
    /* A manifold is reused, with the separations that the solver left in it, until the bodies have drifted.
     * The technique is Box3D's. */
    pair->axis = vec3_add(pair->axis, approach);
    pair->clearance -= a->stray + b->stray;
    if (pair->clearance <= 0 || pair->stale) return true;
    float squared_drift = vec3_dot(pair->axis, pair->axis);
    if (squared_drift < pair->clearance * pair->clearance) return false;
    const tac_manifold *manifold = manifold_at(physics, pair->manifold);
    return squared_drift >= manifold->slide * manifold->slide ||
           fabsf(vec3_dot(pair->axis, manifold->normal)) >= pair->clearance;
}

static const tac_manifold *hardest_pushing(const tac_physics *physics, const tac_pair *pair) {
    const tac_manifold *best = manifold_at(physics, pair->manifold);
    for (uint32_t index = best->next; index != TAC_NONE; index = manifold_at(physics, index)->next) {
        if (manifold_at(physics, index)->step_impulse > best->step_impulse)
            best = manifold_at(physics, index);
    }
    return best;
}

/* Reports what the solver found, before a new test replaces the manifolds that it found it in. */
static bool hear_push(const tac_hearing *hearing, tac_pair *pair, bool *due) {
    if (!pair->touching) {
        *due = true;
        if (!tac_start_at_manifold(hearing, pair, hardest_pushing(hearing->physics, pair))) return false;
    }
    return !pair->wants_impacts || tac_impacts_from_manifolds(hearing->desk, pair, hearing->moment);
}

/* The walk waits on memory more than it computes. So a pair is fetched well ahead, and what it leads to once
 * it has arrived. */
TAC_ALWAYS_INLINE void fetch_ahead(const tac_physics *physics, uint32_t place, uint32_t end) {
    const uint32_t *active = physics->pairs.active.items;
    if (place + 2 * FETCH_DISTANCE >= physics->pairs.active.count) return;
    __builtin_prefetch(pair_at(physics, active[place + 2 * FETCH_DISTANCE]));
    const uint32_t *soon = pair_at(physics, active[place + FETCH_DISTANCE / 2])->slots;
    for (int side = 0; side < 2; side++) __builtin_prefetch(travel_of(physics, soon[side]));
    const tac_pair *pair = pair_at(physics, active[place + FETCH_DISTANCE]);
    __builtin_prefetch(&physics->awake.indices.items[pair->slots[1]]);
    if (place + FETCH_DISTANCE >= end) return; /* another thread may be renewing its manifolds */
    uint32_t manifold = pair->manifold;
    if (manifold == TAC_NONE) return;
    __builtin_prefetch(&manifold_at(physics, manifold)->normal);
    __builtin_prefetch(&manifold_at(physics, manifold)->next);
}

TAC_ALWAYS_INLINE void fetch_for_test(const tac_physics *physics, const tac_pair *pair) {
    for (int side = 0; side < 2; side++) {
        __builtin_prefetch(body_at(physics, pair->slots[side]));
        fetch_record(entity_at(physics, pair->slots[side]), sizeof(tac_entity));
    }
    if (pair->manifold == TAC_NONE) return;
    const tac_manifold *manifold = manifold_at(physics, pair->manifold);
    fetch_record(manifold->points, sizeof *manifold - offsetof(tac_manifold, points));
}

typedef struct summons {
    tac_pair *pair;
    bool pushed, due;
} summons;

/* Brings a pair's own accounts up to date, and says whether it needs more. */
static bool is_summoned(const tac_physics *physics, tac_pair *pair, summons *call) {
    float impulse = pair_step_impulse(physics, pair);
    pair->impulse = physics->schedule.steps_done == 0 ? impulse : pair->impulse + impulse;
    *call = (summons){
        pair, impulse > 0,
        is_due(physics, pair, travel_of(physics, pair->slots[0]), travel_of(physics, pair->slots[1]))};
    if (!call->pushed && pair->mid_impact) pair->mid_impact = false;
    return call->due || (call->pushed && (!pair->touching || pair->wants_impacts));
}

static bool hear(tac_hearing *hearing, summons call) {
    hearing->pushed = call.pushed;
    if (call.pushed && !hear_push(hearing, call.pair, &call.due)) return false;
    return !call.due || call.pair->barred || tac_judge(hearing, call.pair);
}

/* In runs: first to find the pairs that need a test, and then, once their records have come, to test them. */
static bool judge_active(tac_desk *desk, const void *context, uint32_t first, uint32_t end) {
    (void)context;
    const tac_physics *physics = desk->physics;
    tac_hearing hearing = {.physics = physics,
                           .desk = desk,
                           .in_step = true,
                           .moment = {schedule_time(&physics->schedule, 1), TAC_IN_A_STEP},
                           .reason = TAC_REASON_SEPARATED};
    for (uint32_t place = first; place < end;) {
        summons calls[PAIRS_IN_A_RUN];
        int count = 0;
        for (; place < end && count < PAIRS_IN_A_RUN; place++) {
            fetch_ahead(physics, place, end);
            tac_pair *pair = pair_at(physics, physics->pairs.active.items[place]);
            if (!is_summoned(physics, pair, &calls[count])) continue;
            fetch_for_test(physics, pair);
            count++;
        }
        for (int i = 0; i < count; i++) {
            if (!hear(&hearing, calls[i])) return false;
        }
    }
    return true;
}

static bool judge_all(tac_physics *physics, const tac_survey *survey) {
    return tac_crew_survey(&physics->crew, survey) && tac_findings_settle(physics);
}

bool tac_narrow_judge_active(tac_physics *physics) {
    return judge_all(physics, &(tac_survey){judge_active, NULL, physics->pairs.active.count, ACTIVE_COST});
}

static bool judge_after_commands(tac_desk *desk, tac_pair *pair) {
    const tac_physics *physics = desk->physics;
    const tac_body *a = body_at(physics, pair->slots[0]), *b = body_at(physics, pair->slots[1]);
    uint32_t order = a->order > b->order ? a->order : b->order;
    bool caused = pair->cause != TAC_REASON_NONE;
    tac_hearing hearing = {.physics = physics,
                           .desk = desk,
                           .moment = schedule_moment(&physics->schedule, caused ? pair->cause_order : order),
                           .reason = caused ? pair->cause : TAC_REASON_SEPARATED};
    pair->cause = TAC_REASON_NONE;
    return tac_judge(&hearing, pair);
}

static bool judge_listed(tac_desk *desk, const void *indices, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++) {
        if (!judge_after_commands(desk, pair_at(desk->physics, ((const uint32_t *)indices)[i]))) return false;
    }
    return true;
}

bool tac_narrow_judge_disturbed(tac_physics *physics) {
    const tac_pairs *pairs = &physics->pairs;
    tac_indices *disturbed = &physics->bodies.disturbed;
    uint32_t round[PAIRS_IN_A_ROUND];
    tac_survey survey = {judge_listed, round, 0, JUDGING_COST};
    for (uint32_t i = 0; i < disturbed->count; i++) {
        uint32_t slot = disturbed->items[i];
        for (uint32_t edge = body_at(physics, slot)->first_edge; edge != TAC_NONE;
             edge = edge_next(pairs, edge)) {
            tac_pair *pair = edge_pair(pairs, edge);
            uint32_t other = edge_other(pairs, edge);
            if (pair->barred || (other < slot && body_at(physics, other)->disturbed)) continue;
            if (pair_has_character(physics, pair)) tac_characters_note_pair(physics, pair->slots);
            round[survey.count++] = edge / 2;
            if (survey.count < PAIRS_IN_A_ROUND) continue;
            if (!judge_all(physics, &survey)) return false;
            survey.count = 0;
        }
    }
    if (!judge_all(physics, &survey)) return false;
    for (uint32_t i = 0; i < disturbed->count; i++) body_calm(body_at(physics, disturbed->items[i]));
    disturbed->count = 0;
    return true;
}

void tac_narrow_note_cause(tac_physics *physics, uint32_t slot, tac_reason reason) {
    const tac_pairs *pairs = &physics->pairs;
    for (uint32_t edge = body_at(physics, slot)->first_edge; edge != TAC_NONE;
         edge = edge_next(pairs, edge)) {
        tac_pair *pair = edge_pair(pairs, edge);
        if (!pair->open) continue;
        tac_encounter encounter;
        tac_encounter_begin(&encounter, physics, pair->slots);
        float release = pair_release_gap(pair);
        if (tac_meeting_probe(&encounter.meeting, &(tac_inquiry){.gate = &physics->gate}, release)
                .gap.distance <= release) {
            pair->cause = TAC_REASON_NONE;
        } else if (pair->cause == TAC_REASON_NONE) {
            pair->cause = (uint8_t)reason;
            pair->cause_order = physics->schedule.order;
        }
    }
}

void tac_narrow_grant_grace(tac_physics *physics, uint32_t slot, uint64_t until) {
    const tac_pairs *pairs = &physics->pairs;
    for (uint32_t edge = body_at(physics, slot)->first_edge; edge != TAC_NONE;
         edge = edge_next(pairs, edge)) {
        tac_pair *pair = edge_pair(pairs, edge);
        if (!pair->touching || pair->grace_end >= until) continue;
        tac_encounter encounter;
        tac_encounter_begin(&encounter, physics, pair->slots);
        if (tac_meeting_touches_shell(&encounter.meeting, (int)(edge % 2), &physics->gate,
                                      pair_release_gap(pair))) {
            pair->grace_end = until;
        }
    }
}
