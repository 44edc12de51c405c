/* Conservative advancement. The gap gives a separating plane; the pieces cannot touch before they have closed
 * it at their greatest speed along its normal. Each advance goes on past that by the tolerance, so the search
 * ends in a true touch and not just near one. */
#include "physics/geometry/sweep.h"

/* Only pieces that turn while they graze need more advances than this; it takes 3 or 4 as a rule. */
enum { PATIENT_ADVANCES = 64 };

/* The least advance after those, which bounds the search. It is 1.6 mm at 400 m/s and 60 Hz. */
static const float HURRIED_ADVANCE = 1.0F / 4096;

/* The least advance that changes a time near 1. */
static const float LEAST_ADVANCE = 1.0F / 4194304;

/* A ball's turn moves none of its surface, so only the core's size counts. */
static float turning_reach(const tac_convex *convex) {
    return convex->kind == TAC_CONVEX_OCTAHEDRON ? vec3_largest(convex->half) : vec3_length(convex->half);
}

/* The most that a piece gains along `direction` per whole step, from now on. */
static float speed_along(const tac_path *path, const tac_pace *pace, tac_vec3 direction) {
    float straight = vec3_dot(pace->shift, direction);
    if (path->arrival < 1) straight = float_max(straight, 0); /* a retreat that will end early is no help */
    return straight + vec3_length(vec3_cross(pace->sway, direction)) + pace->wander;
}

/* The time in which no point moves by more than the tolerance, as seen from the other piece. */
static float tolerated_time(const tac_sweep *sweep, const tac_pace *a, const tac_pace *b) {
    bool steady = sweep->path_a->arrival == 1 && sweep->path_b->arrival == 1;
    float speed =
        steady ? vec3_length(vec3_sub(a->shift, b->shift)) : vec3_length(a->shift) + vec3_length(b->shift);
    speed += vec3_length(a->sway) + vec3_length(b->sway) + a->wander + b->wander;
    return sweep->tolerance / float_max(speed, sweep->tolerance);
}

tac_sweep_result tac_sweep_first_touch(const tac_sweep *sweep) {
    float reach_a = turning_reach(sweep->a), reach_b = turning_reach(sweep->b);
    tac_sweep_result result = {.gap.normal = sweep->hint};
    for (int advances = 0;; advances++) {
        tac_frame frame_a = tac_path_frame(sweep->path_a, result.time);
        tac_frame frame_b = tac_path_frame(sweep->path_b, result.time);
        result.gap = sweep->gauge(sweep->context, (tac_placed){sweep->a, &frame_a},
                                  (tac_placed){sweep->b, &frame_b}, sweep->target, result.gap.normal);
        float room = result.gap.distance - sweep->target;
        result.touched = !(room > 0);
        if (result.touched) return result;

        tac_pace pace_a = tac_path_pace(sweep->path_a, result.time, reach_a);
        tac_pace pace_b = tac_path_pace(sweep->path_b, result.time, reach_b);
        float closing = speed_along(sweep->path_a, &pace_a, result.gap.normal) +
                        speed_along(sweep->path_b, &pace_b, vec3_negate(result.gap.normal));
        float lost = closing * (sweep->until - result.time);
        if (lost < room) {
            result.gap.distance -= lost;
            return result;
        }

        float advance = room / closing + tolerated_time(sweep, &pace_a, &pace_b);
        advance = float_max(advance, advances < PATIENT_ADVANCES ? LEAST_ADVANCE : HURRIED_ADVANCE);
        result.time = float_min(result.time + advance, sweep->until);
    }
}
