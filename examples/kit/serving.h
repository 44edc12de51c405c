/* What the example games do alike as modules. */
#pragma once

#include <tactus/module.h>

enum { KIT_MOST_BOTS = 12 };

/* Reads `--options bots=N`. With no options, `bots` stays as it is. */
tac_status kit_read_options(const tac_setup *setup, uint32_t *bots);

/* A hook cannot return an error, so it leaves its first one here, and a served game reports it. */
static inline bool kit_succeeds(tac_status *trouble, tac_status status) {
    if (*trouble == TAC_OK) *trouble = status;
    return status == TAC_OK;
}

/* Prints the trouble, if there is any, and forgets it. */
void kit_report(const char *game, tac_status *trouble);
