/* The judge rests on one fact: the gap, or minus the depth, is the greatest separation along any direction.
 * It tries every direction that two to four corners can define, without knowing which are edges or faces. */
#include "geometry/support/pieces.h"

#define QUARTER_TURN 1.5707963267948966

enum { MOST_CORNERS = 12 }; /* that the judge has time for */

piece piece_of(tac_convex_kind kind, tac_vec3 half) {
    piece made = {{.kind = kind, .half = half}, {.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}};
    if (kind == TAC_CONVEX_BALL) made.convex = (tac_convex){.kind = kind, .radius = half.x};
    if (kind == TAC_CONVEX_CAPSULE)
        made.convex = (tac_convex){.kind = kind, .half.y = half.y, .radius = half.x};
    return made;
}

piece ball(float radius) {
    return piece_of(TAC_CONVEX_BALL, vec3_splat(radius));
}

piece capsule(float half_height, float radius) {
    return piece_of(TAC_CONVEX_CAPSULE, vec3(radius, half_height, radius));
}

piece cuboid(float half_x, float half_y, float half_z) {
    return piece_of(TAC_CONVEX_CUBOID, vec3(half_x, half_y, half_z));
}

piece hull_of(const tac_vec3 *points, size_t count) {
    static tac_geometry *kept[KEPT_PIECES];
    static unsigned made_count;
    tac_geometry **geometry = &kept[made_count++ % KEPT_PIECES];
    tac_geometry_release(*geometry);
    EXPECT_OK(tac_geometry_create_hull(NULL, points, count, geometry));
    const tac_piece *own = piece_of_hull(*geometry);
    return (piece){own->convex, {own->position, axes_from_quat(own->rotation)}};
}

piece triangle_of(tac_vec3 a, tac_vec3 b, tac_vec3 c) {
    static tac_triangle kept[KEPT_PIECES];
    static unsigned made_count;
    tac_triangle *triangle = &kept[made_count++ % KEPT_PIECES];
    tac_vec3 centre = vec3_scale(vec3_add(vec3_add(a, b), c), 1.0F / 3), half = vec3_splat(0);
    *triangle = (tac_triangle){.corners = {vec3_sub(a, centre), vec3_sub(b, centre), vec3_sub(c, centre)},
                               .normal = {0, 1, 0}};
    triangle->normal = dvec3_narrow(dvec3_unit(triangle_area(triangle)));
    for (int i = 0; i < 3; i++) half = vec3_max(half, vec3_abs(triangle->corners[i]));
    piece made = moved(piece_of(TAC_CONVEX_TRIANGLE, half), centre.x, centre.y, centre.z);
    made.convex.triangle = triangle;
    return made;
}

piece moved(piece original, float x, float y, float z) {
    original.frame.origin = vec3_add(original.frame.origin, vec3(x, y, z));
    return original;
}

static tac_vec3 rotated(tac_vec3 v, tac_vec3 axis, double angle) {
    tac_dvec3 pivot = dvec3_unit(dvec3_widen(axis)), wide = dvec3_widen(v);
    double cosine = fabs(cos(angle)) < 1e-12 ? 0 : cos(angle),
           sine = fabs(sin(angle)) < 1e-12 ? 0 : sin(angle);
    tac_dvec3 swung = dvec3_add_scaled(dvec3_scale(wide, cosine), dvec3_cross(pivot, wide), sine);
    return dvec3_narrow(dvec3_add_scaled(swung, pivot, dvec3_dot(pivot, wide) * (1 - cosine)));
}

piece turned(piece original, tac_vec3 axis, double angle) {
    tac_axes axes = original.frame.axes;
    original.frame.axes =
        (tac_axes){rotated(axes.x, axis, angle), rotated(axes.y, axis, angle), rotated(axes.z, axis, angle)};
    return original;
}

typedef struct cloud {
    tac_dvec3 points[TAC_POLYTOPE_CORNERS];
    int count;
    double radius;
} cloud;

