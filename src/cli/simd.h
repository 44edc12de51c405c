/* The instruction set that the command's physics will use. */
#pragma once

#include <tactus/physics.h>

#include "cli/command.h"

/* Its name; or NULL, after a complaint. */
static inline const char *select_simd(void) {
    const char *name = NULL;
    if (tac_simd_select(NULL, &name) == TAC_OK) return name;
    complain("%s", tac_last_error());
    return NULL;
}
