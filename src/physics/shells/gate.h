/* The gate that stands before the exact test of a ball against a shell, and the count of tests. */
#pragma once

#include "physics/geometry/sweep.h"

typedef struct tac_gate {
    bool margin_decides; /* otherwise the margin only rejects */
    uint64_t margin_rejections, exact_tests, sweeps;
} tac_gate;

/* The gauge for any two pieces. Its context is a tac_gate. Of pieces that are more than `enough` apart, it
 * may give only a lower bound and the normal of a plane between them, with no points. */
tac_gauge tac_gate_measure;
