/* Physics's command records, and carrying out any command. */
#pragma once

#include <tactus/physics.h>

#include "core/simulation.h"

enum {
    TAC_COMMAND_SET_ENABLED = TAC_COMMAND_FIRST_OF_SIMULATION, /* a bool */
    TAC_COMMAND_SET_FILTER,                                    /* a tac_filter_order */
    TAC_COMMAND_WAKE,
    TAC_COMMAND_MOVE_TO,           /* a tac_pose_order */
    TAC_COMMAND_SET_SHAPE,         /* a tac_shape */
    TAC_COMMAND_RAISE_SHELL,       /* a tac_shell_order */
    TAC_COMMAND_DROP_SHELL,        /* a uint32_t: the grace */
    TAC_COMMAND_APPLY_IMPULSE,     /* a tac_push_order */
    TAC_COMMAND_APPLY_FORCE,       /* a tac_push_order */
    TAC_COMMAND_SET_BODY_KIND,     /* a tac_body_kind */
    TAC_COMMAND_SET_MATERIAL,      /* two floats: friction and restitution */
    TAC_COMMAND_SET_DAMPING,       /* two floats: linear and angular */
    TAC_COMMAND_SET_GRAVITY_SCALE, /* a float */
    TAC_COMMAND_SET_DENSITY,       /* a float */
    TAC_COMMAND_SET_MASS,          /* a float */
    TAC_COMMAND_SET_IMPACT_SPEED,  /* a float */
    TAC_COMMAND_FIRST_OF_JOINTS = 64,
    TAC_COMMAND_FIRST_OF_CHARACTERS = 96
};

typedef struct tac_filter_order {
    uint32_t group, mask;
} tac_filter_order;

typedef struct tac_shell_order {
    tac_shell shell;
    uint32_t settle;
} tac_shell_order;

typedef struct tac_push_order {
    tac_vec3 linear, angular;
    tac_position point; /* where `linear` acts */
    bool at_point;      /* otherwise at the centre of mass */
} tac_push_order;

/* `self` is the physics. */
tac_status tac_apply(void *self, tac_entity *entity, const tac_command *command);

/* Despawns a body that has been seen, and its attachments. */
void tac_apply_despawn(tac_physics *physics, uint32_t slot);
