/* Walking the pairs of convex pieces, one from each of two surfaces, that come near each other. */
#pragma once

#include "physics/shells/surface.h"

typedef struct tac_piece_pair {
    const tac_convex *convexes[2];
    const tac_piece *pieces[2]; /* for their poses; NULL for one that stands in its surface's own frame */
    tac_piece_label labels[2];
} tac_piece_pair;

/* Returns the latest time that is still of interest, or a negative number to end the walk. */
typedef float tac_piece_pair_visitor(void *context, const tac_piece_pair *pair);

/* The side whose pieces are looked for around each of the other's. */
int tac_searched_side(const tac_surface surfaces[2]);

/* Each visits at least the pairs that come within `margin`: where they stand, or anywhere on their paths. */
void tac_piece_pairs_near(const tac_meeting *meeting, float margin, tac_piece_pair_visitor *visit,
                          void *context);
void tac_piece_pairs_along(const tac_surface surfaces[2], const tac_path paths[2], float margin,
                           tac_piece_pair_visitor *visit, void *context);

/* Visits only the other side's half of each pair: its pieces that are near the searched side. */
void tac_pieces_near(const tac_meeting *meeting, float margin, tac_piece_pair_visitor *visit, void *context);

static inline tac_frame piece_pair_frame(const tac_piece_pair *pair, int side, const tac_frame frames[2]) {
    return pair->pieces[side] ? piece_frame(pair->pieces[side], &frames[side]) : frames[side];
}

/* The piece's path, which may be made in `storage`. */
static inline const tac_path *piece_pair_path(const tac_piece_pair *pair, int side, const tac_path paths[2],
                                              tac_path *storage) {
    if (!pair->pieces[side]) return &paths[side];
    *storage = paths[side];
    tac_path_offset(storage, pair->pieces[side]->position, pair->pieces[side]->rotation);
    return storage;
}

/* Whether side 1's piece is a triangle that side 0's starts behind. */
bool tac_piece_pair_starts_behind(const tac_piece_pair *pair, const tac_path *path_a, const tac_path *path_b);
