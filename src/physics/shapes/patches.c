/* Sets up a survey, and takes it through the parts near the piece. */
#include "physics/shapes/patches.h"

#include "physics/geometry/pairings.h"
#include "physics/shapes/patches_foot.h"
#include "physics/shapes/patches_survey.h"

/* Metres past the reach within which gaps are measured. More would spare a body in flight some tests, and
 * show one on the ground more triangles. */
#define LOOKOUT 0.02F

static const tac_axes UNTURNED = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

static void find_arms(tac_survey *survey) {
    if (convex_is_round(survey->convex)) {
        survey->corner_count = convex_is_ball(survey->convex) ? 1 : 2;
        survey->arms[1] = vec3_scale(survey->frame.axes.y, survey->convex->half.y);
        survey->arms[0] = vec3_negate(survey->arms[1]);
        return;
    }
    tac_frame centred = {.axes = survey->frame.axes};
    tac_polytope_storage storage;
    tac_polytope polytope = tac_polytope_of((tac_placed){survey->convex, &centred}, &storage);
    survey->corner_count = polytope.topology->corner_count;
    for (int i = 0; i < survey->corner_count; i++) survey->arms[i] = dvec3_narrow(polytope.corners[i]);
}

static tac_frame frame_along(const tac_axes *axes, const tac_frame *frame) {
    const tac_axes *own = &frame->axes;
    return (tac_frame){
        axes_to_local(axes, frame->origin),
        {axes_to_local(axes, own->x), axes_to_local(axes, own->y), axes_to_local(axes, own->z)}};
}

/* Turning the piece saves turning each triangle. But the piece that meets a compound may be a huge floor,
 * which a turn would round by millimetres. */
static void choose_axes(tac_survey *survey, const tac_frame *piece, const tac_frame *frame) {
    if (geometry_is_triangles(survey->geometry)) {
        survey->axes = &frame->axes;
        survey->geometry_frame = (tac_frame){axes_to_local(&frame->axes, frame->origin), UNTURNED};
        survey->frame = frame_along(&frame->axes, piece);
    } else {
        survey->axes = &UNTURNED;
        survey->geometry_frame = *frame;
        survey->frame = *piece;
    }
    survey->centre = vec3_sub(survey->frame.origin, survey->geometry_frame.origin);
}

/* How far from the geometry's origin the piece reaches, roughly. */
static float extent_of_piece(const tac_survey *survey) {
    return vec3_largest(vec3_abs(survey->centre)) + (float)convex_size(survey->convex);
}

static void begin(tac_survey *survey, tac_placed piece, const tac_geometry *geometry, const tac_frame *frame,
                  float reach) {
    survey->geometry = geometry;
    survey->convex = piece.convex;
    choose_axes(survey, piece.frame, frame);
    find_arms(survey);

    survey->reach = reach;
    survey->horizon = survey->separation = reach + LOOKOUT;
    survey->slop = float_min(TAC_PATCH_SLOP, slop_of(piece.convex));
    survey->rounding =
        TAC_FLOAT_ROUNDING * float_min(extent_of_piece(survey), geometry->reach + survey->horizon);
    survey->depth = 0;
    survey->doubt.count = 0;
    survey->sunken_corners = 0;
    tac_clusters_begin(&survey->clusters, survey->slop, piece.convex->radius);
}

static tac_region surroundings(const tac_survey *survey) {
    const tac_axes *axes = &survey->geometry_frame.axes;
    tac_vec3 low = vec3_splat(0), high = low;
    for (int i = 0; i < survey->corner_count; i++) {
        tac_vec3 arm = axes_to_local(axes, survey->arms[i]);
        low = vec3_min(low, arm);
        high = vec3_max(high, arm);
    }
    float margin = survey->convex->radius + survey->horizon + TAC_FLOAT_ROUNDING * extent_of_piece(survey);
    return (tac_region){.centre = vec3_add(axes_to_local(axes, survey->centre), vec3_midpoint(low, high)),
                        .half = vec3_add_scaled(vec3_splat(margin), vec3_sub(high, low), 0.5F)};
}

/* A hull has no seams, and needs no survey. */
typedef struct lone_test {
    tac_placed piece;
    const tac_frame *frame;
    float reach;
    tac_patch_set *set;
} lone_test;

static float press_on_hull(void *context, const tac_piece *hull) {
    const lone_test *test = context;
    tac_patch_set *set = test->set;
    tac_frame frame = piece_frame(hull, test->frame);
    tac_patch_between(test->piece, (tac_placed){&hull->convex, &frame}, test->reach, &set->patches[0]);
    set->separation = set->patches[0].separation;
    set->count = set->patches[0].count > 0;
    set->features[0] = hull->feature;
    return 1;
}

void tac_patches_on_geometry(tac_placed piece, const tac_geometry *geometry, const tac_frame *frame,
                             float reach, tac_patch_set *set) {
    if (geometry->type == TAC_SHAPE_HULL) {
        tac_region everywhere = {.centre = geometry->centre, .half = geometry->half};
        tac_geometry_search(geometry, &everywhere, press_on_hull, &(lone_test){piece, frame, reach, set});
        return;
    }
    if (geometry->type == TAC_SHAPE_HEIGHTFIELD && convex_is_round(piece.convex) &&
        tac_patches_under_foot(piece, geometry, frame, reach, reach + LOOKOUT, set)) {
        return;
    }
    tac_survey survey;
    begin(&survey, piece, geometry, frame, reach);
    tac_piece_visitor *visit = tac_survey_child;
    if (geometry_is_triangles(geometry)) {
        visit = convex_is_round(piece.convex) ? tac_survey_triangle_with_round : tac_survey_triangle;
    }
    tac_region region = surroundings(&survey);
    tac_geometry_search(geometry, &region, visit, &survey);
    tac_survey_settle(&survey);
    set->separation = survey.separation;
    tac_clusters_finish(&survey.clusters, survey.axes, set);
}
