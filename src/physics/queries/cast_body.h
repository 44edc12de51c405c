/* A cast against one body. */
#pragma once

#include "physics/geometry/bounds.h"
#include "physics/queries/cast.h"

/* The first hit within `limit`. The hit is the same whatever the limit, so it cannot depend on the order in
 * which bodies are tried. */
bool tac_cast_against(const tac_cast *cast, float shell_threshold, const tac_target *target, float limit,
                      tac_cast_hit *hit);

/* Bounds of a surface along the world's axes, relative to its position. */
tac_box tac_surface_box(const tac_surface *surface, tac_quat rotation);
