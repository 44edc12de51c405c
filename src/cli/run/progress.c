/* Draws and erases the progress line. */
#include "cli/run/progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tactus/loop.h>
#include <unistd.h>

/* In nanoseconds: how long a run must be to get a line, and how often the line changes. */
enum { FIRST_UPDATE = 500000000, UPDATE_INTERVAL = 100000000 };

#define ERASE_LINE "\r\033[K"

progress_line progress_start(uint32_t ticks_done, uint32_t ticks) {
    const char *terminal = getenv("TERM");
    bool can_erase = isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0);
    uint64_t now = tac_clock_now();
    return (progress_line){.on_terminal = can_erase,
                           .shares_screen = isatty(STDOUT_FILENO),
                           .ticks_before = ticks_done,
                           .ticks = ticks,
                           .started = now,
                           .next_update = now + FIRST_UPDATE};
}

void progress_update(progress_line *progress, uint32_t ticks_done) {
    if (!progress->on_terminal) return;
    uint64_t now = tac_clock_now();
    if (now < progress->next_update) return;
    progress->next_update = now + UPDATE_INTERVAL;
    progress->showing = true;

    double share = (double)(ticks_done - progress->ticks_before) / (progress->ticks - progress->ticks_before);
    double seconds_left = (double)(now - progress->started) / 1e9 * (1 - share) / share;
    (void)fprintf(stderr, ERASE_LINE "tick %" PRIu32 " of %" PRIu32 " (%d%%), about %.0f s left", ticks_done,
                  progress->ticks, (int)(100 * share), seconds_left);
    (void)fflush(stderr);
}

void progress_hide(progress_line *progress) {
    if (!progress->showing) return;
    progress->showing = false;
    (void)fputs(ERASE_LINE, stderr);
    (void)fflush(stderr);
}
