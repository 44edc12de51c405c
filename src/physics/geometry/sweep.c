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
static float speed_along(const tac_path *path, const tac_speed_bounds *pace, tac_vec3 direction) {
    float straight = vec3_dot(pace->shift, direction);
    if (path->arrival < 1) straight = float_max(straight, 0); /* a retreat that will end early is no help */
    return straight + vec3_length(vec3_cross(pace->sway, direction)) + pace->wander;
}

/* The time in which no point moves by more than the tolerance, as seen from the other piece. */
static float tolerated_time(const tac_sweep *sweep, const tac_speed_bounds *a, const tac_speed_bounds *b) {
    bool steady = sweep->path_a->arrival == 1 && sweep->path_b->arrival == 1;
    float speed =
        steady ? vec3_length(vec3_sub(a->shift, b->shift)) : vec3_length(a->shift) + vec3_length(b->shift);
    speed += vec3_length(a->sway) + vec3_length(b->sway) + a->wander + b->wander;
    return sweep->tolerance / float_max(speed, sweep->tolerance);
}

/* A piece on its path. Most sweeps have a side that does not turn, and whose pace never changes. */
typedef struct traveller {
    const tac_path *path;
    bool slides;
    float reach;
    tac_frame frame;
    tac_speed_bounds pace;
} traveller;

static void set_out(traveller *piece, const tac_path *path, const tac_convex *convex) {
    piece->path = path;
    piece->slides = path_only_slides(path);
    piece->reach = piece->slides ? 0 : turning_reach(convex);
    piece->frame = tac_path_frame(path, 0);
    piece->pace = piece->slides ? (tac_speed_bounds){.shift = path->carrier.shift}
                                : tac_path_pace(path, 0, piece->reach);
}

static void go_on(traveller *piece, float time) {
    if (piece->slides) {
        piece->frame.origin = path_slid_origin(piece->path, time);
        return;
    }
    if (piece->path->arrival < 1) piece->pace = tac_path_pace(piece->path, time, piece->reach);
    piece->frame = tac_path_frame(piece->path, time);
}

tac_sweep_result tac_sweep_first_touch(const tac_sweep *sweep) {
    traveller a, b;
    set_out(&a, sweep->path_a, sweep->a);
    set_out(&b, sweep->path_b, sweep->b);
    tac_sweep_result result = {.gap.normal = sweep->hint};
    for (int advances = 0;; advances++) {
        result.gap = sweep->gauge(sweep->context, (tac_placed){sweep->a, &a.frame},
                                  (tac_placed){sweep->b, &b.frame}, sweep->target, result.gap.normal);
        float room = result.gap.distance - sweep->target;
        result.touched = !(room > 0);
        if (result.touched) return result;

        float closing = speed_along(sweep->path_a, &a.pace, result.gap.normal) +
                        speed_along(sweep->path_b, &b.pace, vec3_negate(result.gap.normal));
        float lost = closing * (sweep->until - result.time);
        if (lost < room) {
            result.gap.distance -= lost;
            return result;
        }

        float advance = room / closing + tolerated_time(sweep, &a.pace, &b.pace);
        advance = float_max(advance, advances < PATIENT_ADVANCES ? LEAST_ADVANCE : HURRIED_ADVANCE);
        result.time = float_min(result.time + advance, sweep->until);
        go_on(&a, result.time);
        go_on(&b, result.time);
    }
}
