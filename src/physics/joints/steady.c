#include "physics/joints/steady.h"

#include "physics/joints/graph.h"

/* The least inertia, over the stiffness times the square of a sub-step. */
static const float STEADINESS = 2;

void tac_joints_steady_bodies(const tac_workspace *space, uint32_t first, uint32_t end) {
    const tac_physics *physics = space->physics;
    if (space->joint_jobs.count == 0) return;
    float scale = STEADINESS * physics->schedule.step_seconds / (TAC_SUBSTEPS * TAC_SUBSTEPS);
    for (uint32_t number = first > 0 ? first : 1; number < end && number < workspace_spare_body(space);
         number++) {
        const tac_joined_body *joined = &space->joined_bodies.items[number];
        tac_body_constants *constants = &space->bodies.bodies[number].constants;
        constants->joined =
            body_is_joined(physics, physics->awake.movers.items[workspace_awake_index(space, number)].slot)
                ? 1
                : 0;
        if (joined->tautness == 0) continue;
        /* At most, it turns as if its mass lay at the anchors. More would feed on the loads that it causes.
         */
        float most = joined->longest_arm * joined->longest_arm / constants->inverse_mass;
        float least = float_min(scale * joined->tautness, most);
        tac_vec3 *inverse = &constants->inverse_inertia;
        if (least * vec3_largest(*inverse) > 1) *inverse = vec3_min(*inverse, vec3_splat(1 / least));
    }
}
