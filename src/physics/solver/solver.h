/* The solver: one step of the awake bodies under their joints and manifolds, in sub-steps of soft
 * constraints. Everything here is scratch. None of it steers the next step. */
#pragma once

#include "physics/bodies/bodies.h"
#include "physics/solver/workspace.h"

/* What a force adds to an awake body's velocity in each sub-step. */
typedef struct tac_pull {
    uint32_t index;
    tac_vec3 linear, angular;
} tac_pull;

typedef struct tac_solver {
    const tac_kernels *kernels;
    TAC_ARRAY(tac_pull) pulls;
    tac_slices slices;
    tac_workspace shared;
    TAC_ARRAY(tac_workspace) workspaces; /* by desk, if there are several, once a step has been cut */

    /* Slots that later stages of the step must visit. */
    tac_indices attachments, arrived, fast, drowsy, island;
} tac_solver;

/* Gives the entities their new poses and velocities, and leaves the travels with the awake. */
bool tac_solver_step(tac_physics *physics);

void tac_solver_release(tac_solver *solver, const tac_allocator *allocator);
