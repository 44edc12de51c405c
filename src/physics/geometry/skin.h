/* The convex hull of some points as a closed skin of triangles.
 *
 * The points lie on a grid, so that whether one is above a triangle can be told exactly, in integers. However
 * degenerate they are, the skin is therefore closed and convex, and none of its triangles is a line. */
#pragma once

#include "physics/geometry/polytope.h"

typedef struct tac_skin_triangle {
    uint8_t corners[3]; /* anticlockwise, seen from outside */
    tac_dvec3 normal;   /* an outward unit vector */
    double area;
    int farthest; /* while it grows: the point to add above this triangle, or −1 */
    double merit; /* of that point */
} tac_skin_triangle;

typedef struct tac_skin {
    double cell; /* of the grid, in metres: a power of two */
    int corner_count, triangle_count;
    tac_dvec3 corners[TAC_POLYTOPE_CORNERS];
    int sources[TAC_POLYTOPE_CORNERS]; /* the index of each corner among the points */
    tac_skin_triangle triangles[TAC_POLYTOPE_FACES];
    /* The triangle that has an edge from one corner to another. Set only where there is such an edge. */
    uint8_t beside[TAC_POLYTOPE_CORNERS][TAC_POLYTOPE_CORNERS];
} tac_skin;

/* Wraps the points, the farthest first, until none is left outside or there is no room for another corner.
 * Corners that stand out from the rest by no more than tac_skin_tolerance are then left out.
 * The points are moved onto the grid, by about a billionth of their extent. False if they are flat. */
bool tac_skin_wrap(tac_skin *skin, tac_dvec3 *points, int count);

/* In metres: a bump that is too low to be worth a corner or an edge. */
double tac_skin_tolerance(const tac_skin *skin);

/* Of a point on the grid, above a triangle's plane. Its sign is exact. */
double tac_skin_height(const tac_skin *skin, const tac_skin_triangle *triangle, tac_dvec3 point);

/* The triangle across the edge that starts at this corner, 0 to 2, of another. */
static inline int skin_neighbour(const tac_skin *skin, const tac_skin_triangle *triangle, int side) {
    return skin->beside[triangle->corners[(side + 1) % 3]][triangle->corners[side]];
}
