/* Distances by brute force, in doubles, for property tests to judge the engine by. It shares no code and no
 * method with the engine. */
#pragma once

#include "physics/support/rig.h"
#include "support/random.h"

enum { SLOW_MOST_CORNERS = 8 }; /* Of a hull. */

typedef tac_position point;

typedef struct pose {
    point position;
    tac_quat rotation;
} pose;

/* A shape, with the shell that is up if any, somewhere in the world. */
typedef struct figure {
    tac_shape shape;
    tac_shell shell;
    pose pose;
} figure;

typedef struct separation {
    double gap;   /* Negative for the depth of the deepest two convex pieces. */
    point normal; /* From the first figure to the second. */
} separation;

point point_from(tac_vec3 v);
point add_scaled(point a, double scale, point b);
double dot(point a, point b);
double magnitude_of(point a);
double distance_of(point a, point b);
point rotate(tac_quat rotation, point p);
tac_quat inverse_of(tac_quat rotation);
/* In radians, by the shortest turn. */
double angle_between(tac_quat a, tac_quat b);

/* The pose in the world of something at `local` in the axes of `parent`. */
pose compose(pose parent, pose local);
/* A straight line and the shortest turn, both at a steady rate. */
pose pose_between(pose from, pose to, double fraction);

bool has_triangles(const figure *subject);
/* How far the farthest point of a figure without geometry is from its centre. */
double reach_of(const figure *subject);
separation slow_separation(const figure *a, const figure *b);
/* The same to one child or triangle of `b`, or with TAC_NO_FEATURE to all of it. */
separation slow_separation_at(const figure *a, const figure *b, uint32_t feature);
/* How far `mover` goes along a direction until it is within `gap` of `target`, or INFINITY. `fronts_only`
 * leaves out the triangles that it does not come at from the front. */
double slow_cast(const figure *mover, point unit, const figure *target, double gap, bool fronts_only);
/* From a point to the box, along the world's axes, around the shape or the shell's oriented bounds. */
double slow_distance_to_bounds(const figure *subject, point from);
/* Shifts `b` until its gap to `a` is about `gap`. */
void bring_to_gap(const figure *a, figure *b, double gap);

pose pose_of(rig sim, tac_id id);
figure figure_of(rig sim, tac_id id);
body posed_as(body made, const figure *subject);

/* A ball, capsule or cuboid whose radius, half height and half extents are in the range. */
tac_shape random_shape(random_source *random, float low, float high);
tac_shell random_shell(random_source *random);
pose random_pose(random_source *random, float half_range);
