/* The processor's floating-point mode. A host program may round differently or flush denormals, which would
 * change our bits, so every call that computes enters the IEEE default and leaves the host's mode behind.
 *
 * These are never inlined: a call is what keeps the compiler from moving loads and stores across them. */
#pragma once

#include <stdint.h>

typedef uint64_t tac_float_mode;

/* Returns the mode to give back to tac_float_mode_leave. */
tac_float_mode tac_float_mode_enter(void);
void tac_float_mode_leave(tac_float_mode host);
