/* What a run has come to, for comparing runs bit for bit. */
#pragma once

#include "physics/support/rig.h"

enum { TRANSCRIPT_TICKS = 150 };

typedef struct transcript {
    uint64_t marks[TRANSCRIPT_TICKS]; /* For each tick, the state's hash mixed with all its events. */
    size_t events[TAC_EVENT_OUT_OF_BOUNDS + 1]; /* Of each kind. */
} transcript;

/* Fills a world with the busy scene and plays it. `before_tick` may be NULL. */
transcript transcript_of_busy_scene(rig sim, int pile_size, void (*before_tick)(rig sim));

/* Also that there were events of every kind. */
void expect_same_transcript(const transcript *wanted, transcript got, const char *what);

/* One number for the whole run. */
uint64_t transcript_hash(const transcript *run);
