/* A triangle in a survey, and the normals that it may give.
 *
 * An edge is open if it is convex or has no neighbour. It may then give the normals in a wedge, from the
 * triangle's own to its neighbour's. A flat or concave edge gives none: a face beside it is always met first.
 */
#pragma once

#include <float.h>

#include "physics/shapes/patches_survey.h"

/* The sine of a bend that may be only rounding. */
#define TAC_FLAT_BEND 1e-4F

/* The cosine above which two normals differ only by rounding. */
#define TAC_SAME_NORMALS 0.999999F

typedef struct tac_facet {
    const tac_piece *part;
    tac_vec3 corners[3]; /* from the piece's centre */
    tac_vec3 sides[3];   /* unit vectors in its plane, out of the edge from each corner to the next */
    float rounding;      /* how far off a point on it may be */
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

static inline void facet_begin(tac_facet *facet, const tac_survey *survey, const tac_piece *part) {
    const tac_triangle *triangle = &part->triangle;
    tac_vec3 centroid = vec3_sub(part->position, survey->centre);
    facet->part = part;
    for (int i = 0; i < 3; i++) {
        tac_vec3 edge = vec3_sub(triangle->corners[next_corner(i)], triangle->corners[i]);
        facet->corners[i] = vec3_add(centroid, triangle->corners[i]);
        facet->sides[i] = vec3_scale(vec3_cross(edge, triangle->normal), 1 / (vec3_length(edge) + FLT_MIN));
    }
    facet->rounding = survey->rounding + 4 * FLT_EPSILON * vec3_largest(part->convex.half);
}

/* How far a point, given from the piece's centre, is past an edge. */
static inline float facet_beyond(const tac_facet *facet, int edge, tac_vec3 arm) {
    return vec3_dot(facet->sides[edge], vec3_sub(arm, facet->corners[edge]));
}

/* How far past an edge a point still counts as over the face, so that none slips between two that are flat.
 */
static inline float facet_margin(const tac_facet *facet, float height) {
    return facet->rounding + TAC_FLAT_BEND * fabsf(height);
}

static inline bool facet_is_open(const tac_facet *facet, int edge) {
    const tac_triangle *triangle = &facet->part->triangle;
    tac_vec3 neighbour = triangle->neighbours[edge];
    float bend = vec3_dot(facet->sides[edge], neighbour);
    if (bend > TAC_FLAT_BEND) return true;
    /* With no bend it is flat, or a rim, or folded right back as in a two-sided sheet. */
    return bend >= -TAC_FLAT_BEND && vec3_dot(neighbour, triangle->normal) <= 0;
}

/* Accepts a patch with this triangle if the surface has its normal, or one whose cosine with it is at least
 * `likeness`. False for a ghost. */
bool tac_facet_judge(tac_survey *survey, const tac_facet *facet, const tac_patch *patch, float likeness);
