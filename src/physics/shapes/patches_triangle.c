/* Any piece against one triangle. Where the surface is flat or concave only the piece's corners can touch it,
 * so the full test is kept for open edges and for deep overlaps. */
#include "physics/shapes/patches_triangle.h"

/* The least and the most of the core along a direction, from its centre. */
typedef struct span {
    float low, high;
} span;

static span span_along(const tac_survey *survey, tac_vec3 direction) {
    span found = {0, 0};
    for (int i = 0; i < survey->corner_count; i++) {
        float along = vec3_dot(survey->arms[i], direction);
        found = (span){float_min(found.low, along), float_max(found.high, along)};
    }
    return found;
}

/* A corner pressed into a crease is under both faces and over neither, so closed edges get a margin. */
static bool is_over(const tac_survey *survey, const tac_facet *facet, int corner, float height) {
    tac_four past = facet_beyond(survey, facet, corner) - facet_margin(facet, height);
    for (int edge = 0; edge < 3; edge++) {
        float beyond = past[edge];
        if (beyond > 0 && (beyond > survey->slop || height > 0 || facet_is_open(facet, edge))) return false;
    }
    return true;
}

static void press_corners(tac_survey *survey, const tac_facet *facet, float centre_height, float lowest) {
    tac_vec3 normal = facet->part->triangle.normal;
    for (int corner = 0; corner < survey->corner_count; corner++) {
        float height = centre_height + vec3_dot(survey->arms[corner], normal);
        float separation = height - survey->convex->radius;
        if (separation > survey->reach || separation < lowest || !is_over(survey, facet, corner, height))
            continue;
        tac_finding finding = survey_corner(survey, corner, normal, height, facet->part->feature);
        tac_survey_press_corner(survey, corner, &finding);
    }
}

/* `beyond` is how far the core goes past each edge. */
static bool crosses_open_edge(const tac_facet *facet, tac_four beyond) {
    for (int edge = 0; edge < 3; edge++) {
        if (beyond[edge] >= -facet->rounding && facet_is_open(facet, edge)) return true;
    }
    return false;
}

/* False if the triangle's own patch was a ghost. */
static bool press_in_full(tac_survey *survey, const tac_facet *facet) {
    tac_frame frame = piece_frame(facet->part, &survey->geometry_frame);
    tac_placed placed = {&facet->part->convex, &frame};
    tac_patch patch;
    tac_survey_measure(survey, placed, &patch);
    if (patch.count == 0 || tac_facet_judge(survey, facet, &patch, TAC_LIKE_NORMALS)) return true;
    if (tac_survey_sharpen(survey, placed, &patch) &&
        tac_facet_judge(survey, facet, &patch, TAC_LIKE_NORMALS))
        return true;
    tac_survey_doubt(survey, &patch, facet->part->feature);
    return false;
}

static void bound_from_behind(tac_survey *survey, const tac_piece *part) {
    tac_frame frame = piece_frame(part, &survey->geometry_frame);
    survey_bound(
        survey, tac_gap_or_depth_between(survey_piece(survey), (tac_placed){&part->convex, &frame}).distance);
}

float tac_survey_triangle(void *context, const tac_piece *part) {
    tac_survey *survey = context;
    float radius = survey->convex->radius, height = height_above(survey, part);
    span heights = span_along(survey, part->triangle.normal);
    float above = height + heights.low - radius, apart = float_max(above, -height - heights.high - radius);
    if (apart >= survey->horizon) return 1;

    tac_facet facet;
    facet_begin(&facet, survey, part);
    tac_four least = facet.beyond, most = facet.beyond;
    for (int corner = 0; corner < survey->corner_count; corner++) {
        tac_four beyond = facet_beyond(survey, &facet, corner);
        least = four_min(least, beyond);
        most = four_max(most, beyond);
    }
    apart = float_max(apart, most_of_edges(least) - radius);

    if (apart > survey->reach) {
        survey_bound(survey, apart);
    } else if (height < 0) {
        if (apart < survey->separation) bound_from_behind(survey, part);
    } else if (above < -survey->slop || crosses_open_edge(&facet, most)) {
        bool real = press_in_full(survey, &facet);
        press_corners(survey, &facet, height, real ? -survey->slop : -INFINITY);
    } else {
        survey_bound(survey, apart);
        press_corners(survey, &facet, height, -INFINITY);
    }
    return 1;
}
