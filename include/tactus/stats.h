/** Counters and times, for finding out where a tick goes. */
#ifndef TACTUS_STATS_H
#define TACTUS_STATS_H

#include <tactus/physics.h>

typedef struct tac_physics_stats {
    /* As things stand. */
    uint64_t awake;         /**< Bodies that the steps move. */
    uint64_t culled;        /**< Entities that level of detail has switched off. */
    uint64_t pairs;         /**< Entities near enough to each other to be watched. */
    uint64_t parked_pairs;  /**< Pairs that have a shell and do not touch. */
    uint64_t open_contacts; /**< Starts that have had no stop. */
    uint64_t dropped_steps; /**< Steps past `max_steps_per_tick`, since the start. */

    /* In the last tick whose steps have run, with the commands that belong to it. */
    uint64_t steps;
    uint64_t margin_rejections; /**< Ball and shell tests that the sphere margin settled alone. */
    uint64_t exact_tests;       /**< Distances and contact patches worked out between two convex pieces. */
    uint64_t sweeps;            /**< Searches along the paths of two convex pieces. */
    uint64_t events;
} tac_physics_stats;

/** Valid as long as `physics`, and brought up to date by each call. NULL for NULL. */
TAC_API const tac_physics_stats *tac_physics_read_stats(tac_physics *physics);

/** The stages of a tick are numbered from 0. Later releases may divide them differently.
 *  @return a lower-case name such as "broad_phase", or NULL past the last stage. */
TAC_API const char *tac_physics_stage_name(size_t stage);

/** The nanoseconds that a stage took in the last tick; 0 unless the definition's `profile` was set. */
TAC_API uint64_t tac_physics_stage_time(const tac_physics *physics, size_t stage);

#endif
