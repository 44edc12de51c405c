/* What the system says about processors. */
#pragma once

#include <stdint.h>

/* How many this process may keep busy: at least 1. */
uint32_t tac_processors_available(void);

/* Call it in each turn of a loop that waits for another thread. A turn takes some 20 ns. Past `patient_turns`
 * it gives the processor away, in case that thread needs it. */
void tac_processor_relax(uint64_t turn, uint32_t patient_turns);
