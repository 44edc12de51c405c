/* Pieces to test with, and a slow judge of the gap between them that shares no method with the library. */
#pragma once

#include "physics/geometry/hull.h"
#include "physics/shapes/compound_parts.h"
#include "support/random.h"
#include "support/test.h"

enum {
    PIECE_KINDS = TAC_CONVEX_TETRAHEDRON + 1, /* those that are given by their half extents alone */
    KEPT_PIECES = 16
};

typedef struct piece {
    tac_convex convex;
    tac_frame frame;
} piece;

typedef struct piece_pair {
    piece a, b;
} piece_pair;

/* What a random pair is like. */
typedef enum pair_family {
    PAIRS_ORDINARY, /* about a metre, turned any way */
    PAIRS_ALIGNED,  /* sizes and places on a coarse grid, and quarter turns: ties everywhere */
    PAIRS_RESTING,  /* those, disturbed a little */
    PAIRS_THIN,     /* needles and plates, up to 1 : 1,000 */
    PAIRS_TINY,     /* a few millimetres */
    PAIRS_UNEQUAL,  /* 10 cm against 600 m */
    PAIR_FAMILIES
} pair_family;

static inline tac_placed placed(const piece *of) {
    return (tac_placed){&of->convex, &of->frame};
}

/* A piece that fills the box `half` as well as its kind can, at the origin. */
piece piece_of(tac_convex_kind kind, tac_vec3 half);
piece ball(float radius);
piece capsule(float half_height, float radius);
piece cuboid(float half_x, float half_y, float half_z);

/* These two are centred on their centroid, and placed so that the corners are where they were given. What
 * they point to lasts until KEPT_PIECES more have been made. */
piece hull_of(const tac_vec3 *points, size_t count);
piece triangle_of(tac_vec3 a, tac_vec3 b, tac_vec3 c);

piece moved(piece original, float x, float y, float z);

/* About its own centre, and a unit axis of the outer frame. */
piece turned(piece original, tac_vec3 axis, double angle);

/* At the origin. `large` matters in an unequal pair. */
piece random_piece(random_source *source, pair_family family, tac_convex_kind kind, bool large);

/* Touching, nearly touching or overlapping, with the origin at the smaller one. */
piece_pair random_pair(random_source *source, pair_family family, tac_convex_kind a, tac_convex_kind b);

/* Calls `check` on `count` seeded pairs of each family and each two kinds. */
void for_random_pairs(int count, void (*check)(const piece_pair *pair));

/* The same for each kind against a hull and against a triangle, in both orders; never two triangles. */
void for_random_hulls_and_triangles(int count, void (*check)(const piece_pair *pair));

/* What rounding to floats, and the joining of a hull's faces, may do to a length measured on this pair. */
double rounding_of(const piece_pair *pair);

/* How far apart the pieces are along a direction from a to b. */
double separation_along(const piece_pair *pair, tac_vec3 direction);

/* The distance between the surfaces, or minus the least move that parts them. */
double true_gap(const piece_pair *pair);

/* Negative inside. */
double height_above(const piece *of, tac_vec3 point);

/* Fails, printing the pair, unless low ≤ value ≤ high. */
void expect_between(const piece_pair *pair, double value, double low, double high, const char *what,
                    const char *file, int line);
#define EXPECT_BETWEEN(pair, value, low, high) \
    expect_between((pair), (double)(value), (double)(low), (double)(high), #value, __FILE__, __LINE__)

#define EXPECT_VEC3(got, wanted_x, wanted_y, wanted_z, within)                       \
    (EXPECT_NEAR((got).x, wanted_x, within), EXPECT_NEAR((got).y, wanted_y, within), \
     EXPECT_NEAR((got).z, wanted_z, within))
