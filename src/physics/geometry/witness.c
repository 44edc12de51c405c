/* The witness is the point of a ball, capsule or cuboid that is nearest to the centre of the other piece, a
 * cuboid or a piece of a shell. */
#include "physics/geometry/witness.h"

#include <float.h>

#include "physics/geometry/plane_gap.h"

/* The share of the pieces' sizes that rounding may amount to. */
static const float ROUNDING = 64 * FLT_EPSILON;

/* How far a point, in the piece's own axes, is inside all its faces. */
static float depth_within(const tac_convex *convex, tac_vec3 point) {
    if (convex->kind == TAC_CONVEX_CUBOID) return vec3_smallest(vec3_sub(convex->half, vec3_abs(point)));
    tac_vec3 inverse = vec3(1 / convex->half.x, 1 / convex->half.y, 1 / convex->half.z);
    tac_vec3 u = vec3_multiply(point, inverse);
    float outward = convex->kind == TAC_CONVEX_OCTAHEDRON
                        ? fabsf(u.x) + fabsf(u.y) + fabsf(u.z)
                        : float_max(fabsf(u.y + u.z) - u.x, fabsf(u.y - u.z) + u.x);
    return (1 - outward) / vec3_length(inverse);
}

/* At least how far the pieces must move to part; not above zero if the witness fails. */
static float depth_by_witness(tac_placed reaching, tac_placed faced) {
    tac_vec3 half = reaching.convex->half, centre = frame_to_local(reaching.frame, faced.frame->origin);
    tac_vec3 way = vec3_sub(vec3_max(vec3_min(centre, half), vec3_negate(half)), centre);
    float length = vec3_length(way), beyond = length - reaching.convex->radius;
    if (beyond <= 0) {
        float within_core = float_max(vec3_smallest(vec3_sub(half, vec3_abs(centre))), 0);
        return within_core - beyond + depth_within(faced.convex, vec3_splat(0));
    }
    tac_vec3 offset = axes_to_outer(&reaching.frame->axes, vec3_scale(way, beyond / length));
    return depth_within(faced.convex, axes_to_local(&faced.frame->axes, offset));
}

bool tac_witness_overlap(tac_placed a, tac_placed b, tac_gap *gap) {
    bool in_order = a.convex->kind == b.convex->kind ? convex_size(a.convex) >= convex_size(b.convex)
                                                     : a.convex->kind < b.convex->kind;
    tac_placed reaching = in_order ? a : b, faced = in_order ? b : a;
    if (reaching.convex->kind > TAC_CONVEX_CUBOID || !convex_has_plane_gap(faced.convex)) return false;
    float doubt = ROUNDING * (float)(convex_size(a.convex) + convex_size(b.convex));
    *gap = (tac_gap){.distance = doubt - depth_by_witness(reaching, faced), .buried = true};
    return gap->distance < 0;
}
