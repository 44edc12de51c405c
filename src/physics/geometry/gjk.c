/* The distance between any two cores, by the method of Gilbert, Johnson and Keerthi.
 *
 * The differences b − a of their points form a convex set. A simplex of its corners walks towards the origin.
 * The distance reported is the one proved along the normal, so it is never too large. */
#include "physics/geometry/gjk.h"

#include "physics/geometry/hull.h"

/* Boxes need about 4, and hulls twice that. Only rounding, between pieces of very different sizes, gets here.
 */
enum { MAX_ITERATIONS = 32 };

/* The share of a distance that doubles may get wrong. A tolerance below it could never be met. */
#define ROUNDING 1e-13

/* Corners of the set of differences, each with the point of a that made it. */
typedef struct simplex {
    tac_dvec3 corners[4], on_a[4];
    int count;
} simplex;

/* The point nearest to the origin on a corner, edge or triangle of the simplex. */
typedef struct foot {
    tac_dvec3 point;
    double weights[3]; /* of the corners, in proportion */
    int corners[3];    /* in rising order */
    int count;
} foot;

static inline tac_dvec3 along_or_against(tac_dvec3 arm, double alignment) {
    return dvec3_scale(arm, copysign(1, alignment + 0.0)); /* no branch; the sum makes −0 into +0 */
}

/* `along` is the direction's product with the core's x, y and z. */
static tac_dvec3 farthest_listed_corner(const tac_core *core, tac_dvec3 along) {
    if (core->kind == TAC_CONVEX_TRIANGLE) {
        if (along.x >= along.y && along.x >= along.z) return dvec3_add(core->centre, core->x);
        return dvec3_add(core->centre, along.y >= along.z ? core->y : core->z);
    }
    const tac_hull *hull = core->hull;
    tac_dvec3 corner = hull->corners[dvec3_farthest(hull->corners, hull->topology.corner_count, along)];
    return core_point(core, corner.x, corner.y, corner.z);
}

static inline tac_dvec3 farthest_point(const tac_core *core, tac_dvec3 direction) {
    double y = dvec3_dot(core->y, direction);
    tac_dvec3 arm_y = along_or_against(core->y, y);
    if (core->kind <= TAC_CONVEX_CAPSULE) return dvec3_add(core->centre, arm_y);

    double x = dvec3_dot(core->x, direction), z = dvec3_dot(core->z, direction);
    tac_dvec3 arm_x = along_or_against(core->x, x), arm_z = along_or_against(core->z, z);
    if (core->kind == TAC_CONVEX_CUBOID) {
        return dvec3_add(dvec3_add(core->centre, arm_x), dvec3_add(arm_y, arm_z));
    }
    if (core->kind == TAC_CONVEX_OCTAHEDRON) {
        if (fabs(x) >= fabs(y) && fabs(x) >= fabs(z)) return dvec3_add(core->centre, arm_x);
        return dvec3_add(core->centre, fabs(y) >= fabs(z) ? arm_y : arm_z);
    }
    if (core->kind >= TAC_CONVEX_HULL) return farthest_listed_corner(core, (tac_dvec3){x, y, z});
    /* A tetrahedron has one edge at each end of x, and these run along y + z and y − z. */
    double side = copysign(1, (x + fabs(y + z)) - (fabs(y - z) - x) + 0.0);
    double end = copysign(1, y + side * z + 0.0);
    return core_point(core, side, end, side * end);
}

double tac_cores_separation(const tac_core *a, const tac_core *b, tac_dvec3 normal) {
    return dvec3_dot(normal, dvec3_sub(farthest_point(b, dvec3_negate(normal)), farthest_point(a, normal)));
}

static inline foot foot_on_corner(const simplex *shape, int i) {
    return (foot){shape->corners[i], {1}, {i}, 1};
}

static inline foot foot_on_edge(const simplex *shape, int i, int j) {
    tac_dvec3 from = shape->corners[i], to = shape->corners[j], edge = dvec3_sub(to, from);
    double past_from = -dvec3_dot(from, edge), before_to = dvec3_dot(to, edge);
    if (before_to <= 0) return foot_on_corner(shape, j);
    if (past_from <= 0) return foot_on_corner(shape, i);
    /* Unlike a weighted sum, cross products leave it square to the edge, however long that is. */
    tac_dvec3 point = dvec3_cross(edge, dvec3_cross(from, edge));
    return (foot){dvec3_scale(point, 1 / (past_from + before_to)), {before_to, past_from}, {i, j}, 2};
}

static inline void keep_nearer(foot *best, foot other) {
    if (best->count == 0 || dvec3_length_squared(other.point) < dvec3_length_squared(best->point)) {
        *best = other;
    }
}

/* From the two shorter sides: the two long ones of a sliver are too nearly parallel. */
static inline tac_dvec3 triangle_normal(tac_dvec3 ij, tac_dvec3 jk, tac_dvec3 ki) {
    return dvec3_length_squared(jk) < dvec3_length_squared(ki) ? dvec3_cross(ij, jk) : dvec3_cross(ki, ij);
}

