#include "physics/solver/load.h"

#include "physics/commands/moves.h"
#include "physics/commands/pushes.h"
#include "physics/physics.h"

bool tac_pulls_add(tac_physics *physics, uint32_t slot, tac_push impulse, float share) {
    uint32_t index = awake_index(physics, slot);
    if (index == 0 || !body_is_dynamic(body_at(physics, slot))) return true;
    if (!TAC_RESERVE_ONE(physics->allocator, physics->solver.pulls)) return false;
    tac_push change = tac_push_response(physics, slot, impulse);
    *TAC_PUSH(physics->solver.pulls) =
        (tac_pull){index, vec3_scale(change.linear, share), vec3_scale(change.angular, share)};
    return true;
}

bool tac_pulls_gather(tac_physics *physics) {
    const tac_indices *forced = &physics->bodies.forced;
    float share = 1 / (float)(TAC_SUBSTEPS * physics->schedule.step_count);
    physics->solver.pulls.count = 0;
    for (uint32_t i = 0; i < forced->count; i++) {
        uint32_t slot = forced->items[i];
        if (!tac_pulls_add(physics, slot, extras_at(physics, slot)->owed, share)) return false;
    }
    return tac_characters_add_pulls(physics);
}

void tac_load_pulls(const tac_workspace *space) {
    const tac_solver *solver = &space->physics->solver;
    for (uint32_t i = 0; i < space->slice.counts[TAC_SLICE_PULLS]; i++) {
        const tac_pull *added = &solver->pulls.items[space->slice.items[TAC_SLICE_PULLS][i]];
        tac_twist *pull = &space->bodies.pulls[solver->slices.numbers[added->index]];
        pull->linear = vec3_add(pull->linear, added->linear);
        pull->angular = vec3_add(pull->angular, added->angular);
    }
}

static const tac_mover *mover_numbered(const tac_workspace *space, uint32_t number) {
    return &space->physics->awake.movers.items[workspace_awake_index(space, number)];
}

/* Only these need their body's record. */
static bool is_special(const tac_mover *mover) {
    return mover->has_geometry || mover->constants.inverse_mass == 0;
}

static void load_body(const tac_workspace *space, uint32_t number) {
    const tac_mover *mover = mover_numbered(space, number);
    const tac_entity *entity = mover->entity;
    tac_solver_body *loaded = &space->bodies.bodies[number];
    *loaded = (tac_solver_body){mover->constants, entity->rotation};
    if (is_special(mover)) {
        const tac_body *body = body_at(space->physics, mover->slot);
        loaded->rotation = body_principal_axes(body, entity->rotation);
        if (body->has_move && !body->attached)
            tac_moves_steer(space->physics, mover->slot, &loaded->constants);
    }
    space->bodies.velocities[number] =
        (tac_twist){.linear = entity->velocity, .angular = entity->angular_velocity};
}

void tac_load_bodies(const tac_workspace *space, uint32_t first, uint32_t end) {
    uint32_t spare = workspace_spare_body(space);
    for (uint32_t number = first; number < end; number++) {
        if (number + 2 * TAC_MOVERS_AHEAD < spare) {
            fetch_record(mover_numbered(space, number + 2 * TAC_MOVERS_AHEAD), offsetof(tac_mover, fat));
            fetch_motion_to_write(mover_numbered(space, number + TAC_MOVERS_AHEAD)->entity);
        }
        if (number > 0 && number < spare) {
            load_body(space, number);
        } else {
            space->bodies.bodies[number] = (tac_solver_body){.rotation.w = 1};
            space->bodies.velocities[number] = (tac_twist){0};
        }
    }
}

static void unload_body(const tac_workspace *space, uint32_t number) {
    const tac_mover *mover = mover_numbered(space, number);
    const tac_travel *travel = &space->bodies.travels[number];
    space->physics->awake.travels.items[workspace_awake_index(space, number)] = *travel;

    const tac_body *body = is_special(mover) ? body_at(space->physics, mover->slot) : NULL;
    if (body && body->attached) return;
    tac_entity *entity = mover->entity;
    if (body && body->geometry) {
        body_move(body, entity, travel->shift, travel->turn);
    } else {
        entity->position = position_add(entity->position, travel->shift);
        entity->rotation = space->bodies.bodies[number].rotation;
    }
    entity->velocity = space->bodies.velocities[number].linear;
    entity->angular_velocity = space->bodies.velocities[number].angular;
}

void tac_unload_bodies(const tac_workspace *space, uint32_t first, uint32_t end) {
    uint32_t spare = workspace_spare_body(space);
    for (uint32_t number = first > 0 ? first : 1; number < end && number < spare; number++) {
        if (number + TAC_MOVERS_AHEAD < spare)
            fetch_motion_to_write(mover_numbered(space, number + TAC_MOVERS_AHEAD)->entity);
        unload_body(space, number);
    }
}
