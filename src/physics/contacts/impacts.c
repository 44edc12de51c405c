#include "physics/contacts/impacts.h"

#include <float.h>

#include "physics/contacts/starts.h"
#include "physics/contacts/tolerances.h"
#include "physics/shells/pressing.h"

/* In metres. What is left of a gap that the solver has closed is rounding, and less than this. */
static const float NO_GAP = 1e-5F;

static float speed_asked_by(const tac_physics *physics, uint32_t slot) {
    return body_at(physics, slot)->wants_impacts ? extras_at(physics, slot)->impact_speed : FLT_MAX;
}

/* A tremble is no hit, whatever an entity asks for. */
static float least_speed(const tac_physics *physics, const uint32_t slots[2]) {
    return float_max(float_min(speed_asked_by(physics, slots[0]), speed_asked_by(physics, slots[1])),
                     TAC_TREMBLE);
}

/* A character learns of its blows only where it walks, so one against any other body reports them itself. */
static bool is_ours_to_report(const tac_physics *physics, const uint32_t slots[2]) {
    bool second_walks = body_at(physics, slots[1])->character;
    uint32_t reporter = body_at(physics, slots[0])->character != second_walks
                            ? slots[second_walks]
                            : tac_touch_keeper(physics, slots);
    return entity_is_local(entity_at(physics, reporter));
}

static bool is_wanted(const tac_physics *physics, const uint32_t slots[2], const tac_first_touch *hit) {
    return body_at(physics, slots[0])->events && body_at(physics, slots[1])->events &&
           hit->speed > least_speed(physics, slots) && is_ours_to_report(physics, slots);
}

static bool fill_in(tac_event *impact, float impulse) {
    if (impact) impact->impulse = impulse;
    return impact != NULL;
}

bool tac_impacts_report(tac_physics *physics, const uint32_t slots[2], const tac_first_touch *hit,
                        float impulse, tac_moment moment) {
    return !is_wanted(physics, slots, hit) ||
           fill_in(tac_report_event(physics, TAC_EVENT_IMPACT, slots, hit, moment), impulse);
}

bool tac_impacts_note(tac_desk *desk, const tac_pair *pair, const tac_first_touch *hit, float impulse,
                      tac_moment moment) {
    return !is_wanted(desk->physics, pair->slots, hit) ||
           fill_in(tac_note_event(desk, TAC_EVENT_IMPACT, pair, hit, moment), impulse);
}

bool tac_impacts_from_manifolds(tac_desk *desk, tac_pair *pair, tac_moment moment) {
    const tac_physics *physics = desk->physics;
    bool was_reported = pair->mid_impact;
    pair->mid_impact = false;
    /* A touch that grace keeps silent has no impacts either, and a character reports its own. */
    if (was_reported || !pair->open || pair_has_character(physics, pair)) return true;
    float least = least_speed(physics, pair->slots), impulse = 0;
    const tac_manifold *fastest = NULL;
    for (uint32_t index = pair->manifold; index != TAC_NONE; index = manifold_at(physics, index)->next) {
        const tac_manifold *manifold = manifold_at(physics, index);
        if (manifold->closing_speed <= least) continue;
        impulse += manifold->step_impulse;
        if (!fastest || manifold->closing_speed > fastest->closing_speed) fastest = manifold;
    }
    if (!fastest) return true;
    /* A hit in the last sub-step is only slowed, to the speed that will close what is left of the gap. */
    pair->mid_impact = !fastest->kind.bounces && manifold_least_separation(fastest) > NO_GAP;
    tac_first_touch hit = tac_describe_manifold(desk, pair, fastest, true);
    return tac_impacts_note(desk, pair, &hit, impulse, moment);
}

typedef struct patch_search {
    const tac_physics *physics;
    const tac_encounter *encounter;
    tac_first_touch fastest;
} patch_search;

/* A point is a new hit if, at its speed, it was not yet touching when the step began. */
static bool keep_fastest_new_hit(void *context, const tac_patch *patch, const tac_piece_label labels[2]) {
    patch_search *search = context;
    const uint32_t *slots = search->encounter->slots;
    for (int i = 0; i < patch->count; i++) {
        tac_position point = position_add(search->encounter->origin, patch->points[i].position);
        float speed = tac_closing_speed(search->physics, slots, point, patch->normal);
        float earlier = patch->points[i].separation + speed * search->physics->schedule.step_seconds;
        if (earlier <= TAC_SLOP || speed <= search->fastest.speed) continue;
        search->fastest = (tac_first_touch){point,
                                            patch->normal,
                                            speed,
                                            (uint8_t)(labels[0].on_shell | labels[1].on_shell << 1),
                                            {labels[0].feature, labels[1].feature}};
    }
    return true;
}

bool tac_impacts_from_patches(tac_desk *desk, const tac_pair *pair, const tac_encounter *encounter,
                              tac_moment moment) {
    const tac_physics *physics = desk->physics;
    if (!pair->open || pair_has_character(physics, pair)) return true;
    patch_search search = {.physics = physics, .encounter = encounter};
    tac_gap apart;
    tac_meeting_press(&encounter->meeting, &desk->gate, TAC_SLOP, keep_fastest_new_hit, &search, &apart);
    return tac_impacts_note(desk, pair, &search.fastest, 0, moment);
}
