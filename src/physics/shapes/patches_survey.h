/* A survey: one piece meeting the parts of a geometry, which are its triangles or its children, one by one.
 *
 * Each part, taken alone, may push the piece in a direction that the whole surface does not have: a ghost.
 * A ghost is doubted, and gives way to the piece's corners pressing on the part's faces. Nothing depends on
 * the order of the parts, except which of two equal points is kept.
 *
 * Everything is about the caller's origin, and among triangles it is along the geometry's axes. `outward` is
 * a unit vector from the geometry to the piece. */
#pragma once

#include <float.h>

#include "physics/geometry/polytope.h"
#include "physics/shapes/cluster.h"

/* A share of a coordinate: what a few steps in floats may get wrong. */
#define TAC_FLOAT_ROUNDING (4 * FLT_EPSILON)

typedef struct tac_survey {
    const tac_axes *axes; /* of the survey, in the caller's */
    const tac_geometry *geometry;
    tac_frame geometry_frame;
    const tac_convex *convex;
    tac_frame frame;
    tac_vec3 centre; /* of the piece, from the geometry's origin */
    int corner_count;
    tac_vec3 arms[TAC_POLYTOPE_CORNERS]; /* from the centre to each corner of the core */

    float reach;
    float horizon;  /* what is farther than this is not measured */
    float slop;     /* a depth that is taken on trust */
    float rounding; /* how far off a point near the piece may be */

    float separation; /* no part so far is nearer */
    float depth;      /* the most that the piece would have to move to leave any one part */
    tac_clusters clusters;

    /* The deepest patch that was doubted, if it has points. */
    tac_patch doubt;
    uint32_t doubt_feature;

    /* Corners far under a face. They may have come in from the side, as under the tread of a stair. */
    uint64_t sunken_corners; /* a bit for each */
    tac_finding sunken[TAC_POLYTOPE_CORNERS];
} tac_survey;

static inline tac_placed survey_piece(const tac_survey *survey) {
    return (tac_placed){survey->convex, &survey->frame};
}

static inline void survey_bound(tac_survey *survey, float separation) {
    survey->separation = float_min(survey->separation, separation);
}

/* `height` is that of the corner of the core, above a face. */
static inline tac_finding survey_corner(const tac_survey *survey, int corner, tac_vec3 outward, float height,
                                        uint32_t feature) {
    float radius = survey->convex->radius;
    tac_vec3 on_core = vec3_add(survey->frame.origin, survey->arms[corner]);
    tac_vec3 midway = vec3_add_scaled(on_core, outward, -0.5F * (height + radius));
    return (tac_finding){vec3_negate(outward), {midway, height - radius, (uint32_t)corner}, feature};
}

/* The patch with one part, taken alone. */
void tac_survey_measure(tac_survey *survey, tac_placed part, tac_patch *patch);

/* A patch prefers faces, and may have passed over two edges that were a little better. If it might have,
 * makes it the one exact point, and returns true. */
bool tac_survey_sharpen(const tac_survey *survey, tac_placed part, tac_patch *patch);

/* Takes the points of a patch, with a normal that may differ a little from its own. */
void tac_survey_accept(tac_survey *survey, const tac_patch *patch, tac_vec3 outward, uint32_t feature);

void tac_survey_doubt(tac_survey *survey, const tac_patch *patch, uint32_t feature);

/* Takes a corner that is over or under a face, and within reach of it. */
void tac_survey_press_corner(tac_survey *survey, int corner, const tac_finding *finding);

/* After the last part: decides on the sunken corners and the doubt. */
void tac_survey_settle(tac_survey *survey);

/* Each takes a survey and one part. */
tac_piece_visitor tac_survey_child, tac_survey_triangle, tac_survey_triangle_with_round;
