#include "physics/contacts/findings.h"

#include "physics/physics.h"

static bool add_event(tac_physics *physics, const tac_found_event *found) {
    if (!tac_events_reserve_start(&physics->events, physics->allocator)) return false;
    *tac_events_add(&physics->events, found->record.event.kind, found->moment) = found->record;
    return true;
}

static bool settle(tac_physics *physics, const tac_note *note) {
    tac_pair *pair = pair_at(physics, note->subject);
    switch ((tac_finding)note->kind) {
    case TAC_FOUND_EVENT: return add_event(physics, note_details(note));
    case TAC_FOUND_NEW_MANIFOLD: return tac_manifolds_add(physics, pair, note_details(note));
    case TAC_FOUND_OLD_MANIFOLDS:
        tac_manifolds_remove(physics, pair, *(const uint32_t *)note_details(note));
        break;
    case TAC_FOUND_PARKING: tac_pairs_recount(&physics->pairs, pair); break;
    case TAC_FOUND_SINKING: body_at(physics, pair->slots[0])->squeezed = true; break;
    }
    return true;
}

bool tac_findings_settle(tac_physics *physics) {
    tac_notes notes = crew_notes(&physics->crew);
    for (const tac_note *note; (note = notes_next(&notes));) {
        if (!settle(physics, note)) return false;
    }
    return true;
}
