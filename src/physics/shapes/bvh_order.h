/* The order in which a walk along a ray or a sweep takes a node's children: the nearest first. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "support/inline.h"

/* A child, under the bits of the time at which its box is met. That time is +0 or more, so these sort as
 * whole numbers, and with no branch for the processor to guess at. */
typedef uint64_t tac_waiting;

static inline tac_waiting waiting_of(uint32_t child, float entry) {
    uint32_t bits;
    memcpy(&bits, &entry, sizeof bits);
    return (uint64_t)bits << 32 | child;
}

static inline uint32_t waiting_child(tac_waiting waiting) {
    return (uint32_t)waiting;
}

static inline float waiting_entry(tac_waiting waiting) {
    uint32_t bits = (uint32_t)(waiting >> 32);
    float entry;
    memcpy(&entry, &bits, sizeof entry);
    return entry;
}

/* Puts the farther of two in `place`, and returns the nearer. */
static inline tac_waiting leave_farther(tac_waiting *place, tac_waiting a, tac_waiting b) {
    tac_waiting nearer = a < b ? a : b;
    *place = a ^ b ^ nearer;
    return nearer;
}

/* Returns the nearest of the children whose bits are in `lanes`, and stacks the others with the next nearest
 * on top.
 */
TAC_ALWAYS_INLINE uint32_t take_nearest_child(tac_waiting *stack, size_t *count, const uint32_t *children,
                                              const float *entries, uint32_t lanes) {
    int lane = __builtin_ctz(lanes);
    if ((lanes &= lanes - 1) == 0) return children[lane];
    tac_waiting nearest = waiting_of(children[lane], entries[lane]), *first = stack + *count, *end = first;
    do {
        lane = __builtin_ctz(lanes);
        tac_waiting other = waiting_of(children[lane], entries[lane]);
        for (tac_waiting *place = first; place < end; place++) other = leave_farther(place, *place, other);
        nearest = leave_farther(end++, nearest, other);
    } while ((lanes &= lanes - 1) != 0);
    *count = (size_t)(end - stack);
    return waiting_child(nearest);
}
