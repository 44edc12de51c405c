#include "physics/solver/passes.h"

#include "physics/joints/steady.h"
#include "physics/physics.h"
#include "physics/solver/load.h"

/* Roughly, in nanoseconds for one pass. */
enum { BODY_COST = 4, CONTACT_COST = 15, JOINT_COST = 50 };

/* Bodies go through a pass, with its loading or unloading, in runs of this many, which stay in the nearest
 * cache. */
enum { BODIES_IN_A_RUN = 4 * TAC_MAX_LANES };

typedef struct stage {
    const tac_workspace *space;
    const tac_solve *solve;
    int pass;
    uint32_t block_count;
    uint32_t first_job, end_job;
} stage;

typedef struct part {
    uint32_t first, end;
} part;

/* In whole sets of lanes. */
static part part_of(const stage *work, uint32_t block, uint32_t count, uint32_t lanes) {
    if (work->block_count == 1) return (part){0, count};
    return (part){block_start(block, work->block_count, count / lanes) * lanes,
                  block_start(block + 1, work->block_count, count / lanes) * lanes};
}

static part share_of(const stage *work, uint32_t block, const tac_job *job) {
    if (work->block_count != work->space->part_count)
        return part_of(work, block, job->batch.count, job->kernels->lanes);
    return (part){job->part_starts[block],
                  block + 1 < work->block_count ? job->part_starts[block + 1] : job->batch.count};
}

static void pass_bodies(void *context, uint32_t block, uint32_t seat) {
    (void)seat;
    const stage *work = context;
    const tac_kernels *kernels = work->space->physics->solver.kernels;
    part own = part_of(work, block, work->solve->bodies.count, TAC_MAX_LANES);
    for (uint32_t first = own.first; first < own.end; first += BODIES_IN_A_RUN) {
        uint32_t end = own.end - first < BODIES_IN_A_RUN ? own.end : first + BODIES_IN_A_RUN;
        if (work->pass == TAC_PASS_BEGIN) {
            tac_load_bodies(work->space, first, end);
            tac_joints_steady_bodies(work->space, first, end);
        }
        kernels->body_passes[work->pass](work->solve, first, end);
        if (work->pass == TAC_PASS_FINISH) tac_unload_bodies(work->space, first, end);
    }
}

static void pass_contacts(void *context, uint32_t block, uint32_t seat) {
    (void)seat;
    const stage *work = context;
    for (uint32_t i = work->first_job; i < work->end_job; i++) {
        const tac_job *job = &work->space->jobs.items[i];
        if (work->pass == TAC_PASS_BOUNCE && !job->batch.kind.bounces) continue;
        part own = share_of(work, block, job);
        job->kernels->contact_passes[work->pass](work->solve, &job->batch, own.first, own.end);
    }
}

static void pass_joints(void *context, uint32_t block, uint32_t seat) {
    (void)seat;
    const stage *work = context;
    for (uint32_t i = work->first_job; i < work->end_job; i++) {
        const tac_joint_job *job = &work->space->joint_jobs.items[i];
        part own = part_of(work, block, job->batch.count, job->kernels->lanes);
        job->kernels->joint_passes[work->pass](work->solve, &job->batch, own.first, own.end);
    }
}

static void run(stage *work, uint64_t cost, tac_block_work *block_work) {
    work->block_count = workspace_block_count(work->space, cost);
    tac_crew_run(work->space->crew, work->block_count, block_work, work);
}

void tac_pass_bodies(tac_workspace *space, const tac_solve *solve, tac_body_pass pass) {
    uint64_t weight = pass == TAC_PASS_BEGIN || pass == TAC_PASS_FINISH ? 8 : 1;
    run(&(stage){.space = space, .solve = solve, .pass = (int)pass}, weight * BODY_COST * solve->bodies.count,
        pass_bodies);
}

static void run_colours(stage *work, const tac_colours *colours, uint64_t cost, tac_block_work *block_work) {
    for (uint32_t i = 0; i < colours->count; i++) {
        const tac_colour *colour = &colours->items[i];
        if (block_work == pass_contacts && work->pass == TAC_PASS_BOUNCE && !colour->bounces) continue;
        work->first_job = colour->first_job;
        work->end_job = colour->end_job;
        run(work, colour->rank == 0 ? 0 : cost * colour->lane_count, block_work);
    }
}

void tac_pass_contacts(tac_workspace *space, const tac_solve *solve, tac_contact_pass pass) {
    run_colours(&(stage){.space = space, .solve = solve, .pass = (int)pass}, &space->colours, CONTACT_COST,
                pass_contacts);
}

void tac_pass_joints(tac_workspace *space, const tac_solve *solve, tac_joint_pass pass) {
    run_colours(&(stage){.space = space, .solve = solve, .pass = (int)pass}, &space->joint_colours,
                JOINT_COST, pass_joints);
}