static bool is_corner(tac_convex_kind kind, int x, int y, int z) {
    switch (kind) {
    case TAC_CONVEX_BALL: return x == 0 && y == 0 && z == 0;
    case TAC_CONVEX_CAPSULE: return x == 0 && y != 0 && z == 0;
    case TAC_CONVEX_CUBOID: return x * y * z != 0;
    case TAC_CONVEX_OCTAHEDRON: return x * x + y * y + z * z == 1;
    default: return x * y * z == 1;
    }
}

static int list_corners(const tac_convex *convex, tac_dvec3 *corners) {
    int count = 0;
    if (convex->kind == TAC_CONVEX_HULL) {
        for (; count < convex->hull->topology.corner_count; count++)
            corners[count] = convex->hull->corners[count];
    } else if (convex->kind == TAC_CONVEX_TRIANGLE) {
        for (; count < 3; count++) corners[count] = dvec3_widen(convex->triangle->corners[count]);
    } else {
        tac_dvec3 half = dvec3_widen(convex->half);
        for (int i = 0; i < 27; i++) {
            int x = i % 3 - 1, y = i / 3 % 3 - 1, z = i / 9 - 1;
            if (is_corner(convex->kind, x, y, z))
                corners[count++] = (tac_dvec3){x * half.x, y * half.y, z * half.z};
        }
    }
    return count;
}

static cloud cloud_of(const piece *of) {
    cloud made = {.radius = (double)of->convex.radius};
    made.count = list_corners(&of->convex, made.points);
    for (int i = 0; i < made.count; i++) {
        made.points[i] =
            dvec3_add(dvec3_widen(of->frame.origin), dvec3_to_outer(&of->frame.axes, made.points[i]));
    }
    return made;
}

typedef struct span {
    double low, high;
} span;

static span span_along(const cloud *of, tac_dvec3 direction) {
    span found = {(double)INFINITY, -(double)INFINITY};
    for (int i = 0; i < of->count; i++) {
        double along = dvec3_dot(of->points[i], direction);
        found.low = along < found.low ? along : found.low;
        found.high = along > found.high ? along : found.high;
    }
    return (span){found.low - of->radius, found.high + of->radius};
}

typedef struct search {
    cloud a, b;
    double gap;
    tac_dvec3 normal;
} search;

static void try_direction(search *state, tac_dvec3 direction) {
    if (dvec3_length_squared(direction) < 1e-60) return;
    tac_dvec3 unit = dvec3_unit(direction);
    span a = span_along(&state->a, unit), b = span_along(&state->b, unit);
    bool forwards = b.low - a.high > a.low - b.high;
    double gap = forwards ? b.low - a.high : a.low - b.high;
    if (gap <= state->gap) return;
    state->gap = gap;
    state->normal = forwards ? unit : dvec3_negate(unit);
}

/* Lists the lines through two points of `own`, and tries the way from each to each point of `other`. */
static int try_lines(search *state, const cloud *own, const cloud *other, tac_dvec3 *lines) {
    int count = 0;
    for (int i = 0; i < own->count; i++) {
        for (int j = 0; j < i; j++) {
            tac_dvec3 line = dvec3_sub(own->points[i], own->points[j]);
            lines[count++] = line;
            for (int k = 0; k < other->count; k++) {
                tac_dvec3 offset = dvec3_sub(other->points[k], own->points[i]);
                try_direction(state, dvec3_cross(line, dvec3_cross(offset, line)));
            }
        }
    }
    return count;
}

static search judge(const piece_pair *pair) {
    search state = {.a = cloud_of(&pair->a), .b = cloud_of(&pair->b), .gap = -(double)INFINITY};
    EXPECT(state.a.count <= MOST_CORNERS && state.b.count <= MOST_CORNERS);
    for (int i = 0; i < state.a.count; i++) {
        for (int j = 0; j < state.b.count; j++) {
            try_direction(&state, dvec3_sub(state.b.points[j], state.a.points[i]));
        }
    }
    tac_dvec3 lines[2 + MOST_CORNERS * (MOST_CORNERS - 1)] = {
        {1, 0, 0}, {0, 1, 0}}; /* the first two serve cores that coincide */
    int count = 2;
    count += try_lines(&state, &state.a, &state.b, &lines[count]);
    count += try_lines(&state, &state.b, &state.a, &lines[count]);
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < i; j++) try_direction(&state, dvec3_cross(lines[i], lines[j]));
    }
    return state;
}

