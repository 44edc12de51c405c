/* Keeping fast bodies from passing through static solids, and bullets through moving ones. A body is moved
 * back to its first impact and gives up the rest of the step, but keeps its velocity: the next step's contact
 * stops it or bounces it. */
#pragma once

#include "physics/bodies/bodies.h"
#include "physics/solver/kernels.h"

/* A body that travels less than this in a step, in metres, is left to sink into what it hits and be pushed
 * out. */
#define TAC_HARMLESS_TRAVEL 0.05F

static inline bool travels_beyond(const tac_travel *travel, float distance) {
    float room = distance - travel->stray;
    return room < 0 || vec3_dot(travel->shift, travel->shift) > room * room;
}

/* A slower body cannot get its centre through a surface between two looks at it. */
static inline bool is_fast(const tac_body *body, const tac_travel *travel) {
    return body->bullet || travels_beyond(travel, 0.5F * body_thickness(body));
}

/* A body that has `escaped` from its box is yet to get this step's pairs, so it may be by a solid too. */
static inline bool needs_sweep(const tac_body *body, const tac_travel *travel, bool escaped) {
    bool may_sink = (body->by_a_solid || escaped) && travels_beyond(travel, TAC_HARMLESS_TRAVEL);
    return body_is_dynamic(body) && (body->squeezed || may_sink || is_fast(body, travel));
}

/* False if out of memory. */
bool tac_continuous_stop_fast_bodies(tac_physics *physics);
