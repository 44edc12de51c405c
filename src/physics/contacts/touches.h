/* A pair begins and ceases to touch. The functions here make every start and every stop. */
#pragma once

#include "physics/contacts/events.h"
#include "physics/contacts/pairs.h"
#include "physics/threads/crew.h"

/* What a start says, with the pair's own order of sides. */
typedef struct tac_first_touch {
    tac_position point;
    tac_vec3 normal;
    float speed;
    uint8_t on_shell; /* a bit for each side */
    uint32_t features[2];
} tac_first_touch;

/* The slot of the one whose world reports the pair: the smaller id, of those that have an owner. */
uint32_t tac_touch_keeper(const tac_physics *physics, const uint32_t slots[2]);

/* Whether a touch that began now would be reported. If not, nobody need describe it. */
bool tac_touch_would_report(const tac_physics *physics, const tac_pair *pair);

/* For a survey. `first` is NULL for a touch that is not reported. False if out of memory. */
bool tac_touch_note_begin(tac_desk *desk, tac_pair *pair, const tac_first_touch *first, tac_moment moment);
bool tac_touch_note_end(tac_desk *desk, tac_pair *pair, tac_reason reason, tac_moment moment);

/* For a command. It needs no memory. */
void tac_touch_end(tac_physics *physics, tac_pair *pair, tac_reason reason, tac_moment moment);

/* Adds an event of any other kind about two bodies, for the caller to fill in further. NULL if out of memory.
 * `touch` may be NULL; otherwise the event takes its details. */
tac_event *tac_report_event(tac_physics *physics, tac_event_kind kind, const uint32_t slots[2],
                            const tac_first_touch *touch, tac_moment moment);

/* The same for a survey. The event is valid until the desk's next note. */
tac_event *tac_note_event(tac_desk *desk, tac_event_kind kind, const tac_pair *pair,
                          const tac_first_touch *touch, tac_moment moment);

tac_event_side tac_describe_side(const tac_physics *physics, uint32_t slot, bool on_shell, uint32_t feature);

static inline tac_part pair_part(const tac_pair *pair, uint32_t side) {
    return pair->on_shell >> side & 1 ? TAC_PART_SHELL : TAC_PART_BODY;
}
