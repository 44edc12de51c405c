/* A piece against one child of a compound. A contact that a sibling hides gives way to the child's open
 * faces. */
#include "physics/geometry/face.h"
#include "physics/shapes/seams.h"

/* The normal of the face that looks most along `outward`. A round child looks every way. */
static tac_vec3 face_towards(tac_placed child, tac_vec3 outward) {
    if (convex_is_round(child.convex)) return outward;
    tac_polytope_storage storage;
    tac_polytope polytope = tac_polytope_of(child, &storage);
    int face = dvec3_farthest(polytope.normals, polytope.topology->face_count, dvec3_widen(outward));
    return dvec3_narrow(polytope.normals[face]);
}

/* Accepts a patch that is real, or whose normal is all but that of an open face. False for a ghost. */
static bool judge(tac_survey *survey, const tac_piece *child, tac_placed placed, const tac_patch *patch) {
    tac_vec3 outward = vec3_negate(patch->normal);
    if (tac_seam_is_under_patch(survey, child, patch)) {
        tac_vec3 face = face_towards(placed, outward);
        if (tac_seam_hides_patch(survey, child, patch, face)) {
            if (convex_is_round(placed.convex) || vec3_dot(face, outward) < TAC_LIKE_NORMALS) return false;
            if (tac_seam_hides_face(survey, child, tac_seam_middle(patch), face)) return false;
            outward = face;
        }
    }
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
static void give_way_to_faces(tac_survey *survey, const tac_piece *child, tac_placed placed) {
    tac_polytope_storage storage;
    tac_polytope polytope = tac_polytope_of(placed, &storage);
    const tac_topology *topology = polytope.topology;
    tac_dvec3 centre = dvec3_widen(survey->frame.origin);
    bool behind[TAC_POLYTOPE_FACES], inside = true;
    for (int i = 0; i < topology->face_count; i++) {
        tac_dvec3 on_face = polytope.corners[topology->faces[i].corners[0]];
        behind[i] = dvec3_dot(polytope.normals[i], dvec3_sub(centre, on_face)) < 0;
        inside = inside && behind[i];
    }
    for (int i = 0; i < topology->face_count; i++) {
        if (behind[i] && !inside) continue;
        tac_face face;
        tac_polytope_get_face(&polytope, i, TAC_OWNER_B, &face);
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

    /* Near the side of a child the piece's own face may win by the slop, and would tilt the floor with it. */
    tac_patch exact = patch;
    bool inexact = tac_survey_sharpen(survey, placed, &exact);
    if (vec3_dot(exact.normal, patch.normal) >= TAC_LIKE_NORMALS) patch.normal = exact.normal;
    if (judge(survey, child, placed, &patch) || (inexact && judge(survey, child, placed, &exact))) return 1;
    tac_survey_doubt(survey, &exact, child->feature);
    give_way_to_faces(survey, child, placed);
    return 1;
}
