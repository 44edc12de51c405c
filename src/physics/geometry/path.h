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
    tac_leg carrier;
    float arrival; /* when the carrier got to its end: 1, unless an impact cut the step short; above 0 */
    bool carried;
    tac_leg local; /* if carried: the body's own leg, in the carrier's axes */
} tac_path;

/* Bounds on how fast the points of a body move at some time and after, per whole step. */
typedef struct tac_pace {
    tac_vec3 shift; /* shared by all points */
    tac_vec3 sway;  /* the turn, times the distance from its axis of the farthest point */
    float wander;   /* in any direction */
} tac_pace;

tac_frame tac_path_frame(const tac_path *path, float time);

/* Of the body's point that is at `point` at that time, per whole step. */
tac_vec3 tac_path_velocity(const tac_path *path, float time, tac_vec3 point);

/* For the points within `reach` of the body's centre. */
tac_pace tac_path_pace(const tac_path *path, float time, float reach);

/* How far a carried body's centre gets from its carrier's. */
float tac_path_tether(const tac_path *path);
