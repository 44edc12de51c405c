/* Measuring a joint from its bodies' present poses and its last impulses. */
#pragma once

#include "physics/joints/joints.h"

tac_joint_state tac_joint_measure(const tac_physics *physics, const tac_joint *joint);

/* Of the angles that are whole turns apart, its own is the nearest to this. */
static inline float joint_angle_nearby(const tac_joint_spec *spec) {
    return spec->type == TAC_JOINT_BALL ? (spec->limits.low + spec->limits.high) / 2 : spec->angle;
}
