/* Short ways to add and read joints, and the chains and ragdolls that are made of them. */
#pragma once

#include "physics/support/rig.h"

/* About or along z, unless the test says otherwise. */
tac_joint_def joint_of(tac_joint_type type, tac_id a, tac_id b, tac_position anchor);
tac_joint_def distance_joint(tac_id a, tac_id b, tac_position anchor, tac_position anchor_b);
tac_joint_def with_limits(tac_joint_def def, double low, double high);
tac_joint_def with_motor(tac_joint_def def, double speed, double max_force);

tac_id join(rig sim, tac_joint_def def);
tac_joint_state joint_state(rig sim, tac_id joint);
bool joint_exists(rig sim, tac_id joint);

/* How far apart its anchors are. */
double joint_gap(rig sim, tac_id joint);

double length_of(tac_vec3 v);

/* A small static ball to hang things from. */
tac_id spawn_hook(rig sim, tac_position position);

enum { RAGDOLL_BODIES = 11, RAGDOLL_JOINTS = RAGDOLL_BODIES - 1 };

typedef struct ragdoll {
    tac_id bodies[RAGDOLL_BODIES], joints[RAGDOLL_JOINTS];
} ragdoll;

/* Upright, with its arms out along x, and all of it moving at the same velocity. */
ragdoll spawn_ragdoll(rig sim, tac_position feet, tac_vec3 velocity);
