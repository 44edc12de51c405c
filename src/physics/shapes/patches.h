/* Where one convex piece presses on a whole geometry: a few patches, with no bump at the seams. */
#pragma once

#include "physics/geometry/patch.h"
#include "physics/shapes/shapes.h"

enum { TAC_MAX_PATCHES = 16 };

typedef struct tac_patch_set {
    float separation; /* the true gap is at least this, whichever side of a triangle the piece is on */
    int count;
    tac_patch patches[TAC_MAX_PATCHES]; /* each has a point; normals go from the piece to the geometry */
    uint32_t features[TAC_MAX_PATCHES]; /* the child or triangle of each one's deepest point */
} tac_patch_set;

/* `piece` is not a triangle. The two frames share an outer origin. */
void tac_patches_on_geometry(tac_placed piece, const tac_geometry *geometry, const tac_frame *frame,
                             float reach, tac_patch_set *set);
