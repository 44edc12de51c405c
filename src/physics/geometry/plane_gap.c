/* All is in the cuboid's axes. The octahedron and both tetrahedra of a stella have the same four directions
 * of face and six of edge, so only their reach along an axis differs. */
#include "physics/geometry/plane_gap.h"

#include <float.h>

#include "support/inline.h"

/* Both leave no remainder after vectors of four. */
enum { AXES_OF_CUBOIDS = 16, AXES_OF_SHELLS = 28 };

/* The share of the pieces' sizes and distance that rounding may amount to. */
static const float ROUNDING = 16 * FLT_EPSILON;

/* Parallel edges have no axis, and the faces' axes cover them. These rule such an axis out without a branch,
 * and move no other's separation by more than rounding does. */
static const float SHORT_AXIS = 1e-14F, NO_AXIS = 1e-20F;

/* By component, so that the loop over them becomes vector code. Their lengths do not matter. */
typedef struct axis_list {
    float x[AXES_OF_SHELLS], y[AXES_OF_SHELLS], z[AXES_OF_SHELLS];
    float separations[AXES_OF_SHELLS];
    int count;
} axis_list;

typedef struct layout {
    tac_vec3 half;   /* of the cuboid */
    tac_vec3 centre; /* of the other */
    tac_axes arms;   /* its axes, each times its half extent */
} layout;

TAC_ALWAYS_INLINE void add_axis(axis_list *list, tac_vec3 axis) {
    list->x[list->count] = axis.x;
    list->y[list->count] = axis.y;
    list->z[list->count++] = axis.z;
}

/* Across this edge and each of the cuboid's. */
TAC_ALWAYS_INLINE void add_edge(axis_list *list, tac_vec3 edge) {
    add_axis(list, vec3(0, -edge.z, edge.y));
    add_axis(list, vec3(edge.z, 0, -edge.x));
    add_axis(list, vec3(-edge.y, edge.x, 0));
}

TAC_ALWAYS_INLINE void add_both_diagonals(axis_list *list, tac_vec3 a, tac_vec3 b) {
    add_edge(list, vec3_add(a, b));
    add_edge(list, vec3_sub(a, b));
}

TAC_ALWAYS_INLINE void add_axes_of_cuboid(axis_list *list, const tac_axes *axes) {
    add_axis(list, axes->x);
    add_axis(list, axes->y);
    add_axis(list, axes->z);
    add_edge(list, axes->x);
    add_edge(list, axes->y);
    add_edge(list, axes->z);
}

TAC_ALWAYS_INLINE void add_axes_of_shell(axis_list *list, const tac_axes *arms) {
    tac_vec3 x = vec3_cross(arms->y, arms->z), y = vec3_cross(arms->z, arms->x),
             z = vec3_cross(arms->x, arms->y);
    add_axis(list, vec3_add(vec3_add(x, y), z));
    add_axis(list, vec3_sub(vec3_add(x, y), z));
    add_axis(list, vec3_add(vec3_sub(x, y), z));
    add_axis(list, vec3_sub(vec3_sub(x, y), z));
    add_both_diagonals(list, arms->x, arms->y);
    add_both_diagonals(list, arms->y, arms->z);
    add_both_diagonals(list, arms->z, arms->x);
}

/* Up to rounding. A comparison would keep the loop from becoming vector code. */
TAC_ALWAYS_INLINE float larger(float a, float b) {
    return 0.5F * (a + b + fabsf(a - b));
}

/* `along` is an axis's product with each arm. */
TAC_ALWAYS_INLINE float reach_along(tac_convex_kind kind, tac_vec3 along) {
    if (kind == TAC_CONVEX_CUBOID) return fabsf(along.x) + fabsf(along.y) + fabsf(along.z);
    if (kind == TAC_CONVEX_OCTAHEDRON) return larger(larger(fabsf(along.x), fabsf(along.y)), fabsf(along.z));
    return larger(fabsf(along.y + along.z) + along.x, fabsf(along.y - along.z) - along.x);
}

/* With the other piece on the side that the axis points to; times the axis's length. */
TAC_ALWAYS_INLINE float separation_along(const layout *pieces, tac_convex_kind kind, tac_vec3 axis) {
    return vec3_dot(pieces->centre, axis) - vec3_dot(pieces->half, vec3_abs(axis)) -
           reach_along(kind, vec3_negate(axes_to_local(&pieces->arms, axis)));
}

