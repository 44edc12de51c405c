/* Separating axes of two polytopes. If they overlap, the least move that parts them is along the normal of a
 * face, or square to an edge of each. */
#include "physics/geometry/polytope.h"

/* The squared sine under which two edges count as parallel, and the faces beside them give the axis. */
#define PARALLEL 1e-18

static inline int farthest_corner(const tac_polytope *polytope, tac_dvec3 direction) {
    return dvec3_farthest(polytope->corners, polytope->topology->corner_count, direction);
}

double tac_separation_along(const tac_polytope *a, const tac_polytope *b, tac_dvec3 normal) {
    tac_dvec3 lowest = b->corners[farthest_corner(b, dvec3_negate(normal))];
    return dvec3_dot(normal, dvec3_sub(lowest, a->corners[farthest_corner(a, normal)]));
}

tac_axis tac_best_face_axis(const tac_polytope *a, const tac_polytope *b) {
    tac_axis best = {.separation = -(double)INFINITY};
    tac_dvec3 witness =
        b->corners[0]; /* b's lowest corner under the best face, which rules out most others */
    for (int face = 0; face < a->topology->face_count; face++) {
        tac_dvec3 normal = a->normals[face];
        tac_dvec3 on_face = a->corners[a->topology->faces[face].corners[0]];
        if (dvec3_dot(normal, dvec3_sub(witness, on_face)) <= best.separation) continue;
        tac_dvec3 lowest = b->corners[farthest_corner(b, dvec3_negate(normal))];
        double separation = dvec3_dot(normal, dvec3_sub(lowest, on_face));
        if (separation <= best.separation) continue;
        best = (tac_axis){normal, separation, face, 0};
        witness = lowest;
    }
    return best;
}

/* The directions in which an edge is outermost form an arc, between the normals of its two faces. */
typedef struct ridge {
    tac_dvec3 start, line;
    tac_dvec3 left, right;
    int index;
} ridge;

static inline ridge ridge_of(const tac_polytope *polytope, int index) {
    const tac_polytope_edge *edge = &polytope->topology->edges[index];
    tac_dvec3 start = polytope->corners[edge->corners[0]];
    ridge made = {
        .start = start, .line = dvec3_sub(polytope->corners[edge->corners[1]], start), .index = index};
    if (polytope->topology->face_count == 0) return made;
    made.left = polytope->normals[edge->faces[0]];
    made.right = polytope->normals[edge->faces[1]];
    return made;
}

/* Whether some direction on the arc is square to the line. */
static inline bool arc_crosses(const ridge *own, tac_dvec3 line) {
    return dvec3_dot(own->left, line) * dvec3_dot(own->right, line) < 0;
}

/* That direction. Not a unit vector. */
static inline tac_dvec3 arc_crossing(const ridge *own, tac_dvec3 line) {
    return dvec3_add_scaled(dvec3_scale(own->left, fabs(dvec3_dot(own->right, line))), own->right,
                            fabs(dvec3_dot(own->left, line)));
}

static inline bool are_parallel(tac_dvec3 u, tac_dvec3 v) {
    return dvec3_length_squared(dvec3_cross(u, v)) <=
           PARALLEL * dvec3_length_squared(u) * dvec3_length_squared(v);
}

typedef struct ridge_list {
    int count;
    ridge ridges[TAC_POLYTOPE_EDGES];
} ridge_list;

/* Lists the edges that might part the polytope from another by more than `to_beat`. `witness` is a point of
 * the other: if it is that deep under both of an edge's faces, it is at least as deep along the whole arc.
 * Between round hulls this leaves a few edges of 186. */
static void list_ridges(const tac_polytope *polytope, tac_dvec3 witness, double to_beat, ridge_list *list) {
    double too_deep = to_beat < 0 ? to_beat : 0;
    int count = 0;
    for (int i = 0; i < polytope->topology->edge_count; i++) {
        const tac_polytope_edge *edge = &polytope->topology->edges[i];
        tac_dvec3 way = dvec3_sub(witness, polytope->corners[edge->corners[0]]);
        if (polytope->topology->face_count > 0 &&
            dvec3_dot(polytope->normals[edge->faces[0]], way) < too_deep &&
            dvec3_dot(polytope->normals[edge->faces[1]], way) < too_deep) {
            continue;
        }
        list->ridges[count++] = ridge_of(polytope, i);
    }
    list->count = count;
}

