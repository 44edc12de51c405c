#include "physics/commands/disturb.h"

#include "physics/bodies/families.h"
#include "physics/contacts/narrow.h"
#include "physics/physics.h"
#include "physics/solver/islands.h"

void tac_disturb(tac_physics *physics, uint32_t slot) {
    tac_body *body = body_at(physics, slot);
    tac_mark_body_and_pairs(physics, slot);
    body->order = physics->schedule.order;
    if (!body->disturbed) *TAC_PUSH(physics->bodies.disturbed) = slot;
    body->disturbed = true;
}

void tac_disturb_geometry(tac_physics *physics, uint32_t slot, tac_reason reason) {
    tac_disturb(physics, slot);
    tac_broadphase_misplace(physics, slot);
    culling_review(&physics->culling, body_at(physics, slot), slot);
    tac_islands_wake_with_neighbours(physics, slot);
    tac_narrow_note_cause(physics, slot, reason);
}

void tac_disturb_switches(tac_physics *physics, uint32_t slot) {
    tac_body *body = body_at(physics, slot);
    bool present = tac_families_allow_presence(physics, slot);
    if (present != body->present) {
        tac_history_note_form(physics, slot);
        body->present = present;
        store_mark(physics->store, entity_at(physics, slot), TAC_CHANGE_COLLIDER);
        tac_disturb(physics, slot);
        tac_broadphase_misplace(physics, slot);
        if (!present) tac_pairs_end_ruled_out(physics, slot, TAC_REASON_DISABLED);
    }
    for (uint32_t child = first_attachment(physics, slot); child != TAC_NONE;
         child = next_attachment(physics, child)) {
        tac_disturb_switches(physics, child);
    }
}

void tac_disturb_filter(tac_physics *physics, uint32_t slot) {
    tac_disturb(physics, slot);
    tac_broadphase_misplace(physics, slot);
    tac_pairs_end_ruled_out(physics, slot, TAC_REASON_FILTERED);
}
