/* Cutting a polygon, convex or not, into triangles. */
#pragma once

#include "scene/chars.h"

/* Pushes the indices of count - 2 triangles, for which there must be room, wound as the polygon is. One that
 * crosses itself or has no area gets as many, though they may not cover it. False without memory.
 * @param corners  indices into `vertices`; at least three */
bool tac_cut_polygon(const tac_vec3 *vertices, const uint32_t *corners, uint32_t count,
                     tac_indices *triangles);
