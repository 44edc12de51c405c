/* Separating axes of two polytopes. If they overlap, the least move that parts them is along the normal of a
 * face, or square to an edge of each. */
#include "physics/geometry/polytope.h"

/* The squared sine under which two edges count as parallel, and the faces beside them give the axis. */
#define PARALLEL 1e-18

static inline int farthest_corner(const tac_polytope *polytope, tac_dvec3 direction) {
    int farthest = 0;
    double most = dvec3_dot(polytope->corners[0], direction);
    for (int i = 1; i < polytope->topology->corner_count; i++) {
        double along = dvec3_dot(polytope->corners[i], direction);
        farthest = along > most ? i : farthest;
        most = along > most ? along : most;
    }
    return farthest;
}

tac_axis tac_best_face_axis(const tac_polytope *a, const tac_polytope *b) {
    tac_axis best = {.separation = -(double)INFINITY};
    for (int face = 0; face < a->topology->face_count; face++) {
        tac_dvec3 normal = a->normals[face];
        tac_dvec3 lowest = b->corners[farthest_corner(b, dvec3_negate(normal))];
        tac_dvec3 on_face = a->corners[a->topology->faces[face].corners[0]];
        double separation = dvec3_dot(normal, dvec3_sub(lowest, on_face));
        if (separation > best.separation) best = (tac_axis){normal, separation, face, 0};
    }
    return best;
}

/* The directions in which an edge is outermost form an arc between the normals of its faces. Finds the one,
 * of any length, that is square to `line`. */
static inline bool arc_crossing(const tac_polytope *polytope, int edge, tac_dvec3 line, tac_dvec3 *outward) {
    const uint8_t *faces = polytope->topology->edges[edge].faces;
    tac_dvec3 left = polytope->normals[faces[0]], right = polytope->normals[faces[1]];
    double left_along = dvec3_dot(left, line), right_along = dvec3_dot(right, line);
    if (left_along * right_along >= 0) return false;
    *outward = dvec3_add_scaled(dvec3_scale(left, fabs(right_along)), right, fabs(left_along));
    return true;
}

tac_axis tac_best_edge_axis(const tac_polytope *a, const tac_polytope *b) {
    tac_axis best = {.separation = -(double)INFINITY};
    for (int i = 0; i < a->topology->edge_count; i++) {
        tac_segment edge_a = polytope_edge(a, i);
        for (int j = 0; j < b->topology->edge_count; j++) {
            tac_dvec3 out_of_a, out_of_b;
            if (!arc_crossing(b, j, edge_a.arm, &out_of_b)) continue;
            tac_segment edge_b = polytope_edge(b, j);
            if (a->topology->face_count > 0) {
                if (!arc_crossing(a, i, edge_b.arm, &out_of_a)) continue;
                if (dvec3_dot(out_of_a, out_of_b) >= 0) continue;
            }
            double skew = dvec3_length_squared(dvec3_cross(edge_a.arm, edge_b.arm));
            if (skew <= PARALLEL * dvec3_length_squared(edge_a.arm) * dvec3_length_squared(edge_b.arm)) {
                continue;
            }
            tac_dvec3 normal = dvec3_negate(dvec3_unit(out_of_b));
            double separation = dvec3_dot(normal, dvec3_sub(edge_b.centre, edge_a.centre));
            if (separation > best.separation) best = (tac_axis){normal, separation, i, j};
        }
    }
    return best;
}

static bool face_has_corner(const tac_polytope_face *face, int corner) {
    for (int i = 0; i < face->count; i++) {
        if (face->corners[i] == corner) return true;
    }
    return false;
}

int tac_polytope_face_towards(const tac_polytope *polytope, tac_dvec3 direction) {
    int corner = farthest_corner(polytope, direction);
    int best = 0;
    double most = -(double)INFINITY;
    for (int face = 0; face < polytope->topology->face_count; face++) {
        double along = dvec3_dot(polytope->normals[face], direction);
        if (along > most && face_has_corner(&polytope->topology->faces[face], corner)) {
            best = face;
            most = along;
        }
    }
    return best;
}
