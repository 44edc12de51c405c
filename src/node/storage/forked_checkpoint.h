/* Takes a checkpoint in a copy of the process. The tick thread then pays for the fork and for the pages that
 * it next writes, and not for the size of the world. */
#pragma once

#include <sys/types.h>

#include "node/match.h"

typedef struct tac_forked_checkpoint {
    pid_t child; /* 0 for none */
    int output;
} tac_forked_checkpoint;

/* Between two ticks. False if the system refuses. */
bool tac_forked_checkpoint_start(tac_match *match, tac_forked_checkpoint *forked);

/* Waits for the record, on any thread, and fills an empty buffer with it. */
tac_status tac_forked_checkpoint_collect(const tac_forked_checkpoint *forked, tac_buffer *record);

/* Ends the copy, finished or not. Does nothing if there is none. */
void tac_forked_checkpoint_end(tac_forked_checkpoint *forked);
