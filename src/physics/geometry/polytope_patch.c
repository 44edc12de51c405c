/* The patch of any two polytopes: by their best separating axis, a face clipped to a face or two edges. */
#include "physics/geometry/face.h"
#include "physics/geometry/pairings.h"

/* In slops: what rounding may take off a point's separation. */
#define ROUNDING 1e-4F

/* `axis` is a face of `reference`, which is `owner`'s. */
static void press_on_face(const tac_polytope *reference, const tac_polytope *incident, const tac_axis *axis,
                          tac_owner owner, float slop, float reach, tac_patch *patch) {
    bool of_a = owner == TAC_OWNER_A;
    tac_dvec3 inward = dvec3_negate(axis->normal);
    patch_begin(patch, dvec3_narrow(of_a ? axis->normal : inward), (float)axis->separation);
    if (patch->separation > reach) return;

    tac_face reference_face, incident_face;
    tac_polytope_get_face(reference, axis->feature_a, owner, &reference_face);
    tac_polytope_get_face(incident, tac_polytope_face_towards(incident, inward),
                          of_a ? TAC_OWNER_B : TAC_OWNER_A, &incident_face);
    tac_press_faces(&reference_face, &incident_face, slop, reach, patch);
}

static bool press_on_edges(const tac_polytope *a, const tac_polytope *b, const tac_axis *axis, float slop,
                           float reach, tac_patch *patch) {
    patch_begin(patch, dvec3_narrow(axis->normal), (float)axis->separation);
    if (patch->separation > reach) return true;

    const uint8_t *ends_a = a->topology->edges[axis->feature_a].corners;
    const uint8_t *ends_b = b->topology->edges[axis->feature_b].corners;
    uint32_t name = name_of_edges(edge_label(TAC_OWNER_A, ends_a[0], ends_a[1]),
                                  edge_label(TAC_OWNER_B, ends_b[0], ends_b[1]));
    tac_segment edge_a = polytope_edge(a, axis->feature_a), edge_b = polytope_edge(b, axis->feature_b);
    double apart = dvec3_dot(axis->normal, dvec3_sub(edge_b.centre, edge_a.centre));
    if (apart > axis->separation + (double)slop)
        return false; /* edges of warped faces that are not outermost */
    return tac_press_edges(&edge_a, &edge_b, axis, name, slop, patch);
}

/* False if the best features missed each other, so that the patch does not show how near the pieces are. */
static bool press(const tac_polytope *a, const tac_polytope *b, float slop, float reach, tac_patch *patch) {
    tac_axis face_a = tac_best_face_axis(a, b), face_b = tac_best_face_axis(b, a);
    /* A tie goes to a triangle, so that the patches on a flat mesh share its normal. */
    float bias = (polytope_is_triangle(b) ? -TAC_FACE_BIAS : TAC_FACE_BIAS) * slop;
    bool on_b = face_b.separation > face_a.separation + (double)bias;
    if (on_b) {
        press_on_face(b, a, &face_b, TAC_OWNER_B, slop, reach, patch);
    } else {
        press_on_face(a, b, &face_a, TAC_OWNER_A, slop, reach, patch);
    }
    if (patch->separation > reach) return true;

    tac_axis pressed = {.normal = dvec3_widen(patch->normal), .separation = (double)patch->separation};
    tac_axis edges = tac_best_edge_axis(a, b, &pressed);
    if ((float)edges.separation > patch->separation + slop) {
        return press_on_edges(a, b, &edges, slop, reach, patch);
    }
    /* Beside a sharp edge, a point can be under a face and yet outside the piece. */
    float best =
        float_max((float)face_a.separation, float_max((float)face_b.separation, (float)edges.separation));
    float least = patch_least_separation(patch);
    return least <= best + slop && (best <= 0 || least >= best - ROUNDING * slop);
}

void tac_patch_of_polytopes(tac_placed a, tac_placed b, float reach, tac_patch *patch) {
    tac_polytope_storage storage_a, storage_b;
    tac_polytope polytope_a = tac_polytope_of(a, &storage_a), polytope_b = tac_polytope_of(b, &storage_b);
    if (press(&polytope_a, &polytope_b, slop_between(a, b), reach, patch)) return;
    patch_from_gap(patch, tac_gap_or_depth_between(a, b), reach);
}
