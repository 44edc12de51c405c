/* What the crossing game and its tests share. */
#pragma once

#include <stdint.h>

enum { GAUGED = 1, OUT_OF_STEP = 2 };

typedef struct crossing_input {
    uint32_t number;
    float speed;
} crossing_input;

typedef struct speed_range {
    float least, most;
} speed_range;
