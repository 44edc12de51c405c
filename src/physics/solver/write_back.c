#include "physics/solver/write_back.h"

#include "physics/moves.h"
#include "physics/physics.h"
#include "physics/solver/continuous.h"
#include "physics/solver/islands.h"

static bool clear_lists(tac_physics *physics) {
    tac_solver *solver = &physics->solver;
    tac_indices *lists[] = {&solver->attachments, &solver->arrived, &solver->fast,
                            &solver->drowsy,      &solver->island,  &physics->broadphase.escaped};
    for (size_t i = 0; i < TAC_COUNT_OF(lists); i++) {
        lists[i]->count = 0;
        if (!TAC_RESERVE(physics->allocator, *lists[i], physics->awake.movers.count)) return false;
    }
    return true;
}

static void write_body(tac_physics *physics, uint32_t index) {
    tac_solver *solver = &physics->solver;
    tac_mover *mover = &physics->awake.movers.items[index];
    tac_body *body = body_at(physics, mover->slot);
    if (body->attached) {
        *TAC_PUSH(solver->attachments) = mover->slot;
        return;
    }

    const tac_travel *travel = &physics->awake.travels.items[index];
    tac_entity *entity = mover->entity;
    if (body->geometry) {
        body_move(body, entity, travel->shift, travel->turn);
    } else {
        entity->position = position_add(entity->position, travel->shift);
        entity->rotation = solver->bodies.bodies[index].rotation;
    }
    entity->velocity = solver->bodies.velocities[index].linear;
    entity->angular_velocity = solver->bodies.velocities[index].angular;
    mover->arrival = 1;
    if (body->has_move) tac_moves_land(physics, mover->slot);
    store_mark(physics->store, entity, TAC_CHANGE_MOTION);

    if (needs_sweep(body, travel)) *TAC_PUSH(solver->fast) = mover->slot;
    tac_broadphase_note_travel(physics, index);
    culling_review(&physics->culling, body, mover->slot);
    tac_islands_note_step(physics, index);
}

bool tac_write_back(tac_physics *physics) {
    if (!clear_lists(physics)) return false;
    for (uint32_t index = 1; index < physics->awake.movers.count; index++) write_body(physics, index);
    return true;
}
