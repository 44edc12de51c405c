/* The schedule of a fixed-rate loop. Tick n is due n / rate seconds after the first, so rounding never adds
 * up. Times are nanoseconds, by any clock that does not go backwards. */
#pragma once

#include <stdint.h>

#define TAC_NANOSECONDS UINT64_C(1000000000)

typedef struct tac_pace {
    uint32_t rate, max_catch_up;
    uint64_t start; /* when the first tick was due */
    uint64_t spent; /* ticks since then, run or dropped. Count each that you run; 0 starts anew. */
    uint64_t dropped;
} tac_pace;

/* How many ticks are due. Those past `max_catch_up` are dropped. */
uint64_t tac_pace_due(tac_pace *pace, uint64_t now);

/* How long until the next one is. */
uint64_t tac_pace_wait(const tac_pace *pace, uint64_t now);

/* A signal may end it early. */
void tac_sleep(uint64_t nanoseconds);
