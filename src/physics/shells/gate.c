/* The sphere margin, divided by its slope, is the ball's distance from the plane of one face. So a rejection
 * also gives a separating plane, which is all that a sweep needs. */
#include "physics/shells/gate.h"

#include "physics/geometry/plane_gap.h"

static bool is_shell(const tac_convex *convex) {
    return convex->kind == TAC_CONVEX_OCTAHEDRON || convex->kind == TAC_CONVEX_TETRAHEDRON;
}

/* In normalised coordinates each face is signs · u = 1. These are the signs of the one that u is most beyond.
 */
static tac_vec3 face_signs(tac_convex_kind kind, tac_vec3 u) {
    tac_vec3 signs = vec3(float_sign(u.x), float_sign(u.y), float_sign(u.z));
    if (kind == TAC_CONVEX_OCTAHEDRON || signs.x * signs.y * signs.z < 0) return signs;
    /* The tetrahedron has a corner there, not a face: give up the axis that costs the least. */
    float least = vec3_smallest(vec3_abs(u));
    if (fabsf(u.x) == least) return vec3(-signs.x, signs.y, signs.z);
    return fabsf(u.y) == least ? vec3(signs.x, -signs.y, signs.z) : vec3(signs.x, signs.y, -signs.z);
}

static tac_gap gap_from_face(tac_placed shell, tac_placed ball) {
    tac_vec3 half = shell.convex->half, inverse = vec3(1 / half.x, 1 / half.y, 1 / half.z);
    tac_vec3 u = vec3_multiply(frame_to_local(shell.frame, ball.frame->origin), inverse);
    tac_vec3 signs = face_signs(shell.convex->kind, u);
    float metres_per_margin = 1 / vec3_length(inverse);

    tac_gap gap = {.distance = (vec3_dot(signs, u) - 1) * metres_per_margin - ball.convex->radius};
    gap.normal =
        axes_to_outer(&shell.frame->axes, vec3_scale(vec3_multiply(signs, inverse), metres_per_margin));
    gap.point_b = vec3_add_scaled(ball.frame->origin, gap.normal, -ball.convex->radius);
    gap.point_a = vec3_add_scaled(gap.point_b, gap.normal, -gap.distance);
    return gap;
}

static tac_gap gap_from_bounds(tac_placed shell, tac_placed ball) {
    tac_convex bounds = {.kind = TAC_CONVEX_CUBOID, .half = vec3_abs(shell.convex->half)};
    return tac_gap_or_depth_between((tac_placed){&bounds, shell.frame}, ball);
}

/* Whether the margin settles it, with the gap if so. */
static bool margin_settles(tac_gate *gate, tac_placed shell, tac_placed ball, float enough, tac_gap *gap) {
    *gap = gap_from_face(shell, ball);
    if (gap->distance > enough) {
        gate->margin_rejections++;
        return true;
    }
    if (!gate->margin_decides) return false;
    tac_gap bounds = gap_from_bounds(shell, ball);
    if (bounds.distance > gap->distance) *gap = bounds;
    return true;
}

tac_gap tac_gate_measure(void *context, tac_placed a, tac_placed b, float enough, tac_vec3 hint) {
    tac_gate *gate = context;
    tac_gap gap;
    if (is_shell(a.convex) && b.convex->kind == TAC_CONVEX_BALL && margin_settles(gate, a, b, enough, &gap)) {
        return gap;
    }
    if (is_shell(b.convex) && a.convex->kind == TAC_CONVEX_BALL && margin_settles(gate, b, a, enough, &gap))
        return gap_reversed(gap);
    gate->exact_tests++;
    if (a.convex->kind == TAC_CONVEX_CUBOID && convex_has_plane_gap(b.convex)) {
        if (tac_plane_gap(a, b, enough, &gap)) return gap;
    } else if (b.convex->kind == TAC_CONVEX_CUBOID && convex_has_plane_gap(a.convex)) {
        if (tac_plane_gap(b, a, enough, &gap)) return gap_reversed(gap);
    }
    return tac_gap_between(a, b, hint);
}
