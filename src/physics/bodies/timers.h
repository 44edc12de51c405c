/* What is to happen in a later tick: the end of a spawn window or of ignoring a source, and a shell that
 * settles. The ticks themselves are in a body's extras; this is a heap of the bodies that have any. */
#pragma once

#include "physics/bodies/bodies.h"

typedef struct tac_timer {
    uint64_t tick; /* the body's earliest */
    uint32_t slot;
} tac_timer;

typedef TAC_ARRAY(tac_timer) tac_timers;

/* Call it after changing the ticks in a body's extras. */
void tac_timers_update(tac_physics *physics, uint32_t slot);

/* Carries out what is due in the tick that now begins. */
void tac_timers_fire(tac_physics *physics);
