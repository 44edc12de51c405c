/* The progress line of a long run, on standard error if that is a terminal. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Times are those of tac_clock_now. */
typedef struct progress_line {
    bool on_terminal, showing;
    bool shares_screen; /* Standard output is a terminal too. */
    uint32_t ticks_before, ticks;
    uint64_t started, next_update;
} progress_line;

progress_line progress_start(uint32_t ticks_done, uint32_t ticks);
void progress_update(progress_line *progress, uint32_t ticks_done);

/* Call it before printing anything else. The line returns with a later update. */
void progress_hide(progress_line *progress);
