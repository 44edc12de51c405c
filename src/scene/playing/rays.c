/* Lays out a batch's origins on a grid, and scatters its directions. */
#include "scene/playing/rays.h"

#include <math.h>

#include "scene/repeat.h"

enum { SINE_TERMS = 11 }; /* Enough for a double's last bit, up to a right angle. */

/* By its series, since the C library's differs between machines. */
static double sine(double angle) {
    double sum = 1;
    for (int term = SINE_TERMS; term > 0; term--) sum = 1 - sum * angle * angle / (2 * term * (2 * term + 1));
    return angle * sum;
}

/* SplitMix64, scaled to run from -1 to 1. */
static double next_random(uint64_t *state) {
    *state += UINT64_C(0x9E3779B97F4A7C15);
    uint64_t bits = (*state ^ *state >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return (double)((bits ^ bits >> 31) >> 11) * 0x1p-52 - 1;
}

static double length_squared(tac_position p) {
    return p.x * p.x + p.y * p.y + p.z * p.z;
}

static tac_position random_in_unit_ball(uint64_t *state) {
    tac_position point;
    do {
        point.x = next_random(state);
        point.y = next_random(state);
        point.z = next_random(state);
    } while (length_squared(point) >= 1);
    return point;
}

/* Seen from the start of a unit vector, a ball of radius sin(spread) around its tip fills a cone of that
 * angle. */
static void scatter(const tac_action_values *batch, tac_ray *rays, uint32_t count) {
    tac_position aim = {batch->vector.x, batch->vector.y, batch->vector.z};
    double length = sqrt(length_squared(aim)), radius = sine(batch->spread);
    aim = (tac_position){aim.x / length, aim.y / length, aim.z / length};
    uint64_t state = batch->seed;
    for (uint32_t i = 0; i < count; i++) {
        tac_position offset = random_in_unit_ball(&state);
        rays[i].direction = (tac_vec3){(float)(aim.x + radius * offset.x), (float)(aim.y + radius * offset.y),
                                       (float)(aim.z + radius * offset.z)};
    }
}

void tac_make_rays(const tac_action_values *batch, tac_ray *rays) {
    uint32_t count = repeat_count(&batch->repeat);
    for (uint32_t i = 0; i < count; i++) {
        rays[i] =
            (tac_ray){tac_repeat_position(&batch->repeat, batch->position, i), batch->vector, batch->amount};
    }
    if (batch->spread > 0) scatter(batch, rays, count);
}