double true_gap(const piece_pair *pair) {
    return judge(pair).gap;
}

double height_above(const piece *of, tac_vec3 point) {
    return true_gap(&(piece_pair){*of, moved(ball(0), point.x, point.y, point.z)});
}

double separation_along(const piece_pair *pair, tac_vec3 direction) {
    cloud a = cloud_of(&pair->a), b = cloud_of(&pair->b);
    tac_dvec3 unit = dvec3_unit(dvec3_widen(direction));
    return span_along(&b, unit).low - span_along(&a, unit).high;
}

static float size_of(const piece *of) {
    return vec3_largest(vec3_abs(of->convex.half)) + of->convex.radius;
}

/* How far any corner of a hull is from the plane of a face that it belongs to. */
static double warp_of(const piece *of) {
    if (of->convex.kind != TAC_CONVEX_HULL) return 0;
    const tac_hull *hull = of->convex.hull;
    double most = 0;
    for (int face = 0; face < hull->topology.face_count; face++) {
        const tac_polytope_face *ring = &hull->topology.faces[face];
        for (int i = 0; i < ring->count; i++) {
            most = fmax(most, hull->offsets[face] -
                                  dvec3_dot(hull->normals[face], hull->corners[ring->corners[i]]));
        }
    }
    return most;
}

double rounding_of(const piece_pair *pair) {
    return 2e-6 * (double)(size_of(&pair->a) + size_of(&pair->b)) +
           2 * (warp_of(&pair->a) + warp_of(&pair->b));
}

static tac_vec3 random_steps(random_source *source, int low, int high, float step) {
    tac_vec3 v = random_vec3(source, (float)low, (float)high + 1);
    return vec3_scale(vec3(floorf(v.x), floorf(v.y), floorf(v.z)), step);
}

static tac_vec3 random_half(random_source *source, pair_family family, bool large) {
    if (family == PAIRS_ALIGNED || family == PAIRS_RESTING) return random_steps(source, 1, 2, 0.25F);
    tac_vec3 half = random_vec3(source, 0.2F, 1);
    if (family == PAIRS_TINY) return vec3_scale(half, 0.0025F);
    if (family == PAIRS_UNEQUAL) return vec3_scale(half, large ? 300 : 0.05F);
    if (family == PAIRS_THIN) {
        return vec3_multiply(half, vec3_add(random_steps(source, 0, 1, 2), vec3_splat(0.004F)));
    }
    return half;
}

/* A tetrahedron that is thick enough, and some more points of the box `half`. */
static piece random_hull(random_source *source, tac_vec3 half, bool on_grid) {
    tac_vec3 points[MOST_CORNERS] = {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}};
    size_t count = 4 + random_below(source, MOST_CORNERS - 3);
    for (size_t i = 0; i < count; i++) {
        if (i >= 4) points[i] = on_grid ? random_steps(source, -1, 1, 1) : random_vec3(source, -1.5F, 1.5F);
        points[i] = vec3_multiply(points[i], vec3_max(half, vec3_splat(0.001F)));
    }
    return hull_of(points, count);
}

static piece random_triangle(random_source *source, tac_vec3 half, bool on_grid) {
    for (;;) {
        tac_vec3 corners[3];
        for (int i = 0; i < 3; i++) {
            corners[i] =
                vec3_multiply(half, on_grid ? random_steps(source, -1, 1, 1.5F) : random_vec3(source, -1, 1));
        }
        tac_vec3 area = vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]));
        if (!vec3_is_zero(area)) return triangle_of(corners[0], corners[1], corners[2]);
    }
}

