/* How a geometry of any type begins. */
#pragma once

#include "physics/shapes/shapes.h"

/* Memory for a struct of `size` bytes that starts with a geometry, or NULL. The geometry has one holder and
 * no pieces yet, and the rest is zeros. `allocator` may be NULL. */
void *tac_geometry_allocate(const tac_allocator *allocator, size_t size, tac_shape_type type,
                            void (*destroy)(tac_geometry *geometry));
