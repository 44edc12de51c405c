#include "physics/solver/write_back.h"

#include "physics/commands/moves.h"
#include "physics/physics.h"
#include "physics/solver/continuous.h"
#include "physics/solver/islands.h"

enum { BODY_COST = 40 }; /* nanoseconds, roughly */

/* The lists that a body must join: the bits of a note's kind. Its subject is the slot. */
enum { CHANGED = 1, ATTACHED = 2, ARRIVED = 4, FAST = 8, ESCAPED = 16, CULLABLE = 32, DROWSY = 64 };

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

static uint32_t write_body(tac_physics *physics, uint32_t index) {
    tac_mover *mover = &physics->awake.movers.items[index];
    const tac_body *body = body_at(physics, mover->slot);
    if (body->attached) return ATTACHED;

    const tac_travel *travel = &physics->awake.travels.items[index];
    tac_entity *entity = mover->entity;
    mover->arrival = 1;

    uint32_t lists = entity->changes ? 0 : CHANGED;
    if (!(entity->changes & TAC_CHANGE_MOTION)) entity->changes |= TAC_CHANGE_MOTION;
    if (body->has_move && tac_moves_land(physics, mover->slot)) lists |= ARRIVED;
    if (tac_broadphase_renew_box(physics, index)) lists |= ESCAPED;
    if (needs_sweep(body, travel, lists & ESCAPED)) lists |= FAST;
    if (body->cullable) lists |= CULLABLE;
    if (tac_islands_count_step(physics, index)) lists |= DROWSY;
    return lists;
}

static bool write_bodies(tac_desk *desk, const void *context, uint32_t first, uint32_t end) {
    (void)context;
    tac_physics *physics = desk->physics;
    for (uint32_t index = first + 1; index <= end; index++) {
        if (index + TAC_MOVERS_AHEAD <= end) {
            const tac_mover *later = &physics->awake.movers.items[index + TAC_MOVERS_AHEAD];
            __builtin_prefetch(&later->entity->position);
            __builtin_prefetch(&later->entity->changes);
            __builtin_prefetch(body_at(physics, later->slot));
        }
        uint32_t lists = write_body(physics, index);
        if (lists && !desk_note(desk, lists, physics->awake.movers.items[index].slot, 0)) return false;
    }
    return true;
}

static void enlist(tac_physics *physics, uint32_t slot, uint32_t lists) {
    tac_solver *solver = &physics->solver;
    if (lists & CHANGED) *TAC_PUSH(physics->store->changed) = slot;
    if (lists & ATTACHED) *TAC_PUSH(solver->attachments) = slot;
    if (lists & ARRIVED) *TAC_PUSH(solver->arrived) = slot;
    if (lists & FAST) *TAC_PUSH(solver->fast) = slot;
    if (lists & ESCAPED) *TAC_PUSH(physics->broadphase.escaped) = slot;
    if (lists & CULLABLE) culling_review(&physics->culling, body_at(physics, slot), slot);
    if (lists & DROWSY) *TAC_PUSH(solver->drowsy) = slot;
}

bool tac_write_back(tac_physics *physics) {
    tac_survey survey = {write_bodies, NULL, physics->awake.movers.count - 1, BODY_COST};
    if (!clear_lists(physics) || !tac_crew_survey(&physics->crew, &survey)) return false;
    tac_notes notes = crew_notes(&physics->crew);
    for (const tac_note *note; (note = notes_next(&notes));) enlist(physics, note->subject, note->kind);
    return true;
}
