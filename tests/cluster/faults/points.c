/* What the tests' build of the command does at the places in src/cluster/faults.h.
 *
 *     TACTUS_KILL_AT=before_commit:7   dies by SIGKILL on reaching that point for the seventh time
 *     TACTUS_WITHOUT=token             runs without that safeguard */
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "cluster/faults.h"

void tac_kill_point(const char *name) {
    static atomic_long visits;
    const char *wanted = getenv("TACTUS_KILL_AT");
    size_t length = strlen(name);
    if (!wanted || strncmp(wanted, name, length) != 0 || wanted[length] != ':') return;
    if (++visits == strtol(wanted + length + 1, NULL, 10)) raise(SIGKILL);
}

bool tac_safeguard(const char *name) {
    const char *removed = getenv("TACTUS_WITHOUT");
    return !removed || strcmp(removed, name) != 0;
}
