/* What one slice is solved in. */
#pragma once

#include <tactus/physics.h>

#include "physics/contacts/manifolds.h"
#include "physics/solver/kernels.h"
#include "physics/solver/slices.h"
#include "physics/threads/crew.h"

/* The most threads that share a pass. */
enum { TAC_MOST_PARTS = 16 };

/* A batch with the kernels that run it. */
typedef struct tac_job {
    tac_batch batch;
    const tac_kernels *kernels;
    uint32_t filled;                      /* lanes that are not spare */
    uint32_t part_starts[TAC_MOST_PARTS]; /* the first lane of each part of the bodies */
} tac_job;

typedef struct tac_joint_job {
    tac_joint_batch batch;
    const tac_kernels *kernels;
    uint32_t filled; /* lanes, while the batch is formed */
    uint32_t first_spare;
} tac_joint_job;

/* The jobs of one colour, or those that found none. */
typedef struct tac_colour {
    uint32_t rank; /* 0 for those with no colour, which may share bodies */
    uint32_t first_job, end_job;
    uint32_t lane_count;
    bool bounces; /* some of it does */
} tac_colour;

typedef struct tac_colours {
    uint32_t count;
    tac_colour items[TAC_COLOUR_COUNT + 1];
} tac_colours;

/* Jobs must come in order. */
static inline tac_colour *colours_add_job(tac_colours *colours, uint32_t rank, uint32_t job, uint32_t lanes) {
    if (colours->count == 0 || colours->items[colours->count - 1].rank != rank)
        colours->items[colours->count++] = (tac_colour){.rank = rank, .first_job = job};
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

typedef struct tac_workspace {
    tac_physics *physics;
    const tac_allocator *allocator;
    tac_crew *crew; /* NULL if one thread has the slice to itself */
    tac_slice slice;

    TAC_ARRAY(unsigned char) body_memory, block_memory;
    tac_solver_bodies bodies;
    tac_indices places, lane_memory;
    TAC_ARRAY(tac_job) jobs;
    tac_colours colours;
    uint32_t part_count; /* the threads that share it */

    TAC_ARRAY(tac_joint_job) joint_jobs;
    tac_colours joint_colours;
    uint32_t joint_spares; /* bodies after the last, which have only velocities, and which nothing reads */
    TAC_ARRAY(unsigned char) joint_block_memory;
    TAC_ARRAY(tac_joint_entry) joint_entries;
    tac_indices joint_lane_memory;
    TAC_ARRAY(tac_joined_body) joined_bodies; /* by number */
} tac_workspace;

static inline uint32_t workspace_awake_index(const tac_workspace *space, uint32_t number) {
    return space->slice.items[TAC_SLICE_BODIES][number - 1];
}

/* The number after the last. */
static inline uint32_t workspace_spare_body(const tac_workspace *space) {
    return space->slice.counts[TAC_SLICE_BODIES] + 1;
}

/* With body 0 and the spare ones. */
static inline uint32_t workspace_body_count(const tac_workspace *space) {
    return (workspace_spare_body(space) / TAC_MAX_LANES + 1) * TAC_MAX_LANES;
}

/* At most one for each thread: a block that went to another would take longer to fetch than to do. */
static inline uint32_t workspace_block_count(const tac_workspace *space, uint64_t cost) {
    uint32_t count = space->crew ? tac_crew_block_count(space->crew, cost) : 1;
    return count < space->part_count ? count : space->part_count;
}

/* Once the batches are formed. False if out of memory. */
bool tac_workspace_lay_out_bodies(tac_workspace *space);

/* Gives it at least the other's room. False if out of memory. */
bool tac_workspace_match(tac_workspace *space, const tac_allocator *allocator, const tac_workspace *other);

void tac_workspace_release(tac_workspace *space, const tac_allocator *allocator);
