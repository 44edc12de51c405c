/* Where a body was during a step. Time runs from 0 to 1.
 *
 * A path is told backwards from its end, so that at time 1 it gives exactly the pose that the game sees. */
#pragma once

#include "physics/math/rotation.h"

/* A straight line and a steady turn. */
typedef struct tac_leg {
    tac_vec3 end_position;
    tac_quat end_rotation;
    tac_vec3 shift, turn;
} tac_leg;

typedef struct tac_path {
    tac_leg carrier; /* of the point that it turns about */
    float arrival;   /* when the carrier got to its end: 1, unless an impact cut the step short; above 0 */
    tac_vec3 drift;  /* a second shift, from then to the end of the step: with what it hit */
    bool carried;
    tac_leg local; /* if carried: the body's own leg, in the carrier's axes */
    bool offset;
    tac_vec3 offset_position; /* if offset: a fixed pose on top of those, as of a compound's child */
    tac_quat offset_rotation;
} tac_path;

/* Bounds on how fast the points of a body move at some time and after, per whole step. */
typedef struct tac_speed_bounds {
    tac_vec3 shift; /* shared by all points */
    tac_vec3 sway;  /* the turn, times the distance from its axis of the farthest point */
    float wander;   /* in any direction */
} tac_speed_bounds;

tac_frame tac_path_frame(const tac_path *path, float time);

/* Of the body's point that is at `point` at that time, per whole step. */
tac_vec3 tac_path_velocity(const tac_path *path, float time, tac_vec3 point);

/* For the points within `reach` of the body's centre. */
tac_speed_bounds tac_path_pace(const tac_path *path, float time, float reach);

/* The most that those points move besides the carrier's shift, over the whole step. */
float tac_path_stray(const tac_path *path, float reach);

/* Makes it the path of something fixed at this pose in the body's axes. */
void tac_path_offset(tac_path *path, tac_vec3 position, tac_quat rotation);

static inline tac_path path_straight(tac_vec3 end_position, tac_quat rotation, tac_vec3 shift) {
    return (tac_path){.carrier = {.end_position = end_position, .end_rotation = rotation, .shift = shift},
                      .arrival = 1};
}

/* Along one straight line, for the whole step, and without turning. Most paths do, or stand still. */
static inline bool path_only_slides(const tac_path *path) {
    return path->arrival == 1 && !path->carried && !path->offset && vec3_is_zero(path->carrier.turn);
}

static inline tac_vec3 path_slid_origin(const tac_path *path, float time) {
    return vec3_add_scaled(path->carrier.end_position, path->carrier.shift, -(1 - time));
}
