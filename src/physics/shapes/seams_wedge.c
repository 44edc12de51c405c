/* Judges the normal of a contact with a triangle, by the wedges of its edges. */
#include "physics/shapes/patches_triangle.h"
#include "physics/shapes/seams.h"

/* A normal that the surface has, and the edge that gives it. */
typedef struct ruling {
    tac_vec3 outward;
    float likeness; /* its cosine with the normal in question */
    bool on_rim;
} ruling;

static bool is_rim(const tac_facet *facet, int edge) {
    return vec3_is_zero(facet->part->triangle.neighbours[edge]);
}

/* The far end of an open edge's wedge. A rim's is 30° past its side, so that a box may tilt against it. */
static tac_vec3 wedge_end(const tac_facet *facet, int edge) {
    const tac_triangle *triangle = &facet->part->triangle;
    if (!is_rim(facet, edge)) return triangle->neighbours[edge];
    return vec3_add_scaled(vec3_scale(facet_side(facet, edge), 0.8660254F), triangle->normal, -0.5F);
}

/* Whether the surface across an edge rises along `outward`. */
static bool is_blocked(const tac_facet *facet, int edge, tac_vec3 outward) {
    tac_vec3 side = facet_side(facet, edge), normal = facet->part->triangle.normal;
    float across = vec3_dot(outward, side), up = vec3_dot(outward, normal);
    if (across <= TAC_FLAT_BEND && up > 0) return false;
    if (!facet_is_open(facet, edge)) return true;
    tac_vec3 end = wedge_end(facet, edge);
    return across * vec3_dot(end, normal) - up * vec3_dot(end, side) > TAC_FLAT_BEND;
}

/* Improves a ruling by the nearest normal in an edge's wedge. */
static void try_wedge(const tac_facet *facet, int edge, tac_vec3 outward, ruling *best) {
    if (!facet_is_open(facet, edge)) return;
    tac_vec3 side = facet_side(facet, edge), normal = facet->part->triangle.normal;
    float across = vec3_dot(outward, side), up = vec3_dot(outward, normal);
    if (across <= 0 || across * across + up * up <= best->likeness * fabsf(best->likeness)) return;
    tac_vec3 nearest = wedge_end(facet, edge);
    if (!is_blocked(facet, edge, outward)) {
        float length = sqrtf(across * across + up * up);
        if (length < TAC_FLAT_BEND) return;
        nearest = vec3_add_scaled(vec3_scale(side, across / length), normal, up / length);
    }
    float likeness = vec3_dot(nearest, outward);
    if (likeness > best->likeness) *best = (ruling){nearest, likeness, is_rim(facet, edge)};
}

static int outermost_corner(const tac_facet *facet, tac_vec3 outward) {
    const tac_vec3 *corners = facet->part->triangle.corners;
    return vec3_largest_axis(
        vec3(vec3_dot(corners[0], outward), vec3_dot(corners[1], outward), vec3_dot(corners[2], outward)));
}

/* The two neighbours rule out most corners. They cannot tell a peak from a place along a ridge. */
static bool is_peak(const tac_survey *survey, const tac_facet *facet, int corner, tac_vec3 outward) {
    if (is_blocked(facet, corner, outward) || is_blocked(facet, (corner + 2) % 3, outward)) return false;
    tac_vec3 point = vec3_add(survey->frame.origin, facet_corner(survey, facet, corner));
    return !tac_seam_is_overtopped(survey, facet->part, point, outward);
}

bool tac_facet_judge(tac_survey *survey, const tac_facet *facet, const tac_patch *patch, float likeness) {
    const tac_piece *part = facet->part;
    tac_vec3 outward = vec3_negate(patch->normal);
    ruling best = {part->triangle.normal, vec3_dot(part->triangle.normal, outward), false};
    if (best.likeness < TAC_SAME_NORMALS) {
        int corner = outermost_corner(facet, outward);
        try_wedge(facet, corner, outward, &best);
        try_wedge(facet, (corner + 2) % 3, outward, &best);
        if (best.likeness < TAC_SAME_NORMALS && is_peak(survey, facet, corner, outward)) {
            best = (ruling){outward, 1, false};
        }
    }
    if (best.likeness < likeness) return false;
    /* A rim may lie along other triangles that it shares no corners with, as a ramp's does on a floor. */
    if (best.on_rim && tac_seam_is_under_patch(survey, part, patch) &&
        tac_seam_hides_patch(survey, part, patch, part->triangle.normal)) {
        if (vec3_dot(part->triangle.normal, outward) < likeness) return false;
        best.outward = part->triangle.normal;
    }
    tac_survey_accept(survey, patch, best.outward, part->feature);
    return true;
}
