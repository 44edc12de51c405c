/* Physics's command records, and carrying out any command. */
#pragma once

#include <tactus/physics.h>

#include "core/simulation.h"

enum {
    TAC_COMMAND_SET_ENABLED = TAC_COMMAND_FIRST_OF_SIMULATION, /* a bool */
    TAC_COMMAND_SET_FILTER,                                    /* a tac_filter_order */
    TAC_COMMAND_WAKE,
    TAC_COMMAND_MOVE_TO,     /* a tac_pose_order */
    TAC_COMMAND_SET_SHAPE,   /* a tac_shape */
    TAC_COMMAND_RAISE_SHELL, /* a tac_shell_order */
    TAC_COMMAND_DROP_SHELL   /* a uint32_t: the grace */
};

typedef struct tac_filter_order {
    uint32_t group, mask;
} tac_filter_order;

typedef struct tac_shell_order {
    tac_shell shell;
    uint32_t settle;
} tac_shell_order;

/* `self` is the physics. */
tac_status tac_apply(void *self, tac_entity *entity, const tac_command *command);
