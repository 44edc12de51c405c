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

/* The points that a hull was made from. Only they give the same bits again: its own corners would not. */
const tac_vec3 *tac_hull_points(const tac_geometry *geometry, uint32_t *count);

/* tac_geometry_create_compound for the children of a compound, whose rotations are of unit length already.
 * Normalising them again could change their last bits. */
tac_status tac_compound_create_again(const tac_allocator *allocator, const tac_child *children, size_t count,
                                     tac_geometry **geometry);
