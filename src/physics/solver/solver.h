/* The solver: one step of the awake bodies under their joints and manifolds, in sub-steps of soft
 * constraints. Everything here is scratch. None of it lasts from one step to the next. */
#pragma once

#include <tactus/physics.h>

#include "physics/contacts/manifolds.h"
#include "physics/solver/kernels.h"
#include "support/memory.h"

/* The most threads that share a pass. */
enum { TAC_MOST_PARTS = 16 };

/* A batch with the kernels that run it. */
typedef struct tac_job {
    tac_batch batch;
    const tac_kernels *kernels;
    uint32_t part_starts[TAC_MOST_PARTS]; /* the first lane of each part of the awake list */
} tac_job;

typedef struct tac_joint_job {
    tac_joint_batch batch;
    const tac_kernels *kernels;
    uint32_t filled; /* lanes, while the batch is formed */
    uint32_t first_spare;
} tac_joint_job;

/* The jobs of one colour, or those that found none. */
typedef struct tac_colour {
    uint32_t rank;
    uint32_t first_job, end_job;
    uint32_t lane_count;
    bool shares_bodies;
    bool bounces; /* some of it does */
} tac_colour;

typedef struct tac_colours {
    uint32_t count;
    tac_colour items[TAC_COLOUR_COUNT + 1];
} tac_colours;

/* Jobs must come in order. Rank 0 is for those with no colour. */
static inline tac_colour *colours_add_job(tac_colours *colours, uint32_t rank, uint32_t job, uint32_t lanes) {
    if (colours->count == 0 || colours->items[colours->count - 1].rank != rank)
        colours->items[colours->count++] =
            (tac_colour){.rank = rank, .first_job = job, .shares_bodies = rank == 0};
    tac_colour *colour = &colours->items[colours->count - 1];
    colour->end_job = job + 1;
    colour->lane_count += lanes;
    return colour;
}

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
    tac_indices places, lane_memory;
    TAC_ARRAY(tac_job) jobs;
    tac_colours colours;
    uint32_t part_count;

    TAC_ARRAY(tac_joint_job) joint_jobs;
    tac_colours joint_colours;
    uint32_t joint_spares; /* bodies after the last, which have only velocities, and which nothing reads */
    TAC_ARRAY(unsigned char) joint_block_memory;
    TAC_ARRAY(tac_joint_entry) joint_entries;
    tac_indices joint_lane_memory;
    TAC_ARRAY(tac_joined_body) joined_bodies; /* by awake index */

    /* Slots that later stages of the step must visit. */
    tac_indices attachments, arrived, fast, drowsy, island;
} tac_solver;

/* There is always a spare body after the last, for the spare lanes of batches to write to. */
static inline uint32_t solver_body_count(uint32_t awake_count) {
    return (awake_count / TAC_MAX_LANES + 1) * TAC_MAX_LANES;
}

/* Leaves the new velocities and rotations in `bodies`, and the travels with the awake. */
bool tac_solver_step(tac_physics *physics);

void tac_solver_release(tac_solver *solver, const tac_allocator *allocator);
