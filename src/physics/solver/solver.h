/* The solver: one step of the awake bodies under their joints and manifolds, in sub-steps of soft
 * constraints. Everything here is scratch. None of it lasts from one step to the next. */
#pragma once

#include <tactus/physics.h>

#include "physics/solver/kernels.h"
#include "support/memory.h"

/* A batch with the kernels that run it. */
typedef struct tac_job {
    tac_batch batch;
    const tac_kernels *kernels;
} tac_job;

typedef struct tac_joint_job {
    tac_joint_batch batch;
    const tac_kernels *kernels;
    uint32_t filled; /* lanes, while the batch is formed */
} tac_joint_job;

/* What is noted of an active joint between counting the batches and filling them. */
typedef struct tac_joint_entry {
    uint32_t bucket;
    uint32_t bodies[2], targets[2];
} tac_joint_entry;

/* What a body's joints add up to. */
typedef struct tac_joined_body {
    uint32_t colours; /* a bit for each that they use */
    float tautness;   /* their impulses over the last step, times their arms */
    float longest_arm;
} tac_joined_body;

typedef struct tac_solver {
    const tac_kernels *kernels;
    TAC_ARRAY(unsigned char) body_memory, block_memory;
    tac_solver_bodies bodies;
    tac_indices lane_memory;
    TAC_ARRAY(tac_job) jobs;

    TAC_ARRAY(tac_joint_job) joint_jobs;
    TAC_ARRAY(unsigned char) joint_block_memory;
    TAC_ARRAY(tac_joint_entry) joint_entries;
    tac_indices joint_lane_memory;
    TAC_ARRAY(tac_joined_body) joined_bodies; /* by awake index */

    /* Slots that later stages of the step must visit. */
    tac_indices attachments, arrived, fast, drowsy, island;
} tac_solver;

/* Leaves the new velocities and rotations in `bodies`, and the travels with the awake. */
bool tac_solver_step(tac_physics *physics);

void tac_solver_release(tac_solver *solver, const tac_allocator *allocator);
