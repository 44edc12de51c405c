/* Geometry that is made of solid convex pieces: a compound, or a hull, which is a compound of one piece. */
#pragma once

#include "physics/shapes/shapes.h"

/* As tac_geometry_search and tac_geometry_cast_ray, for a hull or a compound. */
void tac_compound_search(const tac_geometry *geometry, const tac_region *region, tac_piece_visitor *visit,
                         void *context);
bool tac_compound_cast_ray(const tac_geometry *geometry, const tac_local_ray *ray, tac_ray_hit *hit,
                           uint32_t *feature);
