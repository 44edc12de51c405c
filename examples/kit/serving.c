#include "kit/serving.h"

#include <stdio.h>
#include <string.h>

#include "kit/show.h"

tac_status kit_read_options(const tac_setup *setup, uint32_t *bots) {
    if (!*setup->options) return TAC_OK;
    for (uint32_t count = 0; count <= KIT_MOST_BOTS; count++) {
        if (strcmp(setup->options, kit_format("bots=%u", count).text) != 0) continue;
        *bots = count;
        return TAC_OK;
    }
    return tac_game_fail(TAC_ERR_ARGUMENT,
                         kit_format("options: must be bots=N, with N from 0 to %d", KIT_MOST_BOTS).text);
}

void kit_report(const char *game, tac_status *trouble) {
    if (*trouble != TAC_OK)
        (void)fprintf(stderr, "%s: %s. %s\n", game, tac_status_text(*trouble), tac_last_error());
    *trouble = TAC_OK;
}
