#include "physics/joints/batches.h"
#include "physics/math/trigonometry.h"
#include "physics/physics.h"
#include "physics/solver/batches.h"
#include "physics/solver/load.h"
#include "physics/solver/passes.h"

/* The contact spring, in Hz. A stiffer one jitters and a softer one sags under load. It is also kept to an
 * eighth of the rate of sub-steps. */
static const float CONTACT_FREQUENCY = 30;

/* Heavy damping keeps overlap from popping bodies apart. */
static const float CONTACT_DAMPING_RATIO = 10;

/* The joint spring, in Hz, kept to a quarter of the rate of sub-steps; and its damping. These are Box3D's. */
static const float JOINT_FREQUENCY = 60;
static const float JOINT_DAMPING_RATIO = 2;

enum { SLICE_COST = 200000 }; /* nanoseconds, roughly */

void tac_solver_release(tac_solver *solver, const tac_allocator *allocator) {
    TAC_RELEASE(allocator, solver->pulls);
    tac_slices_release(&solver->slices, allocator);
    tac_workspace_release(&solver->shared, allocator);
    for (uint32_t i = 0; i < solver->workspaces.count; i++)
        tac_workspace_release(&solver->workspaces.items[i], allocator);
    TAC_RELEASE(allocator, solver->workspaces);
    TAC_RELEASE(allocator, solver->attachments);
    TAC_RELEASE(allocator, solver->arrived);
    TAC_RELEASE(allocator, solver->fast);
    TAC_RELEASE(allocator, solver->drowsy);
    TAC_RELEASE(allocator, solver->island);
}

static tac_softness softness(float frequency, float damping_ratio, float substep) {
    float omega = 2 * TAC_PI * frequency;
    float damping = 2 * damping_ratio + substep * omega;
    float stiffness = substep * omega * damping;
    return (tac_softness){omega / damping, stiffness / (1 + stiffness), 1 / (1 + stiffness)};
}

static bool solve_slice(tac_workspace *space) {
    const tac_physics *physics = space->physics;
    if (space->slice.counts[TAC_SLICE_BODIES] == 0) return true;
    if (!tac_batches_form(space) || !tac_joint_batches_form(space) || !tac_workspace_lay_out_bodies(space))
        return false;

    float step = physics->schedule.step_seconds, substep = step / TAC_SUBSTEPS;
    float frequency = float_min(CONTACT_FREQUENCY, 0.125F / substep);
    float joint_frequency = float_min(JOINT_FREQUENCY, 0.25F / substep);
    tac_solve solve = {.bodies = space->bodies,
                       .manifolds = physics->manifolds.records.items,
                       .joints = physics->joints.records.items,
                       .gravity = physics->settings.gravity,
                       .shared = space->part_count > 1,
                       .step = step,
                       .substep = substep,
                       .between_bodies = softness(frequency, CONTACT_DAMPING_RATIO, substep),
                       /* Stiffer, so that a pile cannot press a body through the floor. */
                       .against_fixed = softness(2 * frequency, CONTACT_DAMPING_RATIO / 2, substep),
                       .in_joints = softness(joint_frequency, JOINT_DAMPING_RATIO, substep)};

    tac_pass_bodies(space, &solve, TAC_PASS_BEGIN);
    tac_load_pulls(space);
    tac_pass_joints(space, &solve, TAC_JOINT_PASS_PREPARE);
    tac_pass_contacts(space, &solve, TAC_PASS_PREPARE);
    for (int done = 1; done <= TAC_SUBSTEPS; done++) {
        tac_pass_bodies(space, &solve, TAC_PASS_ACCELERATE);
        tac_pass_joints(space, &solve, TAC_JOINT_PASS_PUSH);
        tac_pass_contacts(space, &solve, TAC_PASS_PUSH);
        tac_pass_bodies(space, &solve, TAC_PASS_MOVE);
        solve.elapsed = substep * (float)done;
        solve.last_substep = done == TAC_SUBSTEPS;
        tac_pass_joints(space, &solve, TAC_JOINT_PASS_RELAX);
        tac_pass_contacts(space, &solve, TAC_PASS_RELAX);
    }
    tac_pass_contacts(space, &solve, TAC_PASS_BOUNCE);
    tac_pass_bodies(space, &solve, TAC_PASS_FINISH);
    tac_pass_joints(space, &solve, TAC_JOINT_PASS_STORE);
    return true;
}

/* The shared slice is done by then, so a lone desk has its memory. One of several does not, or all would be
 * given as much room. */
static tac_workspace *workspace_of(const tac_desk *desk) {
    tac_physics *physics = desk->physics;
    if (physics->crew.desks.count == 1) return &physics->solver.shared;
    return &physics->solver.workspaces.items[desk - physics->crew.desks.items];
}

static bool solve_slices(tac_desk *desk, const void *context, uint32_t first, uint32_t end) {
    (void)context;
    tac_physics *physics = desk->physics;
    tac_workspace *space = workspace_of(desk);
    space->physics = physics;
    space->allocator = desk->allocator;
    space->crew = NULL;
    space->part_count = 1;
    for (uint32_t i = first; i < end; i++) {
        space->slice = physics->solver.slices.all.items[1 + i];
        if (!solve_slice(space)) return false;
    }
    return true;
}

static bool solve_unshared(tac_physics *physics) {
    tac_solver *solver = &physics->solver;
    uint32_t desk_count = physics->crew.desks.count;
    tac_survey survey = {solve_slices, NULL, solver->slices.all.count - 1, SLICE_COST};
    if (desk_count == 1) return tac_crew_survey(&physics->crew, &survey);

    if (!TAC_RESERVE(physics->allocator, solver->workspaces, desk_count)) return false;
    while (solver->workspaces.count < desk_count) *TAC_PUSH(solver->workspaces) = (tac_workspace){0};
    if (!tac_crew_survey(&physics->crew, &survey)) return false;

    /* Any thread may get the largest slice next time, and a warmed-up step must not allocate because it did.
     */
    tac_workspace *spaces = solver->workspaces.items;
    for (uint32_t i = 1; i < 2 * desk_count - 1; i++) {
        if (!tac_workspace_match(&spaces[i % desk_count], physics->allocator, &spaces[(i - 1) % desk_count]))
            return false;
    }
    return true;
}

bool tac_solver_step(tac_physics *physics) {
    if (!tac_pulls_gather(physics) || !tac_slices_cut(physics)) return false;
    tac_workspace *shared = &physics->solver.shared;
    uint32_t threads = crew_thread_count(&physics->crew);
    shared->physics = physics;
    shared->allocator = physics->allocator;
    shared->crew = &physics->crew;
    shared->part_count = threads < TAC_MOST_PARTS ? threads : TAC_MOST_PARTS;
    shared->slice = physics->solver.slices.all.items[0];
    return solve_slice(shared) && (physics->solver.slices.all.count == 1 || solve_unshared(physics));
}
