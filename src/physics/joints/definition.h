/* Checking a game's definition of a joint, and fixing it in its bodies' own axes. */
#pragma once

#include "core/store.h"
#include "physics/joints/record.h"

/* Each of these returns false after setting the last error. */

/* Takes a caller's definition: the copy is whole and valid. */
bool tac_check_joint_def(const tac_joint_def *given, tac_joint_def *def);

bool tac_check_joint_motor(tac_joint_motor motor);
bool tac_check_joint_limits(tac_joint_limits limits, tac_joint_type type);

/* For a valid definition, at its entities' present poses. */
bool tac_make_joint_spec(const tac_joint_def *def, const tac_entity *a, const tac_entity *b,
                         tac_joint_spec *spec);

static inline bool joint_takes_motor(tac_joint_type type) {
    return type != TAC_JOINT_FIXED && type != TAC_JOINT_BALL;
}