/* The arc of a triangle's edge is a half circle, from its front round the outside to its back. */
static tac_axis best_edge_axis_to_triangle(const ridge_list *edges_a, bool a_is_bare,
                                           const tac_polytope *triangle) {
    tac_axis best = {.separation = -(double)INFINITY};
    for (int j = 0; j < 3; j++) {
        ridge edge_b = ridge_of(triangle, j);
        tac_dvec3 outward = dvec3_cross(edge_b.line, edge_b.left);
        for (int i = 0; i < edges_a->count; i++) {
            const ridge *edge_a = &edges_a->ridges[i];
            if (!a_is_bare && !arc_crosses(edge_a, edge_b.line)) continue;
            tac_dvec3 out_of_a =
                a_is_bare ? dvec3_cross(edge_a->line, edge_b.line) : arc_crossing(edge_a, edge_b.line);
            bool backwards = dvec3_dot(out_of_a, outward) > 0;
            if ((backwards && !a_is_bare) || are_parallel(edge_a->line, edge_b.line)) continue;

            tac_dvec3 normal = dvec3_unit(backwards ? dvec3_negate(out_of_a) : out_of_a);
            double separation = dvec3_dot(normal, dvec3_sub(edge_b.start, edge_a->start));
            if (separation > best.separation) best = (tac_axis){normal, separation, edge_a->index, j};
        }
    }
    return best;
}

/* Where the arcs of two edges cross, makes that axis the best if it is. */
static inline void try_edges(const tac_polytope *a, const tac_polytope *b, const ridge *edge_a,
                             const ridge *edge_b, tac_axis *best) {
    tac_dvec3 out_of_b = arc_crossing(edge_b, edge_a->line);
    bool a_is_bare = a->topology->face_count == 0;
    if (!a_is_bare && dvec3_dot(arc_crossing(edge_a, edge_b->line), out_of_b) >= 0) return;
    if (are_parallel(edge_a->line, edge_b->line)) return;

    /* The arcs of warped faces are a little off, and those of nearly parallel edges then seem to cross where
     * they do not. So the axis is taken from the edges, and checked against all the corners. */
    bool warped = a->warped || b->warped;
    if (warped) {
        tac_dvec3 across = dvec3_cross(edge_a->line, edge_b->line);
        out_of_b = dvec3_dot(across, out_of_b) < 0 ? dvec3_negate(across) : across;
    }
    tac_dvec3 normal = dvec3_negate(dvec3_unit(out_of_b));
    double separation = dvec3_dot(normal, dvec3_sub(edge_b->start, edge_a->start));
    if (warped && separation > best->separation) separation = tac_separation_along(a, b, normal);
    if (separation > best->separation) *best = (tac_axis){normal, separation, edge_a->index, edge_b->index};
}

tac_axis tac_best_edge_axis(const tac_polytope *a, const tac_polytope *b, const tac_axis *rival) {
    bool a_is_bare = a->topology->face_count == 0; /* a capsule's edge is outermost all the way round */
    ridge_list edges_a, edges_b;
    list_ridges(a, b->corners[farthest_corner(b, dvec3_negate(rival->normal))], rival->separation, &edges_a);
    if (polytope_is_triangle(b)) return best_edge_axis_to_triangle(&edges_a, a_is_bare, b);

    tac_axis best = {.separation = -(double)INFINITY};
    if (edges_a.count == 0) return best;
    list_ridges(b, a->corners[farthest_corner(a, rival->normal)], rival->separation, &edges_b);
    for (int i = 0; i < edges_a.count; i++) {
        const ridge *edge_a = &edges_a.ridges[i];
        for (int j = 0; j < edges_b.count; j++) {
            const ridge *edge_b = &edges_b.ridges[j];
            if (!arc_crosses(edge_b, edge_a->line)) continue;
            if (a_is_bare || arc_crosses(edge_a, edge_b->line)) try_edges(a, b, edge_a, edge_b, &best);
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
