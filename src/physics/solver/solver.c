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

void tac_solver_release(tac_solver *solver, const tac_allocator *allocator) {
    TAC_RELEASE(allocator, solver->body_memory);
    TAC_RELEASE(allocator, solver->block_memory);
    TAC_RELEASE(allocator, solver->places);
    TAC_RELEASE(allocator, solver->lane_memory);
    TAC_RELEASE(allocator, solver->jobs);
    TAC_RELEASE(allocator, solver->joint_jobs);
    TAC_RELEASE(allocator, solver->joint_block_memory);
    TAC_RELEASE(allocator, solver->joint_entries);
    TAC_RELEASE(allocator, solver->joint_lane_memory);
    TAC_RELEASE(allocator, solver->joined_bodies);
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

static void *carve(unsigned char **memory, size_t size) {
    void *part = *memory;
    *memory += size;
    return part;
}

static bool lay_out_bodies(tac_physics *physics) {
    tac_solver *solver = &physics->solver;
    size_t count = solver_body_count(physics->awake.movers.count);
    size_t each = sizeof(tac_solver_body) + sizeof(tac_inverse_mass) + 4 * sizeof(tac_twist);
    size_t spares = aligned_to_blocks(solver->joint_spares * sizeof(tac_twist));
    if (!TAC_RESERVE(physics->allocator, solver->body_memory, count * each + 2 * spares)) return false;

    tac_solver_bodies *bodies = &solver->bodies;
    unsigned char *memory = solver->body_memory.items;
    bodies->count = (uint32_t)count;
    bodies->bodies = carve(&memory, count * sizeof(tac_solver_body));
    bodies->masses = carve(&memory, count * sizeof(tac_inverse_mass));
    bodies->velocities = carve(&memory, count * sizeof(tac_twist) + spares);
    bodies->free_velocities = carve(&memory, count * sizeof(tac_twist) + spares);
    bodies->pulls = carve(&memory, count * sizeof(tac_twist));
    bodies->drags = carve(&memory, count * sizeof(tac_twist));
    bodies->travels = physics->awake.travels.items;
    return true;
}

bool tac_solver_step(tac_physics *physics) {
    const tac_solver *solver = &physics->solver;
    if (!tac_batches_form(physics) || !tac_joint_batches_form(physics) || !lay_out_bodies(physics))
        return false;

    float step = physics->schedule.step_seconds, substep = step / TAC_SUBSTEPS;
    float frequency = float_min(CONTACT_FREQUENCY, 0.125F / substep);
    float joint_frequency = float_min(JOINT_FREQUENCY, 0.25F / substep);
    tac_solve solve = {.bodies = solver->bodies,
                       .manifolds = physics->manifolds.records.items,
                       .joints = physics->joints.records.items,
                       .gravity = physics->settings.gravity,
                       .shared = physics->crew.leading,
                       .step = step,
                       .substep = substep,
                       .between_bodies = softness(frequency, CONTACT_DAMPING_RATIO, substep),
                       /* Stiffer, so that a pile cannot press a body through the floor. */
                       .against_fixed = softness(2 * frequency, CONTACT_DAMPING_RATIO / 2, substep),
                       .in_joints = softness(joint_frequency, JOINT_DAMPING_RATIO, substep)};

    tac_pass_bodies(physics, &solve, TAC_PASS_BEGIN);
    tac_load_forces(physics);
    tac_pass_joints(physics, &solve, TAC_JOINT_PASS_PREPARE);
    tac_pass_contacts(physics, &solve, TAC_PASS_PREPARE);
    for (int done = 1; done <= TAC_SUBSTEPS; done++) {
        tac_pass_bodies(physics, &solve, TAC_PASS_ACCELERATE);
        tac_pass_joints(physics, &solve, TAC_JOINT_PASS_PUSH);
        tac_pass_contacts(physics, &solve, TAC_PASS_PUSH);
        tac_pass_bodies(physics, &solve, TAC_PASS_MOVE);
        solve.elapsed = substep * (float)done;
        solve.last_substep = done == TAC_SUBSTEPS;
        tac_pass_joints(physics, &solve, TAC_JOINT_PASS_RELAX);
        tac_pass_contacts(physics, &solve, TAC_PASS_RELAX);
    }
    tac_pass_contacts(physics, &solve, TAC_PASS_BOUNCE);
    tac_pass_bodies(physics, &solve, TAC_PASS_FINISH);
    tac_pass_joints(physics, &solve, TAC_JOINT_PASS_STORE);
    return true;
}
