/* What physics shows to those who know none of it, such as the node. */
#pragma once

#include <tactus/shape.h>

#include "core/simulation.h"

extern const tac_display tac_physics_display;

/* The sizes of a shape that has no geometry, in the wire's order. Returns how many there are. */
uint8_t tac_display_sizes(const tac_shape *shape, float sizes[3]);

void tac_display_write_geometry(const void *geometry, tac_codec *writer);
