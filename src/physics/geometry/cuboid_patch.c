/* The patch of two cuboids, by their 15 separating axes: three faces of each, and nine pairs of edges. */
#include "physics/geometry/face.h"
#include "physics/geometry/pairings.h"

/* The squared sine under which two edges count as parallel: in floats, their axis would be mostly noise. */
#define PARALLEL 1e-6F

/* b as a sees it. */
typedef struct cuboid_pair {
    tac_vec3 half_a, half_b;
    tac_vec3 offset; /* of b's centre */
    tac_axes axes;   /* b's */
    tac_axes spread; /* their absolute values */
} cuboid_pair;

/* Two edges, each as the axis that it runs along. */
typedef struct edge_choice {
    float separation;
    int axis_a, axis_b;
} edge_choice;

static inline tac_vec3 axis_of(const tac_axes *axes, int index) {
    return index == 0 ? axes->x : index == 1 ? axes->y : axes->z;
}

/* Tries one edge of b against the three of a. `width` is b's half width across each of those three axes. All
 * of it is in units of the sine between the edges, so that only a likely winner costs a square root. */
static inline void try_edge_of_b(const cuboid_pair *pair, int axis_b, tac_vec3 width, edge_choice *best) {
    tac_vec3 edge = axis_of(&pair->axes, axis_b), spread = axis_of(&pair->spread, axis_b);
    tac_vec3 half = pair->half_a, squares = vec3_multiply(edge, edge);
    tac_vec3 apart = vec3_sub(vec3_abs(vec3_cross(edge, pair->offset)), width);
    const float scaled[3] = {apart.x - (half.y * spread.z + half.z * spread.y),
                             apart.y - (half.z * spread.x + half.x * spread.z),
                             apart.z - (half.x * spread.y + half.y * spread.x)};
    const float sine_squared[3] = {squares.y + squares.z, squares.z + squares.x, squares.x + squares.y};
    for (int i = 0; i < 3; i++) {
        float to_beat = best->separation * fabsf(best->separation) * sine_squared[i];
        if (scaled[i] * fabsf(scaled[i]) <= to_beat || sine_squared[i] < PARALLEL) continue;
        *best = (edge_choice){scaled[i] / sqrtf(sine_squared[i]), i, axis_b};
    }
}

/* Its axes are negative if no pair beats `to_beat`. */
static inline edge_choice best_edges(const cuboid_pair *pair, float to_beat) {
    const tac_axes *spread = &pair->spread;
    tac_vec3 half = pair->half_b;
    edge_choice best = {to_beat, -1, -1};
    try_edge_of_b(pair, 0, vec3_add_scaled(vec3_scale(spread->z, half.y), spread->y, half.z), &best);
    try_edge_of_b(pair, 1, vec3_add_scaled(vec3_scale(spread->x, half.z), spread->z, half.x), &best);
    try_edge_of_b(pair, 2, vec3_add_scaled(vec3_scale(spread->y, half.x), spread->x, half.y), &best);
    return best;
}

/* Of the four edges along an axis, the one farthest in a direction. */
static tac_segment outermost_edge(tac_placed cuboid, int axis, tac_dvec3 direction, tac_owner owner,
                                  uint32_t *label) {
    tac_core core = placed_core(cuboid);
    const tac_dvec3 arms[3] = {core.x, core.y, core.z};
    tac_segment edge = {core.centre, arms[axis]};
    uint32_t corner = 0;
    for (int i = 1; i < 3; i++) {
        int across = (axis + i) % 3;
        bool positive = dvec3_dot(arms[across], direction) > 0;
        edge.centre = dvec3_add_scaled(edge.centre, arms[across], 2 * (double)positive - 1);
        corner |= (uint32_t)positive << across;
    }
    *label = edge_label(owner, corner, corner | 1U << axis);
    return edge;
}

/* Measures the chosen edges again, in double precision: on a huge cuboid, rounding alone can make them win.
 * If they still beat `to_beat`, makes the patch. */
