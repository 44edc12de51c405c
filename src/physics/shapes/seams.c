#include "physics/shapes/seams.h"

/* Metres: parts that are this near count as flush. */
#define FLUSH 0.001F

static const tac_convex POINT = {.kind = TAC_CONVEX_BALL};

/* Looks for a part, other than `feature`, that comes within `within` of a point and reaches past it. */
typedef struct probe {
    const tac_survey *survey;
    uint32_t feature;
    tac_frame frame;
    float within;
    tac_vec3 outward;
    float rise; /* how far past the point it must reach, along `outward` */
    bool found;
} probe;

static float flush_distance(const tac_survey *survey) {
    return float_min(FLUSH, survey->slop) + survey->rounding;
}

static float rise_above(tac_placed part, tac_vec3 point, tac_vec3 outward) {
    tac_polytope_storage storage;
    tac_polytope polytope = tac_polytope_of(part, &storage);
    tac_dvec3 up = dvec3_widen(outward);
    tac_dvec3 top = polytope.corners[dvec3_farthest(polytope.corners, polytope.topology->corner_count, up)];
    return (float)dvec3_dot(dvec3_sub(top, dvec3_widen(point)), up) + part.convex->radius;
}

static float probe_part(void *context, const tac_piece *part) {
    probe *search = context;
    if (part->feature == search->feature) return 1;
    tac_frame frame = piece_frame(part, &search->survey->geometry_frame);
    tac_placed placed = {&part->convex, &frame}, point = {&POINT, &search->frame};
    if (tac_gap_between(point, placed, vec3_splat(0)).distance > search->within) return 1;
    if (rise_above(placed, search->frame.origin, search->outward) <= search->rise) return 1;
    search->found = true;
    return -1;
}

static bool another_part_at(const tac_survey *survey, const tac_piece *part, tac_vec3 point, float within,
                            tac_vec3 outward, float rise) {
    probe search = {.survey = survey,
                    .feature = part->feature,
                    .frame = {point, survey->geometry_frame.axes},
                    .within = within,
                    .outward = outward,
                    .rise = rise};
    tac_region region = {.centre = frame_to_local(&survey->geometry_frame, point),
                         .half = vec3_splat(within + survey->rounding)};
    tac_geometry_search(survey->geometry, &region, probe_part, &search);
    return search.found;
}

bool tac_seam_is_overtopped(const tac_survey *survey, const tac_piece *part, tac_vec3 point,
                            tac_vec3 outward) {
    float flush = flush_distance(survey);
    return another_part_at(survey, part, point, flush, outward, flush);
}

/* Looks just above the face, so that a sibling in the same plane does not count. */
static bool is_covered(const tac_survey *survey, const tac_piece *part, tac_vec3 point, tac_vec3 outward) {
    float flush = flush_distance(survey);
    return another_part_at(survey, part, vec3_add_scaled(point, outward, flush), 0.5F * flush, outward, 0);
}

static tac_vec3 on_part(const tac_patch *patch, int index) {
    const tac_patch_point *point = &patch->points[index];
    return vec3_add_scaled(point->position, patch->normal, 0.5F * point->separation);
}

tac_vec3 tac_seam_middle(const tac_patch *patch) {
    tac_vec3 sum = on_part(patch, 0);
    for (int i = 1; i < patch->count; i++) sum = vec3_add(sum, on_part(patch, i));
    return vec3_scale(sum, 1 / (float)patch->count);
}

static tac_vec3 deepest_on_part(const tac_patch *patch) {
    int deepest = 0;
    for (int i = 1; i < patch->count; i++) {
        if (patch->points[i].separation < patch->points[deepest].separation) deepest = i;
    }
    return on_part(patch, deepest);
}

/* The point of the part that is nearest to the piece's centre. False unless it lies in the given plane. */
static bool find_foot(const tac_survey *survey, const tac_piece *part, tac_vec3 point, tac_vec3 outward,
                      tac_vec3 *foot) {
    tac_frame frame = piece_frame(part, &survey->geometry_frame);
    tac_placed centre = {&POINT, &survey->frame};
    *foot = tac_gap_or_depth_between(centre, (tac_placed){&part->convex, &frame}).point_b;
    return vec3_dot(vec3_sub(point, *foot), outward) <= flush_distance(survey);
}

bool tac_seam_is_under_patch(const tac_survey *survey, const tac_piece *part, const tac_patch *patch) {
    return tac_seam_is_overtopped(survey, part, deepest_on_part(patch), vec3_negate(patch->normal));
}

bool tac_seam_hides_patch(const tac_survey *survey, const tac_piece *part, const tac_patch *patch,
                          tac_vec3 face) {
    /* What is there only carries the face on. */
    if (!tac_seam_is_overtopped(survey, part, deepest_on_part(patch), face)) return true;

    /* It stands across the face, as a floor does at the foot of a pillar. The rest of the pillar is real. */
    tac_vec3 outward = vec3_negate(patch->normal), middle = tac_seam_middle(patch), foot;
    if (!tac_seam_is_overtopped(survey, part, middle, outward)) return false;
    if (!find_foot(survey, part, middle, outward, &foot)) return true;
    /* The foot may be a little out of the plane, and so a little farther from the seam. */
    float flush = flush_distance(survey);
    return another_part_at(survey, part, foot, 2 * flush, outward, flush);
}

bool tac_seam_hides_face(const tac_survey *survey, const tac_piece *child, tac_vec3 point, tac_vec3 outward) {
    tac_vec3 foot;
    if (!is_covered(survey, child, point, outward)) return false;
    return !find_foot(survey, child, point, outward, &foot) || is_covered(survey, child, foot, outward);
}
