/* How the corners of each kind of piece are joined, and the polytopes made from that. */
#include "physics/geometry/hull.h"

#define TRIANGLE(a, b, c) \
    { (const uint8_t[]){a, b, c}, 3 }
#define QUAD(a, b, c, d) \
    { (const uint8_t[]){a, b, c, d}, 4 }

static const tac_polytope_edge capsule_edges[] = {{{0, 1}, {0, 0}}};

static const tac_polytope_face cuboid_faces[] = {QUAD(0, 4, 6, 2), QUAD(1, 3, 7, 5), QUAD(0, 1, 5, 4),
                                                 QUAD(2, 6, 7, 3), QUAD(0, 2, 3, 1), QUAD(4, 5, 7, 6)};
static const tac_polytope_edge cuboid_edges[] = {{{0, 1}, {2, 4}}, {{2, 3}, {3, 4}}, {{4, 5}, {2, 5}},
                                                 {{6, 7}, {3, 5}}, {{0, 2}, {0, 4}}, {{1, 3}, {1, 4}},
                                                 {{4, 6}, {0, 5}}, {{5, 7}, {1, 5}}, {{0, 4}, {0, 2}},
                                                 {{1, 5}, {1, 2}}, {{2, 6}, {0, 3}}, {{3, 7}, {1, 3}}};

static const tac_polytope_face octahedron_faces[] = {TRIANGLE(0, 2, 4), TRIANGLE(1, 4, 2), TRIANGLE(0, 4, 3),
                                                     TRIANGLE(1, 3, 4), TRIANGLE(0, 5, 2), TRIANGLE(1, 2, 5),
                                                     TRIANGLE(0, 3, 5), TRIANGLE(1, 5, 3)};
static const tac_polytope_edge octahedron_edges[] = {{{0, 2}, {0, 4}}, {{1, 2}, {1, 5}}, {{0, 3}, {2, 6}},
                                                     {{1, 3}, {3, 7}}, {{0, 4}, {0, 2}}, {{1, 4}, {1, 3}},
                                                     {{0, 5}, {4, 6}}, {{1, 5}, {5, 7}}, {{2, 4}, {0, 1}},
                                                     {{3, 4}, {2, 3}}, {{2, 5}, {4, 5}}, {{3, 5}, {6, 7}}};

static const tac_polytope_face tetrahedron_faces[] = {TRIANGLE(0, 1, 2), TRIANGLE(0, 3, 1), TRIANGLE(0, 2, 3),
                                                      TRIANGLE(1, 3, 2)};
static const tac_polytope_edge tetrahedron_edges[] = {{{0, 1}, {0, 1}}, {{0, 2}, {0, 2}}, {{0, 3}, {1, 2}},
                                                      {{1, 2}, {0, 3}}, {{1, 3}, {1, 3}}, {{2, 3}, {2, 3}}};

static const tac_polytope_face triangle_faces[] = {TRIANGLE(0, 1, 2), TRIANGLE(0, 2, 1)};
static const tac_polytope_edge triangle_edges[] = {{{0, 1}, {0, 1}}, {{1, 2}, {0, 1}}, {{2, 0}, {0, 1}}};

static const tac_topology topologies[] = {
    [TAC_CONVEX_BALL] = {1, 0, 0, NULL, NULL},
    [TAC_CONVEX_CAPSULE] = {2, 1, 0, capsule_edges, NULL},
    [TAC_CONVEX_CUBOID] = {8, 12, 6, cuboid_edges, cuboid_faces},
    [TAC_CONVEX_OCTAHEDRON] = {6, 12, 8, octahedron_edges, octahedron_faces},
    [TAC_CONVEX_TETRAHEDRON] = {4, 6, 4, tetrahedron_edges, tetrahedron_faces},
    [TAC_CONVEX_TRIANGLE] = {3, 3, 2, triangle_edges, triangle_faces}};

