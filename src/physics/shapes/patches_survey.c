#include "physics/shapes/patches_survey.h"

#include "physics/geometry/pairings.h"

/* A corner that stabs a fine mesh is up to √3 times as far under it as it is inside any one triangle. */
#define STAB 2

/* In slops: a patch whose points are this near to its own separation has the best normal that there is. */
#define EXACT 0.02F

void tac_survey_measure(tac_survey *survey, tac_placed part, tac_patch *patch) {
    tac_patch_between(survey_piece(survey), part, survey->reach, patch);
    survey_bound(survey, patch->separation);
    survey->depth = float_max(survey->depth, -patch->separation);
}

bool tac_survey_sharpen(const tac_survey *survey, tac_placed part, tac_patch *patch) {
    if (patch_least_separation(patch) <= patch->separation + EXACT * survey->slop) return false;
    tac_gap gap = tac_gap_or_depth_between(survey_piece(survey), part);
    if (gap.distance > survey->reach) return false;
    patch_from_gap(patch, gap, survey->reach);
    return true;
}

/* A corner of the piece keeps its name from part to part. Other points belong to their part. */
static uint32_t lasting_name(const tac_survey *survey, const tac_patch *patch, int index, uint32_t feature) {
    const tac_patch_point *point = &patch->points[index];
    tac_vec3 arm = vec3_add_scaled(vec3_sub(point->position, survey->frame.origin), patch->normal,
                                   -0.5F * point->separation - survey->convex->radius);
    for (int corner = 0; corner < survey->corner_count; corner++) {
        tac_vec3 offset = vec3_sub(survey->arms[corner], arm);
        if (vec3_dot(offset, offset) <= survey->slop * survey->slop) return (uint32_t)corner;
    }
    const uint32_t scatter = 0x9E3779B1U; /* odd, so no two features give the same product */
    return point->name ^ (feature + 1) * scatter;
}

void tac_survey_accept(tac_survey *survey, const tac_patch *patch, tac_vec3 outward, uint32_t feature) {
    for (int i = 0; i < patch->count; i++) {
        tac_finding finding = {vec3_negate(outward), patch->points[i], feature};
        finding.point.name = lasting_name(survey, patch, i, feature);
        tac_clusters_add(&survey->clusters, &finding);
    }
}

void tac_survey_doubt(tac_survey *survey, const tac_patch *patch, uint32_t feature) {
    if (patch_least_separation(patch) >= patch_least_separation(&survey->doubt)) return;
    survey->doubt = *patch;
    survey->doubt_feature = feature;
}

static bool is_sunken(const tac_survey *survey, int corner) {
    return (survey->sunken_corners >> corner & 1) != 0;
}

void tac_survey_press_corner(tac_survey *survey, int corner, const tac_finding *finding) {
    float separation = finding->point.separation;
    if (separation >= -survey->slop) {
        tac_clusters_add(&survey->clusters, finding);
    } else if (!is_sunken(survey, corner) || separation > survey->sunken[corner].point.separation) {
        survey->sunken_corners |= UINT64_C(1) << corner;
        survey->sunken[corner] = *finding;
    }
}

void tac_survey_settle(tac_survey *survey) {
    float plausible = STAB * survey->depth + survey->slop;
    for (int corner = 0; corner < survey->corner_count; corner++) {
        if (is_sunken(survey, corner) && survey->sunken[corner].point.separation >= -plausible) {
            tac_clusters_add(&survey->clusters, &survey->sunken[corner]);
        }
    }
    /* A ghost is never deeper than the surface that hides it. So this one is real, as on the tip of a fluted
     * spike, where each triangle leaves the contact to its neighbour. */
    if (patch_least_separation(&survey->doubt) < survey->clusters.least - survey->slop) {
        tac_survey_accept(survey, &survey->doubt, vec3_negate(survey->doubt.normal), survey->doubt_feature);
    }
}
