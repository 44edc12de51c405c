/* What must hold of any world, however it came about. */
#pragma once

#include "physics/support/snapshot_rig.h"

enum { FUZZ_HISTORY = 3 };

rig rig_with_history(void);

/* An allocator that refuses to hold more than so many bytes, which keeps an input from taking long. */
typedef struct budget {
    size_t left;
    bool has_refused;
} budget;

tac_world *world_within(budget *memory);

/* Those of the last tick have finite numbers. */
void expect_sound_events(rig sim);

/* Adds the last tick's events, which must be sound. False if there are too many to follow. */
bool follow_events(tally *contacts, rig sim);

/* For a world that keeps FUZZ_HISTORY. It ticks, with its events in pairs; a twin from its snapshot does the
 * same, bit for bit; it answers queries; and when all is despawned, every contact stops. */
void expect_world_to_run(rig sim);
