/* The move or velocity that is nearest to a wanted one, within some half-spaces. It is found exactly and at
 * once, which is why a character stands still in a corner and does not bounce between its walls. */
#pragma once

#include <tactus/base.h>

/* Allows the vectors whose part along the normal is at least `least`. */
typedef struct tac_limit {
    tac_vec3 normal;
    float least;
    bool dropped;
} tac_limit;

/* Earlier limits matter more: one is dropped, and marked so, if it cannot be met together with them within
 * `farthest` of the wanted vector. */
tac_vec3 tac_limits_solve(tac_limit *limits, uint32_t count, tac_vec3 wanted, float farthest);