TAC_ALWAYS_INLINE float separation_either_way(const layout *pieces, tac_convex_kind kind, tac_vec3 axis) {
    if (kind == TAC_CONVEX_TETRAHEDRON)
        return larger(separation_along(pieces, kind, axis),
                      separation_along(pieces, kind, vec3_negate(axis)));
    return fabsf(vec3_dot(pieces->centre, axis)) - vec3_dot(pieces->half, vec3_abs(axis)) -
           reach_along(kind, axes_to_local(&pieces->arms, axis));
}

TAC_ALWAYS_INLINE void measure_kind(const layout *pieces, tac_convex_kind kind, axis_list *restrict list) {
    for (int i = 0; i < list->count; i++) {
        tac_vec3 axis = vec3(list->x[i], list->y[i], list->z[i]);
        list->separations[i] =
            (separation_either_way(pieces, kind, axis) - SHORT_AXIS) / (vec3_length(axis) + NO_AXIS);
    }
}

/* Inlined, GCC would carry the first axis into the loop, and then not make vector code of it. */
__attribute__((noinline)) static void measure(const layout *pieces, tac_convex_kind kind,
                                              axis_list *restrict list) {
    switch (kind) {
    case TAC_CONVEX_CUBOID: measure_kind(pieces, TAC_CONVEX_CUBOID, list); break;
    case TAC_CONVEX_OCTAHEDRON: measure_kind(pieces, TAC_CONVEX_OCTAHEDRON, list); break;
    default: measure_kind(pieces, TAC_CONVEX_TETRAHEDRON, list); break;
    }
}

/* Returns the separation, and gives the axis. */
static float best_axis(const layout *pieces, tac_convex_kind kind, const tac_axes *axes, tac_vec3 *best) {
    axis_list list;
    list.count = 0;
    add_axis(&list, vec3(1, 0, 0));
    add_axis(&list, vec3(0, 1, 0));
    add_axis(&list, vec3(0, 0, 1));
    if (kind == TAC_CONVEX_CUBOID) {
        add_axes_of_cuboid(&list, axes);
        while (list.count < AXES_OF_CUBOIDS) add_axis(&list, vec3(1, 0, 0));
    } else {
        add_axes_of_shell(&list, &pieces->arms);
        while (list.count < AXES_OF_SHELLS) add_axis(&list, vec3(1, 0, 0));
    }
    measure(pieces, kind, &list);

    int winner = 0;
    float most = list.separations[0];
    for (int i = 1; i < list.count; i++) {
        winner = list.separations[i] > most ? i : winner;
        most = float_max(most, list.separations[i]);
    }
    tac_vec3 axis = vec3(list.x[winner], list.y[winner], list.z[winner]);
    bool forwards = separation_along(pieces, kind, axis) >= separation_along(pieces, kind, vec3_negate(axis));
    *best = vec3_scale(axis, (forwards ? 1.0F : -1.0F) / vec3_length(axis));
    return most;
}

bool tac_plane_gap(tac_placed cuboid, tac_placed other, float enough, tac_gap *gap) {
    const tac_axes *own = &cuboid.frame->axes, *outer = &other.frame->axes;
    tac_axes axes = {axes_to_local(own, outer->x), axes_to_local(own, outer->y),
                     axes_to_local(own, outer->z)};
    tac_vec3 half = other.convex->half, axis;
    layout pieces = {cuboid.convex->half,
                     frame_to_local(cuboid.frame, other.frame->origin),
                     {vec3_scale(axes.x, half.x), vec3_scale(axes.y, half.y), vec3_scale(axes.z, half.z)}};
    float separation = best_axis(&pieces, other.convex->kind, &axes, &axis);

    tac_vec3 sizes = vec3_add(vec3_add(pieces.half, vec3_abs(half)), vec3_abs(pieces.centre));
    float doubt = ROUNDING * (sizes.x + sizes.y + sizes.z);
    if (separation - doubt > float_max(enough, 0)) {
        *gap = (tac_gap){.distance = separation - doubt, .normal = axes_to_outer(own, axis)};
        return true;
    }
    *gap = (tac_gap){.distance = separation + doubt, .normal = axes_to_outer(own, axis), .buried = true};
    return gap->distance < 0;
}
