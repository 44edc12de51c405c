/* What hulls and compounds share. */
#pragma once

#include "physics/geometry/bounds.h"
#include "physics/geometry/moments.h"
#include "physics/shapes/shapes.h"

/* How the geometry of a hull starts. Its piece is not turned. */
typedef struct tac_lone_piece {
    tac_geometry geometry;
    tac_piece piece;
} tac_lone_piece;

static inline const tac_piece *piece_of_hull(const tac_geometry *hull) {
    return &((const tac_lone_piece *)hull)->piece;
}

/* Refuses bounds that are more than TAC_MAX_SIZE across, naming the argument. */
bool tac_check_extent(tac_box bounds, const char *name);

/* Sets the bounds and the mass. */
void tac_set_bulk(tac_geometry *geometry, tac_box bounds, const tac_moments *moments);
