/* A piece against one child of a compound. A contact that a sibling hides gives way to the child's open
 * faces. */
#include "physics/geometry/face.h"
#include "physics/shapes/seams.h"

/* A face that the normal all but is, if that is open, keeps the points of the patch. */
static bool accept_as_face(tac_survey *survey, const tac_piece *child, const tac_polytope *polytope,
                           const tac_patch *patch) {
    tac_dvec3 own = dvec3_widen(vec3_negate(patch->normal));
    int face = dvec3_farthest(polytope->normals, polytope->topology->face_count, own);
    if ((float)dvec3_dot(polytope->normals[face], own) < TAC_LIKE_NORMALS) return false;
    tac_vec3 outward = dvec3_narrow(polytope->normals[face]);
    if (tac_seam_hides_face(survey, child, tac_seam_middle(patch), outward)) return false;
    tac_survey_accept(survey, patch, outward, child->feature);
    return true;
}

static bool is_over(const tac_face *face, tac_dvec3 point, double margin) {
    for (int side = 0; side < face->count; side++) {
        tac_dvec3 out = face_side(face, side);
        double beyond = dvec3_dot(out, dvec3_sub(point, face->corners[side].position));
        if (beyond > 0 && beyond * beyond > margin * margin * dvec3_length_squared(out)) return false;
    }
    return true;
}

static void press_corners(tac_survey *survey, const tac_piece *child, const tac_face *face) {
    tac_vec3 outward = dvec3_narrow(face->normal);
    for (int corner = 0; corner < survey->corner_count; corner++) {
        tac_dvec3 point = dvec3_widen(vec3_add(survey->frame.origin, survey->arms[corner]));
        double height = face_height(face, point);
        if ((float)height - survey->convex->radius > survey->reach) continue;
        if (!is_over(face, point, (double)survey->rounding)) continue;
        tac_vec3 on_face = dvec3_narrow(dvec3_add_scaled(point, face->normal, -height));
        if (tac_seam_hides_face(survey, child, on_face, outward)) continue;
        tac_finding finding = survey_corner(survey, corner, outward, (float)height, child->feature);
        tac_survey_press_corner(survey, corner, &finding);
    }
}

/* Like triangles, faces are one-sided, unless the piece's centre is behind them all. */
static void give_way_to_faces(tac_survey *survey, const tac_piece *child, const tac_polytope *polytope) {
    const tac_topology *topology = polytope->topology;
    tac_dvec3 centre = dvec3_widen(survey->frame.origin);
    bool behind[TAC_POLYTOPE_FACES], inside = true;
    for (int i = 0; i < topology->face_count; i++) {
        tac_dvec3 on_face = polytope->corners[topology->faces[i].corners[0]];
        behind[i] = dvec3_dot(polytope->normals[i], dvec3_sub(centre, on_face)) < 0;
        inside = inside && behind[i];
    }
    for (int i = 0; i < topology->face_count; i++) {
        if (behind[i] && !inside) continue;
        tac_face face;
        tac_polytope_get_face(polytope, i, TAC_OWNER_B, &face);
        press_corners(survey, child, &face);
    }
}

float tac_survey_child(void *context, const tac_piece *child) {
    tac_survey *survey = context;
    tac_frame frame = piece_frame(child, &survey->geometry_frame);
    tac_placed placed = {&child->convex, &frame};
    tac_patch patch;
    tac_survey_measure(survey, placed, &patch);
    if (patch.count == 0) return 1;
    if (!tac_seam_hides_patch(survey, child, &patch)) {
        tac_survey_accept(survey, &patch, vec3_negate(patch.normal), child->feature);
        return 1;
    }
    if (!convex_is_round(&child->convex)) {
        tac_polytope_storage storage;
        tac_polytope polytope = tac_polytope_of(placed, &storage);
        if (accept_as_face(survey, child, &polytope, &patch)) return 1;
        give_way_to_faces(survey, child, &polytope);
    }
    tac_survey_doubt(survey, &patch, child->feature);
    return 1;
}
