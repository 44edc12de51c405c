/* A triangle in a survey, and the normals that it may give.
 *
 * An edge is open if it is convex or has no neighbour. It may then give the normals in a wedge, from the
 * triangle's own to its neighbour's. A flat or concave edge gives none: a face beside it is always met first.
 */
#pragma once

#include "physics/math/four.h"
#include "physics/shapes/patches_survey.h"
#include "support/inline.h"

/* The sine of a bend that may be only rounding. */
#define TAC_FLAT_BEND 1e-4F

/* The cosine above which two normals differ only by rounding. */
#define TAC_SAME_NORMALS 0.999999F

/* Edge i runs from corner i to the next, and is in lane i. The last lane repeats the first. */
typedef struct tac_facet {
    tac_four side_x, side_y, side_z; /* unit vectors in its plane, out of each edge */
    tac_four beyond;                 /* how far the piece's centre is past each edge */
    const tac_piece *part;
    float rounding; /* how far off a point on it may be */
} tac_facet;

static inline int next_corner(int corner) {
    return corner == 2 ? 0 : corner + 1;
}

/* How far the piece's centre is in front of a triangle. */
static inline float height_above(const tac_survey *survey, const tac_piece *part) {
    const tac_triangle *triangle = &part->triangle;
    return vec3_dot(triangle->normal,
                    vec3_sub(vec3_sub(survey->centre, part->position), triangle->corners[0]));
}

static inline tac_four by_edge(float first, float second, float third) {
    return (tac_four){first, second, third, first};
}

static inline float most_of_edges(tac_four values) {
    return vec3_largest(vec3(values[0], values[1], values[2]));
}

static inline tac_four facet_along_sides(const tac_facet *facet, tac_vec3 v) {
    return facet->side_x * v.x + facet->side_y * v.y + facet->side_z * v.z;
}

TAC_ALWAYS_INLINE void facet_begin(tac_facet *facet, const tac_survey *survey, const tac_piece *part) {
    tac_vec3 a = part->triangle.corners[0], b = part->triangle.corners[1], c = part->triangle.corners[2];
    tac_vec3 normal = part->triangle.normal, centre = vec3_sub(survey->centre, part->position);
    tac_four from_x = by_edge(a.x, b.x, c.x), from_y = by_edge(a.y, b.y, c.y),
             from_z = by_edge(a.z, b.z, c.z);
    tac_four x = by_edge(b.x, c.x, a.x) - from_x, y = by_edge(b.y, c.y, a.y) - from_y,
             z = by_edge(b.z, c.z, a.z) - from_z;
    tac_four scale = 1 / (four_sqrt(x * x + y * y + z * z) + FLT_MIN);
    facet->side_x = (y * normal.z - z * normal.y) * scale;
    facet->side_y = (z * normal.x - x * normal.z) * scale;
    facet->side_z = (x * normal.y - y * normal.x) * scale;
    facet->beyond = facet->side_x * (centre.x - from_x) + facet->side_y * (centre.y - from_y) +
                    facet->side_z * (centre.z - from_z);
    facet->part = part;
    facet->rounding = survey->rounding + TAC_FLOAT_ROUNDING * vec3_largest(part->convex.half);
}

static inline tac_vec3 facet_side(const tac_facet *facet, int edge) {
    return vec3(facet->side_x[edge], facet->side_y[edge], facet->side_z[edge]);
}

/* From the piece's centre. */
static inline tac_vec3 facet_corner(const tac_survey *survey, const tac_facet *facet, int corner) {
    return vec3_add(vec3_sub(facet->part->position, survey->centre), facet->part->triangle.corners[corner]);
}

/* How far a corner of the piece is past each edge. */
static inline tac_four facet_beyond(const tac_survey *survey, const tac_facet *facet, int corner) {
    return facet->beyond + facet_along_sides(facet, survey->arms[corner]);
}

/* How far past an edge a point still counts as over the face, so that none slips between two that are flat.
 */
static inline float facet_margin(const tac_facet *facet, float height) {
    return facet->rounding + TAC_FLAT_BEND * fabsf(height);
}

static inline bool facet_is_open(const tac_facet *facet, int edge) {
    const tac_triangle *triangle = &facet->part->triangle;
    tac_vec3 neighbour = triangle->neighbours[edge];
    float bend = vec3_dot(facet_side(facet, edge), neighbour);
    if (bend > TAC_FLAT_BEND) return true;
    /* With no bend it is flat, or a rim, or folded right back as in a two-sided sheet. */
    return bend >= -TAC_FLAT_BEND && vec3_dot(neighbour, triangle->normal) <= 0;
}

/* Accepts a patch with this triangle if the surface has its normal, or one whose cosine with it is at least
 * `likeness`. False for a ghost. */
bool tac_facet_judge(tac_survey *survey, const tac_facet *facet, const tac_patch *patch, float likeness);