static bool press_on_edges(tac_placed a, tac_placed b, edge_choice choice, float to_beat, float reach,
                           tac_patch *patch) {
    tac_dvec3 across = dvec3_unit(dvec3_cross(dvec3_widen(axis_of(&a.frame->axes, choice.axis_a)),
                                              dvec3_widen(axis_of(&b.frame->axes, choice.axis_b))));
    tac_dvec3 offset = dvec3_sub(dvec3_widen(b.frame->origin), dvec3_widen(a.frame->origin));
    tac_axis axis = {.normal = dvec3_scale(across, dvec3_dot(across, offset) < 0 ? -1 : 1)};
    uint32_t label_a, label_b;
    tac_segment edge_a = outermost_edge(a, choice.axis_a, axis.normal, TAC_OWNER_A, &label_a);
    tac_segment edge_b = outermost_edge(b, choice.axis_b, dvec3_negate(axis.normal), TAC_OWNER_B, &label_b);
    axis.separation = dvec3_dot(axis.normal, dvec3_sub(edge_b.centre, edge_a.centre));
    if ((float)axis.separation <= to_beat) return false;

    patch_begin(patch, dvec3_narrow(axis.normal), (float)axis.separation);
    if (patch->separation > reach) return true;
    uint32_t name = name_of_edges(label_a, label_b);
    if (!tac_press_edges(&edge_a, &edge_b, &axis, name, slop_between(a, b), patch)) {
        patch_from_gap(patch, tac_gap_or_depth_between(a, b), reach);
    }
    return true;
}

/* Begins the patch with the face of `cuboid` that has the greatest of the three separations. `offset` is from
 * a's centre to b's, in that cuboid's axes. */
static inline void begin_on_face(tac_patch *patch, tac_placed cuboid, tac_vec3 separations, tac_vec3 offset) {
    int axis = vec3_largest_axis(separations);
    float sign = float_sign(vec3_component(offset, axis));
    patch_begin(patch, vec3_scale(axis_of(&cuboid.frame->axes, axis), sign), vec3_largest(separations));
}

void tac_patch_of_cuboids(tac_placed a, tac_placed b, float reach, tac_patch *patch) {
    const tac_axes *axes_a = &a.frame->axes, *axes_b = &b.frame->axes;
    tac_vec3 offset = vec3_sub(b.frame->origin, a.frame->origin), offset_in_b = axes_to_local(axes_b, offset);
    cuboid_pair pair = {.half_a = a.convex->half,
                        .half_b = b.convex->half,
                        .offset = axes_to_local(axes_a, offset),
                        .axes = {axes_to_local(axes_a, axes_b->x), axes_to_local(axes_a, axes_b->y),
                                 axes_to_local(axes_a, axes_b->z)}};
    pair.spread = (tac_axes){vec3_abs(pair.axes.x), vec3_abs(pair.axes.y), vec3_abs(pair.axes.z)};
    tac_vec3 faces_a =
        vec3_sub(vec3_sub(vec3_abs(pair.offset), pair.half_a), axes_to_outer(&pair.spread, pair.half_b));
    tac_vec3 faces_b =
        vec3_sub(vec3_sub(vec3_abs(offset_in_b), pair.half_b), axes_to_local(&pair.spread, pair.half_a));

    float slop = slop_between(a, b);
    bool on_b = vec3_largest(faces_b) > vec3_largest(faces_a) + TAC_FACE_BIAS * slop;
    begin_on_face(patch, on_b ? b : a, on_b ? faces_b : faces_a, on_b ? offset_in_b : pair.offset);
    if (patch->separation > reach) return;

    float to_beat = patch->separation + slop;
    edge_choice edges = best_edges(&pair, to_beat);
    if (edges.axis_a >= 0 && press_on_edges(a, b, edges, to_beat, reach, patch)) return;

    tac_face face_a, face_b;
    tac_cuboid_get_face(a, patch->normal, TAC_OWNER_A, &face_a);
    tac_cuboid_get_face(b, vec3_negate(patch->normal), TAC_OWNER_B, &face_b);
    tac_press_faces(on_b ? &face_b : &face_a, on_b ? &face_a : &face_b, slop, reach, patch);

    /* A face that won only by the bias can miss the place where the cuboids meet. */
    bool missed = patch_least_separation(patch) > to_beat + slop;
    if (missed && patch->separation <= slop) patch_from_gap(patch, tac_gap_or_depth_between(a, b), reach);
}
