/* Keeping fast bodies from passing through static solids, and bullets through moving ones. A body is moved
 * back to its first impact and gives up the rest of the step, but keeps its velocity: the next step's contact
 * stops it or bounces it. */
#pragma once

#include "physics/bodies.h"
#include "physics/solver/kernels.h"

/* A slower body cannot get its centre through a surface between two looks at it. */
static inline bool needs_sweep(const tac_body *body, const tac_travel *travel) {
    float room = 0.5F * body_thickness(body) - travel->stray;
    return body_is_dynamic(body) &&
           (body->bullet || room < 0 || vec3_dot(travel->shift, travel->shift) > room * room);
}

/* False if out of memory. */
bool tac_continuous_stop_fast_bodies(tac_physics *physics);