/* In half extents. */
static const tac_dvec3 unit_corners[][8] = {
    [TAC_CONVEX_BALL] = {{0, 0, 0}},
    [TAC_CONVEX_CAPSULE] = {{0, -1, 0}, {0, 1, 0}},
    [TAC_CONVEX_CUBOID] =
        {{-1, -1, -1}, {1, -1, -1}, {-1, 1, -1}, {1, 1, -1}, {-1, -1, 1}, {1, -1, 1}, {-1, 1, 1}, {1, 1, 1}},
    [TAC_CONVEX_OCTAHEDRON] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}},
    [TAC_CONVEX_TETRAHEDRON] = {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}}};

/* Axes in floats are not quite square to each other. Normals that are turned by these, their cross products,
 * stay square to their faces all the same, which shows on a huge face. */
static tac_core axes_for_normals(const tac_axes *axes) {
    tac_dvec3 x = dvec3_widen(axes->x), y = dvec3_widen(axes->y), z = dvec3_widen(axes->z);
    return (tac_core){.x = dvec3_cross(y, z), .y = dvec3_cross(z, x), .z = dvec3_cross(x, y)};
}

static inline tac_dvec3 turned_normal(const tac_core *axes, tac_dvec3 normal) {
    return dvec3_add_scaled(dvec3_add_scaled(dvec3_scale(axes->x, normal.x), axes->y, normal.y), axes->z,
                            normal.z);
}

static tac_polytope polytope_of_hull(const tac_hull *hull, const tac_frame *frame,
                                     tac_polytope_storage *storage) {
    tac_dvec3 origin = dvec3_widen(frame->origin);
    for (int i = 0; i < hull->topology.corner_count; i++) {
        storage->corners[i] = dvec3_add(origin, dvec3_to_outer(&frame->axes, hull->corners[i]));
    }
    tac_core turn = axes_for_normals(&frame->axes);
    for (int i = 0; i < hull->topology.face_count; i++) {
        storage->normals[i] = turned_normal(&turn, hull->normals[i]);
    }
    return (tac_polytope){&hull->topology, storage->corners, storage->normals, hull_polytope(hull).warped};
}

static tac_polytope polytope_of_triangle(tac_placed piece, tac_polytope_storage *storage) {
    tac_core core = placed_core(piece);
    storage->corners[0] = dvec3_add(core.centre, core.x);
    storage->corners[1] = dvec3_add(core.centre, core.y);
    storage->corners[2] = dvec3_add(core.centre, core.z);
    tac_core turn = axes_for_normals(&piece.frame->axes);
    storage->normals[0] = dvec3_unit(turned_normal(&turn, triangle_area(piece.convex->triangle)));
    storage->normals[1] = dvec3_negate(storage->normals[0]);
    return (tac_polytope){&topologies[TAC_CONVEX_TRIANGLE], storage->corners, storage->normals, false};
}

tac_polytope tac_polytope_of(tac_placed piece, tac_polytope_storage *storage) {
    if (piece.convex->kind == TAC_CONVEX_HULL)
        return polytope_of_hull(piece.convex->hull, piece.frame, storage);
    if (piece.convex->kind == TAC_CONVEX_TRIANGLE) return polytope_of_triangle(piece, storage);
    tac_core core = placed_core(piece);
    if (piece.convex->half.x < 0) {
        /* A negated tetrahedron is inside out. Swapping two axes turns it back, and keeps its shape. */
        tac_dvec3 x = core.x;
        core.x = core.y;
        core.y = x;
    }
    const tac_topology *topology = &topologies[core.kind];
    tac_dvec3 *corners = storage->corners;
    for (int i = 0; i < topology->corner_count; i++) {
        tac_dvec3 unit = unit_corners[core.kind][i];
        corners[i] = core_point(&core, unit.x, unit.y, unit.z);
    }
    for (int i = 0; i < topology->face_count; i++) {
        const uint8_t *ring = topology->faces[i].corners;
        storage->normals[i] = dvec3_unit(dvec3_cross(dvec3_sub(corners[ring[1]], corners[ring[0]]),
                                                     dvec3_sub(corners[ring[2]], corners[ring[1]])));
    }
    return (tac_polytope){topology, corners, storage->normals, false};
}