/* k is the newest corner. It was chosen for being nearer than the others' edge, so that needs no test. */
static foot foot_on_triangle(const simplex *shape, int i, int j, int k) {
    const tac_dvec3 *corners = shape->corners;
    tac_dvec3 ij = dvec3_sub(corners[j], corners[i]), jk = dvec3_sub(corners[k], corners[j]);
    tac_dvec3 ki = dvec3_sub(corners[i], corners[k]);
    tac_dvec3 normal = triangle_normal(ij, jk, ki);
    double weight_i = dvec3_dot(normal, dvec3_cross(corners[j], jk));
    double weight_j = dvec3_dot(normal, dvec3_cross(corners[k], ki));
    double weight_k = dvec3_dot(normal, dvec3_cross(corners[i], ij));
    if (weight_i > 0 && weight_j > 0 && weight_k > 0) {
        double height = dvec3_dot(normal, corners[k]) / dvec3_length_squared(normal);
        return (foot){dvec3_scale(normal, height), {weight_i, weight_j, weight_k}, {i, j, k}, 3};
    }
    foot best = foot_on_edge(shape, weight_i <= 0 ? j : i, k);
    if (weight_i <= 0 && (weight_j <= 0 || weight_k <= 0)) keep_nearer(&best, foot_on_edge(shape, i, k));
    if (weight_i > 0 && weight_k <= 0) keep_nearer(&best, foot_on_edge(shape, j, k));
    return best;
}

/* Has no corners if the origin is inside. */
static foot foot_on_tetrahedron(const simplex *shape) {
    tac_dvec3 apex = shape->corners[3];
    tac_dvec3 legs[3];
    for (int i = 0; i < 3; i++) legs[i] = dvec3_sub(shape->corners[i], apex);

    static const int sides[3][3] = {{0, 1, 2}, {0, 2, 1}, {1, 2, 0}}; /* two corners, and the one left out */
    foot best = {.count = 0};
    for (int side = 0; side < 3; side++) {
        int i = sides[side][0], j = sides[side][1], other = sides[side][2];
        tac_dvec3 normal = dvec3_cross(legs[i], legs[j]);
        bool faces_origin = dvec3_dot(normal, apex) * dvec3_dot(normal, legs[other]) >= 0;
        if (faces_origin) keep_nearer(&best, foot_on_triangle(shape, i, j, 3));
    }
    return best;
}

/* Finds the foot, and drops the corners that it does not need. */
static inline foot shrink_to_foot(simplex *shape) {
    foot found = shape->count == 2   ? foot_on_edge(shape, 0, 1)
                 : shape->count == 3 ? foot_on_triangle(shape, 0, 1, 2)
                                     : foot_on_tetrahedron(shape);
    if (found.count == shape->count) return found;
    for (int i = 0; i < found.count; i++) {
        shape->corners[i] = shape->corners[found.corners[i]];
        shape->on_a[i] = shape->on_a[found.corners[i]];
    }
    shape->count = found.count;
    return found;
}

/* Puts the corner that is least far along `direction` just past the simplex's last. */
static inline tac_dvec3 find_corner(simplex *shape, const tac_core *a, const tac_core *b,
                                    tac_dvec3 direction) {
    tac_dvec3 on_a = farthest_point(a, direction);
    tac_dvec3 corner = dvec3_sub(farthest_point(b, dvec3_negate(direction)), on_a);
    shape->on_a[shape->count] = on_a;
    shape->corners[shape->count] = corner;
    return corner;
}

static tac_nearest nearest_points(const simplex *shape, const foot *found) {
    tac_dvec3 sum = {0, 0, 0};
    double total = 0;
    for (int i = 0; i < found->count; i++) {
        sum = dvec3_add_scaled(sum, shape->on_a[i], found->weights[i]);
        total += found->weights[i];
    }
    tac_dvec3 on_a = dvec3_scale(sum, 1 / total);
    return (tac_nearest){on_a, dvec3_add(on_a, found->point)};
}

tac_core_gap tac_gjk(const tac_core *a, const tac_core *b, tac_dvec3 hint, double tolerance) {
    simplex shape;
    shape.count = 0;
    find_corner(&shape, a, b, dvec3_length_squared(hint) > 0 ? hint : dvec3_sub(b->centre, a->centre));
    shape.count = 1;
    foot found = foot_on_corner(&shape, 0);

    tac_core_gap gap = {.distance = 0};
    for (int iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
        double at_most = dvec3_length(found.point);
        if (at_most <= tolerance) return (tac_core_gap){.distance = 0};
        tac_dvec3 normal = dvec3_scale(found.point, 1 / at_most);
        double at_least = dvec3_dot(normal, find_corner(&shape, a, b, found.point));
        bool settled = at_most - at_least <= tolerance + ROUNDING * at_most;
        if (settled || at_least > gap.distance) {
            gap.distance = at_least;
            gap.normal = normal;
        }
        if (settled) break;

        shape.count++;
        found = shrink_to_foot(&shape);
        if (found.count == 0) return (tac_core_gap){.distance = 0};
    }
    gap.nearest = nearest_points(&shape, &found);
    return gap;
}
