/* Shapes as bytes, with their geometry by content. */
#pragma once

#include "physics/physics.h"

/* A geometry that was built from bytes. The stock holds it, and keeps the bytes to know it by. */
typedef struct tac_stocked_geometry {
    const tac_geometry *geometry;
    uint64_t checksum;
    tac_buffer bytes;
} tac_stocked_geometry;

/* A geometry that is in `known` already is only referred to. One that was read is held by the stock. */
void tac_code_shape(tac_physics *physics, tac_codec *codec, tac_geometry_list *known, tac_shape *shape);

void tac_geometry_list_release(tac_geometry_list *known, const tac_allocator *allocator);

/* Lets go of the stocked geometries that nothing else holds, or of all. */
void tac_stock_trim(tac_physics *physics);
void tac_stock_release(tac_physics *physics);
