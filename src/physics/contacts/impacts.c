#include "physics/contacts/impacts.h"

#include <float.h>

#include "physics/contacts/starts.h"

static float speed_asked_by(const tac_physics *physics, uint32_t slot) {
    return body_at(physics, slot)->wants_impacts ? extras_at(physics, slot)->impact_speed : FLT_MAX;
}

static float least_speed(const tac_physics *physics, const uint32_t slots[2]) {
    return float_min(speed_asked_by(physics, slots[0]), speed_asked_by(physics, slots[1]));
}

bool tac_impacts_report(tac_physics *physics, const uint32_t slots[2], const tac_first_touch *hit,
                        float impulse, tac_moment moment) {
    if (!body_at(physics, slots[0])->events || !body_at(physics, slots[1])->events) return true;
    if (hit->speed <= least_speed(physics, slots)) return true;
    tac_event *impact = tac_report_event(physics, TAC_EVENT_IMPACT, slots, hit, moment);
    if (impact) impact->impulse = impulse;
    return impact != NULL;
}

bool tac_impacts_from_manifolds(tac_physics *physics, const tac_pair *pair, tac_moment moment) {
    /* A touch that grace keeps silent has no impacts either, and a character reports its own. */
    if (!pair->open || pair_has_character(physics, pair)) return true;
    float least = least_speed(physics, pair->slots), impulse = 0;
    const tac_manifold *fastest = NULL;
    for (uint32_t index = pair->manifold; index != TAC_NONE; index = manifold_at(physics, index)->next) {
        const tac_manifold *manifold = manifold_at(physics, index);
        if (manifold->closing_speed <= least) continue;
        impulse += manifold->step_impulse;
        if (!fastest || manifold->closing_speed > fastest->closing_speed) fastest = manifold;
    }
    if (!fastest) return true;
    tac_first_touch hit = tac_describe_manifold(physics, pair, fastest, true);
    return tac_impacts_report(physics, pair->slots, &hit, impulse, moment);
}
