/* The records that the functions of tactus/joints.h submit. */
#pragma once

#include <tactus/joints.h>

#include "physics/commands/apply.h"

enum {
    TAC_COMMAND_ADD_JOINT = TAC_COMMAND_FIRST_OF_JOINTS, /* a tac_joint_def, with an id */
    TAC_COMMAND_REMOVE_JOINT,                            /* the others take a tac_joint_order */
    TAC_COMMAND_SET_JOINT_MOTOR,
    TAC_COMMAND_SET_JOINT_LIMITS
};

typedef struct tac_joint_order {
    tac_id joint;
    tac_joint_motor motor;
    tac_joint_limits limits;
    bool limited;
} tac_joint_order;
