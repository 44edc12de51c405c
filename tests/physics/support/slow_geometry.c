/* The gap between two convex pieces is the widest that any direction leaves between their shadows. The best
 * direction is across two edges, between two corners, or from an edge to a corner, so all of those are tried.
 */
#include "physics/support/slow_geometry.h"

/* The hull of some corners, swollen by a radius. */
typedef struct piece {
    point corners[SLOW_MOST_CORNERS];
    int corner_count;
    struct {
        point start, along;
    } edges[SLOW_MOST_CORNERS * (SLOW_MOST_CORNERS - 1) / 2];
    int edge_count;
    double radius;
} piece;

/* As `edge_squared`. A line between two corners that is no edge only adds directions to try. */
enum { JOIN_ALL = 0 };

point point_from(tac_vec3 v) {
    return at(v.x, v.y, v.z);
}

point add_scaled(point a, double scale, point b) {
    return at(a.x + scale * b.x, a.y + scale * b.y, a.z + scale * b.z);
}

double dot(point a, point b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

double magnitude_of(point a) {
    return sqrt(dot(a, a));
}

static point from_to(point from, point to) {
    return add_scaled(to, -1, from);
}

double distance_of(point a, point b) {
    return magnitude_of(from_to(a, b));
}

static point cross(point a, point b) {
    return at(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static point axis_part(tac_quat q) {
    return at(q.x, q.y, q.z);
}

point rotate(tac_quat rotation, point p) {
    point axis = axis_part(rotation);
    double w = rotation.w;
    return add_scaled(p, 2 / (dot(axis, axis) + w * w), cross(axis, add_scaled(cross(axis, p), w, p)));
}

tac_quat inverse_of(tac_quat rotation) {
    return (tac_quat){-rotation.x, -rotation.y, -rotation.z, rotation.w};
}

static tac_quat multiply(tac_quat a, tac_quat b) {
    point u = axis_part(a), v = axis_part(b);
    point axis = add_scaled(add_scaled(cross(u, v), a.w, v), b.w, u);
    return (tac_quat){(float)axis.x, (float)axis.y, (float)axis.z, a.w * b.w - (float)dot(u, v)};
}

double angle_between(tac_quat a, tac_quat b) {
    tac_quat turn = multiply(b, inverse_of(a));
    return 2 * atan2(magnitude_of(axis_part(turn)), fabsf(turn.w));
}

pose compose(pose parent, pose local) {
    return (pose){add_scaled(parent.position, 1, rotate(parent.rotation, local.position)),
                  multiply(parent.rotation, local.rotation)};
}

pose pose_between(pose from, pose to, double fraction) {
    pose between = {add_scaled(from.position, fraction, from_to(from.position, to.position)), from.rotation};
    tac_quat whole = multiply(to.rotation, inverse_of(from.rotation));
    double sine = copysign(magnitude_of(axis_part(whole)), whole.w);
    if (sine == 0) return between;
    tac_vec3 axis = vec(whole.x / sine, whole.y / sine, whole.z / sine);
    between.rotation =
        multiply(turn_about(axis, fraction * angle_between(from.rotation, to.rotation)), from.rotation);
    return between;
}

/* Corners are given in units of `size`; two are joined by an edge if they are `edge_squared` apart in those.
 */
static piece make_piece(const point *corners, int count, double edge_squared, point size, pose where) {
    piece made = {.corner_count = count};
    for (int i = 0; i < count; i++) {
        point local = at(corners[i].x * size.x, corners[i].y * size.y, corners[i].z * size.z);
        made.corners[i] = add_scaled(where.position, 1, rotate(where.rotation, local));
        for (int j = 0; j < i; j++) {
            point span = from_to(corners[i], corners[j]);
            if (edge_squared != JOIN_ALL && dot(span, span) != edge_squared) continue;
            made.edges[made.edge_count].start = made.corners[j];
            made.edges[made.edge_count++].along = from_to(made.corners[j], made.corners[i]);
        }
    }
    return made;
}

/* Piece 0 is the shape itself, and any others are its shell. */
static piece plain_piece(const figure *subject, size_t index) {
    static const point tips[] = {{0, 1, 0}, {0, -1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
    /* The first four are one tetrahedron, and the last four the other. */
    static const point corners[] = {{1, 1, 1},    {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1},
                                    {-1, -1, -1}, {-1, 1, 1},  {1, -1, 1},  {1, 1, -1}};
    if (subject->shape.type != TAC_SHAPE_CUBOID) {
        int ends = subject->shape.type == TAC_SHAPE_CAPSULE ? 2 : 1;
        piece made = make_piece(tips, ends, 4, at(0, subject->shape.half_height, 0), subject->pose);
        made.radius = subject->shape.radius;
        return made;
    }
    point size = point_from(subject->shape.half_extents);
    point shell_size = add_scaled(at(0, 0, 0), subject->shell.scale, size);
    if (index == 0) return make_piece(corners, 8, 4, size, subject->pose);
    if (subject->shell.type == TAC_SHELL_OCTAHEDRON) return make_piece(tips, 6, 2, shell_size, subject->pose);
    return make_piece(corners + 4 * (index - 1), 4, 8, shell_size, subject->pose);
}

static point triangle_corner(const tac_geometry_view *view, size_t triangle, size_t corner) {
    if (!view->heights) return point_from(view->vertices[view->indices[3 * triangle + corner]]);
    static const size_t steps[2][3][2] = {{{0, 0}, {0, 1}, {1, 0}}, {{1, 0}, {0, 1}, {1, 1}}};
    size_t column = triangle / 2 % (view->columns - 1) + steps[triangle % 2][corner][0];
    size_t row = triangle / 2 / (view->columns - 1) + steps[triangle % 2][corner][1];
    return at((double)column * view->cell_x, view->heights[row * view->columns + column],
              (double)row * view->cell_z);
}

bool has_triangles(const figure *subject) {
    return subject->shape.type == TAC_SHAPE_MESH || subject->shape.type == TAC_SHAPE_HEIGHTFIELD;
}

static size_t piece_count(const figure *subject) {
    const tac_geometry_view *view = tac_geometry_read(subject->shape.geometry);
    if (subject->shape.type == TAC_SHAPE_COMPOUND) return view->child_count;
    if (subject->shape.type == TAC_SHAPE_MESH) return view->triangle_count;
    if (subject->shape.type == TAC_SHAPE_HEIGHTFIELD) return 2 * (view->columns - 1) * (view->rows - 1);
    if (subject->shell.type == TAC_SHELL_NONE) return 1;
    return subject->shell.type == TAC_SHELL_OCTAHEDRON ? 2 : 3;
}

static piece piece_of(const figure *subject, size_t index) {
    const tac_geometry_view *view = tac_geometry_read(subject->shape.geometry);
    if (!view) return plain_piece(subject, index);
    if (subject->shape.type == TAC_SHAPE_COMPOUND) {
        const tac_child *part = &view->children[index];
        pose local = {point_from(part->position), part->rotation};
        return piece_of(&(figure){.shape = part->shape, .pose = compose(subject->pose, local)}, 0);
    }
    point corners[SLOW_MOST_CORNERS];
    size_t count = has_triangles(subject) ? 3 : view->vertex_count;
    EXPECT(count <= SLOW_MOST_CORNERS);
    for (size_t i = 0; i < count; i++)
        corners[i] = has_triangles(subject) ? triangle_corner(view, index, i) : point_from(view->vertices[i]);
    return make_piece(corners, (int)count, JOIN_ALL, at(1, 1, 1), subject->pose);
}

typedef struct shadow {
    double low, high;
} shadow;

static shadow shadow_of(const piece *subject, point unit) {
    shadow cast = {INFINITY, -INFINITY};
    for (int i = 0; i < subject->corner_count; i++) {
        double along = dot(subject->corners[i], unit);
        cast.low = along < cast.low ? along : cast.low;
        cast.high = along > cast.high ? along : cast.high;
    }
    return (shadow){cast.low - subject->radius, cast.high + subject->radius};
}

typedef struct search {
    const piece *a, *b;
    separation best;
} search;

static void try_direction(search *state, point direction) {
    double length = magnitude_of(direction);
    if (length == 0) return;
    point unit = add_scaled(at(0, 0, 0), 1 / length, direction);
    shadow a = shadow_of(state->a, unit), b = shadow_of(state->b, unit);
    if (b.low - a.high > state->best.gap) state->best = (separation){b.low - a.high, unit};
    if (a.low - b.high > state->best.gap)
        state->best = (separation){a.low - b.high, from_to(unit, at(0, 0, 0))};
}

static void try_across_edges(search *state, const piece *one, const piece *other) {
    for (int i = 0; i < one->edge_count; i++) {
        for (int j = one == other ? i + 1 : 0; j < other->edge_count; j++)
            try_direction(state, cross(one->edges[i].along, other->edges[j].along));
    }
}

static void try_edges_to_corners(search *state, const piece *one, const piece *other) {
    for (int i = 0; i < one->edge_count; i++) {
        point start = one->edges[i].start, along = one->edges[i].along;
        for (int j = 0; j < other->corner_count; j++)
            try_direction(state, cross(along, cross(along, from_to(start, other->corners[j]))));
    }
}

static separation separate_pieces(const piece *a, const piece *b) {
    search state = {a, b, {.gap = -INFINITY}};
    try_direction(&state, at(1, 0, 0)); /* Two balls with one centre offer no other. */
    try_across_edges(&state, a, a);
    try_across_edges(&state, b, b);
    try_across_edges(&state, a, b);
    try_edges_to_corners(&state, a, b);
    try_edges_to_corners(&state, b, a);
    for (int i = 0; i < a->corner_count; i++) {
        for (int j = 0; j < b->corner_count; j++)
            try_direction(&state, from_to(a->corners[i], b->corners[j]));
    }
    return state.best;
}

/* Of a ball about its first corner that holds it. */
static double span_of(const piece *subject) {
    double farthest = 0;
    for (int i = 1; i < subject->corner_count; i++)
        farthest = fmax(farthest, distance_of(subject->corners[0], subject->corners[i]));
    return farthest + subject->radius;
}

separation slow_separation_at(const figure *a, const figure *b, uint32_t feature) {
    separation nearest = {.gap = INFINITY};
    for (size_t i = 0; i < piece_count(a); i++) {
        piece of_a = piece_of(a, i);
        for (size_t j = 0; j < piece_count(b); j++) {
            if (feature != TAC_NO_FEATURE && j != feature) continue;
            piece of_b = piece_of(b, j);
            double least = distance_of(of_a.corners[0], of_b.corners[0]) - span_of(&of_a) - span_of(&of_b);
            if (least > nearest.gap) continue;
            separation found = separate_pieces(&of_a, &of_b);
            if (found.gap < nearest.gap) nearest = found;
        }
    }
    return nearest;
}

separation slow_separation(const figure *a, const figure *b) {
    return slow_separation_at(a, b, TAC_NO_FEATURE);
}

/* The gap is a convex function of the travel, so Newton's method comes at its root from before it. */
static double travel_to_gap(piece mover, point unit, const piece *target, double gap) {
    point offset = from_to(mover.corners[0], target->corners[0]);
    if (magnitude_of(cross(offset, unit)) > span_of(&mover) + span_of(target) + gap) return INFINITY;
    for (double travel = 0; travel < TAC_MAX_CAST_DISTANCE;) {
        separation now = separate_pieces(&mover, target);
        if (now.gap < gap + 1e-7) return travel;
        if (dot(now.normal, unit) <= 0) break;
        double advance = (now.gap - gap) / dot(now.normal, unit);
        for (int i = 0; i < mover.corner_count; i++)
            mover.corners[i] = add_scaled(mover.corners[i], advance, unit);
        for (int i = 0; i < mover.edge_count; i++)
            mover.edges[i].start = add_scaled(mover.edges[i].start, advance, unit);
        travel += advance;
    }
    return INFINITY;
}

/* It starts wholly in front, and its middle is not yet behind at the touch, as it could be at an open rim. */
static bool comes_from_the_front(const piece *mover, point unit, double travel, const piece *triangle) {
    point front = cross(triangle->edges[0].along, triangle->edges[1].along);
    front = add_scaled(at(0, 0, 0), 1 / magnitude_of(front), front);
    shadow start = shadow_of(mover, front);
    double plane = dot(triangle->corners[0], front),
           middle = (start.low + start.high) / 2 + travel * dot(unit, front);
    return start.low > plane && (middle > plane || start.low == start.high);
}

double slow_cast(const figure *mover, point unit, const figure *target, double gap, bool fronts_only) {
    double first = INFINITY;
    for (size_t i = 0; i < piece_count(mover); i++) {
        piece moved = piece_of(mover, i);
        for (size_t j = 0; j < piece_count(target); j++) {
            piece met = piece_of(target, j);
            double travel = travel_to_gap(moved, unit, &met, gap);
            if (fronts_only && has_triangles(target) && !comes_from_the_front(&moved, unit, travel, &met))
                continue;
            first = fmin(first, travel);
        }
    }
    return first;
}

double reach_of(const figure *subject) {
    double scale = subject->shell.type == TAC_SHELL_NONE ? 1 : subject->shell.scale;
    return scale * magnitude_of(point_from(subject->shape.half_extents)) + subject->shape.radius +
           subject->shape.half_height;
}

double slow_distance_to_bounds(const figure *subject, point from) {
    static const point axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    /* A stella's spikes are the corners of the oriented bounds of either shell. */
    figure bounded = *subject;
    if (bounded.shell.type != TAC_SHELL_NONE) bounded.shell.type = TAC_SHELL_STELLA;
    double squared = 0;
    for (int axis = 0; axis < 3; axis++) {
        double along = dot(from, axes[axis]), outside = INFINITY;
        for (size_t i = 0; i < piece_count(&bounded); i++) {
            piece part = piece_of(&bounded, i);
            shadow cast = shadow_of(&part, axes[axis]);
            outside = fmin(outside, fmax(0, fmax(cast.low - along, along - cast.high)));
        }
        squared += outside * outside;
    }
    return sqrt(squared);
}

void bring_to_gap(const figure *a, figure *b, double gap) {
    /* One shift is enough for convex figures. It may push `b` into another piece of a shell. */
    for (int round = 0; round < 4; round++) {
        separation now = slow_separation(a, b);
        if (fabs(now.gap - gap) < 1e-4) return;
        b->pose.position = add_scaled(b->pose.position, gap - now.gap, now.normal);
    }
}

pose pose_of(rig sim, tac_id id) {
    return (pose){position_of(sim, id), tac_entity_rotation(entity_of(sim, id))};
}

figure figure_of(rig sim, tac_id id) {
    tac_collider_def collider = collider_of(sim, id);
    return (figure){collider.shape, collider.shell, pose_of(sim, id)};
}

body posed_as(body made, const figure *subject) {
    made.collider.shape = subject->shape;
    if (subject->shell.type != TAC_SHELL_NONE) made.collider.shell = subject->shell;
    made.entity.position = subject->pose.position;
    made.entity.rotation = subject->pose.rotation;
    return made;
}

tac_shape random_shape(random_source *random, float low, float high) {
    tac_vec3 size = random_vec3(random, low, high);
    switch (random_below(random, 3)) {
    case 0: return ball(size.x);
    case 1: return capsule(size.x, size.y);
    default: return cuboid(size.x, size.y, size.z);
    }
}

tac_shell random_shell(random_source *random) {
    tac_shell shell = random_below(random, 2) ? OCTAHEDRON : STELLA;
    if (random_below(random, 2)) shell.scale = random_between(random, 1, 4);
    return shell;
}

pose random_pose(random_source *random, float half_range) {
    point position = point_from(random_vec3(random, -half_range, half_range));
    return (pose){position, random_rotation(random)};
}
