/* Grows a skin from a tetrahedron: each new corner replaces the triangles that it is above by a cone. Doubles
 * choose the corner, and integers decide what it replaces. */
#include "physics/geometry/skin.h"

#include <assert.h>
#include <float.h>
#include <string.h>

#include "physics/geometry/gjk.h"
#include "physics/geometry/hull.h"

/* The most cells between two points on any axis. A cross product of two such spans fits in 63 bits. */
#define GRID_CELLS 0x1p30

/* In metres. The largest coordinate, counted in these, still fits in 63 bits. */
#define FINEST_CELL 0x1p-40

/* In cells: a height that is surely more than the rounding of doubles. */
#define SURELY_ABOVE 1e-3

/* The most that a point's merit gains from being far from the middle. Of points that are equally high, as in
 * a lattice, it picks a true corner and not one that lies on an edge. */
#define OUTLYING_BONUS (1.0 / 64)

/* The tolerance is this share of the hull's width, and at most as many metres. That is enough to make one
 * face of a polygon whose corners were written with four decimals, and a hull rests on a whole face only. */
#define BUMP 2e-4

/* It is at least this share of the largest coordinate, which the rounding of floats can add up to, */
#define FLOAT_NOISE (4 * (double)FLT_EPSILON)

/* but never more than this share of the width. */
#define LARGEST_BUMP (1.0 / 32)

typedef struct span {
    int64_t x, y, z; /* in cells */
} span;

static span span_between(const tac_skin *skin, tac_dvec3 from, tac_dvec3 to) {
    tac_dvec3 cells = dvec3_scale(dvec3_sub(to, from), 1 / skin->cell);
    return (span){(int64_t)cells.x, (int64_t)cells.y, (int64_t)cells.z};
}

