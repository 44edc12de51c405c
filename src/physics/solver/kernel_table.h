/* All the kernels. A file for each instruction set defines LANES and LANES_SQRT, includes this, and exports
 * the table. */
#pragma once

#include "physics/solver/kernel_bodies.h"
#include "physics/solver/kernel_contacts.h"
#include "physics/solver/kernel_joints.h"
#include "physics/solver/kernel_prepare.h"

#define KERNEL_TABLE(text)                                          \
    {                                                               \
        .name = (text), .lanes = LANES, .block_size = block_size,   \
        .body_passes = {[TAC_PASS_BEGIN] = begin_bodies,            \
                        [TAC_PASS_ACCELERATE] = accelerate_bodies,  \
                        [TAC_PASS_MOVE] = move_bodies,              \
                        [TAC_PASS_FINISH] = finish_bodies},         \
        .contact_passes = {[TAC_PASS_PREPARE] = prepare_contacts,   \
                           [TAC_PASS_PUSH] = push_contacts,         \
                           [TAC_PASS_RELAX] = relax_contacts,       \
                           [TAC_PASS_BOUNCE] = bounce_contacts},    \
        .joint_block_size = sizeof(joint_block),                    \
        .joint_passes = {[TAC_JOINT_PASS_PREPARE] = prepare_joints, \
                         [TAC_JOINT_PASS_PUSH] = push_joints,       \
                         [TAC_JOINT_PASS_RELAX] = relax_joints,     \
                         [TAC_JOINT_PASS_STORE] = store_joints},    \
    }
