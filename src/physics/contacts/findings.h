/* What judging a pair finds that is not the pair's own to change. It is noted, and settled afterwards. */
#pragma once

#include "physics/contacts/events.h"
#include "physics/contacts/pairs.h"
#include "physics/threads/crew.h"

/* The subject of each is a pair. */
typedef enum tac_finding {
    TAC_FOUND_EVENT,         /* with a tac_found_event */
    TAC_FOUND_NEW_MANIFOLD,  /* with a tac_manifold that has its points, and no record or colour yet */
    TAC_FOUND_OLD_MANIFOLDS, /* with the index of the first, of a list that the pair has let go of */
    TAC_FOUND_PARKING,       /* it has a shell, and has begun or ceased to touch */
    TAC_FOUND_SINKING
} tac_finding;

typedef struct tac_found_event {
    tac_moment moment;
    tac_event_record record;
} tac_found_event;

/* Carries out the notes of a survey of pairs. False if out of memory. */
bool tac_findings_settle(tac_physics *physics);
