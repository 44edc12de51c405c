/* The keys of the ops on joints. */
#pragma once

#include "scene/reading/ops.h"

extern const tac_key tac_add_joint_keys[], tac_remove_joint_keys[], tac_set_motor_keys[],
    tac_set_limits_keys[];

tac_op_finisher tac_finish_add_joint, tac_finish_joint_change;