/* Twice the triangle's area, along its normal. */
static span exact_area(const tac_skin *skin, const uint8_t corners[3]) {
    span a = span_between(skin, skin->corners[corners[0]], skin->corners[corners[1]]);
    span b = span_between(skin, skin->corners[corners[0]], skin->corners[corners[2]]);
    return (span){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

double tac_skin_height(const tac_skin *skin, const tac_skin_triangle *triangle, tac_dvec3 point) {
    span area = exact_area(skin, triangle->corners);
    span way = span_between(skin, skin->corners[triangle->corners[0]], point);
    /* Their product needs 93 bits, so it is summed as two digits. */
    const int64_t base = INT64_C(1) << 31;
    int64_t low = area.x % base * way.x + area.y % base * way.y + area.z % base * way.z;
    int64_t high = area.x / base * way.x + area.y / base * way.y + area.z / base * way.z + low / base;
    double product = (double)high * (double)base + (double)(low % base);
    return product * skin->cell * skin->cell * skin->cell / (2 * triangle->area);
}

typedef struct cloud {
    const tac_dvec3 *points;
    int count;
    tac_dvec3 middle;
    double bonus; /* for each square metre from the middle */
} cloud;

static double merit_of(const cloud *given, int index, double distance) {
    return distance *
           (1 + given->bonus * dvec3_length_squared(dvec3_sub(given->points[index], given->middle)));
}

static void find_farthest(const tac_skin *skin, const cloud *given, tac_skin_triangle *triangle) {
    double offset =
        dvec3_dot(triangle->normal, dvec3_sub(skin->corners[triangle->corners[0]], given->middle));
    double worth_trying = SURELY_ABOVE * skin->cell;
    triangle->farthest = -1;
    triangle->merit = 0;
    for (int i = 0; i < given->count; i++) {
        double height = dvec3_dot(triangle->normal, dvec3_sub(given->points[i], given->middle)) - offset;
        if (height <= worth_trying) continue;
        double merit = merit_of(given, i, height);
        if (merit <= triangle->merit) continue;
        triangle->farthest = i;
        triangle->merit = merit;
    }
}

static uint8_t add_corner(tac_skin *skin, const cloud *given, int index) {
    skin->corners[skin->corner_count] = given->points[index];
    skin->sources[skin->corner_count] = index;
    return (uint8_t)skin->corner_count++;
}

/* False if the corners are on a line. */
static bool add_triangle(tac_skin *skin, const cloud *given, uint8_t a, uint8_t b, uint8_t c) {
    assert(skin->triangle_count < TAC_POLYTOPE_FACES);
    tac_skin_triangle *triangle = &skin->triangles[skin->triangle_count++];
    *triangle = (tac_skin_triangle){.corners = {a, b, c}};
    span exact = exact_area(skin, triangle->corners);
    tac_dvec3 area = {(double)exact.x, (double)exact.y, (double)exact.z};
    if (dvec3_length_squared(area) == 0) return false;
    triangle->normal = dvec3_unit(area);
    triangle->area = 0.5 * dvec3_length(area) * skin->cell * skin->cell;
    find_farthest(skin, given, triangle);
    return true;
}

static void link_triangles(tac_skin *skin) {
    for (int i = 0; i < skin->triangle_count; i++) {
        const uint8_t *corners = skin->triangles[i].corners;
        for (int side = 0; side < 3; side++)
            skin->beside[corners[side]][corners[(side + 1) % 3]] = (uint8_t)i;
    }
}

/* The point that is farthest from the line through `from` along `line`, or from `from` if that is zero. */
static int farthest_from(const cloud *given, tac_dvec3 from, tac_dvec3 line) {
    bool is_line = dvec3_length_squared(line) > 0;
    int farthest = 0;
    double most = 0;
    for (int i = 0; i < given->count; i++) {
        tac_dvec3 way = dvec3_sub(given->points[i], from);
        double merit = merit_of(given, i, dvec3_length(is_line ? dvec3_cross(way, line) : way));
        if (merit <= most) continue;
        farthest = i;
        most = merit;
    }
    return farthest;
}

/* The two sides of one wide triangle, from which the first cone makes a tetrahedron. */
static bool begin_skin(tac_skin *skin, const cloud *given) {
    const tac_dvec3 no_line = {0, 0, 0}, *corners = skin->corners;
    skin->corner_count = skin->triangle_count = 0;
    add_corner(skin, given, farthest_from(given, given->middle, no_line));
    add_corner(skin, given, farthest_from(given, corners[0], no_line));
    add_corner(skin, given, farthest_from(given, corners[0], dvec3_sub(corners[1], corners[0])));
    if (!add_triangle(skin, given, 0, 1, 2) || !add_triangle(skin, given, 0, 2, 1)) return false;
    link_triangles(skin);
    return true;
}

static void add_cone(tac_skin *skin, const cloud *given, int index) {
    uint8_t tip = add_corner(skin, given, index);
    bool seen[TAC_POLYTOPE_FACES] = {false};
    for (int i = 0; i < skin->triangle_count; i++) {
        seen[i] = tac_skin_height(skin, &skin->triangles[i], skin->corners[tip]) > 0;
    }

    uint8_t rim[TAC_POLYTOPE_CORNERS][2];
    int rim_count = 0, kept = 0;
    for (int i = 0; i < skin->triangle_count; i++) {
        tac_skin_triangle triangle = skin->triangles[i];
        if (!seen[i]) skin->triangles[kept++] = triangle;
        for (int side = 0; seen[i] && side < 3; side++) {
            if (seen[skin_neighbour(skin, &triangle, side)]) continue;
            rim[rim_count][0] = triangle.corners[side];
            rim[rim_count++][1] = triangle.corners[(side + 1) % 3];
        }
    }
    skin->triangle_count = kept;
    /* The tip is off the plane of a triangle that had this edge, so it is off the edge's line. */
    for (int i = 0; i < rim_count; i++) add_triangle(skin, given, rim[i][0], rim[i][1], tip);
    link_triangles(skin);
}

static bool grow(tac_skin *skin, const cloud *given) {
    if (!begin_skin(skin, given)) return false;
    while (skin->corner_count < TAC_POLYTOPE_CORNERS) {
        const tac_skin_triangle *best = skin->triangles;
        for (int i = 1; i < skin->triangle_count; i++) {
            if (skin->triangles[i].merit > best->merit) best = &skin->triangles[i];
        }
        if (best->farthest < 0) break;
        add_cone(skin, given, best->farthest);
    }
    return skin->corner_count > 3;
}

double tac_skin_tolerance(const tac_skin *skin) {
    /* The height of the first tetrahedron, which is within a small factor of the least width. */
    const tac_dvec3 *corners = skin->corners;
    tac_dvec3 base = dvec3_cross(dvec3_sub(corners[1], corners[0]), dvec3_sub(corners[2], corners[0]));
    double width = fabs(dvec3_dot(dvec3_unit(base), dvec3_sub(corners[3], corners[0])));

    float largest = 0;
    for (int i = 0; i < skin->corner_count; i++) {
        largest = float_max(largest, vec3_largest(vec3_abs(dvec3_narrow(corners[i]))));
    }
    return double_clamp(BUMP * (width < 1 ? width : 1), FLOAT_NOISE * (double)largest, LARGEST_BUMP * width);
}

/* How far the last of some points is from the hull of the others. */
static double prominence(const tac_dvec3 *points, int count, double precision) {
    tac_hull others = {.topology.corner_count = count - 1, .corners = points};
    tac_core rest = {TAC_CONVEX_HULL, dvec3_negate(points[count - 1]), {1, 0, 0}, {0, 1, 0}, {0, 0, 1},
                     &others};
    tac_core point = {.kind = TAC_CONVEX_BALL};
    return tac_gjk(&point, &rest, dvec3_sub(points[0], points[count - 1]), precision).distance;
}

/* Lists the corners that stand out, with their sources, and returns how many. The latest are tried first. */
static int list_prominent(const tac_skin *skin, tac_dvec3 *corners, int *sources) {
    double tolerance = tac_skin_tolerance(skin);
    int count = skin->corner_count;
    memcpy(corners, skin->corners, sizeof skin->corners);
    memcpy(sources, skin->sources, sizeof skin->sources);
    for (int i = count - 1; i >= 0 && count > 4; i--) {
        tac_dvec3 tried = corners[i];
        int source = sources[i];
        corners[i] = corners[count - 1];
        sources[i] = sources[count - 1];
        corners[count - 1] = tried;
        sources[count - 1] = source;
        if (prominence(corners, count, tolerance / 16) <= tolerance) count--;
    }
    return count;
}

static double snapped(double value, double cell) {
    return (double)(int64_t)(value / cell + copysign(0.5, value)) * cell;
}

bool tac_skin_wrap(tac_skin *skin, tac_dvec3 *points, int count) {
    tac_vec3 low = dvec3_narrow(points[0]), high = low;
    for (int i = 1; i < count; i++) {
        low = vec3_min(low, dvec3_narrow(points[i]));
        high = vec3_max(high, dvec3_narrow(points[i]));
    }
    tac_dvec3 size = dvec3_sub(dvec3_widen(high), dvec3_widen(low));
    double diagonal = dvec3_length(size);
    if (diagonal == 0) return false;

    skin->cell = FINEST_CELL;
    while (diagonal > (GRID_CELLS - 2) * skin->cell) skin->cell *= 2;
    for (int i = 0; i < count; i++) {
        points[i] = (tac_dvec3){snapped(points[i].x, skin->cell), snapped(points[i].y, skin->cell),
                                snapped(points[i].z, skin->cell)};
    }
    cloud given = {points, count, dvec3_add_scaled(dvec3_widen(low), size, 0.5),
                   4 * OUTLYING_BONUS / (diagonal * diagonal)};
    if (!grow(skin, &given)) return false;

    tac_dvec3 corners[TAC_POLYTOPE_CORNERS];
    int sources[TAC_POLYTOPE_CORNERS];
    given.points = corners;
    given.count = list_prominent(skin, corners, sources);
    if (given.count == skin->corner_count) return true;
    if (!grow(skin, &given)) return false;
    for (int i = 0; i < skin->corner_count; i++) skin->sources[i] = sources[skin->sources[i]];
    return true;
}