piece random_piece(random_source *source, pair_family family, tac_convex_kind kind, bool large) {
    bool on_grid = family == PAIRS_ALIGNED || family == PAIRS_RESTING;
    tac_vec3 half = random_half(source, family, large);
    piece made = kind == TAC_CONVEX_HULL       ? random_hull(source, half, on_grid)
                 : kind == TAC_CONVEX_TRIANGLE ? random_triangle(source, half, on_grid)
                                               : piece_of(kind, half);
    made.frame.origin = vec3_splat(0);
    if (kind == TAC_CONVEX_TETRAHEDRON && random_below(source, 2)) {
        made.convex.half = vec3_negate(made.convex.half);
    }
    if (!on_grid) {
        made.frame.axes = axes_from_quat(random_rotation(source));
        return made;
    }
    made = turned(made, vec3(1, 0, 0), QUARTER_TURN * random_below(source, 4));
    made = turned(made, vec3(0, 1, 0), QUARTER_TURN * random_below(source, 4));
    if (family == PAIRS_ALIGNED) return made;
    tac_vec3 axis = random_vec3(source, -1, 1);
    return turned(made, axis, pow(10, (double)random_between(source, -8, -1)));
}

piece_pair random_pair(random_source *source, pair_family family, tac_convex_kind a, tac_convex_kind b) {
    bool a_is_large = random_below(source, 2);
    piece_pair pair;
    pair.a = random_piece(source, family, a, a_is_large);
    pair.b = random_piece(source, family, b, !a_is_large);
    piece *larger = size_of(&pair.a) > size_of(&pair.b) ? &pair.a : &pair.b;
    float size = size_of(larger), smaller_size = size_of(larger == &pair.a ? &pair.b : &pair.a);

    bool on_grid = family == PAIRS_ALIGNED || family == PAIRS_RESTING;
    larger->frame.origin = on_grid ? random_steps(source, -3, 3, 0.25F) : random_vec3(source, -size, size);
    if (family == PAIRS_ALIGNED || random_below(source, 8) == 0) return pair;

    search found = judge(&pair);
    float wanted = random_between(source, -1, 1) * float_min(0.03F, 0.3F * smaller_size);
    if (random_below(source, 3) == 0) wanted *= 0.001F;
    double shift = ((double)wanted - found.gap) * (larger == &pair.b ? 1 : -1);
    larger->frame.origin =
        dvec3_narrow(dvec3_add_scaled(dvec3_widen(larger->frame.origin), found.normal, shift));
    return pair;
}

void for_random_pairs(int count, void (*check)(const piece_pair *pair)) {
    random_source source = {1};
    for (int i = 0; i < count * PAIR_FAMILIES * PIECE_KINDS * PIECE_KINDS; i++) {
        tac_convex_kind a = (tac_convex_kind)(i % PIECE_KINDS);
        tac_convex_kind b = (tac_convex_kind)(i / PIECE_KINDS % PIECE_KINDS);
        pair_family family = (pair_family)(i / (PIECE_KINDS * PIECE_KINDS) % PAIR_FAMILIES);
        piece_pair pair = random_pair(&source, family, a, b);
        check(&pair);
    }
}

void for_random_hulls_and_triangles(int count, void (*check)(const piece_pair *pair)) {
    random_source source = {4};
    for (int i = 0; i < count * PAIR_FAMILIES; i++) {
        for (tac_convex_kind b = TAC_CONVEX_HULL; b <= TAC_CONVEX_TRIANGLE; b++) {
            for (tac_convex_kind a = TAC_CONVEX_BALL; a <= TAC_CONVEX_HULL; a++) {
                piece_pair pair = random_pair(&source, (pair_family)(i % PAIR_FAMILIES), a, b);
                if (random_below(&source, 2)) pair = (piece_pair){pair.b, pair.a};
                check(&pair);
            }
        }
    }
}

static void print_piece(const piece *of) {
    const tac_vec3 rows[] = {of->convex.half, of->frame.origin, of->frame.axes.x, of->frame.axes.y,
                             of->frame.axes.z};
    print_error("kind %d, radius %.9g; half, origin and axes:", (int)of->convex.kind,
                (double)of->convex.radius);
    for (int i = 0; i < 5; i++) {
        print_error(" {%.9g, %.9g, %.9g}", (double)rows[i].x, (double)rows[i].y, (double)rows[i].z);
    }
    print_error("\n");
}

void expect_between(const piece_pair *pair, double value, double low, double high, const char *what,
                    const char *file, int line) {
    if (value >= low && value <= high) return;
    print_piece(&pair->a);
    print_piece(&pair->b);
    test_fail(file, line, "%s is %.9g, expected from %.9g to %.9g", what, value, low, high);
}
