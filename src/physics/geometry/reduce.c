/* Chooses four points of many: the deepest, the farthest from it, the one that makes the largest triangle,
 * and the one that adds most to that. A later candidate must win clearly, or the choice flickers. */
#include "physics/geometry/reduce.h"

#define CLEARLY_MORE 1.05F  /* a factor on a squared distance or an area */
#define CLEARLY_DEEPER 0.1F /* in slops */

/* The best candidate so far. It has no index until one scores above zero. */
typedef struct leader {
    int index;
    float score;
} leader;

static void challenge(leader *best, int index, float score) {
    if (score > CLEARLY_MORE * best->score) *best = (leader){index, score};
}

/* Twice the area, and positive if the corners run anticlockwise about the normal. */
static float area(tac_vec3 a, tac_vec3 b, tac_vec3 c, tac_vec3 normal) {
    return vec3_dot(vec3_cross(vec3_sub(b, a), vec3_sub(c, a)), normal);
}

static int deepest(const tac_patch_point *points, int count, float slop) {
    int best = 0;
    for (int i = 1; i < count; i++) {
        if (points[i].separation < points[best].separation - CLEARLY_DEEPER * slop) best = i;
    }
    return best;
}

static int farthest(const tac_patch_point *points, int count, tac_vec3 from) {
    leader best = {-1, 0};
    for (int i = 0; i < count; i++) {
        tac_vec3 offset = vec3_sub(points[i].position, from);
        challenge(&best, i, vec3_dot(offset, offset));
    }
    return best.index;
}

static int widest(const tac_patch_point *points, int count, const tac_patch *patch) {
    tac_vec3 a = patch->points[0].position, b = patch->points[1].position;
    leader best = {-1, 0};
    for (int i = 0; i < count; i++) challenge(&best, i, fabsf(area(a, b, points[i].position, patch->normal)));
    return best.index;
}

static int most_outside(const tac_patch_point *points, int count, const tac_patch *patch) {
    tac_vec3 a = patch->points[0].position, b = patch->points[1].position, c = patch->points[2].position;
    tac_vec3 clockwise = vec3_scale(patch->normal, -float_sign(area(a, b, c, patch->normal)));
    leader best = {-1, 0};
    for (int i = 0; i < count; i++) {
        tac_vec3 p = points[i].position;
        float added = float_max(area(a, b, p, clockwise), area(b, c, p, clockwise));
        challenge(&best, i, float_max(added, area(c, a, p, clockwise)));
    }
    return best.index;
}

static bool take(const tac_patch_point *points, int index, tac_patch *patch) {
    if (index >= 0) patch->points[patch->count++] = points[index];
    return index >= 0;
}

void tac_reduce_points(const tac_patch_point *points, int count, float slop, tac_patch *patch) {
    patch->count = 0;
    if (count <= TAC_PATCH_POINTS) {
        for (int i = 0; i < count; i++) take(points, i, patch);
        return;
    }
    take(points, deepest(points, count, slop), patch);
    if (!take(points, farthest(points, count, patch->points[0].position), patch)) return;
    if (!take(points, widest(points, count, patch), patch)) return;
    take(points, most_outside(points, count, patch), patch);
}
