/* The first touch of two convex pieces along their paths. */
#pragma once

#include "physics/geometry/gap.h"
#include "physics/geometry/path.h"

/* Measures like tac_gap_between, but above `enough` it may give the distance of any separating plane. */
typedef tac_gap tac_gauge(void *context, tac_placed a, tac_placed b, float enough, tac_vec3 hint);

typedef struct tac_sweep {
    const tac_convex *a, *b;
    const tac_path *path_a, *path_b;
    float target;    /* the gap that counts as a touch, in metres */
    float tolerance; /* how much travel past the true first touch the answer may be, in metres */
    float until;     /* the latest time of interest */
    tac_vec3 hint;
    tac_gauge *gauge;
    void *context;
} tac_sweep;

typedef struct tac_sweep_result {
    bool touched;
    float time;
    /* If they touched, the gap at that time. If not, a normal and how far apart they at least are along it at
     * `until`. */
    tac_gap gap;
} tac_sweep_result;

/* A touch that it reports is a true one. It misses none that is deeper than the tolerance. */
tac_sweep_result tac_sweep_first_touch(const tac_sweep *sweep);
