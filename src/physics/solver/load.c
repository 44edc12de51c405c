#include "physics/solver/load.h"

#include "physics/moves.h"
#include "physics/physics.h"
#include "physics/pushes.h"

static void load_body(tac_physics *physics, uint32_t index) {
    const tac_mover *mover = &physics->awake.movers.items[index];
    const tac_entity *entity = mover->entity;
    tac_solver_body *loaded = &physics->solver.bodies.bodies[index];
    *loaded = (tac_solver_body){mover->constants, entity->rotation};
    if (mover->has_geometry || mover->constants.inverse_mass == 0) {
        const tac_body *body = body_at(physics, mover->slot);
        loaded->rotation = body_principal_axes(body, entity->rotation);
        if (body->has_move && !body->attached) tac_moves_steer(physics, mover->slot, &loaded->constants);
    }
    physics->solver.bodies.velocities[index] =
        (tac_twist){.linear = entity->velocity, .angular = entity->angular_velocity};
}

void tac_load_bodies(tac_physics *physics, uint32_t first, uint32_t end) {
    const tac_solver_bodies *bodies = &physics->solver.bodies;
    for (uint32_t index = first; index < end; index++) {
        if (index + TAC_MOVERS_AHEAD < physics->awake.movers.count)
            fetch_record(physics->awake.movers.items[index + TAC_MOVERS_AHEAD].entity,
                         offsetof(tac_entity, id));
        if (index > 0 && index < physics->awake.movers.count) {
            load_body(physics, index);
        } else {
            bodies->bodies[index] = (tac_solver_body){.rotation.w = 1};
            bodies->velocities[index] = (tac_twist){0};
        }
    }
}

void tac_load_forces(tac_physics *physics) {
    const tac_indices *forced = &physics->bodies.forced;
    float share = 1 / (float)(TAC_SUBSTEPS * physics->schedule.step_count);
    for (uint32_t i = 0; i < forced->count; i++) {
        uint32_t slot = forced->items[i], index = awake_index(physics, slot);
        if (index == 0 || !body_is_dynamic(body_at(physics, slot))) continue;
        tac_push change = tac_push_response(physics, slot, extras_at(physics, slot)->owed);
        tac_twist *pull = &physics->solver.bodies.pulls[index];
        pull->linear = vec3_add_scaled(pull->linear, change.linear, share);
        pull->angular = vec3_add_scaled(pull->angular, change.angular, share);
    }
    tac_characters_load_forces(physics);
}
