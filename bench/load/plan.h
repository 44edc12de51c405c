/* What the load generator and its game agree on. */
#pragma once

enum {
    TICK_RATE = 20,       /* also of inputs; physics steps at 60 Hz */
    VIEW_RADIUS = 20,     /* metres */
    FLOOR_PER_PLAYER = 27 /* square metres, which puts about 50 others in each view */
};
