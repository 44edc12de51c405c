/* The distance between any two cores, by the method of Gilbert, Johnson and Keerthi. */
#pragma once

#include "physics/geometry/core.h"

typedef struct tac_core_gap {
    double distance;  /* along the normal; if it is not above zero the cores meet, and nothing else is set */
    tac_dvec3 normal; /* a unit vector from a to b */
    tac_nearest nearest;
} tac_core_gap;

/* `hint` is a guess at the normal, or zero. The distance falls short by at most `tolerance`, in metres. */
tac_core_gap tac_gjk(const tac_core *a, const tac_core *b, tac_dvec3 hint, double tolerance);

/* How far apart they are along a unit vector from a to b. */
double tac_cores_separation(const tac_core *a, const tac_core *b, tac_dvec3 normal);
