/* The places where the fault tests break a node. In the product they compile to nothing: only the tests' own
 * build of the command defines TACTUS_FAULTS, and supplies these two functions. */
#pragma once

#include <stdbool.h>

#ifdef TACTUS_FAULTS
void tac_kill_point(const char *name);
bool tac_safeguard(const char *name);
#else
/* The process may die here. */
static inline void tac_kill_point(const char *name) {
    (void)name;
}

/* Whether a safeguard is in place. Tests take each away, to show that the audit would notice. */
static inline bool tac_safeguard(const char *name) {
    (void)name;
    return true;
}
#endif
