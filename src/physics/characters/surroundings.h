/* What is around one character: the convex pieces that block it, in a fixed order, and its gaps to them.
 *
 * Places are offsets from an origin near the character. Gaps are always the true ones, measured again from
 * wherever it gets to, so a seam between two pieces is as smooth as they are flush. */
#pragma once

#include "physics/characters/limits.h"
#include "physics/characters/walker.h"

/* A piece, as seen from some place of the capsule. */
typedef struct tac_nearby {
    tac_vec3 normal; /* out of the piece */
    tac_vec3 point;  /* on it */
    tac_vec3 face;   /* the normal of a triangle, or else zero */
    float gap;
    uint32_t slot, feature;
    bool on_shell;
    bool buried; /* the capsule's core is in it or through it */
    bool behind; /* it is a triangle's back, which stops nothing */
} tac_nearby;

typedef struct tac_obstacle {
    tac_piece piece;
    tac_frame frame;
    tac_nearby last; /* its latest measure */
    tac_vec3 measured_from;
    bool measured;
} tac_obstacle;

/* The scratch arrays are the world's, so only one of these is in use at a time. */
typedef struct tac_surroundings {
    tac_physics *physics;
    uint32_t slot;
    tac_position origin;
    tac_convex capsule;
    tac_quat rotation;
    tac_axes axes;
    tac_vec3 up;
    float feet;       /* how far the capsule reaches below its centre */
    float least_rise; /* the upward part of the normal of the steepest ground */
    tac_vec3 spare;   /* how much more is gathered than is asked for, along each axis */

    float time;      /* within the step that has just been solved, at which other bodies are posed */
    tac_box covered; /* the places of the capsule for which all obstacles are known */
    float pace;      /* the most that a kinematic neighbour has moved in that step, near the capsule */
    bool out_of_memory;
} tac_surroundings;

typedef struct tac_nearby_list {
    const tac_nearby *items;
    uint32_t count;
} tac_nearby_list;

/* `stride` is how far the character is likely to go. Other bodies are posed as they are now. */
tac_surroundings tac_surroundings_begin(tac_physics *physics, const tac_walker *walker,
                                        const tac_convex *capsule, tac_position origin, float stride);

/* From 0 to 1. Before 1, other characters are left out, because their paths are not known yet. */
void tac_surroundings_set_time(tac_surroundings *around, float time);

/* The pieces within `reach` of the capsule at a place. The list lasts until any next call. */
tac_nearby_list tac_surroundings_near(tac_surroundings *around, tac_vec3 place, float reach);

/* The pieces that it touches, less the edges and corners that lie flush with a nearer one's surface. */
tac_nearby_list tac_surroundings_touching(tac_surroundings *around, tac_vec3 place);

/* How far the capsule can go along a unit vector, up to `length`, keeping its skin. */
float tac_surroundings_sweep(tac_surroundings *around, tac_vec3 place, tac_vec3 direction, float length);

/* Whether the capsule would overlap nothing at a place. It uses no scratch, so many may run at once. */
bool tac_surroundings_are_clear(tac_surroundings *around, tac_vec3 place);

/* Whether the lower end of the capsule's core is inside something static. */
bool tac_surroundings_bury_heel(tac_surroundings *around, tac_vec3 place);

static inline bool surroundings_walkable(const tac_surroundings *around, tac_vec3 normal) {
    return vec3_dot(normal, around->up) >= around->least_rise;
}

/* How far the capsule may still go towards a piece. */
static inline float nearby_room(const tac_nearby *nearby) {
    return float_max(nearby->gap - TAC_SKIN, 0);
}

/* One list of limits is built at a time. It has room for two for each piece that is near. */
static inline void limits_begin(const tac_surroundings *around) {
    around->physics->characters.limits.count = 0;
}

static inline void limits_add(const tac_surroundings *around, tac_vec3 normal, float least) {
    *TAC_PUSH(around->physics->characters.limits) = (tac_limit){normal, least, false};
}

static inline tac_vec3 limits_apply(const tac_surroundings *around, tac_vec3 wanted, float farthest) {
    const tac_characters *scratch = &around->physics->characters;
    return tac_limits_solve(scratch->limits.items, scratch->limits.count, wanted, farthest);
}

/* Whether any of the first `count` could not be met. */
static inline bool limits_conflict(const tac_surroundings *around, uint32_t count) {
    const tac_characters *scratch = &around->physics->characters;
    for (uint32_t i = 0; i < count && i < scratch->limits.count; i++) {
        if (scratch->limits.items[i].dropped) return true;
    }
    return false;
}
